// Package tensor holds what the tensor dialect keeps in code and not in its definitions.
package tensor

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
