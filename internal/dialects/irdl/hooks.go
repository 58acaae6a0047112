// Package irdl holds what the irdl dialect keeps in code and not in its definitions.
package irdl

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
