package stdlib_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

const fails = ""

// evaluate matches the statements, which define result, against a fixed op. It returns that attribute's text, or fails.
func evaluate(t *testing.T, statements string) string {
	engine, err := rewrite.Compile(rewrite.Text("value.pdll", fmt.Sprintf(`#include "std.pdll"
		Pattern {
		  let root = op<t.probe>(two: Value, total: Value);
		  %s
		  replace root with op<t.answer> {result = result};
		}`, statements)))
	require.NoError(t, err)
	module := casetest.Parse(t, `func.func @f(%x: i8, %y: i8) {
	  %two = arith.constant 2 : i8
	  %sum = arith.addi %x, %two : i8
	  "t.probe"(%two, %sum) : (i8, i8) -> ()
	  return
	}`)
	_, err = engine.Apply(t.Context(), module)
	require.NoError(t, err)
	for op := range (*store.ModuleHandle)(module).Module().Top.Walk() {
		if op.Is("t.answer") {
			return op.Attr("result").String()
		}
	}
	return fails
}

func TestQueries(t *testing.T) {
	for expression, want := range map[string]string{
		`size(argsOf(parentBlock(root)))`:                                              "2 : i64",
		`size(operandsOf(definingOp(total)))`:                                          "2 : i64",
		`numRegions(root)`:                                                             "0 : i64",
		`numRegions(parentOp(root))`:                                                   "1 : i64",
		`constantsOf(concat(two, two))`:                                                "[2 : i8, 2 : i8]",
		`constantsOf(operandsOf(root))`:                                                fails,
		`asSigned(255 : ui8)`:                                                          "-1 : si8",
		`asSigned(true)`:                                                               "-1 : si1",
		`asUnsigned(-1 : i64)`:                                                         "18446744073709551615 : ui64",
		`asUnsigned(0.5)`:                                                              fails,
		`wrapTo(300, type<"i8">)`:                                                      "44 : i8",
		`wrapTo(-1 : i8, type<"ui16">)`:                                                "65535 : ui16",
		`wrapTo(1, type<"f32">)`:                                                       fails,
		`compare(-1 : i8, 255 : ui8)`:                                                  "-1 : i64",
		`compare(2, 2.0 : f16)`:                                                        "0 : i64",
		`compare(9007199254740993, 9007199254740992.0)`:                                "1 : i64",
		`compare(0x7FC00000 : f32, 1)`:                                                 fails,
		`splatOf(3, type<"vector<2xf32>">)`:                                            "dense<3.000000e+00> : vector<2xf32>",
		`splatOf(3, type<"i8">)`:                                                       "3 : i8",
		`splatOf(3, type<"tensor<?xi8>">)`:                                             fails,
		`linearIndex(type<"tensor<2x3xi8>">, [1, 2])`:                                  "5 : i64",
		`linearIndex(type<"tensor<i8>">, [])`:                                          "0 : i64",
		`linearIndex(type<"tensor<2x3xi8>">, [0, 3])`:                                  fails,
		`linearIndex(type<"tensor<2x3xi8>">, [0])`:                                     fails,
		`castAttr(128, type<"i8">)`:                                                    fails,
		`castAttr(-1, type<"ui64">)`:                                                   fails,
		`castAttr(16777217, type<"f32">)`:                                              "0x4B800000 : f32",
		`castAttr(attr<"dense<[1, 2]> : tensor<2xi8>">, type<"i32">)`:                  "dense<[1, 2]> : tensor<2xi32>",
		`castAttr(attr<"dense<1.0e9> : tensor<2xf32>">, type<"f16">)`:                  "dense<0x7C00> : tensor<2xf16>",
		`castAttr(attr<"dense<1.0e9> : tensor<2xf32>">, type<"f8E4M3FN">)`:             fails,
		`castAttr(attr<"dense<2.5> : tensor<2xf32>">, type<"i8">)`:                     fails,
		`castAttr(attr<"dense<1> : tensor<2xi8>">, type<"vector<3xi8>">)`:              fails,
		`divSigned(-128 : i8, -1 : i8)`:                                                fails,
		`remSigned(-7 : i8, 2 : i8)`:                                                   "-1 : i8",
		`shiftRightUnsigned(-1 : i8, 4 : i8)`:                                          "15 : i8",
		`shiftLeft(1 : i8, 8 : i8)`:                                                    fails,
		`compare(castAttr(log2(1.0000000000001), type<"f32">), 1.441541927e-13 : f32)`: "0 : i64",
		`splatValue(attr<"dense<1> : tensor<0xi8>">)`:                                  fails,
		`slice([1, 2], 0, 3)`:                                                          fails,
	} {
		t.Run(expression, func(t *testing.T) { require.Equal(t, want, evaluate(t, "let result = "+expression+";")) })
	}
}

func TestConditions(t *testing.T) {
	for condition, holds := range map[string]bool{
		`hasTrait(definingOp(total), "IsCommutative")`:                          true,
		`hasTrait(definingOp(two), "IsCommutative")`:                            false,
		`hasTrait(root, "IsCommutative")`:                                       false,
		`isIdentical(0.0, -0.0)`:                                                false,
		`isIdentical(0x7FC00000 : f32, 0x7FC00000 : f32)`:                       true,
		`isPowerOfTwo(-128 : i8)`:                                               true,
		`isPowerOfTwo(0)`:                                                       false,
		`isPowerOfTwo(6)`:                                                       false,
		`haveCompatibleShapes(type<"tensor<?x2xi8>">, type<"tensor<3x2xf32>">)`: true,
		`haveCompatibleShapes(type<"tensor<*xi8>">, type<"tensor<3xi8>">)`:      true,
		`haveCompatibleShapes(type<"tensor<2xi8>">, type<"tensor<3xi8>">)`:      false,
		`haveCompatibleShapes(type<"tensor<*xi8>">, type<"i8">)`:                false,
		`haveCompatibleShapes(type<"i8">, type<"i8">)`:                          false,
	} {
		t.Run(condition, func(t *testing.T) { require.Equal(t, holds, evaluate(t, condition+"; let result = true;") != fails) })
	}
}
