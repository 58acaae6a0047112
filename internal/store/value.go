package store

import "iter"

type valueData struct {
	typ      uint32 // never 0
	firstUse uint32 // the newest use, which heads the list of them all
	numUses  uint32 // the length of that list
	// owner is the op of a result, or argumentBit and the block of an argument. A placeholder has op 0, and an erased
	// argument block 0.
	owner  uint32
	nameAt uint32 // see Value.NameAt
}

const argumentBit = 1 << 31

type useData struct {
	value, op  uint32 // op has value as an operand
	prev, next uint32 // the newer and the older use of the same value
}

// A Value is a handle to an op's result or a block's argument.
type Value struct {
	m  *Module
	d  *valueData
	id uint32
}

// Value returns the value with that ID, which must not be 0.
func (m *Module) Value(id uint32) Value { return Value{m, m.values.at(id), id} }

// Exists reports whether v is not the zero handle.
func (v Value) Exists() bool { return v.d != nil }

// ID returns a number to index side tables with. The IDs of an erased op's results are given out again.
func (v Value) ID() uint32 { return v.id }

// Module returns the module that holds the value.
func (v Value) Module() *Module { return v.m }

// Type returns the value's type.
func (v Value) Type() *Type { return v.m.TypeWithID(v.d.typ) }

// TypeID returns Type().ID() without a look-up.
func (v Value) TypeID() uint32 { return v.d.typ }

// IsArgument reports whether the value is a block's argument.
func (v Value) IsArgument() bool { return v.d.owner&argumentBit != 0 }

// Definer returns the op whose result v is, or none.
func (v Value) Definer() Op {
	if v.IsArgument() {
		return Op{}
	}
	return v.m.Op(v.d.owner)
}

// Block returns the block in which v is defined.
func (v Value) Block() Block {
	if v.IsArgument() {
		return v.m.Block(v.d.owner &^ argumentBit)
	}
	return v.m.Block(v.m.ops.at(v.d.owner).block)
}

// Index returns the value's position among its op's results or its block's arguments.
func (v Value) Index() int {
	if !v.IsArgument() {
		return int(v.id - v.m.ops.at(v.d.owner).results)
	}
	block := v.Block()
	if !block.d.argsListed {
		return int(v.id - block.d.args)
	}
	i := 0
	for block.Arg(i) != v {
		i++
	}
	return i
}

// HasSiblings reports whether the value is one of several results.
func (v Value) HasSiblings() bool { return !v.IsArgument() && v.m.ops.at(v.d.owner).numResults > 1 }

// NumUses returns the number of operands that the value fills.
func (v Value) NumUses() int { return int(v.d.numUses) }

// IsUsed reports whether the value has a use.
func (v Value) IsUsed() bool { return v.d.firstUse != 0 }

// FirstUse returns the newest use, or none.
func (v Value) FirstUse() Use { return v.m.use(v.d.firstUse) }

// Uses yields the uses, newest first. The use at hand may be changed.
func (v Value) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for use := v.FirstUse(); use.Exists(); {
			next := use.Next()
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// A Use is a handle to one operand of one op.
type Use struct {
	m  *Module
	d  *useData
	id uint32
}

func (m *Module) use(id uint32) Use {
	if id == 0 {
		return Use{}
	}
	return Use{m, m.uses.at(id), id}
}

// Exists reports whether u is not the zero handle.
func (u Use) Exists() bool { return u.d != nil }

// Value returns the value that is used.
func (u Use) Value() Value { return u.m.Value(u.d.value) }

// User returns the op that has the operand.
func (u Use) User() Op { return u.m.Op(u.d.op) }

// Index returns the operand's position in its op.
func (u Use) Index() int { return int(u.id - u.m.ops.at(u.d.op).operands) }

// Next returns the next older use of the value, or none.
func (u Use) Next() Use { return u.m.use(u.d.next) }

// addUse makes the record with that id the newest use of a value.
func (m *Module) addUse(id, user, valueID uint32, value *valueData) {
	use := m.uses.at(id)
	use.value, use.op, use.prev, use.next = valueID, user, 0, value.firstUse
	if value.firstUse != 0 {
		m.uses.at(value.firstUse).prev = id
	}
	value.firstUse = id
	value.numUses++
}

func (u Use) link(v Value) { u.m.addUse(u.id, u.d.op, v.id, v.d) }

// unlink leaves the use's value readable, and is harmless the second time.
func (u Use) unlink() {
	v := u.m.values.at(u.d.value)
	switch {
	case u.d.prev != 0:
		u.m.uses.at(u.d.prev).next = u.d.next
	case v.firstUse == u.id:
		v.firstUse = u.d.next
	default:
		return
	}
	v.numUses--
	if u.d.next != 0 {
		u.m.uses.at(u.d.next).prev = u.d.prev
	}
	u.d.prev, u.d.next = 0, 0
}

// A Range is a view of adjacent operands, results or block arguments. It follows later changes to the operands.
type Range struct {
	m        *Module
	first, n uint32
	isListed bool // the ids are those of records in Module.uses, which name the values
}

// Len returns the number of values.
func (r Range) Len() int { return int(r.n) }

// At returns value i.
func (r Range) At(i int) Value {
	id := item(r.first, r.n, i)
	if r.isListed {
		id = r.m.uses.at(id).value
	}
	return Value{r.m, r.m.values.at(id), id}
}

// Slice returns the values from one position up to another, cut to those that are there.
func (r Range) Slice(from, to int) Range {
	to = min(max(to, 0), r.Len())
	from = min(max(from, 0), to)
	return Range{r.m, r.first + uint32(from), uint32(to - from), r.isListed}
}

// From returns the values from a position on.
func (r Range) From(from int) Range { return r.Slice(from, r.Len()) }

// All yields each position and its value.
func (r Range) All() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := range r.Len() {
			if !yield(i, r.At(i)) {
				return
			}
		}
	}
}

// AppendTo appends the values to a slice.
func (r Range) AppendTo(values []Value) []Value {
	for i := range r.Len() {
		values = append(values, r.At(i))
	}
	return values
}

// AppendTypes appends the values' types to a slice.
func (r Range) AppendTypes(types []*Type) []*Type {
	for i := range r.Len() {
		types = append(types, r.At(i).Type())
	}
	return types
}

// Types returns the values' types in a new slice.
func (r Range) Types() []*Type { return r.AppendTypes(make([]*Type, 0, r.n)) }
