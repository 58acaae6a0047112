package store

const mostOutlineOperands, mostOutlineResults = 8, 5

// An Outline holds all that there is to a plain op, apart from its name and which values it uses. Most ops have the same
// as an earlier one, which spares the verifier and the printer their work.
type Outline struct {
	attrs uint32
	// operands has a 1 and then three bits for each operand: the position of the first operand that is the same value.
	operands uint32
	// types holds those of the operands, then those of the results, and then zeros.
	types [mostOutlineOperands + mostOutlineResults]uint32
}

// Outline fills in the op's outline and returns its hash. It returns 0 unless the op is plain: it has few values, and no
// regions, successors or Props.
func (o Op) Outline(outline *Outline) (hash uint32) {
	d, m := o.d, o.m
	if d.numOperands > mostOutlineOperands || d.numResults > mostOutlineResults {
		return 0
	}
	if o.Has(hasExtra) {
		if extra := o.extra(); extra.numRegions|extra.numSuccessors|extra.props != 0 {
			return 0
		}
	}
	const mixer = 0x9E3779B1
	var values [mostOutlineOperands]uint32
	*outline = Outline{attrs: o.attrsID()}
	hash, operands := outline.attrs*mixer, uint32(1)
	for i := range d.numOperands {
		id := m.uses.at(d.operands + i).value
		v := m.values.at(id)
		values[i] = id
		first := uint32(0)
		for values[first] != id {
			first++
		}
		outline.types[i], hash, operands = v.typ, (hash+v.typ)*mixer, operands<<3|first
	}
	for i := range d.numResults {
		t := m.values.at(d.results + i).typ
		outline.types[d.numOperands+i], hash = t, (hash+t)*mixer
	}
	outline.operands = operands
	return (hash+operands)*mixer | 1
}

// Slot returns the place in a cache of n entries for an outline's hash and the rest of its key.
func Slot(hash, rest uint32, n int) int {
	const mixer = 0x85EBCA6B
	return int(uint64((hash+rest)*mixer) * uint64(n) >> 32)
}
