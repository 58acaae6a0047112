package store

import (
	"sync"
	"sync/atomic"
)

const (
	pageShift = 9
	pageSize  = 1 << pageShift
)

// A table holds records under 32-bit ids, in pages that never move. Id 0 means none.
// Readers take no lock, and each worker fills pages of its own through an allocator.
type table[T any] struct {
	pages  atomic.Pointer[[][]T]
	growth sync.Mutex
}

func (t *table[T]) at(id uint32) *T {
	return &(*t.pages.Load())[id>>pageShift][id%pageSize]
}

// run returns n records that were allocated together.
func (t *table[T]) run(first, n uint32) []T {
	if n == 0 {
		return nil
	}
	return (*t.pages.Load())[first>>pageShift][first%pageSize:][:n]
}

// grow adds room for n adjacent records and returns the new ids.
func (t *table[T]) grow(n uint32) (first, end uint32) {
	count := n/pageSize + 1
	memory := make([]T, count*pageSize)

	t.growth.Lock()
	defer t.growth.Unlock()
	var pages [][]T
	if old := t.pages.Load(); old != nil {
		pages = *old
	}
	first = uint32(len(pages)) * pageSize
	// Each page reaches to the end of the allocation, so that a long run can cross pages.
	for i := range count {
		pages = append(pages, memory[i*pageSize:])
	}
	t.pages.Store(&pages)
	return max(first, 1), first + count*pageSize
}

// limit returns a number above every id.
func (t *table[T]) limit() int {
	if pages := t.pages.Load(); pages != nil {
		return len(*pages) * pageSize
	}
	return 1
}

// longestReusedRun covers the operands and results of nearly every op.
const longestReusedRun = 4

// An allocator hands out the ids of one table to one worker.
type allocator[T any] struct {
	next, end uint32
	free      [longestReusedRun + 1][]uint32 // by length
}

// take returns the first id of n adjacent records, which may hold old data.
func (a *allocator[T]) take(t *table[T], n uint32) uint32 {
	if n == 0 {
		return 0
	}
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

func (a *allocator[T]) release(first, n uint32) {
	if n != 0 && n <= longestReusedRun {
		a.free[n] = append(a.free[n], first)
	}
}
