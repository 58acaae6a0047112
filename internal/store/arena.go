package store

import (
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// An arena supplies the memory of a module's tables. Once the module is large it uses huge pages, which fault less often.
type arena struct {
	lock  sync.Mutex
	free  []byte // what is left of the last huge allocation
	total int    // bytes given out so far
}

// allocate returns so many zero bytes.
func (a *arena) allocate(size int) []byte {
	bytes := a.fromHugePages(size)
	if bytes == nil {
		return make([]byte, size)
	}
	clear(bytes) // they are zero already, but this fetches them into the cache faster than a miss for each record would
	return bytes
}

// fromHugePages returns nil while the module is small, or the heap is likely to have huge pages of its own left.
// Tables then fill the gaps that garbage leaves, which a large allocation cannot.
func (a *arena) fromHugePages(size int) []byte {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.total += size
	if a.total < max(hugepage.Size, hugepage.Reserved()/4*3) {
		return nil
	}
	if len(a.free) < size {
		a.free = hugepage.Make(8 * hugepage.Size)
	}
	bytes := a.free[:size]
	a.free = a.free[size:]
	return bytes
}
