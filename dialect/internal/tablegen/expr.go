package tablegen

import (
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// An expr is an expression whose names are bound.
type expr interface {
	span() diag.Span
	eval(e *evaluator, f *frame) Value
}

type place struct{ at diag.Span }

func (p place) span() diag.Span { return p.at }

type constant struct {
	place
	value Value
}

func (x *constant) eval(*evaluator, *frame) Value { return x.value }

type variableRef struct {
	place
	scope *scope
	index int
}

func (x *variableRef) eval(e *evaluator, f *frame) Value {
	for f.scope != x.scope {
		f = f.outer
	}
	return e.variable(f, x.index)
}

// A fieldRef is a field of the record that is being defined.
type fieldRef struct {
	place
	name string
}

func (x *fieldRef) eval(e *evaluator, f *frame) Value {
	return e.field(f.self, f.self.body.index[x.name])
}

// A selfRef is a def's own name within its body.
type selfRef struct{ place }

func (x *selfRef) eval(_ *evaluator, f *frame) Value { return defValue(f.self) }

// A selfName is NAME within a class.
type selfName struct{ place }

func (x *selfName) eval(_ *evaluator, f *frame) Value { return stringValue(f.self.Name) }

// A bareWord is a name that is not local, in a def's name or after `#`. It stands for its own spelling, except in a list.
type bareWord struct {
	place
	word   string
	global expr // nil if there is none of that name
}

func (x *bareWord) eval(*evaluator, *frame) Value { return stringValue(x.word) }

// A selection is `record.name`.
type selection struct {
	place
	record expr
	name   string
}

func (x *selection) eval(e *evaluator, f *frame) Value {
	v := e.eval(x.record, f)
	if v.kind == Unset {
		return stuck(x, v)
	}
	if v.kind == Def {
		if i, ok := v.record.body.index[x.name]; ok {
			return e.field(v.record, i)
		}
	}
	panic(diag.Errorf(x.at, "%s has no field '%s'", v.describe(), x.name))
}

type listLiteral struct {
	place
	items []expr
	typ   *valueType // nil unless it is spelled out
}

func (x *listLiteral) eval(e *evaluator, f *frame) Value {
	list := listValue(e.evalAll(x, x.items, f))
	if x.typ != nil {
		return e.assign(x, list, "[...]", x.typ)
	}
	return list
}

func (e *evaluator) evalAll(x expr, items []expr, f *frame) []Value {
	e.spend(x.span(), 1+len(items), valueCost)
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = e.eval(item, f)
	}
	return values
}

type dagLiteral struct {
	place
	operator expr
	name     string
	args     []expr
	names    []string
}

func (x *dagLiteral) eval(e *evaluator, f *frame) Value {
	return dagValue(dagOperator(x.operator, e.eval(x.operator, f)), x.name, e.evalAll(x, x.args, f), x.names)
}

func dagOperator(x expr, v Value) *Record {
	if v.kind != Def && v.kind != Unset {
		fail(x.span(), "the operator of a dag must be a def, but this is %s", v.describe())
	}
	return v.record
}

// A paste is `a # b # ...`, which joins strings or lists.
type paste struct {
	place
	parts []expr
}

func (x *paste) eval(e *evaluator, f *frame) Value {
	mark := len(e.operands)
	isList := false
	for i, part := range x.parts {
		if word, ok := part.(*bareWord); ok && isList && word.global != nil {
			part = word.global
		}
		v := e.eval(part, f)
		if i == 0 {
			isList = v.kind == List
		}
		switch text, hasText := textOf(v); {
		case v.kind == Unset:
			e.operands = e.operands[:mark]
			return stuck(x, v)
		case isList != (v.kind == List), !isList && !hasText:
			fail(part.span(), "'#' joins either lists, or strings, numbers and defs, but this is %s", v.describe())
		case !isList:
			v = text
		}
		e.operands = append(e.operands, v)
	}
	operands := e.operands[mark:]
	e.operands = e.operands[:mark]
	if isList {
		return e.concatLists(x, operands)
	}
	return e.concatStrings(x, operands, "")
}

// textOf returns v as a String, if it has a spelling.
func textOf(v Value) (Value, bool) {
	switch {
	case v.kind == Def:
		return stringValue(v.record.Name), true
	case v.isNumber():
		return stringValue(strconv.FormatInt(v.number, 10)), true
	}
	return v, v.kind == String
}

// A piece is one index, a list of them, or an inclusive range.
type piece struct{ first, last expr }

