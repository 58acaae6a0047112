// Package affine holds affine expressions, maps and integer sets as immutable trees.
package affine

import "slices"

// Kind says what an expression computes.
type Kind uint8

// The kinds of expression.
const (
	Constant Kind = iota
	Dim
	Symbol
	Add
	Mul
	Mod
	FloorDiv
	CeilDiv
)

// An Expr is a leaf, with a Value, or an operator, with two sides.
type Expr struct {
	Kind        Kind
	Value       int64 // the constant, or the position of the dimension or symbol
	Left, Right *Expr
}

// Equal reports whether both have the same tree.
func (e *Expr) Equal(other *Expr) bool {
	if e == other || e == nil || other == nil {
		return e == other
	}
	return e.Kind == other.Kind && e.Value == other.Value && e.Left.Equal(other.Left) && e.Right.Equal(other.Right)
}

// A Map is an affine map or, with Equalities, the constraints of an integer set.
type Map struct {
	Dims, Symbols int
	Results       []*Expr
	// Equalities tells, for each result of a set, whether it is "== 0" and not ">= 0".
	Equalities []bool
}

// Equal reports whether both have the same inputs and results.
func (m *Map) Equal(other *Map) bool {
	if m == other || m == nil || other == nil {
		return m == other
	}
	return m.Dims == other.Dims && m.Symbols == other.Symbols &&
		slices.EqualFunc(m.Results, other.Results, (*Expr).Equal) && slices.Equal(m.Equalities, other.Equalities)
}
