// Package heap tunes the garbage collector for short runs. It acts on the whole process, so only the command uses it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

const (
	// leastGoal is how large the heap may grow between collections, however little of it is live.
	leastGoal = 40 << 20
	// runtimeLeastGoal is the runtime's own such size at usualPercent. It grows in proportion to the percentage.
	runtimeLeastGoal = 4 << 20
	usualPercent     = 100
	mostPercent      = usualPercent * leastGoal / runtimeLeastGoal
)

// CollectRarely keeps the collector from running all the time while the live heap is small, which would take
// a third of a run. It leaves the collector alone if the user has set GOGC.
func CollectRarely() {
	if os.Getenv("GOGC") == "" {
		setPercent(mostPercent)
	}
}

// setPercent sets the collector's percentage until the next collection, and then chooses it again.
func setPercent(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		setPercent(percentFor(live[0].Value.Uint64()))
	}, struct{}{})
}

// percentFor returns the growth that takes a heap of so many live bytes to leastGoal, and at least the usual one.
func percentFor(live uint64) int {
	growth := int(100*leastGoal/max(live, 1<<20)) - 100
	return min(max(growth, usualPercent), mostPercent)
}

// UseHugePages prepares the heap, while it is still nearly empty, for an input of so many bytes. That spares a run
// most of its page faults. A small input has few, and past mostHeap the store asks for huge pages itself.
func UseHugePages(inputSize int64) {
	const leastInput, leastHeap, mostHeap, heapPerByte = 64 << 10, 32 << 20, 256 << 20, 3
	if inputSize >= leastInput {
		hugepage.Reserve(int(min(leastHeap+heapPerByte*inputSize, mostHeap)))
	}
}
