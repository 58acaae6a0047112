// Package dialect says which ops, types and attributes are known, and how they are spelled.
//
// It joins three things: the definitions that TableGen gives, their assembly formats, and the hand-written hooks of each dialect.
package dialect

import (
	"cmp"
	"slices"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/folder"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Set is an immutable collection of dialects. It is safe for concurrent use.
type Set syntax.DialectsHandle

var builtinSet = sync.OnceValue(func() *Set { return (*Set)(syntax.HandleOf(&set{defs: ods.Builtin()})) })

// Builtin returns upstream MLIR's dialects, StableHLO, CHLO and Shardy. A dialect costs nothing until it is used.
func Builtin() *Set { return builtinSet() }

// Load returns a set that holds base and what the TableGen files define. A nil base stands for Builtin.
// An include is looked for in includeDirs. A fault in a file is a *diag.Error or a diag.List.
//
// A folder stands for the .td files under it. A fault in one of those is no error, and [Set.Warnings] tells of it.
func Load(base *Set, paths, includeDirs []string) (*Set, error) {
	s := cmp.Or(base, Builtin()).inside()
	for _, path := range paths {
		load := s.loadFile
		if folder.Is(path) {
			load = s.loadFolder
		}
		extended, err := load(path, includeDirs)
		if err != nil {
			return nil, err
		}
		s = extended
	}
	return (*Set)(syntax.HandleOf(s)), nil
}

// Warnings says what could not be loaded from the folders that were given to Load.
func (s *Set) Warnings() diag.List { return slices.Clone(s.inside().warnings) }

func (s *Set) inside() *set { return (*syntax.DialectsHandle)(s).Dialects().(*set) }

func (s *set) loadFile(path string, includeDirs []string) (*set, error) {
	extended, _, err := s.Load(path, includeDirs)
	if err != nil {
		return nil, err
	}
	return extended.(*set), nil
}
