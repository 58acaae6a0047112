package stdlib_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func requireValues(t *testing.T, cases [][2]string) {
	for _, c := range cases {
		t.Run(c[0], func(t *testing.T) { require.Equal(t, c[1], evaluate(t, "let result = "+c[0]+";")) })
	}
}

func TestParts(t *testing.T) {
	const dot = `attr<"#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>">`
	requireValues(t, [][2]string{
		{`nameOf(type<"tensor<2xi8>">)`, `"builtin.tensor"`},
		{`nameOf(` + dot + `)`, `"stablehlo.dot"`},
		{`param(` + dot + `, "lhsContractingDimensions")`, "[1]"},
		{`param(` + dot + `, "lhs_batching_dimensions")`, "[]"},
		{`param(` + dot + `, "lhs")`, fails},
		{`param(withParam(` + dot + `, "rhs_contracting_dimensions", [1, 2]), -1)`, "[1, 2]"},
		{`withParam(` + dot + `, "rhs_contracting_dimensions", "no list")`, fails},
		{`param(attr<"#stablehlo.bounds<?, 4>">, 0)`, "[-1, 4]"},
		{`withParam(attr<"#stablehlo.bounds<?, 4>">, 0, [2, -1])`, "#stablehlo.bounds<2, ?>"},
		{`withParam(attr<"#dlti.map<i8 = 1>">, 0, [1])`, fails},
		{`param(attr<"#arith.fastmath<nnan>">, 0)`, "2 : i64"},
		{`withParam(attr<"#arith.fastmath<nnan>">, 0, "fast")`, "#arith.fastmath<fast>"},
		{`param(type<"tensor<?x2xi8>">, "shape")`, "[-1, 2]"},
		{`param(type<"tensor<2xi8>">, "encoding") ?? "none"`, `"none"`},
		{`typeAttr(withParam(type<"memref<2xi8>">, "memory_space", 3))`, "memref<2xi8, 3>"},
		{`typeAttr(withParam(type<"(i8) -> ()">, "results", type<"f32">))`, "(i8) -> f32"},
		{`typeAttr(withParam(type<"() -> ()">, "inputs", typeOf(operandsOf(root))))`, "(i8, i8) -> ()"},
		{`typeAttr(withParam(type<"!ring.poly<17, f32, x**4 + 1>">, 1, type<"bf16">))`, "!ring.poly<17, bf16, x**4 + 1>"},
		{`typeAttr(functionType(typeOf(operandsOf(root)), typeOf(two)))`, "(i8, i8) -> i8"},
		{`symbolRef("a b")`, `@"a b"`},
		{`affineMap(3, [0, 2])`, "affine_map<(d0, d1, d2) -> (d0, d2)>"},
		{`affineMap(2, [2])`, fails},
		{`affineMap(2, ["0", 1, "d0 + 2 * d1"])`, "affine_map<(d0, d1) -> (0, d1, d0 + d1 * 2)>"},
		{`affineMap(2, ["d2"])`, fails},
		{`affineMap(2, ["d0, d1"])`, fails},
		{`param(affineMap(3, [2, 0]), "dims")`, "[2, 0]"},
		{`format("{{{}}} {} {} {}", ["a", 255 : ui8, true, [typeOf(two)]])`, `"{a} 255 true [i8]"`},
		{`format("{}", [])`, fails},
		{`formatAttr("[{}]", ["a]"])`, `["a]"]`},
		{`typeAttr(formatType("tensor<{}>", [1]))`, fails},
		{`typeAttr(elementType(type<"!my.unit">))`, "!my.unit"},
		{`1 if typeAttr(elementType(type<"tuple<f32>">)) == typeAttr(type<"tuple<f32>">) else 0`, "0 : i64"},
		{`typeAttr(elementType(type<"!my.tensor<[2], f32>">))`, fails},
		{`shapeOf(type<"!nvgpu.tensormap.descriptor<tensor = memref<2xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>">)`, fails},
		{`shapeOf(type<"!gpu.mma_matrix<16x8xf16, \"AOp\">">)`, "[16, 8]"},
		{`typeAttr(withElementType(type<"!xegpu.tensor_desc<8x16xf32>">, type<"f16">))`, "!xegpu.tensor_desc<8x16xf16>"},
	})
}

