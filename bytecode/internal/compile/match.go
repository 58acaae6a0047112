package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// lowerMatch walks from the root to its producers, and then on to the other nodes.
func (l *lowering) lowerMatch() {
	graph := l.variant.Graph
	if graph.Root != nil {
		l.opName(graph.Root.OpName)
		l.matchNode(graph.Root, l.output(pattern.Op))
	}
	for _, param := range graph.Params {
		l.slots[param.ID] = l.output(param.Kind)
	}
	l.solve(graph.Match)
}

// solve takes the cheapest way on from what is bound, until every node of a match is.
func (l *lowering) solve(match []*pattern.Node) {
	l.pending = l.pending[:0]
	for _, n := range match {
		if n.Form == pattern.FormOperation || n.Form == pattern.FormResult || n.Form == pattern.FormResults ||
			n.IsComputed() && n.Form != pattern.FormReturn {
			l.pending = append(l.pending, n)
		}
	}
	for progress := true; progress; {
		progress = l.lowerReady() || l.bindEqual(true) || l.seekUser() || l.bindEqual(false)
	}
	if len(l.pending) > 0 {
		span := l.pending[0].Span
		l.report(fault{l.variant.Graph.Pattern, span}, diag.Errorf(span, "nothing connects this to the root of the pattern"))
	}
}

// lowerReady lowers the pending nodes whose inputs are bound, and reports whether there were any.
func (l *lowering) lowerReady() bool {
	before := len(l.pending)
	l.pending = slices.DeleteFunc(l.pending, func(n *pattern.Node) bool {
		switch {
		case l.slots[n.ID] != nil:
		case n.IsComputed() && !slices.ContainsFunc(n.Args, func(arg *pattern.Node) bool { return !l.has(arg) }):
			l.compute(n)
		case n.Parent != nil && l.has(n.Parent):
			l.slots[n.ID] = l.resultOf(n, l.slots[n.Parent.ID])
		default:
			return false
		}
		return true
	})
	return len(l.pending) < before
}

// bindEqual binds one side of an equality to the other. Attributes and types come last, in case an op binds them.
func (l *lowering) bindEqual(isInIR bool) bool {
	for i, n := range l.pending {
		if !n.IsBinding() || n.Args[0].Kind.IsInIR() != isInIR {
			continue
		}
		free, known := n.Args[0], n.Args[1]
		if l.has(free) {
			free, known = known, free
		}
		if l.has(known) && free.Form != pattern.FormCallResult {
			l.pending = slices.Delete(l.pending, i, i+1)
			if free.Kind == pattern.Op {
				l.emit(code.IsKnown, l.regOf(known))
			}
			l.matchNode(free, l.slotOf(known))
			return true
		}
	}
	return false
}

// seekUser loops over the users of a bound value. Like upstream, it takes the op that is nearest to a further root.
func (l *lowering) seekUser() bool {
	for _, n := range slices.Backward(l.pending) {
		if i := slices.IndexFunc(n.Args, l.has); n.Form == pattern.FormOperation && i >= 0 {
			cursor := l.newCursor()
			l.emit(code.FirstUse, cursor, l.regOf(n.Args[i]))
			user := l.output(pattern.Op)
			l.emit(code.NextUser, user.reg, cursor)
			l.matchNode(n, user)
			return true
		}
	}
	return false
}

// compute lowers a node whose Args are bound.
func (l *lowering) compute(n *pattern.Node) {
	var results []*slot
	switch {
	case n.Form == pattern.FormRange:
		l.slots[n.ID] = l.join(n)
	case n.Control != nil:
		results = l.control(n)
	case !n.InMatch:
		results = l.emitCall(n, []uint32{code.Call, l.nativeIndex[n.Native]})
	case n.IsIdentity():
		l.emit(code.Same, l.regOf(n.Args[0]), l.regOf(n.Args[1]))
	default:
		results = l.emitCall(n, []uint32{code.Test, l.nativeIndex[n.Native], flag(n.Negated)})
		if !l.variant.Graph.IsMatched(n) && l.isRangeRead(n) && results[0].kind.IsInIR() {
			l.emitFor(n, code.Check, 1, results[0].reg)
		}
	}
	for _, result := range n.Results {
		l.matchNode(result, results[result.Index])
	}
}

