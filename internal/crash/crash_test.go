package crash_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/crash"
)

func brokenWorker() { panic("out of range") }

func TestPanicReachesTheWaiterWithItsStack(t *testing.T) {
	finished := false
	fault := crash.Catch(func() {
		var group crash.Group
		group.Go(brokenWorker)
		group.Go(func() { finished = true })
		group.Wait()
	})
	require.NotNil(t, fault)
	require.ErrorContains(t, fault, "internal fault: out of range")
	require.ErrorContains(t, fault, "brokenWorker")
	require.True(t, finished)
}

func TestSoundWorkHasNoFault(t *testing.T) {
	require.Nil(t, crash.Catch(new(crash.Group).Wait))
}
