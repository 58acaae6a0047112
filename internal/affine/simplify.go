package affine

import "math"

// Each function here returns nil if it knows no simpler form. Constants that would overflow are left unfolded.

func simplerSum(left, right *Expr) *Expr {
	if left.Kind == Constant && right.Kind == Constant {
		if sum := left.Value + right.Value; sum > left.Value == (right.Value > 0) {
			return Const(sum)
		}
		return nil
	}
	offset := left.endsInConstant(Add)
	switch {
	case left.Kind == Constant || !right.IsSymbolic() && left.IsSymbolic():
		return Binary(Add, right, left)
	case right.is(0):
		return left
	case offset && right.Kind == Constant:
		return Binary(Add, left.Left, Const(left.Right.Value+right.Value))
	}
	leftTerm, leftFactor := left.scaledTerm()
	rightTerm, rightFactor := right.scaledTerm()
	switch {
	case leftTerm.Equal(rightTerm):
		return Binary(Mul, leftTerm, Const(leftFactor+rightFactor))
	case offset:
		return Binary(Add, Binary(Add, left.Left, right), left.Right)
	}
	return sumAsRemainder(left, right)
}

// scaledTerm splits off a constant factor.
func (e *Expr) scaledTerm() (*Expr, int64) {
	if e.endsInConstant(Mul) {
		return e.Left, e.Right.Value
	}
	return e, 1
}

// sumAsRemainder finds x mod q in x - (x floordiv q) * q.
func sumAsRemainder(left, right *Expr) *Expr {
	if right.Left == nil {
		return nil
	}
	inner := right.Left
	if right.Kind == Mul && right.Right.is(-1) && inner.Kind == Mul {
		if quotient := inner.Left; quotient.Kind == FloorDiv && quotient.Right.Equal(inner.Right) && quotient.Left.Equal(left) {
			return Binary(Mod, left, inner.Right)
		}
	}
	if right.Kind != Mul || inner.Kind != FloorDiv {
		return nil
	}
	if divisor := inner.Right; divisor.Kind == Constant && divisor.Value > 0 && right.Right.is(-divisor.Value) && inner.Left.Equal(left) {
		return Binary(Mod, left, divisor)
	}
	if left.Kind == Add {
		if tail := simplerSum(left.Right, right); tail != nil {
			return Binary(Add, left.Left, tail)
		}
	}
	return nil
}

func simplerProduct(left, right *Expr) *Expr {
	if left.Kind == Constant && right.Kind == Constant {
		a, b := left.Value, right.Value
		if a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64) {
			return nil
		}
		return Const(a * b)
	}
	switch {
	case !right.IsSymbolic() && !left.IsSymbolic():
		return nil
	case left.Kind == Constant || !right.IsSymbolic():
		return Binary(Mul, right, left)
	case right.is(1):
		return left
	case right.is(0):
		return right
	case !left.endsInConstant(Mul):
		return nil
	case right.Kind == Constant:
		return Binary(Mul, left.Left, Const(left.Right.Value*right.Value))
	}
	return Binary(Mul, Binary(Mul, left.Left, right), left.Right)
}

func simplerQuotient(kind Kind, left, right *Expr) *Expr {
	if right.Kind != Constant || right.Value == 0 {
		return nil
	}
	divisor := right.Value
	switch {
	case left.is(math.MinInt64) && divisor == -1:
		return nil
	case left.Kind == Constant:
		return Const(divide(kind, left.Value, divisor))
	case divisor == 1:
		return left
	case left.endsInConstant(Mul) && left.Right.Value%divisor == 0:
		return Binary(Mul, left.Left, Const(left.Right.Value/divisor))
	case kind == FloorDiv && left.Kind == Add && (left.Right.isMultipleOf(divisor) || left.Left.isMultipleOf(divisor)):
		return Binary(Add, Binary(FloorDiv, left.Left, right), Binary(FloorDiv, left.Right, right))
	}
	return nil
}

func divide(kind Kind, dividend, divisor int64) int64 {
	quotient, positive := dividend/divisor, dividend < 0 == (divisor < 0)
	switch {
	case dividend%divisor == 0:
	case kind == CeilDiv && positive:
		quotient++
	case kind == FloorDiv && !positive:
		quotient--
	}
	return quotient
}

func simplerRemainder(left, right *Expr) *Expr {
	if right.Kind != Constant || right.Value < 1 {
		return nil
	}
	modulus := right.Value
	switch {
	case left.Kind == Constant:
		return Const(left.Value - divide(FloorDiv, left.Value, modulus)*modulus)
	case left.isMultipleOf(modulus):
		return Const(0)
	case left.Kind == Add && left.Left.isMultipleOf(modulus):
		return Binary(Mod, left.Right, right)
	case left.Kind == Add && left.Right.isMultipleOf(modulus),
		left.endsInConstant(Mod) && left.Right.Value >= 1 && left.Right.Value%modulus == 0:
		return Binary(Mod, left.Left, right)
	}
	return nil
}

func (e *Expr) isMultipleOf(factor int64) bool { return e.knownDivisor()%factor == 0 }

// knownDivisor returns the largest integer that the shape of e shows it to be a multiple of.
func (e *Expr) knownDivisor() int64 {
	switch e.Kind {
	case Constant:
		return max(e.Value, -e.Value)
	case Mul:
		return e.Left.knownDivisor() * e.Right.knownDivisor()
	case Add, Mod:
		a := uint64(e.Right.knownDivisor())
		if a == 1 {
			return 1
		}
		for b := uint64(e.Left.knownDivisor()); b != 0; {
			a, b = b, a%b
		}
		return int64(a)
	case FloorDiv, CeilDiv:
		if e.Right.Kind == Constant && e.Right.Value != 0 {
			if known := e.Left.knownDivisor(); known%e.Right.Value == 0 {
				return max(known/e.Right.Value, -known/e.Right.Value)
			}
		}
	}
	return 1
}
