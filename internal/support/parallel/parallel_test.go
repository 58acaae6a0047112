package parallel_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

func brokenWorker() { panic("out of range") }

func TestPanicReachesTheWaiterWithItsStack(t *testing.T) {
	finished := false
	fault := crash.Catch(func() {
		var group parallel.Group
		group.Go(brokenWorker)
		group.Go(func() { finished = true })
		group.Wait()
	})
	require.ErrorContains(t, fault, "internal fault: out of range")
	require.ErrorContains(t, fault, "brokenWorker")
	require.True(t, finished)
}

func TestUntilFinishesTheJobsBeforeTheStop(t *testing.T) {
	const count, last, workers = 100_000, 500, 4
	runs := make([]atomic.Int32, count)
	parallel.Until(count, workers, func(_, i int) bool {
		runs[i].Add(1)
		return i >= last
	})
	for i := range last + 1 {
		require.EqualValues(t, 1, runs[i].Load(), "job %d", i)
	}
	require.Zero(t, runs[last+workers].Load())
}

func TestOrderedGivesTurnsInOrder(t *testing.T) {
	var turns []int
	parallel.Ordered(50, 4, func(_, i int, awaitTurn func()) {
		awaitTurn()
		turns = append(turns, i)
	})
	require.Len(t, turns, 50)
	require.IsIncreasing(t, turns)
}

func TestOrderedEndsAfterAPanic(t *testing.T) {
	fault := crash.Catch(func() {
		parallel.Ordered(8, 4, func(_, i int, awaitTurn func()) {
			if awaitTurn(); i == 2 {
				brokenWorker()
			}
		})
	})
	require.ErrorContains(t, fault, "out of range")
}
