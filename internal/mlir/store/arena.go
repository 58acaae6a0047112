package store

import (
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// An arena cuts the pages of a large module's tables from huge pages.
type arena struct {
	lock  sync.Mutex
	free  []byte
	taken int
}

func (a *arena) take(size int) []byte {
	page := a.cut(size)
	if page == nil {
		return make([]byte, size)
	}
	clear(page) // brings it into the cache in one go, and not with a miss for each record
	return page
}

// cut returns nil while the module is small.
func (a *arena) cut(size int) (page []byte) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.taken += size; a.taken < hugepage.Size {
		return nil
	}
	if len(a.free) < size {
		a.free = hugepage.Make(8 * hugepage.Size)
	}
	page, a.free = a.free[:size], a.free[size:]
	return page
}
