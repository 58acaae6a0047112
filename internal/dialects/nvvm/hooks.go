// Package nvvm holds what the nvvm dialect keeps in code and not in its definitions.
package nvvm

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
