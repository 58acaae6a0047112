package tablegen

import (
	"fmt"
	"sync"
)

// An operator is a bang operator whose operands are evaluated before it.
type operator struct {
	// takes says what each operand may be. If variadic is set, the last may be repeated.
	takes    []kinds
	optional int // how many of the last operands may be left out
	variadic bool
	typed    typeUse
	// decides, if set, reports whether an operand is the result, whatever follows it.
	decides func(Value) bool
	// apply must not keep operands, nor use them after it has evaluated anything.
	apply func(e *evaluator, x *operation, operands []Value) Value
}

type typeUse uint8

const (
	hasNoType typeUse = iota
	mayHaveType
	needsType
)

// kinds is a set of Kind.
type kinds uint8

const (
	unset    kinds = 1 << Unset
	numbers  kinds = 1<<Bit | 1<<Bits | 1<<Int
	texts    kinds = 1 << String
	lists    kinds = 1 << List
	defs     kinds = 1 << Def
	dags     kinds = 1 << Dag
	anything kinds = 1<<(Dag+1) - 1
)

func (k kinds) String() string {
	var description string
	for _, choice := range []struct {
		kinds kinds
		name  string
	}{{numbers, "a number"}, {texts, "a string"}, {lists, "a list"}, {defs, "a def"}, {dags, "a dag"}} {
		if k&choice.kinds != 0 {
			if description != "" {
				description += " or "
			}
			description += choice.name
		}
	}
	return description
}

var operators = sync.OnceValue(func() map[string]*operator {
	table := map[string]*operator{}
	addNumberOperators(table)
	addStringOperators(table)
	addListOperators(table)
	addDagOperators(table)
	addRecordOperators(table)
	return table
})

// An operation is a use of an operator.
type operation struct {
	place
	*operator
	name     string
	typ      *valueType
	operands []expr
}

func (x *operation) checkCount() {
	count, least, most := len(x.operands), len(x.takes)-x.optional, len(x.takes)
	if count >= least && (count <= most || x.variadic) {
		return
	}
	wanted := fmt.Sprintf("%d operands", most)
	switch {
	case x.variadic:
		wanted = "at least " + wanted
	case least < most:
		wanted = fmt.Sprintf("%d to %s", least, wanted)
	case most == 1:
		wanted = "1 operand"
	}
	fail(x.at, "'!%s' takes %s, but has %d", x.name, wanted, count)
}

func (x *operation) eval(e *evaluator, f *frame) Value {
	mark := len(e.operands)
	for i, operand := range x.operands {
		v := e.eval(operand, f)
		wanted := x.takes[min(i, len(x.takes)-1)]
		switch {
		case v.isStuck(), v.kind == Unset && wanted&unset == 0:
			e.operands = e.operands[:mark]
			return stuck(x, v)
		case wanted&(1<<v.kind) == 0:
			x.mismatch(i, wanted, v)
		case x.decides != nil && x.decides(v):
			e.operands = e.operands[:mark]
			return intValue(v.number)
		}
		e.operands = append(e.operands, v)
	}
	result := x.apply(e, x, e.operands[mark:])
	e.operands = e.operands[:mark]
	return result
}

func (x *operation) mismatch(operand int, wanted kinds, found Value) {
	fail(x.operands[operand].span(), "'!%s' takes %s here, but this is %s", x.name, wanted, found.describe())
}
