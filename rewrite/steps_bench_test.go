package rewrite_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirrewrite/mlir-rewrite/rewrite"
	"github.com/stretchr/testify/require"
)

// weights returns a module with so many distinct f32 in one constant.
func weights(count int, isResource bool) string {
	data := make([]byte, 0, 4*count)
	random := rand.New(rand.NewPCG(1, 0))
	for range count {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(random.NormFloat64())))
	}
	if isResource {
		return fmt.Sprintf(`%%w = arith.constant dense_resource<w> : tensor<%dxf32>
{-# dialect_resources: {builtin: {w: "0x04000000%X"}} #-}`, count, data)
	}
	return fmt.Sprintf(`%%w = arith.constant dense<"0x%X"> : tensor<%dxf32>`, data, count)
}

// benchmarkStep times Apply alone, and returns the bytes that it allocates.
func benchmarkStep(b *testing.B, step rewrite.Option, input string) (allocated float64) {
	engine, err := rewrite.Compile(step)
	require.NoError(b, err)
	var before, after runtime.MemStats
	for b.Loop() {
		b.StopTimer()
		module := parse(b, engine, input)
		runtime.ReadMemStats(&before)
		b.StartTimer()
		result, err := engine.Apply(b.Context(), module)
		require.NoError(b, err)
		require.True(b, result.Changed)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// BenchmarkConvertWeights reports the speed in bytes of f32, and the memory that is allocated for each such byte.
func BenchmarkConvertWeights(b *testing.B) {
	const count = 8 << 20
	for _, form := range []string{"dense", "dense_resource"} {
		b.Run(form, func(b *testing.B) {
			b.SetBytes(4 * count)
			allocated := benchmarkStep(b, rewrite.ConvertType("f32", "bf16"), weights(count, form == "dense_resource"))
			b.ReportMetric(allocated/(4*count), "B/B")
		})
	}
}

// BenchmarkStepGrowth reports the time for each op of one function, which should not depend on their number.
func BenchmarkStepGrowth(b *testing.B) {
	for name, step := range map[string]rewrite.Option{"cse": rewrite.CSE(), "convert": rewrite.ConvertType("f32", "bf16")} {
		for _, ops := range []int{30_000, 300_000} {
			b.Run(fmt.Sprint(name, "/", ops), func(b *testing.B) {
				var text strings.Builder
				text.WriteString("func.func @f(%x: f32, %s0: f32) -> f32 {\n")
				for i := range ops / 3 {
					fmt.Fprintf(&text, "%%a%d = arith.mulf %%s%[1]d, %%x : f32\n%%b%[1]d = arith.mulf %%x, %%s%[1]d : f32\n", i)
					fmt.Fprintf(&text, "%%s%d = arith.subf %%a%d, %%b%[2]d : f32\n", i+1, i)
				}
				fmt.Fprintf(&text, "return %%s%d : f32\n}\n", ops/3)
				benchmarkStep(b, step, text.String())
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ops), "ns/IR-op")
			})
		}
	}
}
