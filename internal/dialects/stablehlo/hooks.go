// Package stablehlo holds what the stablehlo dialect keeps in code and not in its definitions.
package stablehlo

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
