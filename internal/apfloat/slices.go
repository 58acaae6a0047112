package apfloat

import "math"

const (
	doubleFractionBits = 52
	doubleBias         = 1023
	doubleSign         = 1 << 63
)

// Float64s is Float64 on each of the patterns, for a format that is at most 64 bits wide.
func (f *Format) Float64s(values []float64, patterns []int64) {
	sign, leastNormal, largest := uint64(1)<<(f.Width-1), uint64(1)<<f.fractionBits, f.largest().Low
	rebias, unit := uint64(doubleBias-f.bias)<<doubleFractionBits, math.Ldexp(1, 1-f.bias-f.fractionBits)
	widen, toSign := uint(doubleFractionBits-f.fractionBits)&63, uint(64-f.Width)&63
	hasSign, hasNegativeZero := f.HasSign(), f.HasNegativeZero()
	for i, pattern := range patterns {
		magnitude, signBit := uint64(pattern)&^sign, uint64(pattern)&sign<<toSign
		switch {
		case magnitude > largest || !hasSign || magnitude == 0 && !hasNegativeZero:
			values[i] = f.Float64(Bits{Low: uint64(pattern)})
		case magnitude >= leastNormal:
			values[i] = math.Float64frombits(magnitude<<widen + rebias | signBit)
		default:
			values[i] = math.Float64frombits(math.Float64bits(float64(magnitude)*unit) | signBit)
		}
	}
}

// FromFloat64s is FromFloat64 on each of the values, for a format that is narrower than 64 bits.
// It calls outOfRange with the position of each value that is OutOfRange.
func (f *Format) FromFloat64s(patterns []int64, values []float64, outOfRange func(i int)) {
	leastNormal, largest := math.Float64bits(math.Ldexp(1, 1-f.bias)), math.Float64bits(f.Float64(f.Largest()))
	rebias, perUnit := uint64(doubleBias-f.bias)<<doubleFractionBits, math.Ldexp(1, f.bias-1+f.fractionBits)
	narrow, toSign := uint(doubleFractionBits-f.fractionBits)&63, uint(64-f.Width)&63
	hasSign, hasNegativeZero := f.HasSign(), f.HasNegativeZero()
	twiceLargest, largestDouble := largest+1<<doubleFractionBits, math.Float64bits(math.MaxFloat64)
	infinity := (uint64(1)<<f.exponentBits - 1) << f.fractionBits
	for i, value := range values {
		magnitude, signBit := math.Float64bits(value)&^doubleSign, math.Float64bits(value)&doubleSign>>toSign
		switch {
		case magnitude > twiceLargest && magnitude <= largestDouble && f.HasInfinity():
			patterns[i] = int64(infinity | signBit)
			outOfRange(i)
		case magnitude > largest || !hasSign || magnitude < leastNormal && !hasNegativeZero:
			patterns[i] = int64(f.FromFloat64(value).Low)
			if double().OutOfRange(Bits{Low: math.Float64bits(value)}, f) {
				outOfRange(i)
			}
		case magnitude >= leastNormal:
			magnitude -= rebias
			justUnderHalf, isOdd := uint64(1)<<narrow>>1-1, magnitude>>narrow&1
			patterns[i] = int64((magnitude+justUnderHalf+isOdd)>>narrow | signBit)
		default:
			patterns[i] = int64(uint64(math.RoundToEven(math.Abs(value)*perUnit)) | signBit)
		}
	}
}
