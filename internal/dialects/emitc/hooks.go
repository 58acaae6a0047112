// Package emitc holds what the emitc dialect keeps in code and not in its definitions.
package emitc

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
