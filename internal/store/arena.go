package store

import (
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// An arena supplies the memory of a module's tables. Once the module is large it uses huge pages, which fault less often.
type arena struct {
	lock  sync.Mutex
	free  []byte // what is left of the last huge allocation
	taken int    // bytes given out so far
}

// take returns so many zero bytes.
func (a *arena) take(size int) []byte {
	page := a.cut(size)
	if page == nil {
		return make([]byte, size)
	}
	clear(page) // brings it into the cache in one go, and not with a miss for each record
	return page
}

// cut returns nil while the module is small.
func (a *arena) cut(size int) []byte {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.taken += size
	if a.taken < hugepage.Size {
		return nil
	}
	if len(a.free) < size {
		a.free = hugepage.Make(8 * hugepage.Size)
	}
	page := a.free[:size]
	a.free = a.free[size:]
	return page
}
