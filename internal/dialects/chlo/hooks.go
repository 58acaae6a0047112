// Package chlo holds what the chlo dialect keeps in code and not in its definitions.
package chlo

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
