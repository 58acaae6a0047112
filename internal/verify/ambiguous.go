package verify

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// AmbiguousNames returns a fault if an edit has changed a name in an opaque op that may be the op's own, or has brought
// that name to where it would then stand for the op's own value.
func AmbiguousNames(op store.Op) *Fault {
	ambiguous := op.Module().AmbiguousNames[op]
	if len(ambiguous) == 0 || !op.Has(store.OperandsChanged|store.ChangedInside) {
		return nil
	}
	text := op.Module().Text.Source.Text()
	nameAt := func(at uint32) string { return text[at-1 : syntax.NameEnd(text, int(at))] }
	arguments := map[store.Value]string{}
	for i, v := range op.Operands().All() {
		old, now := nameAt(op.Use(i).At()), ""
		if v.NameAt() != 0 {
			now = nameAt(v.NameAt())
		}
		switch {
		case old != now && ambiguous[old] == store.MayBeOwn:
			return ambiguityFault(op, "'"+old+"' would have to change")
		case old != now && ambiguous[now] == store.MayBeOwn:
			return ambiguityFault(op, "'"+old+"' would have to become '"+now+"'")
		case ambiguous[old] == store.MayBeArgument:
			arguments[v] = cmp.Or(now, old)
		}
	}
	if name := usedInside(op, arguments); name != "" {
		return ambiguityFault(op, "'"+name+"' would be used")
	}
	return nil
}

// usedInside returns the name of the first of the values that an op inside op uses, or "".
func usedInside(op store.Op, names map[store.Value]string) string {
	if len(names) == 0 {
		return ""
	}
	for inner := range op.Walk() {
		for _, v := range inner.Operands().All() {
			if inner != op && names[v] != "" {
				return names[v]
			}
		}
	}
	return ""
}

func ambiguityFault(op store.Op, what string) *Fault {
	return &Fault{Op: op, Error: diag.Errorf(op.Place(),
		"%s in '%s', where it may be a name of that op's own; give its definition with --dialect", what, op.Name().Text)}
}