// matchNode binds a node to a slot and tests what the node says of it.
func (l *lowering) matchNode(n *pattern.Node, s *slot) {
	if n.IsLiteral {
		l.matchLiteral(n, s)
		return
	}
	if bound := l.slots[n.ID]; bound != nil {
		l.emit(code.Same, l.reg(bound), l.reg(s))
		return
	}
	l.slots[n.ID] = s
	switch {
	case n.Form == pattern.FormOperation:
		l.matchOp(n, s)
	case (n.Form == pattern.FormResult || n.Form == pattern.FormResults) && s.from != nil && s.load == code.Operand:
		l.matchProducer(n, s)
	case n.Form == pattern.FormResult || n.Form == pattern.FormResults:
		values := l.reg(s)
		definer := l.output(pattern.Op)
		l.emit(code.Definer, definer.reg, values)
		l.matchNode(n.Parent, definer)
		l.emit(code.Same, values, l.reg(l.resultOf(n, definer)))
	case n.Type == nil:
	case n.Kind == pattern.Attr:
		attr := l.reg(s)
		t := l.output(pattern.Type)
		l.emit(code.AttrType, t.reg, attr)
		l.matchNode(n.Type, t)
	default:
		l.matchNode(n.Type, l.typeOf(s))
	}
}

// matchProducer matches the op that defines an operand. Most such matches fail, and the operand is then never loaded.
func (l *lowering) matchProducer(n *pattern.Node, operand *slot) {
	user := l.reg(operand.from)
	definer := l.output(pattern.Op)
	l.emit(code.OperandDefiner, definer.reg, user, operand.operands[0])
	l.matchNode(n.Parent, definer)
	if n.Form == pattern.FormResult {
		l.emit(code.IsResult, user, operand.operands[0], definer.reg, index(n))
	} else {
		l.emit(code.Same, l.reg(operand), l.reg(l.resultOf(n, definer)))
	}
}

func (l *lowering) matchLiteral(n *pattern.Node, s *slot) {
	switch n.Kind {
	case pattern.Attr:
		l.emit(code.IsAttr, l.reg(s), l.literal(n.Kind, n.Literals[0], n.Span))
	case pattern.Type:
		l.emit(code.IsType, l.reg(s), l.literal(n.Kind, n.Literals[0], n.Span))
	default:
		l.emit(code.Same, l.reg(s), l.regOf(n))
	}
}

func (l *lowering) matchOp(n *pattern.Node, op *slot) {
	if n.OpName != "" {
		l.Sought[n.OpName] = true
		if n != l.variant.Graph.Root {
			l.emit(code.IsName, op.reg, l.opName(n.OpName))
		}
	}
	if names := n.OtherNames(); names != nil {
		words := []uint32{code.IsAnyName, op.reg, uint32(len(names))}
		for _, name := range names {
			l.Sought[name] = true
			words = append(words, l.opName(name))
		}
		l.emit(words...)
	}
	l.matchCount(n.OperandList(), op, code.NumOperands, code.MinOperands)
	l.matchCount(n.ResultList(), op, code.NumResults, code.MinResults)
	if n.NumRegions != pattern.AnyRegions {
		l.emit(code.NumRegions, op.reg, uint32(n.NumRegions))
	}
	for _, entry := range n.Attrs {
		attr := l.output(pattern.Attr)
		l.emit(code.Attr, attr.reg, op.reg, l.attrName(entry.Name))
		l.matchNode(entry.Value, attr)
	}
	var swaps []int
	if n.Alternatives != nil {
		swaps = n.Alternatives.Swaps
	}
	l.matchList(n, n.OperandList(), swaps)
	l.matchList(n, n.ResultList(), nil)
}

// valuesFor returns the kind of the values that have types of that kind.
func valuesFor(types pattern.Kind) pattern.Kind {
	if types.IsRange() {
		return pattern.ValueRange
	}
	return pattern.Value
}

// pick emits an instruction that takes result i, or result group i, of an op.
func (l *lowering) pick(opcode code.Opcode, kind pattern.Kind, op *slot, i uint32) *slot {
	from := l.reg(op)
	picked := l.output(kind)
	picked.isView = kind == pattern.ValueRange
	l.emit(opcode, picked.reg, from, i)
	return picked
}

// resultOf returns what a Result or Results node names of an op, and tests that it exists.
func (l *lowering) resultOf(n *pattern.Node, op *slot) *slot {
	switch {
	case n.Form == pattern.FormResult:
		return l.pick(code.Result, pattern.Value, op, index(n))
	case n.Index == pattern.AllResults:
		return l.lazily(pattern.ValueRange, code.AllResults, op)
	}
	return l.pick(code.ResultGroup, n.Kind, op, index(n))
}
