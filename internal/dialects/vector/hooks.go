// Package vector holds what the vector dialect keeps in code and not in its definitions.
package vector

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
