package edit

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A KeyWriter gives ops keys, which are equal if the ops differ only in their locations and names.
type KeyWriter struct {
	key      []byte
	operands []uint32
	// These number what is defined inside the ops at hand, from 1.
	values map[store.Value]uint32
	blocks map[store.Block]uint32
	// isBody is set if values from outside count only by their types, and are gathered in inputs.
	isBody bool
	inputs []store.Value
}

// innerValue sets the number of a value apart from any ID.
const innerValue = 1 << 31

// OuterKey returns a key that leaves out the op's regions, and has the caller's own words. Like any key, it is good until the next call.
func (w *KeyWriter) OuterKey(op store.Op, own ...uint32) []byte {
	w.key, w.values, w.blocks = w.key[:0], nil, nil
	w.outside(op)
	w.words(own...)
	return w.key
}

// WholeKey returns a digest, so that keys take little memory however large the regions are.
func (w *KeyWriter) WholeKey(op store.Op, own ...uint32) []byte {
	w.key = w.key[:0]
	w.numberInside(op)
	w.op(op)
	w.words(own...)
	digest := sha256.Sum256(w.key)
	return append(w.key[:0], digest[:]...)
}

// keyOfBody returns the key of ops as the body of a function that returns the results of one, and its inputs in order of first use.
func keyOfBody(ops []store.Op, returned store.Op) (key string, inputs []store.Value) {
	w := KeyWriter{isBody: true}
	w.words(uint32(slices.Index(ops, returned)))
	w.numberInside(ops...)
	for _, op := range ops {
		w.op(op)
	}
	return string(w.key), w.inputs
}

// numberInside comes first, since a use may be ahead of its definition.
func (w *KeyWriter) numberInside(ops ...store.Op) {
	w.values, w.blocks = map[store.Value]uint32{}, map[store.Block]uint32{}
	for _, op := range ops {
		for nested := range op.Walk() {
			w.numberAll(nested.Results())
			for region := range nested.Regions() {
				for block := range region.Blocks() {
					w.blocks[block] = uint32(len(w.blocks) + 1)
					w.numberAll(block.Args())
				}
			}
		}
	}
}

func (w *KeyWriter) numberAll(values store.Range) {
	for _, v := range values.All() {
		w.number(v)
	}
}

func (w *KeyWriter) number(v store.Value) { w.values[v] = innerValue | uint32(len(w.values)+1) }

func (w *KeyWriter) op(op store.Op) {
	w.outside(op)
	for region := range op.Regions() {
		w.region(region)
	}
}

// outside writes each list after its length or ahead of a 0, so that no two ops have the same words.
func (w *KeyWriter) outside(op store.Op) {
	w.words(op.NameID(), op.Attrs().ID(), op.Props().ID())
	w.types(op.Results())

	w.operands = w.operands[:0]
	for _, v := range op.Operands().All() {
		if w.isBody && w.values[v] == 0 {
			w.number(v)
			w.inputs, w.operands = append(w.inputs, v), append(w.operands, v.TypeID())
		}
		w.operands = append(w.operands, cmp.Or(w.values[v], v.ID()))
	}
	if !w.isBody && op.HasTrait(ods.Commutative) {
		slices.Sort(w.operands)
	}
	w.words(w.operands...)
	w.words(0)

	for i := range op.NumSuccessors() {
		w.words(w.blocks[op.Successor(i)])
	}
	w.words(0, uint32(op.NumRegions()))
}

func (w *KeyWriter) region(region store.Region) {
	w.words(uint32(region.NumBlocks()))
	for block := range region.Blocks() {
		w.types(block.Args())
		for op := range block.Ops() {
			w.op(op)
		}
		w.words(0)
	}
}

func (w *KeyWriter) types(values store.Range) {
	for _, v := range values.All() {
		w.words(v.TypeID())
	}
	w.words(0)
}

func (w *KeyWriter) words(words ...uint32) {
	for _, word := range words {
		w.key = binary.LittleEndian.AppendUint32(w.key, word)
	}
}
