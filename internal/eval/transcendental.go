package eval

import (
	"math"
	"math/big"
	"math/cmplx"
)

// The float functions that several dialects have. All but Sqrt are approximate, and none but that takes floats of over 64 bits.
// Where package math or cmplx loses digits, or overflows early, another formula stands in.
var (
	Sqrt = Function{
		Real: func(x, _ float64) float64 { return math.Sqrt(x) }, Complex: func(x, _ complex128) complex128 { return cmplx.Sqrt(x) },
		Wide: func(z, x, _ *big.Float) { z.SetPrec(amplePrecision).Sqrt(x) },
	}
	Rsqrt = Unary(func(x float64) float64 { return 1 / math.Sqrt(x) }, func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) })
	Cbrt  = Unary(math.Cbrt, func(z complex128) complex128 { return cmplx.Rect(math.Cbrt(cmplx.Abs(z)), phase(z)/3) })

	Exp   = Unary(exp, func(z complex128) complex128 { return cmplx.Rect(exp(real(z)), imag(z)) })
	Exp2  = Unary(func(x float64) float64 { return pow(2, x) }, nil)
	Expm1 = Unary(math.Expm1, complexExpm1)
	Log   = Unary(log, complexLog)
	Log1p = Unary(math.Log1p, complexLog1p)

	Sin   = Unary(math.Sin, cmplx.Sin)
	Cos   = Unary(math.Cos, cmplx.Cos)
	Tan   = Unary(math.Tan, func(z complex128) complex128 { return overI(complexTanh(timesI(z))) })
	Sinh  = Unary(nearOverflow(math.Sinh), cmplx.Sinh)
	Cosh  = Unary(nearOverflow(math.Cosh), cmplx.Cosh)
	Tanh  = Unary(math.Tanh, complexTanh)
	Asin  = Unary(func(x float64) float64 { return atan2(x, math.Sqrt((1-x)*(1+x))) }, complexAsin)
	Acos  = Unary(func(x float64) float64 { return atan2(math.Sqrt((1-x)*(1+x)), x) }, complexAcos)
	Atan  = Unary(math.Atan, func(z complex128) complex128 { return overI(complexAtanh(timesI(z))) })
	Asinh = Unary(math.Asinh, func(z complex128) complex128 { return overI(complexAsin(timesI(z))) })
	Acosh = Unary(math.Acosh, complexAcosh)
	Atanh = Unary(math.Atanh, complexAtanh)
	Atan2 = Function{Real: atan2, Complex: func(y, x complex128) complex128 {
		return overI(complexLog((x + timesI(y)) / cmplx.Sqrt(x*x+y*y)))
	}}

	Erf  = Unary(math.Erf, nil)
	Erfc = Unary(math.Erfc, nil)
)

// Above this, an exponential may overflow on the way to a result that does not.
const largestPlainExponent = 700

func exp(x float64) float64 {
	if x > largestPlainExponent {
		root := math.Exp(x / 2)
		return root * root
	}
	return math.Exp(x)
}

// pow rounds a square and a reciprocal once, where math.Pow rounds a subnormal one twice. Patterns often replace those two.
func pow(x, y float64) float64 {
	switch y {
	case 2:
		return x * x
	case -1:
		return 1 / x
	}
	return math.Pow(x, y)
}

// atan2 takes its sign from y, which math.Atan2 loses where y / x underflows.
func atan2(y, x float64) float64 { return math.Copysign(math.Atan2(y, x), y) }

// phase is cmplx.Phase, by way of atan2.
func phase(z complex128) float64 { return atan2(imag(z), real(z)) }

// nearOverflow mends Sinh or Cosh, which for such numbers are half an exponential.
func nearOverflow(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if math.Abs(x) > largestPlainExponent {
			return f(x/2) * math.Exp(math.Abs(x)/2)
		}
		return f(x)
	}
}

// log scales a subnormal number first, which math.Log misreads on some processors.
func log(x float64) float64 {
	if 0 < x && x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

// Logarithm returns the function for that base, which is exact on its powers.
func Logarithm(base float64) Function {
	return Unary(func(x float64) float64 {
		exponent := log(x) / math.Log(base)
		if whole := math.Round(exponent); math.Pow(base, whole) == x {
			return whole
		}
		return exponent
	}, nil)
}

// timesI and overI keep the signs of zeros, which choose the side of a branch cut.
func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }
func overI(z complex128) complex128  { return complex(imag(z), -real(z)) }

func complexLog(z complex128) complex128 {
	large, small := max(math.Abs(real(z)), math.Abs(imag(z))), min(math.Abs(real(z)), math.Abs(imag(z)))
	if 0.5 < large && large < 2 {
		return complex(math.Log1p((large-1)*(large+1)+small*small)/2, phase(z))
	}
	return complex(log(large)+math.Log1p((small/large)*(small/large))/2, phase(z))
}

func complexLog1p(z complex128) complex128 {
	x, y := real(z), imag(z)
	if cmplx.Abs(z) < 0.5 {
		return complex(math.Log1p(x*(2+x)+y*y)/2, atan2(y, 1+x))
	}
	return complexLog(complex(1+x, y))
}

func complexExpm1(z complex128) complex128 {
	x, y := real(z), imag(z)
	half := math.Sin(y / 2)
	return complex(math.Expm1(x)*math.Cos(y)-2*half*half, exp(x)*math.Sin(y))
}

func complexPow(x, y complex128) complex128 {
	switch {
	case y == 0:
		return 1
	case x == 0 && real(y) > 0:
		return 0
	}
	return cmplx.Exp(y * complexLog(x))
}

func complexTanh(z complex128) complex128 {
	x, y := real(z), imag(z)
	if math.Abs(x) > 20 {
		return complex(math.Copysign(1, x), 2*math.Sin(2*y)*math.Exp(-2*math.Abs(x)))
	}
	sinh, cos := math.Sinh(x), math.Cos(y)
	size := sinh*sinh + cos*cos
	return complex(sinh*math.Cosh(x)/size, math.Sin(y)*cos/size)
}

// AsinKernel returns the two numbers that the inverse sines and cosines of z follow from, by Kahan's formulas: the real part
// of √(1-z)·√(1+z), and the size of the imaginary part of the arcsine.
func AsinKernel(z complex128) complex128 {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	if max(x, y) > 0x1p500 {
		return complex(y, real(complexLog(z))+math.Ln2)
	}
	below, above := cmplx.Sqrt(complex(1-x, -y)), cmplx.Sqrt(complex(1+x, y))
	return complex(real(below*above), math.Asinh(imag(cmplx.Conj(below)*above)))
}

func complexAsin(z complex128) complex128 {
	w := AsinKernel(z)
	return complex(atan2(real(z), real(w)), math.Copysign(imag(w), imag(z)))
}

func complexAcos(z complex128) complex128 {
	w := AsinKernel(z)
	return complex(atan2(real(w), real(z)), -math.Copysign(imag(w), imag(z)))
}

func complexAcosh(z complex128) complex128 {
	w := AsinKernel(z)
	return complex(imag(w), math.Copysign(atan2(real(w), real(z)), imag(z)))
}

func complexAtanh(z complex128) complex128 {
	x, y := math.Abs(real(z)), imag(z)
	if max(x, math.Abs(y)) > 0x1p500 {
		return complex(real(1/z), math.Copysign(math.Pi/2, y))
	}
	size := math.Log1p(4*x/((1-x)*(1-x)+y*y)) / 4
	return complex(math.Copysign(size, real(z)), atan2(2*y, (1-x)*(1+x)-y*y)/2)
}
