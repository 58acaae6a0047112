package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

func (l *lowering) lowerRewrite() {
	graph := l.variant.Graph
	l.loadMatched()
	for _, n := range graph.Rewrite {
		switch n.Form {
		case pattern.FormOperation:
			l.create(n)
		case pattern.FormResult:
			l.slots[n.ID] = l.takeResult(n, l.slotOf(n.Parent), index(n), true)
		case pattern.FormResults:
			if n.Index == pattern.AllResults {
				l.slots[n.ID] = l.lazily(pattern.ValueRange, code.AllResults, l.slotOf(n.Parent), 0)
			} else {
				l.slots[n.ID] = l.takeGroup(n, n.Kind, l.slotOf(n.Parent), index(n))
			}
		case pattern.FormRange:
			l.slots[n.ID] = l.output(n.Kind)
			l.emit(l.appendRegs([]uint32{code.Join, l.slots[n.ID].reg}, n.Args)...)
		case pattern.FormCall:
			results := l.emitCall(n, []uint32{code.Call, l.nativeIndex[n.Native]})
			for _, result := range n.Results {
				l.slots[result.ID] = results[result.Index]
			}
		case pattern.FormReplace:
			l.replace(n)
		case pattern.FormErase:
			l.emitFor(n, code.Erase, l.regOf(n.Parent))
		}
	}
	l.emit(code.Done)
}

// loadMatched loads all that the rewrite needs of the match before anything is edited. On the way it notes which ops
// are replaced by which.
func (l *lowering) loadMatched() {
	graph := l.variant.Graph
	l.replaced = append(l.replaced[:0], make([]*pattern.Node, graph.Len())...)
	for _, n := range graph.Rewrite {
		for input := range n.Inputs() {
			if graph.InMatch(input) {
				s := l.slotOf(input)
				if l.reg(s); s.isView {
					s.isView = false
					l.emit(code.Freeze, s.reg)
				}
			}
		}
		if heir := n.Heir(); heir != nil && l.replaced[heir.ID] == nil && n.TakesTypesFor(heir) {
			l.replaced[heir.ID] = n.Parent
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
	afterRange := false
	for i, t := range n.ResultTypes {
		switch afterRange = afterRange || t.Kind.IsRange(); {
		case l.has(t) || !l.isUsedAfter(t, n):
		case !afterRange:
			l.slots[t.ID] = l.typeOf(l.takeResult(n, op, uint32(i), false))
		case len(n.ResultTypes) == 1:
			l.slots[t.ID] = l.typeOf(l.lazily(pattern.ValueRange, code.AllResults, op, 0))
		default:
			l.slots[t.ID] = l.typeOf(l.takeGroup(n, valuesFor(t.Kind), op, uint32(i)))
		}
	}
}

func (l *lowering) isUsedAfter(used, n *pattern.Node) bool {
	graph := l.variant.Graph
	for _, later := range graph.Rewrite[n.ID-len(graph.Match)+1:] {
		for input := range later.Inputs() {
			if input == used {
				return true
			}
		}
	}
	return false
}

func (l *lowering) replace(n *pattern.Node) {
	old, heir := l.regOf(n.Parent), n.Heir()
	switch {
	case heir == nil:
		l.emitFor(n, l.appendRegs([]uint32{code.Replace, old, 0}, n.Args)...)
	case l.variant.Graph.InMatch(n.Parent) && n.Parent.Form == pattern.FormOperation && len(n.Parent.ResultTypes) == 0:
		// Upstream lets any op replace one that the pattern says has no results.
		l.emitFor(n, code.Replace, old, l.regOf(heir), 0)
	default:
		l.emitFor(n, code.Replace, old, l.regOf(heir), 1, l.regOf(heir))
	}
}
