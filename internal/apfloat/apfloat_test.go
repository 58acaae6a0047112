package apfloat

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNarrowValuesReadBackAsPrinted(t *testing.T) {
	for i := range formats {
		f := &formats[i]
		if f.Width > 16 {
			continue
		}
		for pattern := uint64(0); pattern < 1<<f.Width; pattern += 1 + uint64(f.Width/16)*6 {
			text, isHex := f.Append(nil, Bits{Low: pattern})
			if value := f.Float64(Bits{Low: pattern}); math.IsNaN(value) || math.IsInf(value, 0) {
				require.True(t, isHex)
				continue
			}
			value, err := strconv.ParseFloat(string(text), 64)
			require.NoError(t, err)
			require.Equal(t, Bits{Low: pattern}, f.FromFloat64(value), "%s : %s", text, f.Name)
		}
	}
}

func TestRoundingAgreesWithTheHardware(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		// Few bits make ties common.
		value := math.Ldexp(float64(random.Int64N(1<<26)-1<<25), random.IntN(300)-180)
		pattern := Bits{Low: math.Float64bits(value)}
		narrow, exact := double().Convert(pattern, single())
		if math.Abs(value) <= math.MaxFloat32 {
			require.Equal(t, uint64(math.Float32bits(float32(value))), narrow.Low, value)
			require.Equal(t, float64(float32(value)) == value, exact)
		}
		for _, wide := range []*Format{ByName("f80"), ByName("f128")} {
			require.Equal(t, value, wide.Float64(wide.FromFloat64(value)))
		}
	}
}

func TestCutInWordsAgreesWithCutExactly(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(3, 4)), 0
	for range 20000 {
		significand, power := random.Uint64()>>(11+random.IntN(53))|1, random.IntN(140)-110
		precision := []int{6, 9, 17, 21, 36}[random.IntN(5)]
		if cut, scale, ok := cutInWords(significand, power, precision); ok {
			wantCut, wantScale := cutExactly(significand, power, precision)
			require.Equal(t, wantCut.String(), strconv.FormatUint(cut, 10))
			require.Equal(t, wantScale, scale)
			taken++
		}
	}
	require.Greater(t, taken, 5000)
}

func TestWideValueThatIsNoFloat64KeepsItsBits(t *testing.T) {
	text, _ := ByName("f128").Append(nil, Bits{High: 0x3FFF << 48, Low: 1})
	require.Equal(t, "0x3FFF0000000000000000000000000001", string(text))
}

func BenchmarkAppend(b *testing.B) {
	b.ReportAllocs()
	buf, pattern := make([]byte, 0, 64), single().FromFloat64(0.123456789)
	for b.Loop() {
		single().Append(buf, pattern)
	}
}

func TestHoldsAgreesWithTryingEveryValue(t *testing.T) {
	for i := range formats {
		for j := range formats {
			wide, narrow := &formats[i], &formats[j]
			if narrow.Width > 8 {
				continue
			}
			holds := true
			for low := range uint64(1) << narrow.Width {
				converted, _ := narrow.Convert(Bits{Low: low}, wide)
				before, after := narrow.Float64(Bits{Low: low}), wide.Float64(converted)
				holds = holds && (math.Float64bits(before) == math.Float64bits(after) || math.IsNaN(before) && math.IsNaN(after))
			}
			require.Equal(t, holds, wide.Holds(narrow), "%s in %s", narrow.Name, wide.Name)
		}
	}
}

func TestSlicesAndBigFloatsAgreeWithSingleValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range formats {
		f := &formats[i]
		if f.Width >= 64 {
			continue
		}
		patterns, values := make([]int64, 2000), make([]float64, 2000)
		for j := range patterns {
			patterns[j] = random.Int64N(1 << f.Width)
		}
		f.Float64s(values, patterns)
		for j, pattern := range patterns {
			require.Equal(t, math.Float64bits(f.Float64(Bits{Low: uint64(pattern)})), math.Float64bits(values[j]), f.Name)
			values[j] *= []float64{1, 1 + math.Ldexp(1, -f.precision()), 1.5, 0.25, 1000, random.Float64()}[j%6]
		}
		reported := map[int]bool{}
		f.FromFloat64s(patterns, values, func(j int) { reported[j] = true })
		for j, value := range values {
			require.Equal(t, f.FromFloat64(value).Low, uint64(patterns[j]), "%g as %s", value, f.Name)
			if !math.IsNaN(value) {
				b, outOfRange := f.FromBigFloat(double().BigFloat(Bits{Low: math.Float64bits(value)}))
				require.Equal(t, uint64(patterns[j]), b.Low, "%g as %s", value, f.Name)
				require.Equal(t, outOfRange, reported[j], "%g as %s", value, f.Name)
			}
		}
	}
}
