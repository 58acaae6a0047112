// Package mlprogram holds what the ml_program dialect keeps in code and not in its definitions.
package mlprogram

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
