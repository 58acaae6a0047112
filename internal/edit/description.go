package edit

import (
	"encoding/binary"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A description tells ops apart from all that differ in more than their names and locations.
type description struct {
	code   []byte
	inputs []store.Value // from outside, in order of first use
	values map[store.Value]int
	blocks map[store.Block]int
}

func describe(ops []store.Op, last store.Op) *description {
	d := &description{values: map[store.Value]int{}, blocks: map[store.Block]int{}}
	d.add(len(ops), slices.Index(ops, last))
	var all []store.Op
	for _, op := range ops {
		all = slices.AppendSeq(all, op.Walk())
	}
	// Definitions come first, because a use may stand ahead of its value.
	for _, op := range all {
		d.addDefinitions(op)
	}
	for _, op := range all {
		d.addUses(op)
	}
	return d
}

func (d *description) add(numbers ...int) {
	for _, n := range numbers {
		d.code = binary.AppendUvarint(d.code, uint64(n))
	}
}

func (d *description) addValue(v store.Value) {
	d.values[v] = len(d.values)
	d.add(int(v.Type().ID()))
}

func (d *description) addValues(values store.Range) {
	d.add(values.Len())
	for _, v := range values.All() {
		d.addValue(v)
	}
}

func (d *description) addDefinitions(op store.Op) {
	d.add(int(op.NameID()), int(op.Attrs().ID()), int(op.Props().ID()), op.NumRegions())
	d.addValues(op.Results())
	for region := range op.Regions() {
		d.add(region.NumBlocks())
		for block := range region.Blocks() {
			d.blocks[block] = len(d.blocks)
			d.add(block.NumOps())
			d.addValues(block.Args())
		}
	}
}

func (d *description) addUses(op store.Op) {
	d.add(op.NumOperands(), op.NumSuccessors())
	for _, v := range op.Operands().All() {
		if number, ok := d.values[v]; ok {
			d.add(number)
			continue
		}
		d.add(len(d.values))
		d.addValue(v)
		d.inputs = append(d.inputs, v)
	}
	for i := range op.NumSuccessors() {
		d.add(d.blocks[op.Successor(i)])
	}
}
