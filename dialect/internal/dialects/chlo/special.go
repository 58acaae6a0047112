package chlo

import "math"

// The special functions that package math lacks. Each moves its argument up to where an asymptotic series is good.

// bernoulli holds the Bernoulli numbers B₂, B₄ and so on.
var bernoulli = [...]float64{1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6, -3617.0 / 510}

const asymptoticFrom = 20

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

func logGamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	value, _ := math.Lgamma(x)
	return value
}

func digamma(x float64) float64 {
	switch {
	case isPole(x):
		return math.NaN()
	case x < 0:
		return digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	}
	var sum float64
	for ; x < asymptoticFrom; x++ {
		sum -= 1 / x
	}
	power := 1.0
	for k, b := range bernoulli {
		power /= x * x
		sum -= b / float64(2*k+2) * power
	}
	return sum + math.Log(x) - 0.5/x
}

// zeta is Hurwitz's function, the sum of (q + k) to the power of -s over all k from 0, by the Euler–Maclaurin formula.
func zeta(s, q float64) float64 {
	const farBelowZero = -100
	switch {
	case s == 1:
		return math.Inf(1)
	case !(s > 1) || q <= 0 && s != math.Floor(s):
		return math.NaN()
	case isPole(q) && math.Mod(s, 2) == 0:
		return math.Inf(1)
	case isPole(q):
		return math.NaN()
	case math.IsInf(q, 1):
		return 0
	case q < farBelowZero:
		// The terms below zero are those of another sum, the other way round.
		fraction := q - math.Floor(q)
		return zeta(s, fraction) + math.Pow(-1, s)*(zeta(s, 1-fraction)-zeta(s, 1-q))
	}
	var sum float64
	for end := asymptoticFrom + min(s, 1000); q < end; q++ {
		sum += math.Pow(q, -s)
	}
	factor := math.Pow(q, -s)
	sum += math.Pow(q, 1-s)/(s-1) + factor/2
	if factor == 0 {
		return sum
	}
	factor *= s / q / 2
	for k, b := range bernoulli {
		sum += b * factor
		n := float64(2*k + 2)
		factor *= (s + n - 1) / q * (s + n) / q / ((n + 1) * (n + 2))
	}
	return sum
}

func polygamma(n, x float64) float64 {
	switch {
	case n == 0:
		return digamma(x)
	case n < 0 || n != math.Floor(n):
		return math.NaN()
	}
	return -math.Pow(-1, n) * math.Gamma(n+1) * zeta(n+1, x)
}

// besselI1e is the modified Bessel function of order 1, times e to the power of -|x|.
func besselI1e(x float64) float64 {
	const seriesTerms, asymptoticTerms = 60, 30
	size, sum, term := math.Abs(x), 1.0, 1.0
	if size < asymptoticFrom {
		for k := 1.0; k < seriesTerms; k++ {
			term *= x * x / (4 * k * (k + 1))
			sum += term
		}
		return x / 2 * sum * math.Exp(-size)
	}
	for k := 1.0; k < asymptoticTerms; k++ {
		term *= ((2*k-1)*(2*k-1) - 4) / (8 * k * size)
		sum += term
	}
	return math.Copysign(sum/math.Sqrt(2*math.Pi)/math.Sqrt(size), x)
}
