package packed_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// cast converts an attribute, in a file with the blob w, to another element type.
func cast(t *testing.T, attr, elem string) string {
	t.Helper()
	const file = `"a.b"() {from = %s, to = %s} : () -> ()
		{-# dialect_resources: {builtin: {w: "0x040000000000803F00000040"}} #-}`
	m, err := parser.Parse("in.mlir", fmt.Appendf(nil, file, attr, elem))
	require.NoError(t, err)
	op := (*store.ModuleHandle)(m).Module().Top.Region(0).Entry().First()
	from, to := op.Attr("from"), op.Attr("to").Value
	value, ok := packed.Of(from)
	if !ok {
		return "no value"
	}
	value, clamped, err := packed.CastClamped(value, to)
	if err != nil {
		return err.Error()
	}
	result := value.Attr(from.Type.WithElem(to), from)
	require.Equal(t, from.Kind == store.DenseResourceAttr, result.Kind == store.DenseResourceAttr)
	if clamped > 0 {
		return fmt.Sprintf("%s with %d clamped", result.AsDense(), clamped)
	}
	return result.AsDense().String()
}

func TestCast(t *testing.T) {
	for _, c := range [][3]string{
		{"dense<[1.0, -0.1]> : tensor<2xf32>", "bf16", "dense<[1.000000e+00, -1.000980e-01]> : tensor<2xbf16>"},
		{"dense<[-1.0e9, 0x7F800000]> : tensor<2xf32>", "f16", "dense<[-6.550400e+04, 0x7C00]> : tensor<2xf16> with 1 clamped"},
		{"dense<[1.0e9, -1.0e9, 1.0e9]> : tensor<3xf128>", "f8E4M3FN", "dense<[4.480000e+02, -4.480000e+02, 4.480000e+02]> : tensor<3xf8E4M3FN> with 3 clamped"},
		{"dense<[70000, -70000]> : tensor<2xi32>", "f16", "dense<[6.550400e+04, -6.550400e+04]> : tensor<2xf16> with 2 clamped"},
		{"-1.0 : f32", "f8E8M0FNU", "the type 'f8E8M0FNU' does not have the value -1.000000e+00 : f32"},
		{"dense<0x7F800000> : tensor<2xf32>", "f8E4M3FN", "the type 'f8E4M3FN' does not have the value 0x7F800000 : f32"},
		{"dense<2.0> : tensor<1000000x1000000xf32>", "i8", "dense<2> : tensor<1000000x1000000xi8>"},
		{"2.5 : f32", "i8", "the type 'i8' does not have the value 2.500000e+00 : f32"},
		{"dense<[127, 128]> : tensor<2xi32>", "i8", "the type 'i8' does not have the value 128 : i32"},
		{"dense<[-128, 127]> : tensor<2xi32>", "i8", "dense<[-128, 127]> : tensor<2xi8>"},
		{"dense<[-1, 2]> : vector<2xi24>", "i128", "dense<[-1, 2]> : vector<2xi128>"},
		{"18446744073709551615 : ui64", "i64", "the type 'i64' does not have the value 18446744073709551615 : ui64"},
		{"true", "f80", "1.000000e+00 : f80"},
		// Going through an f64 would round this down to a tie, and then to 2^60.
		{"1152921573326323713 : i64", "f32", "1.15292164E+18 : f32"},
		{"dense<(1.0,2.0)> : tensor<3xcomplex<f64>>", "complex<f32>", "dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f32>>"},
		{"dense<> : tensor<0xf32>", "f16", "dense<> : tensor<0xf16>"},
		{"dense_resource<w> : tensor<2xf32>", "f16", "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf16>"},
		{"dense_resource<w> : tensor<3xf32>", "f16", "no value"},
		{"dense_resource<__elided__> : tensor<2xf32>", "f16", "no value"},
	} {
		require.Equal(t, c[2], cast(t, c[0], c[1]), c[0])
	}
}

// An f32 has its own way to a bf16, which an f64 of the same value does not take.
func TestF32RoundsToBF16LikeF64(t *testing.T) {
	m, err := parser.Parse("in.mlir", nil)
	require.NoError(t, err)
	ctx := (*store.ModuleHandle)(m).Module().Context
	var bits []int64
	for upper := range int64(1 << 16) {
		for _, lower := range []int64{0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF} {
			bits = append(bits, upper<<16|lower)
		}
	}
	singles := packed.New(ctx.F32, []int64{int64(len(bits))})
	singles.WriteInts(0, bits)
	doubles, err := packed.Cast(singles, ctx.F64)
	require.NoError(t, err)
	wanted, wantedClamped, err := packed.CastClamped(doubles, ctx.FloatType("bf16", 16))
	require.NoError(t, err)
	got, clamped, err := packed.CastClamped(singles, wanted.Elem)
	require.NoError(t, err)
	require.True(t, bytes.Equal(wanted.Data, got.Data))
	require.Equal(t, wantedClamped, clamped)
}

func BenchmarkCast(b *testing.B) {
	m, err := parser.Parse("in.mlir", nil)
	require.NoError(b, err)
	ctx := (*store.ModuleHandle)(m).Module().Context
	weights := packed.New(ctx.F32, []int64{1 << 22})
	random, run := rand.New(rand.NewPCG(1, 2)), make([]float64, weights.Len())
	for i := range run {
		run[i] = random.NormFloat64() / 8
	}
	weights.WriteFloats(0, run, nil)
	for _, elem := range []*store.Type{ctx.FloatType("bf16", 16), ctx.FloatType("f16", 16), ctx.FloatType("f8E4M3FN", 8), ctx.F64} {
		b.Run(elem.Name, func(b *testing.B) {
			b.SetBytes(int64(len(weights.Data)))
			for b.Loop() {
				_, _, err := packed.CastClamped(weights, elem)
				require.NoError(b, err)
			}
		})
	}
}

func BenchmarkClamp(b *testing.B) {
	m, err := parser.Parse("in.mlir", nil)
	require.NoError(b, err)
	ctx := (*store.ModuleHandle)(m).Module().Context
	weights := packed.New(ctx.F64, []int64{1 << 20})
	weights.WriteFloats(0, slices.Repeat([]float64{1e300, -1e300}, 1<<19), nil)
	b.SetBytes(int64(len(weights.Data)))
	for b.Loop() {
		_, _, err := packed.CastClamped(weights, ctx.F32)
		require.NoError(b, err)
	}
}
