package lower

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A choice is one alternative of the pattern, and the option that the current variant takes there.
type choice struct{ taken, options int }

// expands reports whether an alternative at this place gives a variant for each option. Otherwise it stays in the graph.
// Variants are what PDL can express, and they share tests with other patterns.
func (l *Lowerer) expands() bool { return l.bodies == 0 && (l.calls == 0 || l.expandsCalls) }

// choose returns the option that this variant takes at its next alternative.
func (l *Lowerer) choose(options int) int {
	if l.chosen == len(l.choices) {
		l.choices = append(l.choices, choice{options: options})
	}
	if l.options == 0 {
		l.leastVariants = min(l.leastVariants*options, MaxVariants+1)
	}
	l.expandedCall = l.expandedCall || l.calls > 0
	l.chosen++
	return l.choices[l.chosen-1].taken
}

// nextChoices steps to the next combination, with the last choice changing fastest, and reports whether there is one.
func (l *Lowerer) nextChoices() bool {
	for l.choices = l.choices[:l.chosen]; len(l.choices) > 0; l.choices = l.choices[:len(l.choices)-1] {
		if last := &l.choices[len(l.choices)-1]; last.taken+1 < last.options {
			last.taken++
			return true
		}
	}
	return false
}

// chooseNames returns those of an op's names that this variant accepts.
func (l *Lowerer) chooseNames(names []string) []string {
	if len(names) < 2 || !l.expands() {
		return names
	}
	return names[l.choose(len(names)):][:1]
}

func setNames(op *pattern.Node, names []string) {
	switch {
	case len(names) == 0:
	case len(names) == 1:
		op.OpName = names[0]
	case op.Alternatives == nil:
		op.Alternatives = &pattern.Alternatives{Names: names}
	default:
		op.Alternatives.Names = names
	}
}

// swapsIn returns nil if no operand is an Either.
func swapsIn(operands []Term) *pattern.Alternatives {
	var swaps []int
	for i, operand := range operands {
		if _, ok := operand.(*Either); ok {
			swaps = append(swaps, i+len(swaps))
		}
	}
	if swaps == nil {
		return nil
	}
	return &pattern.Alternatives{Swaps: swaps}
}

func (t *Either) lower(l *Lowerer) {
	if !l.expands() {
		l.push(l.as(pattern.Value, l.one(t.First)))
		l.push(l.as(pattern.Value, l.one(t.Second)))
		return
	}
	swap := l.choose(2) == 1
	first, second := l.one(t.First), l.one(t.Second)
	if swap {
		first, second = second, first
	}
	l.push(first, second)
}

func (t *Choice) lower(l *Lowerer) {
	if l.expands() {
		option := t.Options[l.choose(len(t.Options))]
		l.options++
		l.evaluate(option)
		l.options--
		return
	}
	control := &pattern.Control{}
	for _, option := range t.Options {
		control.Bodies = append(control.Bodies, l.body(t.Span, option, t.Kinds))
	}
	l.push(l.alternate(pattern.FormChoice, t.Span, control, t.Kinds)...)
}

// describesItsResult reports whether a body of a match starts from nothing, as in "Zero() || One()",
// so that its result has to come from the op that uses it.
func describesItsResult(body pattern.Body) bool {
	yields := body.Yields()
	if len(yields) != 1 || yields[0].IsLiteral || yields[0].Form == pattern.FormCallResult || yields[0].Depth < body[0].Depth {
		return false
	}
	return !slices.ContainsFunc(appendOuter(nil, body, body[0].Depth), func(n *pattern.Node) bool { return n.Kind.IsInIR() })
}
