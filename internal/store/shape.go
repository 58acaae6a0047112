package store

const mostShapeValues = 9

// A Shape tells apart the ops that differ in name, attributes or types. It holds the ids of the name and the attributes,
// the number of operands, and then the ids of the types.
type Shape [3 + mostShapeValues]uint32

// Survey fills in the op's shape and returns its hash, in the one pass over the operands that verifying a plain op needs.
// It returns 0 for an op with regions, successors or many values.
// isLocal tells that each operand is an argument of the op's block or the result of an earlier op there.
func (o Op) Survey(shape *Shape) (hash uint32, isLocal bool) {
	d, m := o.d, o.m
	if uint64(d.numOperands)+uint64(d.numResults) > mostShapeValues || o.Has(hasExtra) && o.NumRegions()+o.NumSuccessors() > 0 {
		return 0, false
	}
	const mixer = 0x9E3779B1
	attrs := o.attrsID()
	*shape = Shape{d.name, attrs, d.numOperands}
	hash, isLocal = (d.name*mixer+attrs)*mixer, true
	for i := range d.numOperands {
		v := m.values.at(m.uses.at(d.operands + i).value)
		shape[3+i], hash = v.typ, (hash+v.typ)*mixer
		if v.owner&argumentBit != 0 {
			isLocal = isLocal && v.owner == d.block|argumentBit
		} else if definer := m.ops.at(v.owner); definer.block != d.block || definer.order >= d.order {
			isLocal = false
		}
	}
	for i := range d.numResults {
		t := m.values.at(d.results + i).typ
		shape[3+d.numOperands+i], hash = t, (hash+t)*mixer
	}
	return hash | 1, isLocal
}
