package store

import (
	"slices"
	"unsafe"
	"weak"
)

// Patterns build attributes in matches that then fail, and an intern table would keep them all. So once patterns have used
// up an allowance, new attributes are interned weakly: the collector frees one that nothing refers to, and its ID is reused.
const (
	firstAllowance = 16 << 20
	// allowancePerKept is added for each weak attribute that gets into the IR, so that real work is seldom slowed down.
	allowancePerKept = 4 << 10
	leastSweep       = 1 << 12
)

// weakAttrs is guarded by the lock of Context.attrs.
type weakAttrs struct {
	entries    map[uint64][]weakAttr // by hash; nil until FreeUnusedAttrs
	allowance  int                   // in bytes
	untilSwept int                   // the number of entries to add before the next sweep
	freeIDs    []uint32
}

type weakAttr struct {
	weak.Pointer[Attr]
	id uint32
}

// FreeUnusedAttrs bounds the memory of the attributes that are made from now on, and that are not in use.
func (c *Context) FreeUnusedAttrs() {
	c.attrs.writing.Lock()
	defer c.attrs.writing.Unlock()
	if c.weak.entries == nil {
		c.weak = weakAttrs{entries: map[uint64][]weakAttr{}, allowance: firstAllowance}
	}
}

func (w *weakAttrs) find(hash uint64, fields *Attr) *Attr {
	for _, entry := range w.entries[hash] {
		if a := entry.Value(); a != nil && fields.sameFields(a) {
			return a
		}
	}
	return nil
}

// allows reports whether a new attribute may be kept for good, and then counts it.
func (w *weakAttrs) allows(a *Attr) bool {
	if w.entries == nil {
		return true
	}
	size := int(unsafe.Sizeof(*a)) + len(a.Text) + 8*len(a.Elems) + 24*len(a.Entries)
	if a.Data != nil {
		size += a.Data.Len()
	}
	if size > w.allowance {
		return false
	}
	w.allowance -= size
	return true
}

func (c *Context) addWeak(hash uint64, a *Attr) {
	w := &c.weak
	if w.untilSwept == 0 {
		w.sweep()
	}
	w.untilSwept--
	if n := len(w.freeIDs); n > 0 {
		a.id, w.freeIDs = w.freeIDs[n-1], w.freeIDs[:n-1]
	} else {
		a.id = c.attrs.newID()
	}
	a.isWeak = true
	w.entries[hash] = append(w.entries[hash], weakAttr{weak.Make(a), a.id})
}

// sweep drops the entries of the attributes that have been freed.
func (w *weakAttrs) sweep() {
	isFreed := func(entry weakAttr) bool {
		if entry.Value() != nil {
			return false
		}
		w.freeIDs = append(w.freeIDs, entry.id)
		return true
	}
	for hash, entries := range w.entries {
		switch left := slices.DeleteFunc(entries, isFreed); len(left) {
		case len(entries):
		case 0:
			delete(w.entries, hash)
		default:
			w.entries[hash] = left
		}
	}
	w.untilSwept = max(len(w.entries), leastSweep)
}

// liveWeak returns the weak attributes that have not been freed.
func (c *Context) liveWeak() (live []*Attr) {
	c.attrs.writing.Lock()
	defer c.attrs.writing.Unlock()
	for _, entries := range c.weak.entries {
		for _, entry := range entries {
			if a := entry.Value(); a != nil {
				live = append(live, a)
			}
		}
	}
	return live
}

// KeptID is like ID, for a record. The collector does not see through an ID, so the attribute is never freed.
func (a *Attr) KeptID() uint32 {
	if a != nil && a.isWeak {
		a.keep()
	}
	return a.ID()
}

func (a *Attr) keep() {
	c := a.ctx
	c.attrs.writing.Lock()
	defer c.attrs.writing.Unlock()
	if slot := c.attrs.byID.at(a.id); *slot == nil {
		*slot = a
		c.weak.allowance += allowancePerKept
	}
}
