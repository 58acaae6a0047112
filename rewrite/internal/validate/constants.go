package validate

import (
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const (
	// maxConstants is how many numbers from a rewrite's constants are used to make the values of an input.
	maxConstants = 4
	// maxModerate is the size up to which a constant of the rewrite is also an input where a tolerance applies.
	maxModerate = 256
)

// nearConstants returns the neighbours of the scalars and splats that have the type of an input's elements.
func nearConstants(constants []eval.Constant, elem *store.Type, isModerate bool) (near list) {
	count := 0
	for _, constant := range constants {
		if v := constant.Value; v.Elem == elem && v.IsSplat() && count < maxConstants {
			near = append(near, neighbours(v.Tensor, isModerate)...)
			count++
		}
	}
	return near
}

// derivedFromConstants returns values that may meet a constant after one op: a cast, or integer arithmetic with another constant.
// No random value makes `x + 700 == 864192` true.
func derivedFromConstants(constants []eval.Constant, elem *store.Type, isModerate bool) (derived list) {
	numbers := firstNumbers(constants, elem)
	for i, number := range numbers {
		derived = append(derived, neighbours(number, isModerate)...)
		for j, other := range numbers {
			if i == j || !elem.IsIntOrIndex() {
				continue
			}
			x, y := number.ReadBigInt(new(big.Int), 0, packed.Signed), other.ReadBigInt(new(big.Int), 0, packed.Signed)
			for _, f := range []eval.Function{eval.Add, eval.Sub, eval.Mul, eval.Div, eval.Xor, eval.ShiftRight} {
				if z := new(big.Int); f.Int(z, x, y, elem.BitWidth()) {
					derived = append(derived, intOf(elem, z))
				}
			}
		}
	}
	return derived
}

// firstNumbers returns the first few elements of the constants, converted to the type elem. It leaves out booleans.
func firstNumbers(constants []eval.Constant, elem *store.Type) (numbers []packed.Tensor) {
	for _, constant := range constants {
		v := constant.Value
		if v.Elem.Kind == store.ComplexType || elem.Kind == store.ComplexType || v.Elem.BitWidth() == 1 {
			continue
		}
		conversion := packed.Conversion{To: elem, FromSign: packed.SignOf(v.Elem), ToSign: packed.SignOf(elem), OutOfRange: func(int) {}}
		for i := range min(v.Stored(), maxConstants-len(numbers)) {
			numbers = append(numbers, conversion.Apply(scalarAt(v, i)))
		}
	}
	return numbers
}

// neighbours returns values at and around a constant, where a bound that is off by one shows.
func neighbours(constant packed.Tensor, isModerate bool) list {
	elem := constant.Elem
	if elem.IsIntOrIndex() {
		return intsAround(elem, constant.ReadBigInt(new(big.Int), 0, packed.Signed))
	}
	if elem.Kind != store.FloatType {
		return nil
	}
	value := constant.BigFloat(0)
	if value == nil || isModerate && math.Abs(constant.Float(0)) > maxModerate {
		return nil
	}
	return withNegatives(elem, value, new(big.Float).Add(value, value))
}
