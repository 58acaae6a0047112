package store

import (
	"hash/maphash"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// An internTable is an open-addressed set. Look-ups take no lock, so workers do not wait for each other.
type internTable[T any] struct {
	// slots has a power of two of them, at most three quarters in use. Each is 0, or holds an id above half of a hash.
	slots   atomic.Pointer[[]atomic.Uint64]
	byID    table[*T]
	writing sync.Mutex
	count   int
	ids     allocator[*T]
}

func (t *internTable[T]) reset() { t.slots.Store(new(make([]atomic.Uint64, 128))) }

func (t *internTable[T]) find(hash uint64, equal func(*T) bool) *T {
	slots := *t.slots.Load()
	for i := hash; ; i++ {
		slot := slots[i&uint64(len(slots)-1)].Load()
		if slot == 0 {
			return nil
		}
		if uint32(slot) == uint32(hash) && equal(t.entryIn(slot)) {
			return t.entryIn(slot)
		}
	}
}

func (t *internTable[T]) entryIn(slot uint64) *T { return *t.byID.at(uint32(slot >> 32)) }

// newID returns an id for insert. The caller holds the lock.
func (t *internTable[T]) newID() uint32 { return t.ids.take(&t.byID, 1) }

// insert stores a new entry. The caller holds the lock.
func (t *internTable[T]) insert(hash uint64, id uint32, entry *T) {
	*t.byID.at(id) = entry

	slots := *t.slots.Load()
	t.count++
	if 4*t.count > 3*len(slots) {
		larger := grow.Zeroed[atomic.Uint64](2 * len(slots))
		for i := range slots {
			if old := slots[i].Load(); old != 0 {
				place(larger, old)
			}
		}
		t.slots.Store(&larger)
		slots = larger
	}
	place(slots, uint64(id)<<32|uint64(uint32(hash)))
}

func place(slots []atomic.Uint64, slot uint64) {
	mask := uint64(len(slots) - 1)
	i := slot & mask
	for slots[i].Load() != 0 {
		i = (i + 1) & mask
	}
	slots[i].Store(slot)
}

// all yields the entries in no fixed order.
func (t *internTable[T]) all(yield func(*T) bool) {
	slots := *t.slots.Load()
	for i := range slots {
		if slot := slots[i].Load(); slot != 0 && !yield(t.entryIn(slot)) {
			return
		}
	}
}

var hashSeed = maphash.MakeSeed()

// A hasher accumulates the fields of a type or attribute.
type hasher uint64

func (h hasher) word(w uint64) hasher {
	high, low := bits.Mul64(uint64(h)^w^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return hasher(high ^ low)
}

func (h hasher) pair(high, low uint32) hasher { return h.word(uint64(high)<<32 | uint64(low)) }

func (h hasher) text(s string) hasher {
	if s == "" {
		return h
	}
	return h.word(maphash.String(hashSeed, s))
}

func (h hasher) ints(values []int64) hasher {
	for _, v := range values {
		h = h.word(uint64(v))
	}
	return h
}

func (h hasher) types(types []*Type) hasher {
	for _, t := range types {
		h = h.word(uint64(t.ID()))
	}
	return h
}

func (h hasher) attrs(attrs []*Attr) hasher {
	for _, a := range attrs {
		h = h.word(uint64(a.ID()))
	}
	return h
}

func (h hasher) affine(e *affine.Expr) hasher {
	if e == nil {
		return h
	}
	return h.word(uint64(e.Value)<<3 | uint64(e.Kind)).affine(e.Left).affine(e.Right)
}
