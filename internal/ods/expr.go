package ods

// An Expr is a predicate, or a recipe for a type or attribute, lowered from a definition's C++.
type Expr struct {
	Func string
	Args []*Expr
}
