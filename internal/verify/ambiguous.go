package verify

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// AmbiguousNames returns a fault if an edit has changed a name in an opaque op that may be the op's own, or has made
// another name there stand for the same value. That one would be written alike, and might then mean the op's own.
func AmbiguousNames(op store.Op) *Fault {
	ambiguous := op.Module().AmbiguousNames[op]
	if !op.Has(store.OperandsChanged) || len(ambiguous) == 0 {
		return nil
	}
	text := op.Module().Text.Source.Text()
	nameAt := func(at uint32) string { return text[at-1 : syntax.NameEnd(text, int(at))] }
	for i, v := range op.Operands().All() {
		old, now := nameAt(op.Use(i).At()), ""
		if v.NameAt() != 0 {
			now = nameAt(v.NameAt())
		}
		switch {
		case old == now:
		case ambiguous[old]:
			return ambiguityFault(op, "'"+old+"' would have to change")
		case ambiguous[now]:
			return ambiguityFault(op, "'"+old+"' would have to become '"+now+"'")
		}
	}
	return nil
}

func ambiguityFault(op store.Op, what string) *Fault {
	return &Fault{Op: op, Error: diag.Errorf(op.Place(),
		"%s in '%s', where it may be a name of that op's own; give its definition with --dialect", what, op.Name().Text)}
}
