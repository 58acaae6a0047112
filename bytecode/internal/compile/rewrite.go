package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

func (l *lowering) lowerRewrite() {
	nodes := l.variant.Graph.Rewrite
	l.noteReplacements()
	firstEdit := slices.IndexFunc(nodes, l.mayEdit)
	for i, n := range nodes {
		if i == firstEdit {
			l.loadMatched(nodes[i:])
		}
		l.statement(n)
	}
	if l.variant.Graph.Root != nil {
		l.emit(code.Done)
	}
}

func (l *lowering) statement(n *pattern.Node) {
	switch n.Form {
	case pattern.FormOperation:
		l.create(n)
	case pattern.FormResult:
		l.slots[n.ID] = l.takeResult(n, l.slotOf(n.Parent), index(n), true)
	case pattern.FormResults:
		if n.Index == pattern.AllResults {
			l.slots[n.ID] = l.lazily(pattern.ValueRange, code.AllResults, l.slotOf(n.Parent))
		} else {
			l.slots[n.ID] = l.takeGroup(n, n.Kind, l.slotOf(n.Parent), index(n))
		}
	case pattern.FormRange, pattern.FormCall, pattern.FormLoop, pattern.FormBranch:
		l.compute(n)
	case pattern.FormCopy:
		l.slots[n.ID] = l.output(n.Kind)
		l.emit(code.Move, l.regOf(n), l.regOf(n.Args[0]))
	case pattern.FormAssign:
		instruction := code.Move
		if n.Appends {
			instruction = code.Append
		}
		l.emit(instruction, l.regOf(n.Parent), l.regOf(n.Args[0]))
	case pattern.FormReplace:
		l.replace(n)
	case pattern.FormErase:
		l.emitFor(n, code.Erase, l.regOf(n.Parent))
	case pattern.FormReturn:
		l.emit(l.appendRegs([]uint32{code.Return}, n.Args)...)
	}
}

// mayEdit reports whether a node may change an op that the match has seen.
func (l *lowering) mayEdit(n *pattern.Node) bool {
	return n.Form == pattern.FormReplace || n.Form == pattern.FormErase || n.Control != nil ||
		n.Form == pattern.FormCall && l.Bindings[n.Native].Section == native.InRewrite
}

// loadMatched loads all that the rest of the rewrite needs of the match, before anything is edited.
func (l *lowering) loadMatched(rest []*pattern.Node) {
	for _, n := range rest {
		for input := range n.Inputs() {
			if !l.variant.Graph.IsMatched(input) {
				continue
			}
			s := l.slotOf(input)
			if reg := l.reg(s); s.isView {
				s.isView = false
				l.emit(code.Freeze, reg)
			}
		}
	}
}

// noteReplacements finds the op from which each new op may take its result types.
func (l *lowering) noteReplacements() {
	graph := l.variant.Graph
	l.replaced = append(l.replaced[:0], make([]*pattern.Node, graph.Len())...)
	for _, n := range graph.Nodes() {
		if replacement := n.ReplacementOp(); replacement != nil && l.replaced[replacement.ID] == nil && n.TakesTypesFor(replacement) {
			l.replaced[replacement.ID] = n.Parent
		}
	}
}

func (l *lowering) takeResult(at *pattern.Node, op *slot, i uint32, mayBePlaceholder bool) *slot {
	result := l.output(pattern.Value)
	l.emitFor(at, code.TakeResult, result.reg, l.reg(op), i, flag(mayBePlaceholder))
	return result
}

func (l *lowering) takeGroup(at *pattern.Node, kind pattern.Kind, op *slot, i uint32) *slot {
	group := l.output(kind)
	l.emitFor(at, code.TakeGroup, group.reg, l.reg(op), i)
	return group
}

func (l *lowering) create(n *pattern.Node) {
	var listed []*pattern.Node
	from := uint32(code.NoTypes)
	hasUnknown := slices.ContainsFunc(n.ResultTypes, func(t *pattern.Node) bool { return !l.has(t) })
	switch {
	case len(n.ResultTypes) > 0 && !hasUnknown:
		from, listed = code.ListedTypes, n.ResultTypes
	case l.replaced[n.ID] != nil:
		from = l.regOf(l.replaced[n.ID])
	case hasUnknown:
		from = code.UnknownTypes
	}

	op := l.output(pattern.Op)
	l.words = append(l.words[:0], code.Create, op.reg, l.opName(n.OpName), uint32(max(n.NumRegions, 0)), from)
	l.words = append(l.appendRegs(l.words, n.Args), uint32(len(n.Attrs)))
	for _, entry := range n.Attrs {
		l.words = append(l.words, l.attrName(entry.Name), l.regOf(entry.Value))
	}
	l.words = l.appendRegs(l.words, listed)
	l.emitFor(n, l.words...)
	l.slots[n.ID] = op
	if hasUnknown {
		l.bindResultTypes(n, op)
	}
}

// bindResultTypes gives the unknown types of a new op's list their values, if a later node needs them.
func (l *lowering) bindResultTypes(n *pattern.Node, op *slot) {
	list := n.ResultList()
	singles, open := list.Count()
	rangeAt := slices.IndexFunc(list.Entries, (*pattern.Node).IsOpenRange)
	for i, t := range list.Entries {
		switch {
		case l.has(t) || !l.isUsedAfter(t, n):
		case rangeAt < 0 || i < rangeAt:
			l.slots[t.ID] = l.typeOf(l.takeResult(n, op, uint32(i), false))
		case open == 1:
			if singles > 0 {
				l.takeResult(n, op, uint32(singles-1), false) // an error if there are too few
			}
			l.slots[t.ID] = l.entry(list, op, i, rangeAt)
		default:
			l.slots[t.ID] = l.typeOf(l.takeGroup(n, valuesFor(t.Kind), op, uint32(i)))
		}
	}
}

func (l *lowering) isUsedAfter(used, n *pattern.Node) bool {
	for _, later := range l.variant.Graph.Nodes()[n.ID+1:] {
		for input := range later.Inputs() {
			if input == used {
				return true
			}
		}
	}
	return false
}

func (l *lowering) replace(n *pattern.Node) {
	old, replacement := l.regOf(n.Parent), n.ReplacementOp()
	switch {
	case replacement == nil:
		l.emitFor(n, l.appendRegs([]uint32{code.Replace, old, 0}, n.Args)...)
	case l.variant.Graph.IsMatched(n.Parent) && n.Parent.Form == pattern.FormOperation && len(n.Parent.ResultTypes) == 0:
		// Upstream lets any op replace one that the pattern says has no results.
		l.emitFor(n, code.Replace, old, l.regOf(replacement), 0)
	default:
		l.emitFor(n, code.Replace, old, l.regOf(replacement), 1, l.regOf(replacement))
	}
}
