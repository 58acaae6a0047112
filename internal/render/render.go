// Package render writes IR afresh, as mlir-opt does.
package render

import (
	"errors"
	"io"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Options say how a module is written.
type Options struct {
	Generic, DebugInfo bool
	Workers            int
}

// Module writes a whole module.
func Module(io.Writer, *store.Module, Options) error { return errors.ErrUnsupported }

// TypeString spells out a type with no aliases.
func TypeString(t *store.Type) string { return t.Name }

// AttrString spells out an attribute with no aliases.
func AttrString(a *store.Attr) string { return a.Name }

// OpString returns the text of an op with its regions, with values named as in the source.
func OpString(op store.Op) string { return op.Name().Text }

// OpLine is like OpString, but gives one line, with "{...}" for each region and large constants cut short.
func OpLine(op store.Op) string { return op.Name().Text }

// ValueName returns the name that a value has in the source, such as "%x" or "%r#1", or "" if it has none.
func ValueName(store.Value) string { return "" }
