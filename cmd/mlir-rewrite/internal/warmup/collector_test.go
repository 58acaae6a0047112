package warmup

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func percent() int {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func TestTheLastReleaseRestoresTheCollector(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(70))
	first, second := HoldCollector(), HoldCollector()
	first()
	require.Equal(t, heldPercent, percent())
	second()
	require.Equal(t, 70, percent())
}

func TestAMiddlingInputHoldsTheCollectorOnlyUntilItRuns(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(70))
	ForInput(100)
	ForInput(1 << 30)
	require.Equal(t, 70, percent())

	ForInput(1 << 20)
	require.Equal(t, heldPercent, percent())
	runtime.GC()
	require.Eventually(t, func() bool { return percent() == 70 }, time.Minute, time.Millisecond)
}
