package tablegen

import "github.com/mlirrewrite/mlir-rewrite/diag"

// A choice is !if or !cond. Only the result that is chosen is evaluated.
type choice struct {
	place
	conditions []expr
	// results has one more than conditions for !if.
	results []expr
}

func (x *choice) eval(e *evaluator, f *frame) Value {
	for i, condition := range x.conditions {
		v := e.eval(condition, f)
		if v.kind == Unset {
			return stuck(x, v)
		}
		if number(condition, v) != 0 {
			return e.eval(x.results[i], f)
		}
	}
	if len(x.results) == len(x.conditions) {
		panic(diag.Errorf(x.at, "no condition of this '!cond' is true"))
	}
	return e.eval(x.results[len(x.conditions)], f)
}

// An iteration is !foreach, !filter or !foldl. The element is the last variable of its scope.
type iteration struct {
	place
	name                  string
	scope                 *scope
	start, sequence, body expr
}

func (x *iteration) eval(e *evaluator, f *frame) Value {
	sequence := e.eval(x.sequence, f)
	inner := e.newFrame(x.at, x.scope, f)
	switch {
	case sequence.kind == Unset:
		return stuck(x, sequence)
	case sequence.kind == Dag && x.name == "foreach":
		return x.mapDag(e, inner, sequence)
	case sequence.kind != List:
		fail(x.sequence.span(), "'!%s' takes a list here, but this is %s", x.name, sequence.describe())
	case x.name == "foldl":
		total := e.eval(x.start, f)
		for _, item := range sequence.items {
			inner.cells[0] = cell{total, known}
			total = x.apply(e, inner, item)
		}
		return total
	}
	e.spend(x.at, len(sequence.items), valueCost)
	results := make([]Value, 0, len(sequence.items))
	for _, item := range sequence.items {
		switch result := x.apply(e, inner, item); {
		case x.name == "foreach":
			results = append(results, result)
		case result.kind == Unset:
			return stuck(x, result)
		case number(x.body, result) != 0:
			results = append(results, item)
		}
	}
	return listValue(results)
}

func (x *iteration) apply(e *evaluator, f *frame, item Value) Value {
	f.cells[len(f.cells)-1] = cell{item, known}
	return e.eval(x.body, f)
}

func (x *iteration) mapDag(e *evaluator, f *frame, dag Value) Value {
	e.enter(x)
	defer e.leave()
	operator := dagOperator(x.body, x.apply(e, f, defValue(dag.record)))
	args := e.join(x, dag.items)
	for i, arg := range args {
		if arg.kind == Dag {
			args[i] = x.mapDag(e, f, arg)
		} else {
			args[i] = x.apply(e, f, arg)
		}
	}
	return dagValue(operator, dag.text, args, dag.names)
}
