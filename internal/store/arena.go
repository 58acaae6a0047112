package store

import (
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// An arena cuts the pages of a large module's tables from huge pages.
type arena struct {
	lock         sync.Mutex
	free         []byte
	taken        int
	hasSpareCore bool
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
	if rest := len(a.free) % hugepage.Size; a.hasSpareCore && rest+size >= hugepage.Size && rest < len(a.free) {
		go hugepage.Fetch(a.free[rest:][:hugepage.Size]) // the one after that which the page has just entered
	}
	return page
}

// SetSpareCore tells whether a core is idle while the module grows. That core then fetches memory ahead of need.
func (m *Module) SetSpareCore(isIdle bool) {
	m.arena.lock.Lock()
	defer m.arena.lock.Unlock()
	m.arena.hasSpareCore = isIdle
}
