package warmup

import (
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// heldPercent puts the first collection at 40 MB, since the runtime starts from 4 MB for each hundred.
const heldPercent = 1000

var holds struct {
	sync.Mutex
	count, usualPercent int
}

// HoldCollector makes collections rare until release is called, for work that keeps most of what it allocates.
// Holds may overlap.
func HoldCollector() (release func()) {
	holds.Lock()
	defer holds.Unlock()
	if holds.count++; holds.count == 1 {
		holds.usualPercent = debug.SetGCPercent(heldPercent)
	}
	return func() {
		holds.Lock()
		defer holds.Unlock()
		if holds.count--; holds.count == 0 {
			debug.SetGCPercent(holds.usualPercent)
		}
	}
}

// ForInput prepares the heap, while it is still nearly empty, for reading so many bytes.
// A run on a middling input would spend a third of its time on page faults and early collections.
// A small one never collects, and a large one soon outgrows both costs.
func ForInput(size int64) {
	const leastSize, mostSize, heapSize = 64 << 10, 4 << 20, 32 << 20
	if size < leastSize || size > mostSize {
		return
	}
	release := HoldCollector()
	// Once it is collected, its huge pages serve whatever is allocated next.
	runtime.KeepAlive(hugepage.Make(heapSize))
	runtime.GC()
	// The next collection finds this object dead.
	runtime.AddCleanup(new(*byte), func(release func()) { release() }, release)
}

// Ballast keeps the collector from running all the time while many small inputs pass through a small live heap.
// It is never touched, and so takes no memory. It is in pieces because the runtime clears all of one that overlaps used pages.
func Ballast() (pieces [48][]byte) {
	for i := range pieces {
		pieces[i] = make([]byte, 512<<10)
	}
	return pieces
}
