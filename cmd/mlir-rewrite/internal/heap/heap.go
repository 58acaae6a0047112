// Package heap tunes the garbage collector for short runs. It acts on the whole process, so only the command uses it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

const (
	usualGoal    = 40 << 20
	usualPercent = 100
	// runtimeLeastGoal is the runtime's own least goal at usualPercent. It grows in proportion to the percentage.
	runtimeLeastGoal = 4 << 20
)

// leastGoal is how large the heap may grow between collections, however little of it is live.
// It is 0 while the collector is left alone.
var leastGoal atomic.Uint64

// CollectRarely keeps the collector from running all the time while the live heap is small, which would take
// a third of a run. It leaves the collector alone if the user has set GOGC.
func CollectRarely() {
	if os.Getenv("GOGC") == "" {
		leastGoal.Store(usualGoal)
		keepAdjusting()
	}
}

// keepAdjusting chooses the collector's percentage now, and again after each collection.
func keepAdjusting() {
	adjust()
	runtime.AddCleanup(new(*byte), func(struct{}) { keepAdjusting() }, struct{}{})
}

func adjust() { debug.SetGCPercent(percentFor(measure("/gc/heap/live:bytes"), leastGoal.Load())) }

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// percentFor returns the growth that takes a heap of so many live bytes to the goal, and at least the usual one.
func percentFor(live, goal uint64) int {
	growth := int(100*goal/max(live, 1<<20)) - 100
	return max(min(growth, int(usualPercent*goal/runtimeLeastGoal)), usualPercent)
}

// Expect prepares for the only input of a run, which has so many bytes.
// Nearly all that reading allocates stays in use, so the collector waits for the call of hasRead. After that it waits in
// proportion to what a collection would cost, which is the memory that holds pointers.
func Expect(inputSize int64) (hasRead func()) {
	const leastInput, goalPerByte, mostGoal, goalPerScanned = 1 << 20, 3, 256 << 20, 5
	if inputSize < leastInput {
		return func() {}
	}
	setGoal(min(usualGoal+goalPerByte*uint64(inputSize), mostGoal))
	return sync.OnceFunc(func() { setGoal(goalPerScanned * measure("/gc/scan/heap:bytes")) })
}

func setGoal(bytes uint64) {
	if leastGoal.Load() != 0 {
		leastGoal.Store(max(bytes, usualGoal))
		adjust()
	}
}
