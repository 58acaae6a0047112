package tablegen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

func addRecordOperators(table map[string]*operator) {
	table["cast"] = &operator{takes: []kinds{anything}, typed: needsType, apply: cast}
	table["isa"] = &operator{takes: []kinds{anything}, typed: needsType, apply: func(e *evaluator, x *operation, v []Value) Value {
		_, ok := e.convert(x, v[0], x.typ)
		return bitValue(ok && v[0].kind != Unset)
	}}
	table["exists"] = &operator{takes: []kinds{texts}, typed: needsType, apply: func(e *evaluator, x *operation, v []Value) Value {
		r := e.lookUp(x, v[0].text)
		return bitValue(r != nil && r.body.inherits(x.typ.class))
	}}
	table["initialized"] = &operator{takes: []kinds{anything}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return bitValue(v[0].kind != Unset)
	}}
	table["instances"] = &operator{takes: []kinds{texts}, optional: 1, typed: needsType, apply: instances}
}

func (e *evaluator) lookUp(x *operation, name string) *Record {
	e.spend(x.at, len(name), 1)
	return e.records.byName[name]
}

func cast(e *evaluator, x *operation, operands []Value) Value {
	v := operands[0]
	if x.typ.kind == String {
		v, _ = textOf(v)
	}
	if x.typ.kind == Def && v.kind == String {
		r := e.lookUp(x, v.text)
		if r == nil {
			fail(x.at, "there is no def named '%s'", v.text)
		}
		v = defValue(r)
	}
	converted, ok := e.convert(x, v, x.typ)
	if !ok {
		fail(x.at, "cannot cast %s to %s", v.describe(), x.typ)
	}
	return converted
}

func instances(e *evaluator, x *operation, v []Value) Value {
	if x.typ.kind != Def {
		fail(x.at, "'!instances' takes a class, but %s is none", x.typ)
	}
	matches := func(string) bool { return true }
	if len(v) > 0 {
		matches = e.matcher(x, v[0].text)
	}
	e.spend(x.at, len(e.records.Defs), stepCost)
	var found []Value
	for _, r := range e.records.Defs {
		if r.body.inherits(x.typ.class) && matches(r.Name) {
			e.spend(x.at, valueCost+len(r.Name), stepCost)
			found = append(found, defValue(r))
		}
	}
	slices.SortFunc(found, func(a, b Value) int { return compareNames(a.record.Name, b.record.Name) })
	return listValue(found)
}

// compareNames orders names as text, except that a shorter run of digits comes before a longer one.
func compareNames(a, b string) int {
	digits := func(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
	for a != "" && b != "" {
		length := 1
		if ascii.IsDigit(a[0]) && ascii.IsDigit(b[0]) {
			length = digits(a)
			if order := cmp.Compare(length, digits(b)); order != 0 {
				return order
			}
		}
		if order := cmp.Compare(a[:length], b[:length]); order != 0 {
			return order
		}
		a, b = a[length:], b[length:]
	}
	return cmp.Compare(a, b)
}
