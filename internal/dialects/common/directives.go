// Package common holds the syntax that several dialects share.
package common

import "github.com/mlirrewrite/mlir-rewrite/internal/syntax"

// Directives returns the directives that any dialect's formats may name.
func Directives() map[string]syntax.Directive { return nil }
