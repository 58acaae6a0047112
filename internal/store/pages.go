package store

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

const (
	pageShift = 9
	pageSize  = 1 << pageShift
)

// A table holds records under 32-bit ids, in pages that never move. Id 0 means none.
// Readers take no lock, and each worker fills pages of its own through an allocator.
type table[T any] struct {
	// directory is &pages[0], for readers to load atomically while pages grows. They check no bounds, since every step
	// through the IR comes here, and every id is one that grow has returned.
	directory unsafe.Pointer
	growth    sync.Mutex
	pages     []*[pageSize]T
}

func (t *table[T]) at(id uint32) *T {
	page := *(*unsafe.Pointer)(unsafe.Add(atomic.LoadPointer(&t.directory), uintptr(id>>pageShift)*unsafe.Sizeof(uintptr(0))))
	// With page[i], Go would test page for nil by reading its first byte. Pages are aligned alike, so those bytes
	// would keep evicting one another from the CPU's cache.
	return (*T)(unsafe.Add(page, uintptr(id%pageSize)*unsafe.Sizeof(*new(T))))
}

// grow adds room for n records with adjacent ids, and returns the new ids.
func (t *table[T]) grow(n uint32) (first, end uint32) {
	t.growth.Lock()
	defer t.growth.Unlock()
	first = uint32(len(t.pages)) * pageSize
	for range n/pageSize + 1 {
		t.pages = append(t.pages, (*[pageSize]T)(grow.Zeroed[T](pageSize)))
	}
	atomic.StorePointer(&t.directory, unsafe.Pointer(&t.pages[0]))
	return max(first, 1), uint32(len(t.pages)) * pageSize
}

// limit returns a number above every id.
func (t *table[T]) limit() int {
	t.growth.Lock()
	defer t.growth.Unlock()
	return max(1, len(t.pages)*pageSize)
}

// item returns the id of record i of the n that start at first.
func item(first, n uint32, i int) uint32 {
	if uint(i) >= uint(n) {
		panic("index out of range")
	}
	return first + uint32(i)
}

// A run is a number of adjacent ids. Only short runs are reused, which covers the operands and results of nearly every op.
const longestReusedRun = 4

// An allocator hands out the ids of one table to one worker.
type allocator[T any] struct {
	next, end uint32
	free      [longestReusedRun + 1][]uint32 // the first ids of released runs, by length
}

// take returns the first of n adjacent ids, whose records may hold old data.
func (a *allocator[T]) take(t *table[T], n uint32) uint32 {
	if n <= longestReusedRun {
		if free := a.free[n]; len(free) > 0 {
			a.free[n] = free[:len(free)-1]
			return free[len(free)-1]
		}
	}
	if a.end-a.next < n {
		a.next, a.end = t.grow(n)
	}
	a.next += n
	return a.next - n
}

// mostFreeRuns bounds each free list, for a rewrite that erases far more ops than it creates.
const mostFreeRuns = 1 << 12

func (a *allocator[T]) release(first, n uint32) {
	if n != 0 && n <= longestReusedRun && len(a.free[n]) < mostFreeRuns {
		a.free[n] = append(a.free[n], first)
	}
}
