package validate

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const (
	maxElemSize = 128 // bytes
	numRandom   = 256
	// numSmall is the number of small integers, and of moderate floats.
	numSmall = 128
	// mostDigits is past the binary digits of any float type that another is rounded to.
	mostDigits = 66
)

// A list holds numbers of one type, each as its bytes.
type list []string

func (l list) distinct() (kept list) {
	for _, number := range l {
		if !slices.Contains(kept, number) {
			kept = append(kept, number)
		}
	}
	return kept
}

// samples holds the values to try for one element type.
type samples struct {
	// edges starts with the simplest, so that the first difference is easy to read.
	edges list
	// small holds 0, 1, 2 and so on for integers, and the same and then numbers of moderate size for floats.
	small  list
	random list
	// nearTies holds the values next to those that a narrower float type, or an integer, could round either way.
	nearTies list
	// every holds all the values of a type of up to 8 bits, and the edges of any other.
	every list
}

type sampleKey struct {
	elem *store.Type
	// isModerate leaves out the floats that are not finite, or are very large or small.
	isModerate bool
}

func (v *Validator) samplesOf(key sampleKey) samples {
	s, ok := v.samples[key]
	if ok {
		return s
	}
	rng := rand.New(rand.NewPCG(1, 2))
	switch key.elem.Kind {
	case store.ComplexType:
		s = complexSamples(v.samplesOf(sampleKey{key.elem.Elem, key.isModerate}), rng)
	case store.FloatType:
		s = floatSamples(key, rng)
	default:
		s = intSamples(key.elem, rng)
	}
	s.edges = s.edges.distinct()
	s.every = s.edges
	if width := key.elem.BitWidth(); width <= 8 && (key.elem.IsIntOrIndex() || key.elem.Kind == store.FloatType && !key.isModerate) {
		s.every = nil
		for bits := range 1 << width {
			s.every = append(s.every, string([]byte{byte(bits)}))
		}
	}
	v.samples[key] = s
	return s
}

func intOf(elem *store.Type, value *big.Int) string {
	t := packed.New(elem, nil)
	t.SetBigInt(0, value)
	return string(t.Data)
}

// floatOf takes nil for a NaN.
func floatOf(elem *store.Type, value *big.Float) string {
	t := packed.New(elem, nil)
	t.SetBigFloat(0, value)
	return string(t.Data)
}

func intSamples(elem *store.Type, rng *rand.Rand) (s samples) {
	width := elem.BitWidth()
	for _, n := range []int{0, 1, -1, 2, -2, 3, -3, width - 1, width} {
		s.edges = append(s.edges, intOf(elem, big.NewInt(int64(n))))
	}
	for _, exponent := range []int{width - 1, width / 2} {
		s.edges = append(s.edges, intsAround(elem, new(big.Int).Lsh(big.NewInt(1), uint(exponent)))...)
	}
	for n := range int64(numSmall) {
		s.small = append(s.small, intOf(elem, big.NewInt(n)))
	}
	for bit := 1; bit < min(width-2, mostDigits); bit++ {
		top := new(big.Int).Lsh(big.NewInt(1), uint(width-2))
		s.nearTies = append(s.nearTies, intsAround(elem, top.SetBit(top, width-2-bit, 1))...)
	}
	for range numRandom {
		value := new(big.Int)
		for range 1 + rng.IntN(width) {
			value.SetBit(value.Lsh(value, 1), 0, rng.UintN(2))
		}
		if rng.IntN(2) == 0 {
			value.Not(value)
		}
		s.random = append(s.random, intOf(elem, value))
	}
	return s
}

func intsAround(elem *store.Type, center *big.Int) (around list) {
	for _, step := range []int64{0, -1, 1} {
		around = append(around, intOf(elem, new(big.Int).Add(center, big.NewInt(step))))
	}
	return around
}

func withNegatives(elem *store.Type, sizes ...*big.Float) (both list) {
	for _, size := range sizes {
		both = append(both, floatOf(elem, size), floatOf(elem, new(big.Float).Neg(size)))
	}
	return both
}

func floatSamples(key sampleKey, rng *rand.Rand) (s samples) {
	const numWhole = 8
	elem := key.elem
	random := func(least, greatest int) string {
		mantissa := big.NewFloat(math.Copysign(1+rng.Float64(), rng.NormFloat64()))
		return floatOf(elem, mantissa.SetMantExp(mantissa, least+rng.IntN(greatest-least)))
	}
	s.edges = withNegatives(elem, big.NewFloat(0), big.NewFloat(1), big.NewFloat(2), big.NewFloat(0.5), big.NewFloat(3))
	for n := range numSmall {
		if n < numWhole {
			s.small = append(s.small, floatOf(elem, big.NewFloat(float64(n))))
		} else {
			s.small = append(s.small, random(-2, 2))
		}
	}
	if key.isModerate {
		s.random = s.small
		return s
	}

	format := packed.Tensor{Elem: elem}.Format()
	largest, smallest := format.BigFloat(format.Largest()), format.BigFloat(format.Smallest())
	s.edges = append(s.edges, withNegatives(elem, big.NewFloat(math.Inf(1)), largest, smallest, format.BigFloat(format.SmallestNormal()))...)
	s.edges = append(s.edges, floatOf(elem, nil))
	s.nearTies = floatsNearTies(elem)
	for range numRandom / 2 {
		s.random = append(s.random, random(smallest.MantExp(nil), largest.MantExp(nil)), random(-8, 32))
	}
	return s
}

// floatsNearTies returns the neighbours of 0.5, and of 1 plus each smaller power of two, on which rounding twice goes wrong.
func floatsNearTies(elem *store.Type) (near list) {
	_, fractionBits := packed.Tensor{Elem: elem}.Format().Fields()
	sumOfPowers := func(exponents ...int) *big.Float {
		sum := new(big.Float).SetPrec(uint(fractionBits) + 2)
		for _, exponent := range exponents {
			sum.Add(sum, big.NewFloat(math.Ldexp(1, exponent)))
		}
		return sum
	}
	half := sumOfPowers(-1)
	near = withNegatives(elem, half.Sub(half, sumOfPowers(-2-fractionBits)), sumOfPowers(fractionBits, 0))
	for bit := 1; bit < min(fractionBits, mostDigits); bit++ {
		near = append(near, floatOf(elem, sumOfPowers(0, -bit, -fractionBits)))
	}
	return near
}

func complexSamples(parts samples, rng *rand.Rand) samples {
	pairs := func(l list) (joined list) {
		for _, part := range l {
			joined = append(joined, part+l[rng.IntN(len(l))])
		}
		return joined
	}
	s := samples{small: pairs(parts.small), random: pairs(slices.Concat(parts.random, parts.edges))}
	for _, part := range parts.edges {
		s.edges = append(s.edges, part+parts.edges[0], parts.edges[0]+part)
	}
	return s
}
