// Package bufferization holds what the bufferization dialect keeps in code and not in its definitions.
package bufferization

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
