// Package dialectset joins definitions, hand-written hooks and compiled formats into one immutable set of dialects.
// Nothing is built until its name is first asked for.
package dialectset

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/td/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/td/odsload"
)

// A Set implements syntax.Dialects.
type Set struct {
	defs  *ods.Registry
	files []string

	dialects memo[*syntax.Dialect]
	ops      memo[resolved[syntax.Op]]
	types    memo[resolved[syntax.Type]]
	attrs    memo[resolved[syntax.Attr]]
}

var _ syntax.Dialects = (*Set)(nil)

var builtinSet = sync.OnceValue(func() *Set { return &Set{defs: ods.Builtin()} })

// Builtin returns the dialects that are embedded in the program.
func Builtin() *Set { return builtinSet() }

// Load returns a set that also holds what a .td file defines.
func (s *Set) Load(path string, includeDirs []string) (*Set, error) {
	loaded, err := odsload.Load(path, includeDirs, s.defs)
	if err != nil {
		return nil, err
	}
	return s.With(loaded)
}

// With returns a set that also holds the loaded definitions. It fails if one of them has a faulty format.
func (s *Set) With(loaded *ods.Definitions) (*Set, error) {
	extended := &Set{defs: s.defs.With(loaded), files: slices.Concat(s.files, loaded.Files)}
	if err := extended.check(loaded); err != nil {
		return nil, err
	}
	return extended, nil
}

// Defs returns the definitions.
func (s *Set) Defs() *ods.Registry { return s.defs }

// Files returns the path of each .td file that was read from disk for the set.
func (s *Set) Files() []string { return s.files }

// TypeString spells out a type.
func (s *Set) TypeString(t *store.Type) string { return render.TypeString(t) }

// AttrString spells out an attribute.
func (s *Set) AttrString(a *store.Attr) string { return render.AttrString(a) }

// Dialect returns the hand-written hooks of a dialect.
func (s *Set) Dialect(name string) *syntax.Dialect {
	return s.dialects.get(name, func(name string) *syntax.Dialect {
		if hooks := buildHooks(name); hooks != nil {
			return hooks
		}
		return &syntax.Dialect{}
	})
}

// IsComplete reports whether the dialect is one of upstream's, whose every name is known.
// A project's own dialect may be spread over files that were not all loaded, and may have moved on from ours.
func (s *Set) IsComplete(dialect string) bool {
	return dialect != "stablehlo" && dialect != "chlo" && ods.Builtin().HasDialect(dialect)
}

// A memo computes a value once for each name. Two goroutines may both compute it, and then get the same one.
type memo[T any] struct{ values sync.Map }

func (m *memo[T]) get(name string, compute func(string) T) T {
	value, found := m.values.Load(name)
	if !found {
		// The name may be a slice of a user's file, which the set must not keep alive.
		name = strings.Clone(name)
		value, _ = m.values.LoadOrStore(name, compute(name))
	}
	return value.(T)
}
