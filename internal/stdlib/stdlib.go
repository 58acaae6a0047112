// Package stdlib holds the natives that std.pdll declares, and the builtins that operators and regions lower to.
package stdlib

import "github.com/mlirrewrite/mlir-rewrite/internal/native"

// Lookup returns the signatures of the native with exactly that name, in the order in which they are tried.
func Lookup(name string) []native.Native { return nil }
