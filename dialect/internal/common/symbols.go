package common

import (
	"fmt"
	"slices"
	"strings"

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
	name := ref.Text
	symbol := table.Symbol(name)
	for _, nested := range ref.Elems {
		if symbol.Exists() {
			if symbol.Def() == nil {
				return store.Op{}, nil
			}
			table, name = symbol, nested.Text
			symbol = table.Symbol(name)
		}
	}
	if !symbol.Exists() {
		if opaqueOpMayDefine(table, name) {
			return store.Op{}, nil
		}
		return store.Op{}, fmt.Errorf("refers to %s, which %w", ref, syntax.ErrUndefined)
	}
	if symbol.Name().IsUnregistered {
		return store.Op{}, nil
	}
	if len(names) > 0 && !slices.ContainsFunc(names, symbol.Is) {
		return store.Op{}, fmt.Errorf("expected %s to be a '%s', but found a '%s'", ref, names[0], symbol.Name().Text)
	}
	return symbol, nil
}

// opaqueOpMayDefine reports whether an opaque op directly in a table has the name in its own text.
// Past some number of them it assumes so, since a search for each reference would take quadratic time.
func opaqueOpMayDefine(table store.Op, name string) bool {
	const mostSearched = 256
	searched := 0
	return table.OpaqueSymbol(name).Exists() || slices.ContainsFunc(table.Module().OpaqueOps, func(op store.Op) bool {
		if op.Erased() || op.Parent() != table {
			return false
		}
		searched++
		for piece := range op.OwnText() {
			if hasWord(op.Module().Place(piece).Text(), name) {
				return true
			}
		}
		return searched > mostSearched
	})
}

// hasWord reports whether text has the word on its own, or an escape that may hide it.
func hasWord(text, word string) bool {
	for at := 0; word != ""; {
		found := strings.Index(text[at:], word)
		if found < 0 {
			break
		}
		start, end := at+found, at+found+len(word)
		if (start == 0 || !syntax.IsIdentifierPart(text[start-1])) && (end == len(text) || !syntax.IsIdentifierPart(text[end])) {
			return true
		}
		at = start + 1
	}
	return word == "" || strings.Contains(text, `\`)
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
