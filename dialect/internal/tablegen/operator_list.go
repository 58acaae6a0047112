package tablegen

import (
	"math"
	"slices"
)

func addListOperators(table map[string]*operator) {
	const sized = lists | texts | dags
	table["size"] = &operator{takes: []kinds{sized}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return intValue(int64(size(v[0])))
	}}
	table["empty"] = &operator{takes: []kinds{sized}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return bitValue(size(v[0]) == 0)
	}}
	table["head"] = &operator{takes: []kinds{lists}, apply: func(_ *evaluator, x *operation, v []Value) Value {
		return someItems(x, v[0])[0]
	}}
	table["tail"] = &operator{takes: []kinds{lists}, apply: func(_ *evaluator, x *operation, v []Value) Value {
		return listValue(someItems(x, v[0])[1:])
	}}
	table["listconcat"] = &operator{takes: []kinds{lists, lists}, variadic: true, apply: func(e *evaluator, x *operation, v []Value) Value {
		return e.concatLists(x, v)
	}}
	table["listflatten"] = &operator{takes: []kinds{lists}, apply: func(e *evaluator, x *operation, v []Value) Value {
		e.spend(x.at, len(v[0].items), stepCost)
		if slices.ContainsFunc(v[0].items, func(item Value) bool { return item.kind != List }) {
			return v[0]
		}
		return e.concatLists(x, v[0].items)
	}}
	table["listsplat"] = &operator{takes: []kinds{anything, numbers}, apply: splat}
	table["listremove"] = &operator{takes: []kinds{lists, lists}, apply: remove}
	table["range"] = &operator{takes: []kinds{numbers | lists, numbers, numbers}, optional: 2, apply: numberRange}
}

func size(v Value) int {
	if v.kind == String {
		return len(v.text)
	}
	return len(v.items)
}

func someItems(x *operation, list Value) []Value {
	if len(list.items) == 0 {
		fail(x.at, "'!%s' needs an element, but the list is empty", x.name)
	}
	return list.items
}

func (e *evaluator) concatLists(x expr, operands []Value) Value {
	length := 0
	for _, list := range operands {
		length += len(list.items)
	}
	for _, list := range operands {
		if len(list.items) == length {
			return list
		}
	}
	e.spend(x.span(), length, valueCost)
	items := make([]Value, 0, length)
	for _, list := range operands {
		items = append(items, list.items...)
	}
	return listValue(items)
}

func splat(e *evaluator, x *operation, v []Value) Value {
	if v[1].number < 0 {
		fail(x.at, "the count of a '!listsplat' cannot be negative, but is %d", v[1].number)
	}
	count := int(min(v[1].number, math.MaxInt32))
	e.spend(x.at, count, valueCost)
	return listValue(slices.Repeat(v[:1], count))
}

func remove(e *evaluator, x *operation, v []Value) Value {
	return listValue(slices.DeleteFunc(e.join(x, v[0].items), func(item Value) bool {
		e.spend(x.at, len(v[1].items), stepCost)
		return slices.ContainsFunc(v[1].items, func(unwanted Value) bool {
			order, ok := e.compare(x, item, unwanted)
			return ok && order == 0
		})
	}))
}

func numberRange(e *evaluator, x *operation, v []Value) Value {
	start, end, step := int64(0), v[0].number, int64(1)
	switch {
	case v[0].kind == List && len(v) > 1:
		x.mismatch(0, numbers, v[0])
	case v[0].kind == List:
		end = int64(len(v[0].items))
	case len(v) > 1:
		start, end = v[0].number, v[1].number
	}
	if len(v) > 2 {
		step = v[2].number
		if step == 0 {
			fail(x.at, "the step of a '!range' cannot be 0")
		}
	}
	return listValue(e.count(x, start, end, step))
}

// count returns the numbers from start up to, but without, end.
func (e *evaluator) count(x expr, start, end, step int64) []Value {
	if start == end || (start < end) != (step > 0) {
		return nil
	}
	distance, stride := uint64(end-start), uint64(step)
	if step < 0 {
		distance, stride = -distance, -stride
	}
	length := int(min((distance-1)/stride+1, math.MaxInt32))
	e.spend(x.span(), length, valueCost)
	items := make([]Value, length)
	for i := range items {
		items[i] = intValue(start + int64(i)*step)
	}
	return items
}
