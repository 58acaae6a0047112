// Package dialect says which ops, types and attributes are known, and how they are spelled.
//
// It joins three things: the definitions that TableGen gives, their assembly formats, and the hand-written hooks of each dialect.
package dialect

import (
	"cmp"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Set is an immutable collection of dialects. It is safe for concurrent use.
type Set syntax.DialectsHandle

var builtinSet = sync.OnceValue(func() *Set { return (*Set)(syntax.HandleOf(&set{defs: ods.Builtin()})) })

// Builtin returns upstream MLIR's dialects, StableHLO and CHLO. A dialect costs nothing until it is used.
func Builtin() *Set { return builtinSet() }

// Load returns a set that holds base and what the TableGen files define. A nil base stands for Builtin.
// An include is looked for in includeDirs. A fault in a file is a *diag.Error or a diag.List.
func Load(base *Set, files, includeDirs []string) (*Set, error) {
	dialects := (*syntax.DialectsHandle)(cmp.Or(base, Builtin())).Dialects()
	for _, file := range files {
		extended, _, err := dialects.Load(file, includeDirs)
		if err != nil {
			return nil, err
		}
		dialects = extended
	}
	return (*Set)(syntax.HandleOf(dialects)), nil
}
