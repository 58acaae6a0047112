package lint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// misfit returns an error if a matched op lists a constant that its definition refuses for that attribute.
func (l *linter) misfit(v *pattern.Variant, op *pattern.Node, def *ods.Op) *diag.Error {
	for _, entry := range op.Attrs {
		inherent := def.Attr(entry.Name)
		if inherent == nil || inherent.Constraint == nil {
			continue
		}
		wanted := l.constant(entry.Value)
		fits := wanted == nil || constraint.OnAttr(inherent.Constraint, wanted) != constraint.False
		if number := l.bareNumber(v, entry); number != nil {
			wanted, fits = number, mayAdapt(number, inherent.Constraint.Class)
		}
		if !fits {
			return diag.Errorf(entry.Span, "the attribute '%s' of '%s' must satisfy %s, which %s does not",
				entry.Name, def.Name, inherent.Constraint.Name, wanted)
		}
	}
	return nil
}

// constant returns the value of a literal or of an array of literals, and nil for any other node.
func (l *linter) constant(n *pattern.Node) *store.Attr {
	var reversed []*store.Attr
	for n.IsResultOf(pattern.AppendInMatch) && len(n.Parent.Args) == 2 {
		element := l.constant(n.Parent.Args[1])
		if element == nil {
			return nil
		}
		reversed = append(reversed, element)
		n = n.Parent.Args[0]
	}
	if !n.IsLiteral || n.Kind != pattern.Attr {
		return nil
	}
	if l.scratch == nil {
		l.scratch = literal.Scratch(l.dialects)
	}
	value, _ := literal.Parse(l.scratch, pattern.Attr, n.Literals[0], n.Span) // a fault has been reported
	if reversed == nil || !value.Attr.IsKind(store.ArrayAttr) {
		return value.Attr
	}
	slices.Reverse(reversed)
	return l.scratch.Array(slices.Concat(value.Attr.Elems, reversed)...)
}

// bareNumber returns the number of an entry such as "axis = 0", or nil.
func (l *linter) bareNumber(v *pattern.Variant, entry pattern.NamedAttr) *store.Attr {
	for _, n := range v.Match {
		if n.Form == pattern.FormCall && n.Span == entry.Span && n.Native.Name == pattern.Adapt {
			return l.constant(n.Args[0])
		}
	}
	return nil
}

// mayAdapt reports whether a bare number can become an attribute of that class.
func mayAdapt(number *store.Attr, class string) bool {
	switch class {
	case "", "TypedAttr", "FloatAttr":
		return true
	case "IntegerAttr", "BoolAttr":
		return number.Kind == store.IntegerAttr
	}
	return false
}
