package common

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// HasOnlyInherent reports whether the op's definition names all its attributes. It is the Fits of a syntax with no dictionary.
func HasOnlyInherent(op store.Op) bool {
	return !slices.ContainsFunc(op.Attrs().Entries, func(e store.NamedAttr) bool { return !op.Def().IsInherent(e.Name) })
}

// HasPlainRegion reports whether HasOnlyInherent holds, and the op's first region has no entry arguments.
func HasPlainRegion(op store.Op) bool {
	entry := op.Region(0).Entry()
	return HasOnlyInherent(op) && (!entry.Exists() || entry.NumArgs() == 0)
}
