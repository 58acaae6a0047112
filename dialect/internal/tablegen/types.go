package tablegen

import (
	"fmt"
	"slices"
	"strings"
)

// A valueType is a declared type. Its kind is never Unset.
type valueType struct {
	kind    Kind
	width   int        // of Bits
	element *valueType // of a List
	class   *class     // of a Def
	list    *valueType // the list of this type, once it is asked for
}

func (t *valueType) listOf() *valueType {
	if t.list == nil {
		t.list = &valueType{kind: List, element: t}
	}
	return t.list
}

func (t *valueType) String() string {
	depth := 0
	for ; t.kind == List; t = t.element {
		depth++
	}
	name := [...]string{Bit: "bit", Int: "int", String: "string", Dag: "dag"}[t.kind]
	switch t.kind {
	case Bits:
		name = fmt.Sprintf("bits<%d>", t.width)
	case Def:
		name = t.class.name
	}
	return strings.Repeat("list<", depth) + name + strings.Repeat(">", depth)
}

// convert returns v as a value of type t. If it is none, convert returns the part of v that does not fit.
func (e *evaluator) convert(x expr, v Value, t *valueType) (Value, bool) {
	switch {
	case t.kind == Bits:
		return e.convertToBits(x, v, t.width)
	case v.kind == Unset:
		return v, true
	case t.kind == Int && v.isNumber():
		if v.kind == Bits && slices.ContainsFunc(v.items, func(bit Value) bool { return bit.kind == Unset }) {
			return stuck(x, v), true
		}
		return intValue(v.number), true
	case t.kind == Bit && v.kind == Bits && len(v.items) == 1:
		return v.items[0], true
	case t.kind == Bit && v.kind == Int && v.number&^1 == 0:
		return bitValue(v.number == 1), true
	case t.kind != v.kind:
		return v, false
	case t.kind == Def:
		return v, v.record.body.inherits(t.class)
	case t.kind == List && v.conforms != t:
		return e.convertList(x, v, t)
	}
	return v, true
}

func (e *evaluator) convertToBits(x expr, v Value, width int) (Value, bool) {
	if v.kind == Bits || v.isStuck() {
		return v, v.isStuck() || len(v.items) == width
	}
	e.spend(x.span(), width, valueCost)
	switch {
	case v.kind == Unset:
		return bitsValue(make([]Value, width)), true
	case v.kind == Bit && width == 1,
		v.kind == Int && (width >= 64 || v.number>>width == 0 || width > 0 && v.number>>(width-1) == -1):
		return bitsOf(v.number, width), true
	}
	return v, false
}

func (e *evaluator) convertList(x expr, list Value, t *valueType) (Value, bool) {
	e.enter(x)
	defer e.leave()
	e.spend(x.span(), len(list.items), stepCost)
	result := list
	for i, item := range list.items {
		converted, ok := e.convert(x, item, t.element)
		if !ok {
			return converted, false
		}
		if converted.kind != item.kind || converted.parts != item.parts {
			if result.parts == list.parts {
				result = listValue(e.join(x, list.items))
			}
			result.items[i] = converted
		}
	}
	result.conforms = t
	return result, true
}

// assign converts v, the value of x, for the field or argument of that name.
func (e *evaluator) assign(x expr, v Value, name string, t *valueType) Value {
	converted, ok := e.convert(x, v, t)
	if !ok {
		found := converted.describe()
		if v.kind == List && converted.parts != v.parts {
			found = "a list that holds " + found
		}
		fail(x.span(), "'%s' is of type %s, but is given %s", name, t, found)
	}
	return converted
}
