// Package constraint evaluates the predicates and recipes of definitions over the IR.
package constraint

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Truth is the answer of a predicate.
type Truth uint8

// The answers.
const (
	Unknown Truth = iota
	False
	True
)

// OnType tells whether t fits c, which may be nil.
func OnType(*ods.Constraint, *store.Type) Truth { return Unknown }

// OnAttr tells whether a fits c, which may be nil.
func OnAttr(*ods.Constraint, *store.Attr) Truth { return Unknown }

// OnOp evaluates the predicate of an ods.Check.
func OnOp(*ods.Expr, store.Op) Truth { return Unknown }

// Transform applies the transform of an ods.TypeRule, and returns nil if it cannot.
func Transform(transform *ods.Expr, from *store.Type) *store.Type {
	if transform == nil {
		return from
	}
	return nil
}

// WithDefaults returns the dictionary attrs with the defaults that an op gets on creation.
func WithDefaults(_ *store.Context, _ *ods.Op, attrs *store.Attr) *store.Attr { return attrs }
