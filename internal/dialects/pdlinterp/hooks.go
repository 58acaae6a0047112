// Package pdlinterp holds what the pdl_interp dialect keeps in code and not in its definitions.
package pdlinterp

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
