// Package dlti holds what the dlti dialect keeps in code and not in its definitions.
package dlti

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
