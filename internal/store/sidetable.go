package store

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// A SideTable holds one worker's data about op names, types, attributes or blocks, by their ids.
type SideTable[T any] struct{ entries []T }

// At returns the entry for id, which starts as the zero value. The pointer is good until the next call.
func (t *SideTable[T]) At(id uint32) *T {
	if int(id) >= len(t.entries) {
		t.growPast(id)
	}
	return &t.entries[id]
}

func (t *SideTable[T]) growPast(id uint32) {
	larger := grow.Zeroed[T](max(int(id)+1, 2*len(t.entries)))
	copy(larger, t.entries)
	t.entries = larger
}

// An OpTable holds a record, which has no pointers, for each op of a module. Workers share it, each for the ops that it
// may edit. A new op may get the ID of an erased one, and with it that op's record. The zero value is ready.
type OpTable[T any] struct {
	records table[T]
	limit   atomic.Uint32 // the IDs below it have records
	growing sync.Mutex
}

// At returns the record of op.
func (t *OpTable[T]) At(op Op) *T {
	if op.id >= t.limit.Load() {
		t.growPast(op.id)
	}
	return t.records.at(op.id)
}

func (t *OpTable[T]) growPast(id uint32) {
	t.growing.Lock()
	defer t.growing.Unlock()
	if limit := t.limit.Load(); id >= limit {
		_, end := t.records.grow(id - limit)
		t.limit.Store(end)
	}
}
