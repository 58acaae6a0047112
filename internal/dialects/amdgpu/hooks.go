// Package amdgpu holds what the amdgpu dialect keeps in code and not in its definitions.
package amdgpu

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect { return &syntax.Dialect{} }
