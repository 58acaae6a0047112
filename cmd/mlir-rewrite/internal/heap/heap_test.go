package heap

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyASmallHeapMayGrowMoreThanUsual(t *testing.T) {
	for live, want := range map[uint64]int{0: 1000, 2 << 20: 1000, 10 << 20: 300, 20 << 20: 100, 8 << 30: 100} {
		require.Equal(t, want, percentFor(live, usualGoal), "%d bytes", live)
	}
}
