package affine

// Const returns a constant.
func Const(value int64) *Expr { return &Expr{Kind: Constant, Value: value} }

// DimAt returns the dimension at a position.
func DimAt(position int) *Expr { return &Expr{Kind: Dim, Value: int64(position)} }

// SymbolAt returns the symbol at a position.
func SymbolAt(position int) *Expr { return &Expr{Kind: Symbol, Value: int64(position)} }

// Binary applies an operator. Like upstream it simplifies as it builds, so the tree is not always the one asked for.
func Binary(kind Kind, left, right *Expr) *Expr {
	var simpler *Expr
	switch kind {
	case Add:
		simpler = simplerSum(left, right)
	case Mul:
		simpler = simplerProduct(left, right)
	case Mod:
		simpler = simplerRemainder(left, right)
	default:
		simpler = simplerQuotient(kind, left, right)
	}
	if simpler != nil {
		return simpler
	}
	if (kind == Add || kind == Mul) && left.isInput() && right.isInput() &&
		(left.Kind > right.Kind || left.Kind == right.Kind && left.Value > right.Value) {
		left, right = right, left
	}
	return &Expr{Kind: kind, Left: left, Right: right}
}

// Negated returns -e.
func (e *Expr) Negated() *Expr { return Binary(Mul, e, Const(-1)) }

// Minus returns e - other.
func (e *Expr) Minus(other *Expr) *Expr { return Binary(Add, e, other.Negated()) }

// IsSymbolic reports whether e has no dimension in it.
func (e *Expr) IsSymbolic() bool {
	if e.Left == nil {
		return e.Kind != Dim
	}
	return e.Right.IsSymbolic() && e.Left.IsSymbolic()
}

func (e *Expr) isInput() bool       { return e.Kind == Dim || e.Kind == Symbol }
func (e *Expr) is(value int64) bool { return e.Kind == Constant && e.Value == value }

// endsInConstant reports whether e applies that operator with a constant on the right.
func (e *Expr) endsInConstant(kind Kind) bool { return e.Kind == kind && e.Right.Kind == Constant }

// Identity returns the map that gives back its dimensions.
func Identity(dims int) *Map {
	m := &Map{Dims: dims, Results: make([]*Expr, dims)}
	for i := range dims {
		m.Results[i] = DimAt(i)
	}
	return m
}

// Inputs returns the number of dimensions and symbols.
func (m *Map) Inputs() int { return m.Dims + m.Symbols }

// IsIdentity reports whether the results are the dimensions, in order.
func (m *Map) IsIdentity() bool {
	for i, result := range m.Results {
		if result.Kind != Dim || result.Value != int64(i) {
			return false
		}
	}
	return m.Dims == len(m.Results)
}

// IsProjectedPermutation reports whether there is no symbol and each result is another dimension.
func (m *Map) IsProjectedPermutation() bool {
	seen := make([]bool, m.Dims)
	for _, result := range m.Results {
		if result.Kind != Dim || seen[result.Value] {
			return false
		}
		seen[result.Value] = true
	}
	return m.Symbols == 0
}

// IsPermutation reports whether the results are the dimensions, in any order.
func (m *Map) IsPermutation() bool { return m.Dims == len(m.Results) && m.IsProjectedPermutation() }

// Replace returns e with what input gives in the place of each dimension and symbol, simplified again.
func (e *Expr) Replace(input func(*Expr) *Expr) *Expr {
	switch {
	case e.Kind == Constant:
		return e
	case e.isInput():
		return input(e)
	}
	return Binary(e.Kind, e.Left.Replace(input), e.Right.Replace(input))
}

// Mentions yields each use of a dimension or symbol in the results, in the order in which they are written.
func (m *Map) Mentions(yield func(*Expr) bool) {
	for _, result := range m.Results {
		if !result.mentions(yield) {
			return
		}
	}
}

func (e *Expr) mentions(yield func(*Expr) bool) bool {
	if e.isInput() {
		return yield(e)
	}
	return e.Kind == Constant || e.Left.mentions(yield) && e.Right.mentions(yield)
}
