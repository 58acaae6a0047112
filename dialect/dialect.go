// Package dialect says which ops, types and attributes are known, and how they are spelled.
package dialect

import "github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialectset"

// A Set is an immutable collection of dialects. It is safe for concurrent use.
type Set dialectset.Set

// Builtin returns upstream MLIR's dialects, StableHLO and CHLO. A dialect costs nothing until it is used.
func Builtin() *Set { return (*Set)(dialectset.Builtin()) }

// Load returns a set that holds base and what the TableGen files define. A nil base stands for Builtin.
// An include is looked for in includeDirs. A fault in a file is a *diag.Error or a diag.List.
func Load(base *Set, files, includeDirs []string) (*Set, error) {
	if base == nil {
		base = Builtin()
	}
	set := (*dialectset.Set)(base)
	for _, file := range files {
		var err error
		if set, err = set.Load(file, includeDirs); err != nil {
			return nil, err
		}
	}
	return (*Set)(set), nil
}
