package steps

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A keyWriter gives ops keys, which are equal if the ops differ only in their locations and names.
type keyWriter struct {
	key      []byte
	operands []uint32
	// These number what is defined inside the op at hand, from 1.
	values map[store.Value]uint32
	blocks map[store.Block]uint32
}

// innerValue sets the number of a value apart from any ID.
const innerValue = 1 << 31

// outerKey returns a key that leaves out the op's regions. Like any key, it is good until the next call.
func (w *keyWriter) outerKey(op store.Op) []byte {
	w.key, w.values, w.blocks = w.key[:0], nil, nil
	w.outside(op)
	return w.key
}

// wholeKey returns a digest, so that keys take little memory however large the regions are.
func (w *keyWriter) wholeKey(op store.Op) []byte {
	w.key = w.key[:0]
	w.numberInside(op)
	w.op(op)
	digest := sha256.Sum256(w.key)
	return append(w.key[:0], digest[:]...)
}

// numberInside comes first, since a use may be ahead of its definition.
func (w *keyWriter) numberInside(op store.Op) {
	w.values, w.blocks = map[store.Value]uint32{}, map[store.Block]uint32{}
	number := func(values store.Range) {
		for _, v := range values.All() {
			w.values[v] = innerValue | uint32(len(w.values)+1)
		}
	}
	for nested := range op.Walk() {
		number(nested.Results())
		for region := range nested.Regions() {
			for block := range region.Blocks() {
				w.blocks[block] = uint32(len(w.blocks) + 1)
				number(block.Args())
			}
		}
	}
}

func (w *keyWriter) op(op store.Op) {
	w.outside(op)
	for region := range op.Regions() {
		w.region(region)
	}
}

// outside writes each list after its length or ahead of a 0, so that no two ops have the same words.
func (w *keyWriter) outside(op store.Op) {
	w.words(op.NameID(), op.Attrs().ID(), op.Props().ID())
	w.types(op.Results())

	w.operands = w.operands[:0]
	for _, v := range op.Operands().All() {
		number, isInner := w.values[v]
		if !isInner {
			number = v.ID()
		}
		w.operands = append(w.operands, number)
	}
	if op.HasTrait(ods.Commutative) {
		slices.Sort(w.operands)
	}
	w.words(w.operands...)
	w.words(0)

	for i := range op.NumSuccessors() {
		w.words(w.blocks[op.Successor(i)])
	}
	w.words(0, uint32(op.NumRegions()))
}

func (w *keyWriter) region(region store.Region) {
	w.words(uint32(region.NumBlocks()))
	for block := range region.Blocks() {
		w.types(block.Args())
		for op := range block.Ops() {
			w.op(op)
		}
		w.words(0)
	}
}

func (w *keyWriter) types(values store.Range) {
	for _, v := range values.All() {
		w.words(v.TypeID())
	}
	w.words(0)
}

func (w *keyWriter) words(words ...uint32) { w.key = appendWords(w.key, words...) }

func appendWords(key []byte, words ...uint32) []byte {
	for _, word := range words {
		key = binary.LittleEndian.AppendUint32(key, word)
	}
	return key
}
