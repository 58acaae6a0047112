package store

const mostSignatureOperands, mostSignatureResults, mostSignatureSuccessors = 8, 5, 127

// A Signature holds the attributes and types of a plain op, and which of its operands are the same value.
// Most ops have the name and signature of an earlier op, so the verifier and the printer reuse their work on that one.
type Signature struct {
	attrs uint32
	// operands has three bits for each operand, which give the position of the first operand that is the same value.
	// A leading 1 bit tells how many there are, and the seven highest bits hold the number of successors.
	operands uint32
	// types holds those of the operands, then those of the results, and then zeros.
	types [mostSignatureOperands + mostSignatureResults]uint32
}

// Signature fills in the op's signature and returns its hash. It returns 0 unless the op is plain: it has few values and
// successors, and no regions or Props.
func (o Op) Signature(signature *Signature) (hash uint32) {
	d, m := o.d, o.m
	if d.numOperands > mostSignatureOperands || d.numResults > mostSignatureResults {
		return 0
	}
	extra := o.extra()
	if extra.numRegions|extra.props != 0 || extra.numSuccessors > mostSignatureSuccessors {
		return 0
	}
	const mixer = 0x9E3779B1
	var values [mostSignatureOperands]uint32
	*signature = Signature{attrs: o.attrsID()}
	hash = signature.attrs * mixer
	operands := uint32(1)
	for i := range d.numOperands {
		id := m.uses.at(d.operands + i).value
		v := m.values.at(id)
		values[i] = id
		first := uint32(0)
		for values[first] != id {
			first++
		}
		signature.types[i] = v.typ
		hash = (hash + v.typ) * mixer
		operands = operands<<3 | first
	}
	for i := range d.numResults {
		t := m.values.at(d.results + i).typ
		signature.types[d.numOperands+i] = t
		hash = (hash + t) * mixer
	}
	operands |= extra.numSuccessors << (1 + 3*mostSignatureOperands)
	signature.operands = operands
	return (hash+operands)*mixer | 1
}

// Slot returns the place in a cache of n entries for a signature's hash and the rest of its key.
func Slot(hash, rest uint32, n int) int {
	const mixer = 0x85EBCA6B
	return int(uint64((hash+rest)*mixer) * uint64(n) >> 32)
}
