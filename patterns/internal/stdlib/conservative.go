package stdlib

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// addConservative adds the natives that tell whether a rewrite would lose something.
func (l library) addConservative() {
	l.query(pattern.DiscardableAttrs, func(c *native.Call) bool { return c.ReturnAttr(discardableAttrs(c.Op(0))) }, anAttr, anOp)
	l.condition(pattern.IsReplaceable, func(c *native.Call) bool { return isReplaceable(c, c.Op(0)) }, anOp, anAttr)
	l.condition(pattern.IsReplaceable, func(c *native.Call) bool {
		return !slices.ContainsFunc(c.Ops(0), func(op store.Op) bool { return !isReplaceable(c, op) })
	}, anOpRange, anAttr)
	l.condition("holdsEveryFloat", func(c *native.Call) bool {
		wide, narrow := c.Type(0).ElemOrSelf(), c.Type(1).ElemOrSelf()
		return wide.Kind == store.FloatType && narrow.Kind == store.FloatType && apfloat.ByName(wide.Name).Holds(apfloat.ByName(narrow.Name))
	}, aType, aType)
}

func discardableAttrs(op store.Op) *store.Attr {
	var entries []store.NamedAttr
	for _, entry := range op.Attrs().Entries {
		if op.Def() == nil || !op.Def().IsInherent(entry.Name) {
			entries = append(entries, entry)
		}
	}
	if entries == nil {
		return op.Context().EmptyDict
	}
	return op.Context().Dict(entries)
}

// isUnderstood reports whether the op's definition tells all that it means.
func isUnderstood(c *native.Call, op store.Op) bool {
	if !isReadable(c, op) {
		return false
	}
	if op.Def() == nil {
		return c.Failf("'%s' has no definition", op.Name().Text)
	}
	return !op.HasUnknownProps() || c.Failf("the definition of '%s' lacks the properties %s", op.Name().Text, op.Props())
}

func isReplaceable(c *native.Call, op store.Op) bool {
	if !isUnderstood(c, op) {
		return false
	}
	if attrs := discardableAttrs(op); attrs != c.Attr(1) && op.Constant() == nil {
		return c.Failf("'%s' has the discardable attributes %s, and the root has %s", op.Name().Text, attrs, c.Attr(1))
	}
	return !mayBeOnCycle(op) || c.Failf("'%s' may depend on its own result", op.Name().Text)
}

// maxCycleSearch is the number of ops after which a search for a cycle gives up, and assumes one.
const maxCycleSearch = 1024

// mayBeOnCycle finds, of each cycle of uses among registered ops, at least the op that uses a later one.
// Graph regions and unreachable blocks allow such cycles, and a pattern that looks through operands would never leave one.
func mayBeOnCycle(op store.Op) bool {
	if op.NumRegions() > 0 && usesOwnResultInside(op) {
		return true
	}
	var pending []store.Op
	for _, operand := range op.Operands().All() {
		if definer := operand.Definer(); definer.Exists() && !comesBefore(definer, op) {
			pending = append(pending, definer)
		}
	}
	seen := map[store.Op]bool{}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if next == op || len(seen) > maxCycleSearch {
			return true
		}
		if !next.Exists() || next.Def() == nil || seen[next] {
			continue
		}
		seen[next] = true
		for _, operand := range next.Operands().All() {
			pending = append(pending, operand.Definer())
		}
	}
	return false
}

func comesBefore(a, b store.Op) bool {
	if a.Block() == b.Block() {
		return a.IsBefore(b)
	}
	return a.Span().Start < b.Span().Start
}

func usesOwnResultInside(op store.Op) bool {
	return slices.ContainsFunc(op.Results().AppendTo(nil), func(result store.Value) bool {
		for use := range result.Uses() {
			if user := use.User(); user.Block() != op.Block() && op.Contains(user) {
				return true
			}
		}
		return false
	})
}
