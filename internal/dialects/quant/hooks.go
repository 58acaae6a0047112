// Package quant holds what the quant dialect keeps in code and not in its definitions.
package quant

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