func TestArithmeticOnSequences(t *testing.T) {
	requireValues(t, [][2]string{
		{`[1, 2] + [10, 20]`, "[11, 22]"},
		{`[1, 2] + [10]`, fails},
		{`[1, "a"] + 1`, fails},
		{`[] * 2`, "[]"},
		{`10 - attr<"array<i32: 1, 2>">`, "array<i32: 9, 8>"},
		{`attr<"array<i64: 1, 2>"> * [3, 4]`, "array<i64: 3, 8>"},
		{`[3, 4] * attr<"array<i64: 1, 2>">`, "[3, 8]"},
		{`attr<"array<i8: 1, 127>"> + 1`, fails},
		{`attr<"array<i8: 1>"> + 1000`, fails},
		{`attr<"array<i8>"> + 1`, "array<i8>"},
		{`attr<"array<i64: -7, 7>"> / 2`, "array<i64: -3, 3>"},
		{`1 % attr<"array<i64: 1, 0>">`, fails},
		{`attr<"dense<[1.0, 0.0]> : tensor<2xf16>"> * 0.5`, "dense<[5.000000e-01, 0.000000e+00]> : tensor<2xf16>"},
		{`attr<"dense<[1.0, 60000.0]> : tensor<2xf16>"> * 2`, fails},
		{`attr<"dense<[1.0, 0.0001]> : tensor<2xf16>"> / 60000`, fails},
		{`attr<"dense<3> : tensor<100000x100000xi8>"> + 1`, "dense<4> : tensor<100000x100000xi8>"},
		{`attr<"dense<3> : tensor<2xi64>"> + [1, 2]`, "dense<[4, 5]> : tensor<2xi64>"},
		{`attr<"dense<3> : tensor<2xi64>"> + attr<"array<i64: 1, 2>">`, "dense<[4, 5]> : tensor<2xi64>"},
		{`sum(attr<"array<i32: 1, 2>">)`, "3 : i32"},
		{`sum(attr<"array<i32>">)`, "0 : i32"},
		{`sum([127 : i8, 1 : i8])`, fails},
		{`sum(["a"])`, fails},
		{`prefixSums([2, 3])`, "[0, 2, 5]"},
		{`prefixSums(attr<"array<i32>">)`, "array<i32: 0>"},
		{`prefixSums([127 : i8, 1 : i8])`, fails},
		{`product([])`, "1 : i64"},
		{`product(shapeOf(type<"tensor<2x3xi8>">))`, "6 : i64"},
		{`indexOf(attr<"array<i32: 5, 7, 7>">, 7)`, "1 : i64"},
		{`indexOf(attr<"array<i32: 5, 7>">, 7 : i64)`, fails},
		{`indexOf(["a", 1 : i8, 2.0 : f32, 3 : i16], 2)`, "2 : i64"},
		{`indexOf(attr<"dense<[1.0, -0.0]> : tensor<2xf32>">, 0)`, "1 : i64"},
		{`indexOf(operandsOf(root), total)`, "1 : i64"},
	})
}

func TestABareNumberAdaptsOnlyIfItFits(t *testing.T) {
	for condition, holds := range map[string]bool{
		`0x7C00 : f16 == 100000`: false,
		`60000.0 : f16 < 100000`: true,
		`0.0 : f16 == 1.0e-20`:   false,
		`0.0 : f16 < 1.0e-20`:    true,
		`6.0 : f4E2M1FN == 100`:  false,
		`0.1 : f16 == 0.1`:       true,
		`0x00 : f8E8M0FNU == 0`:  false,
		`-1 : i8 == 255`:         false,
	} {
		t.Run(condition, func(t *testing.T) { require.Equal(t, holds, evaluate(t, condition+"; let result = true;") != fails) })
	}
}
