package dialect

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A set joins definitions, hand-written hooks and compiled formats. Nothing is built until its name is first asked for.
type set struct {
	defs  *ods.Registry
	files []string
	// warnings tell of the files in folders that could not be loaded.
	warnings diag.List
	// foreign holds the evaluators that the embedding program has added.
	foreign map[string]Evaluator

	dialects   memo[*syntax.Dialect]
	evaluators memo[common.Evaluators]
	ops        memo[resolved[syntax.Op]]
	types      memo[resolved[syntax.Type]]
	attrs      memo[resolved[syntax.Attr]]
}

// Load returns a set that also holds what a .td file defines, and those definitions.
func (s *set) Load(path string, includeDirs []string) (syntax.Dialects, *ods.Definitions, error) {
	loaded, err := odsload.Load(path, includeDirs, s.defs)
	if err != nil {
		return nil, nil, err
	}
	extended, err := s.With(loaded)
	return extended, loaded, err
}

// With returns a set that also holds the loaded definitions. It fails if one of them has a faulty format.
func (s *set) With(loaded *ods.Definitions) (syntax.Dialects, error) {
	extended := s.extend(loaded)
	if err := extended.check(loaded); err != nil {
		return nil, err
	}
	return extended, nil
}

func (s *set) extend(loaded *ods.Definitions) *set {
	return &set{defs: s.defs.With(loaded), files: slices.Concat(s.files, loaded.Files), warnings: s.warnings, foreign: s.foreign}
}

// Defs returns the definitions.
func (s *set) Defs() *ods.Registry { return s.defs }

// Files returns the path of each .td file that was read from disk for the set.
func (s *set) Files() []string { return s.files }

// TypeString spells out a type.
func (s *set) TypeString(t *store.Type) string { return render.TypeString(t) }

// AttrString spells out an attribute.
func (s *set) AttrString(a *store.Attr) string { return render.AttrString(a) }

// Dialect returns the hand-written hooks of a dialect.
func (s *set) Dialect(name string) *syntax.Dialect {
	return s.dialects.get(name, func(name string) *syntax.Dialect {
		if hooks := buildHooks(name); hooks != nil {
			return hooks
		}
		return &syntax.Dialect{}
	})
}

// IsComplete reports whether the dialect is one of upstream's, whose every name is known.
// A project's own dialect may be spread over files that were not all loaded, and may have moved on from ours.
func (s *set) IsComplete(dialect string) bool {
	return ods.Builtin().HasDialect(dialect) && !slices.Contains([]string{"chlo", "sdy", "stablehlo"}, dialect)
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
