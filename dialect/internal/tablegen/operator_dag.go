package tablegen

import "slices"

func addDagOperators(table map[string]*operator) {
	const key = numbers | texts
	table["con"] = &operator{takes: []kinds{dags, dags}, variadic: true, apply: concatDags}
	table["dag"] = &operator{takes: []kinds{defs | unset, lists | unset, lists | unset}, apply: makeDag}
	table["getdagop"] = &operator{takes: []kinds{dags}, typed: mayHaveType, apply: func(e *evaluator, x *operation, v []Value) Value {
		if x.typ == nil {
			return defValue(v[0].record)
		}
		return e.assign(x, defValue(v[0].record), "!getdagop", x.typ)
	}}
	table["setdagop"] = &operator{takes: []kinds{dags, defs}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return dagValue(v[1].record, "", v[0].items, v[0].names)
	}}
	table["getop"], table["setop"] = table["getdagop"], table["setdagop"]
	table["getdagopname"] = &operator{takes: []kinds{dags}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return nameValue(v[0].text)
	}}
	table["setdagopname"] = &operator{takes: []kinds{dags, texts | unset}, apply: func(_ *evaluator, _ *operation, v []Value) Value {
		return dagValue(v[0].record, v[1].text, v[0].items, v[0].names)
	}}
	table["getdagarg"] = &operator{takes: []kinds{dags, key}, typed: needsType, apply: func(e *evaluator, x *operation, v []Value) Value {
		if arg, ok := e.convert(x, v[0].items[e.argPosition(x, v[0], v[1])], x.typ); ok {
			return arg
		}
		return Value{}
	}}
	table["setdagarg"] = &operator{takes: []kinds{dags, key, anything}, apply: func(e *evaluator, x *operation, v []Value) Value {
		args := e.join(x, v[0].items)
		args[e.argPosition(x, v[0], v[1])] = v[2]
		return dagValue(v[0].record, v[0].text, args, v[0].names)
	}}
	table["getdagname"] = &operator{takes: []kinds{dags, numbers}, apply: func(e *evaluator, x *operation, v []Value) Value {
		return nameValue(v[0].names[e.argPosition(x, v[0], v[1])])
	}}
	table["setdagname"] = &operator{takes: []kinds{dags, key, texts | unset}, apply: func(e *evaluator, x *operation, v []Value) Value {
		e.spend(x.at, len(v[0].names), valueCost)
		names := slices.Clone(v[0].names)
		names[e.argPosition(x, v[0], v[1])] = v[2].text
		return dagValue(v[0].record, v[0].text, v[0].items, names)
	}}
}

func nameValue(name string) Value {
	if name == "" {
		return Value{}
	}
	return stringValue(name)
}

// argPosition finds an argument of a dag by its position or name.
func (e *evaluator) argPosition(x *operation, dag, key Value) int {
	if key.kind != String {
		return position(x, key, len(dag.items))
	}
	e.spend(x.at, len(dag.names), int64(stepCost+len(key.text)))
	i := slices.Index(dag.names, key.text)
	if i < 0 || key.text == "" {
		fail(x.at, "the dag has no argument named '%s'", key.text)
	}
	return i
}

func concatDags(e *evaluator, x *operation, v []Value) Value {
	result := dagValue(nil, "", nil, nil)
	for i, dag := range v {
		if result.record == nil {
			result.record = dag.record
		} else if dag.record != nil && dag.record != result.record {
			fail(x.operands[i].span(), "'!con' joins dags with one operator, but found '%s' and '%s'", result.record.Name, dag.record.Name)
		}
		if result.text == "" {
			result.text = dag.text
		}
		e.spend(x.at, len(dag.items), 2*valueCost)
		result.items, result.names = append(result.items, dag.items...), append(result.names, dag.names...)
	}
	return result
}

func makeDag(e *evaluator, x *operation, v []Value) Value {
	args, names := v[1].List(), v[2].List()
	if v[1].kind == List && v[2].kind == List && len(args) != len(names) {
		fail(x.at, "'!dag' needs as many names as arguments, but has %d and %d", len(names), len(args))
	}
	length := max(len(args), len(names))
	e.spend(x.at, length, valueCost)
	dag := dagValue(v[0].record, "", make([]Value, length), make([]string, length))
	copy(dag.items, args)
	for i, name := range names {
		if name.kind != String && name.kind != Unset {
			fail(x.operands[2].span(), "the names of a '!dag' must be strings, but one is %s", name.describe())
		}
		dag.names[i] = name.text
	}
	return dag
}
