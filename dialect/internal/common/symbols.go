package common

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Resolve returns the op that a symbol reference in op refers to, which must be one of those named, if any are.
// It returns none and no error if an op that we do not know might hold or be the symbol.
func Resolve(op store.Op, ref *store.Attr, names ...string) (store.Op, error) {
	table := op.Parent()
	for table.Exists() && !table.HasTrait(ods.SymbolTable) {
		if table.Def() == nil {
			return store.Op{}, nil
		}
		table = table.Parent()
	}
	if !table.Exists() {
		return store.Op{}, nil
	}
	symbol := table.Symbol(ref.Text)
	for _, nested := range ref.Elems {
		if symbol.Exists() {
			if symbol.Def() == nil {
				return store.Op{}, nil
			}
			symbol = symbol.Symbol(nested.Text)
		}
	}
	if !symbol.Exists() {
		if len(op.Module().OpaqueOps) > 0 { // one of them may define it
			return store.Op{}, nil
		}
		return store.Op{}, fmt.Errorf("refers to %s, which %w", ref, syntax.ErrUndefined)
	}
	if symbol.Name().IsUnregistered {
		return store.Op{}, nil
	}
	for _, name := range names {
		if symbol.Is(name) {
			return symbol, nil
		}
	}
	if len(names) > 0 {
		return store.Op{}, fmt.Errorf("expected %s to be a '%s', but found a '%s'", ref, names[0], symbol.Name().Text)
	}
	return symbol, nil
}

// VerifySymbolsDefined checks that the symbols in an op's own attributes, and in its lists of them, are defined.
func VerifySymbolsDefined(op store.Op) error {
	for _, def := range op.Def().Attrs {
		refs := []*store.Attr{op.Attr(def.Name)}
		if refs[0].IsKind(store.ArrayAttr) {
			refs = refs[0].Elems
		}
		for _, ref := range refs {
			if !ref.IsKind(store.SymbolRefAttr) {
				continue
			}
			if _, err := Resolve(op, ref); err != nil {
				return err
			}
		}
	}
	return nil
}