// A pieceList is the list of the numbers in some pieces.
type pieceList struct {
	place
	pieces []piece
}

func (x *pieceList) eval(e *evaluator, f *frame) Value { return listValue(e.expand(x, x.pieces, f)) }

func (e *evaluator) expand(x expr, pieces []piece, f *frame) []Value {
	var numbers []Value
	for _, p := range pieces {
		first := e.eval(p.first, f)
		switch {
		case p.last != nil:
			from, to := number(p.first, first), number(p.last, e.eval(p.last, f))
			if from < 0 || to < 0 {
				fail(p.first.span(), "a range cannot be negative, but this is from %d to %d", from, to)
			}
			step := int64(1)
			if to < from {
				step = -1
			}
			numbers = append(append(numbers, e.count(x, from, to, step)...), intValue(to))
		case first.kind == List:
			numbers = append(numbers, e.join(x, first.items)...)
		default:
			numbers = append(numbers, intValue(number(p.first, first)))
		}
	}
	return numbers
}

// number returns the number that v, the value of x, must be.
func number(x expr, v Value) int64 {
	if !v.isNumber() {
		fail(x.span(), "expected a number, but this is %s", v.describe())
	}
	return v.number
}

// position returns index as a position among length things.
func position(x expr, index Value, length int) int {
	i := number(x, index)
	if i < 0 || i >= int64(length) {
		fail(x.span(), "index %d is out of range for a length of %d", i, length)
	}
	return int(i)
}

func (e *evaluator) pick(x expr, items, indices []Value) []Value {
	e.spend(x.span(), len(indices), valueCost)
	picked := make([]Value, len(indices))
	for i, index := range indices {
		picked[i] = items[position(x, index, len(items))]
	}
	return picked
}

// A listSlice is `list[pieces]`.
type listSlice struct {
	place
	list   expr
	pieces []piece
	// isSingle is set if there is one piece, which is no range and has no comma after it.
	isSingle bool
}

func (x *listSlice) eval(e *evaluator, f *frame) Value {
	list := e.eval(x.list, f)
	switch {
	case list.kind == Unset:
		return stuck(x, list)
	case list.kind != List:
		fail(x.at, "only a list can be indexed with '[]', but this is %s", list.describe())
	case !x.isSingle:
		return listValue(e.pick(x, list.items, e.expand(x, x.pieces, f)))
	}
	index := e.eval(x.pieces[0].first, f)
	switch index.kind {
	case Unset:
		return stuck(x, index)
	case List:
		return listValue(e.pick(x, list.items, index.items))
	}
	return list.items[position(x, index, len(list.items))]
}

// A bitsLiteral is `{a, b}`, highest bit first.
type bitsLiteral struct {
	place
	items []expr
}

func (x *bitsLiteral) eval(e *evaluator, f *frame) Value {
	var bits []Value
	for i, v := range slices.Backward(e.evalAll(x, x.items, f)) {
		if v.kind == Bits {
			bits = append(bits, e.join(x, v.items)...)
		} else {
			bits = append(bits, e.assign(x.items[i], v, "{...}", &valueType{kind: Bit}))
		}
	}
	return bitsValue(bits)
}

// A bitsSlice is `bits{pieces}`, highest bit first.
type bitsSlice struct {
	place
	bits   expr
	pieces []piece
}

func (x *bitsSlice) eval(e *evaluator, f *frame) Value {
	v := e.eval(x.bits, f)
	if v.kind == Unset {
		return stuck(x, v)
	}
	if v.kind != Bits {
		v = bitsOf(number(x.bits, v), 64)
	}
	bits := e.pick(x, v.items, e.expand(x, x.pieces, f))
	slices.Reverse(bits)
	return bitsValue(bits)
}

// A bitsUpdate is the value of a field after `let name{bits} = value`.
type bitsUpdate struct {
	override
	previous field
}

func (x *bitsUpdate) eval(e *evaluator, f *frame) Value {
	old := e.initialValue(&x.previous, &f.self.frames[f.base+x.previous.base])
	if old.kind == Unset {
		return old
	}
	indices := e.expand(x, x.bits, f)
	part := e.assign(x.value, e.eval(x.value, f), x.name+"{...}", &valueType{kind: Bits, width: len(indices)})
	if part.kind == Unset {
		return part
	}
	bits := e.join(x, old.items)
	for i, index := range indices {
		bits[position(x, index, len(bits))] = part.items[len(indices)-1-i]
	}
	return bitsValue(bits)
}
