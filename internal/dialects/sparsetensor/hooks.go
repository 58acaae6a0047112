// Package sparsetensor holds what the sparse_tensor dialect keeps in code and not in its definitions.
package sparsetensor

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
