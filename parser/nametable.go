package parser

import (
	"encoding/binary"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A nameTable finds values by their names, which it takes as places in the source, with their %.
// It is open-addressed and holds no pointers. Closing a region removes nothing: its entries go stale, and the next value
// with the same name takes their slot.
type nameTable struct {
	module *store.Module
	text   string
	slots  []nameSlot
	used   int
	open   []bool   // by region number
	stack  []uint32 // the numbers of the open regions, innermost last
	hidden []hiddenName

	forward map[forwardKey]forwardUse
	// forwardOrder holds the keys of forward, and some that it no longer has, in the order in which they were added.
	forwardOrder []forwardKey
}

// A hiddenName is the entry that a name had until a region gave it to another value.
type hiddenName struct {
	nameSlot
	at, length int
	by         uint32
}

type nameSlot struct {
	key           nameKey
	value, region uint32
}

// A nameKey holds the bytes of a short name, the last one highest. For a longer name it holds a hash of all but the last
// byte, that byte, and longName.
type nameKey uint64

const (
	keyBytes         = 8
	longName nameKey = 1 << 63 // which no byte of a name has
)

func newNameTable(m *store.Module) *nameTable {
	const leastSlots = 256
	return &nameTable{module: m, text: m.Text.Source.Text(), slots: make([]nameSlot, leastSlots), open: []bool{false}}
}

const mixer = 0x9E3779B97F4A7C15

func (t *nameTable) keyOf(at, length int) nameKey {
	end, n := at+length, length-1
	if n <= keyBytes && end >= keyBytes {
		word := binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(t.text[end-keyBytes:end]), keyBytes))
		return nameKey(word &^ (1<<(8*uint(keyBytes-n)&63) - 1))
	}
	var key nameKey
	if n <= keyBytes {
		for _, c := range []byte(t.text[at+1 : end]) {
			key = key>>8 | nameKey(c)<<56
		}
		return key
	}
	for _, c := range []byte(t.text[at+1 : end-1]) {
		key = (key + nameKey(c)) * mixer
	}
	return key>>8 | nameKey(t.text[end-1])<<56 | longName
}

// firstSlot puts names that differ only in their last two digits side by side. A long function numbers its values in order, and
// would otherwise miss the cache on each.
func (k nameKey) firstSlot() uint32 {
	stem, tens, units := k<<16, uint32(uint8(k>>48)), uint32(k>>56)
	return uint32((stem>>40^stem)*mixer>>32) + 10*tens + units
}

// probeStep is odd, and leaps over such a run of names.
const probeStep = 101

// slot returns the slot that holds the name, or else the empty one where it belongs.
func (t *nameTable) slot(key nameKey, at, length int) *nameSlot {
	for i, mask := key.firstSlot(), uint32(len(t.slots)-1); ; i += probeStep {
		slot := &t.slots[i&mask]
		if slot.key == 0 || slot.key == key && (key&longName == 0 || t.isNamed(slot.value, t.text[at+1:at+length])) {
			return slot
		}
	}
}

func (t *nameTable) isNamed(value uint32, name string) bool {
	at := int(t.module.Value(value).NameAt())
	return t.text[at:syntax.NameEnd(t.text, at)] == name
}

// find returns the first value of that name in an open region, and the region's number.
func (t *nameTable) find(at, length int) (store.Value, uint32) {
	if slot := t.slot(t.keyOf(at, length), at, length); t.open[slot.region] {
		return t.module.Value(slot.value), slot.region
	}
	return store.Value{}, 0
}

// add names a value, unless the name is taken: then it returns the value that has it.
func (t *nameTable) add(at, length int, v store.Value, region uint32) store.Value {
	if 4*t.used >= 3*len(t.slots) {
		t.grow()
	}
	key := t.keyOf(at, length)
	slot := t.slot(key, at, length)
	if t.open[slot.region] {
		return t.module.Value(slot.value)
	}
	if slot.key == 0 {
		t.used++
	}
	*slot = nameSlot{key, v.ID(), region}
	return store.Value{}
}

// hide is like add, but takes the name from a value that has it until the region is closed.
func (t *nameTable) hide(at, length int, v store.Value, region uint32) {
	if t.add(at, length, v, region).Exists() {
		slot := t.slot(t.keyOf(at, length), at, length)
		t.hidden = append(t.hidden, hiddenName{*slot, at, length, region})
		slot.value, slot.region = v.ID(), region
	}
}

// openRegion returns the number of a new innermost region.
func (t *nameTable) openRegion() uint32 {
	number := uint32(len(t.open))
	t.open = append(t.open, true)
	t.stack = append(t.stack, number)
	return number
}

// closeRegion ends the innermost region.
func (t *nameTable) closeRegion() {
	number := t.stack[len(t.stack)-1]
	t.stack = t.stack[:len(t.stack)-1]
	for ; len(t.hidden) > 0 && t.hidden[len(t.hidden)-1].by == number; t.hidden = t.hidden[:len(t.hidden)-1] {
		last := t.hidden[len(t.hidden)-1]
		*t.slot(last.key, last.at, last.length) = last.nameSlot
	}
	t.open[number] = false
}

func (t *nameTable) addForward(key forwardKey, use forwardUse) {
	if len(t.forward) == 0 {
		t.forwardOrder = t.forwardOrder[:0]
	}
	put(&t.forward, key, use)
	t.forwardOrder = append(t.forwardOrder, key)
}

// dropForward forgets the values that were first used from an offset on, and are not yet defined.
func (t *nameTable) dropForward(start int) {
	t.forwardOrder = dropLast(t.forwardOrder, func(key forwardKey) bool {
		use, isAwaited := t.forward[key]
		if isAwaited && use.at < start {
			return false
		}
		delete(t.forward, key)
		return true
	})
}

// grow drops the stale entries, and makes room if that is not enough.
func (t *nameTable) grow() {
	const mostStaleSlots = 1 << 12
	old, live := t.slots, 0
	for _, slot := range old {
		if t.open[slot.region] {
			live++
		}
	}
	size := len(old)
	if 4*live > size || size < mostStaleSlots {
		// The smaller tables are garbage that counts towards the peak, so there are few of them.
		const largestLeap = 1 << 20
		size = max(2*size, min(4*size, largestLeap))
	}
	t.slots, t.used = grow.Zeroed[nameSlot](size), live
	for _, slot := range old {
		if t.open[slot.region] {
			i := slot.key.firstSlot()
			for t.slots[i&uint32(size-1)].key != 0 {
				i += probeStep
			}
			t.slots[i&uint32(size-1)] = slot
		}
	}
}
