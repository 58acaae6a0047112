package tablegen

import (
	"cmp"
	"math"
	"math/bits"
)

func addNumberOperators(table map[string]*operator) {
	table["add"] = folding(func(a, b int64) int64 { return a + b })
	table["mul"] = folding(func(a, b int64) int64 { return a * b })
	table["xor"] = folding(func(a, b int64) int64 { return a ^ b })
	table["and"] = folding(func(a, b int64) int64 { return a & b })
	table["and"].decides = func(v Value) bool { return v.number == 0 }
	table["or"] = folding(func(a, b int64) int64 { return a | b })
	table["or"].decides = func(v Value) bool { return v.number == -1 }
	table["sub"] = folding(func(a, b int64) int64 { return a - b })
	table["sub"].variadic = false

	table["shl"] = shift(func(n, by int64) int64 { return n << by })
	table["sra"] = shift(func(n, by int64) int64 { return n >> by })
	table["srl"] = shift(func(n, by int64) int64 { return int64(uint64(n) >> by) })

	table["eq"] = comparison(defs, func(order int) bool { return order == 0 })
	table["ne"] = comparison(defs, func(order int) bool { return order != 0 })
	table["lt"] = comparison(0, func(order int) bool { return order < 0 })
	table["le"] = comparison(0, func(order int) bool { return order <= 0 })
	table["gt"] = comparison(0, func(order int) bool { return order > 0 })
	table["ge"] = comparison(0, func(order int) bool { return order >= 0 })

	table["not"] = &operator{takes: []kinds{numbers}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return bitValue(v[0].number == 0)
	}}
	table["div"] = &operator{takes: []kinds{numbers, numbers}, apply: func(_ *evaluator, x *operation, v []Value) Value {
		if v[1].number == 0 || v[0].number == math.MinInt64 && v[1].number == -1 {
			fail(x.at, "cannot divide %d by %d", v[0].number, v[1].number)
		}
		return intValue(v[0].number / v[1].number)
	}}
	table["logtwo"] = &operator{takes: []kinds{numbers}, apply: func(_ *evaluator, x *operation, v []Value) Value {
		if v[0].number <= 0 {
			fail(x.at, "'!logtwo' takes a positive number, but this is %d", v[0].number)
		}
		return intValue(int64(bits.Len64(uint64(v[0].number)) - 1))
	}}
}

func folding(combine func(a, b int64) int64) *operator {
	return &operator{takes: []kinds{numbers, numbers}, variadic: true, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		total := v[0].number
		for _, next := range v[1:] {
			total = combine(total, next.number)
		}
		return intValue(total)
	}}
}

func shift(move func(n, by int64) int64) *operator {
	return &operator{takes: []kinds{numbers, numbers}, apply: func(_ *evaluator, x *operation, v []Value) Value {
		if uint64(v[1].number) > 63 {
			fail(x.at, "'!%s' shifts by 0 to 63 bits, but this is %d", x.name, v[1].number)
		}
		return intValue(move(v[0].number, v[1].number))
	}}
}

// comparison compares numbers, strings and whatever else is allowed.
func comparison(allowed kinds, holds func(order int) bool) *operator {
	allowed |= numbers | texts
	return &operator{takes: []kinds{allowed, allowed}, apply: func(e *evaluator, x *operation, v []Value) Value {
		order, ok := e.compare(x, v[0], v[1])
		if !ok {
			fail(x.at, "cannot compare %s with %s", v[0].describe(), v[1].describe())
		}
		return bitValue(holds(order))
	}}
}

// compare orders two numbers, strings or defs.
func (e *evaluator) compare(x expr, a, b Value) (order int, ok bool) {
	switch {
	case a.isNumber() && b.isNumber():
		return cmp.Compare(a.number, b.number), true
	case a.kind == String && b.kind == String:
		e.spend(x.span(), min(len(a.text), len(b.text)), 1)
		return cmp.Compare(a.text, b.text), true
	case a.kind == Def && b.kind == Def:
		return cmp.Compare(a.record.id, b.record.id), true
	}
	return 0, false
}
