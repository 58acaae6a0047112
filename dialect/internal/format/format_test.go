package format_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialecttest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func TestUpstreamFormats(t *testing.T) { dialecttest.Run(t, "testdata/*.txtar") }

func loadToy(t *testing.T) *dialect.Set {
	set, err := dialect.Load(nil, []string{"testdata/toy.td"}, nil)
	require.NoError(t, err)
	return set
}

// reprint returns ops as they are printed in a function with the arguments %arg0: i32, %arg1: f32 and %arg2: index.
func reprint(set *dialect.Set, ops string, form printer.Option) (string, error) {
	text := "func.func @f(%arg0: i32, %arg1: f32, %arg2: index) {\n" + ops + "\nreturn\n}"
	m, err := parser.Parse("in.mlir", []byte(text), parser.Dialects(set), parser.Strict())
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if err := printer.Print(&out, m, form); err != nil {
		return "", err
	}
	_, body, _ := strings.Cut(out.String(), "%arg2: index)")
	lines := strings.Split(strings.TrimSpace(body), "\n")
	return strings.Join(strings.Fields(strings.Join(lines[1:len(lines)-3], " ")), " "), nil
}

func TestBothDirections(t *testing.T) {
	set := loadToy(t)
	for _, c := range []struct{ name, custom, generic string }{
		{"same", `%0 = toy.add %arg0, %arg0 : i32`, `%0 = "toy.add"(%arg0, %arg0) : (i32, i32) -> i32`},
		{"second alternative", `%0 = toy.add %arg0, %arg1 : (i32, f32) -> f32`, `%0 = "toy.add"(%arg0, %arg1) : (i32, f32) -> f32`},
		{"alternative that extends another", `%0 = toy.cast %arg0 : i32 -> f32`, `%0 = "toy.cast"(%arg0) : (i32) -> f32`},
		{"alternatives of a type", `%0 = toy.cast %arg0 : i32 -> tuple<!toy.tile, !toy.tile<2>, !toy.tile<2, f32>>`,
			`%0 = "toy.cast"(%arg0) : (i32) -> tuple<!toy.tile, !toy.tile<2>, !toy.tile<2, f32>>`},
		{"affine operands", `toy.load %arg0[%arg2 + 1, 3] : i32`, `"toy.load"(%arg0, %arg2) <{map = #map}> : (i32, index) -> ()`},
		{"block arguments", `toy.loop(%arg3 = %arg0, %arg4 = %arg1) { }`,
			`"toy.loop"(%arg0, %arg1) ({ ^bb0(%arg3: i32, %arg4: f32): "toy.yield"() : () -> () }) : (i32, f32) -> ()`},
		{"terminator with attributes", `toy.loop() { toy.yield {last} }`, `"toy.loop"() ({ "toy.yield"() {last} : () -> () }) : () -> ()`},
		{"function", `toy.func @g(i32) -> f32`, `"toy.func"() <{function_type = (i32) -> f32, sym_name = "g"}> ({ }) : () -> ()`},
		{"absent region", `toy.maybe`, `"toy.maybe"() ({ }) : () -> ()`},
		{"empty block", `toy.scope { ^bb0: }`, `"toy.scope"() ({ ^bb0: }) : () -> ()`},
		{"shared directive", `toy.slice [%arg2, 4]`, `"toy.slice"(%arg2) <{static = array<i64: -9223372036854775808, 4>}> : (index) -> ()`},
		{"first branch", `toy.round loose`, `"toy.round"() : () -> ()`},
		{"else branch and nested groups", `toy.round exact by "round-up", 2 bias %arg0`,
			`"toy.round"(%arg0) <{digits = 2 : i64, exact, mode = 1 : i32}> : (i32) -> ()`},
		{"default parameter", `toy.round loose {a = #toy.dims<[]>, b = #toy.dims<[1, -2], "round-up">}`,
			`"toy.round"() {a = #toy.dims<[]>, b = #toy.dims<[1, -2], "round-up">} : () -> ()`},
	} {
		t.Run(c.name, func(t *testing.T) {
			generic, err := reprint(set, c.custom, printer.Generic())
			require.NoError(t, err)
			require.Equal(t, c.generic, generic)
			custom, err := reprint(set, strings.ReplaceAll(c.generic, "#map", "affine_map<(d0) -> (d0 + 1, 3)>"), printer.Reformat())
			require.NoError(t, err)
			require.Equal(t, c.custom, custom)
		})
	}
}

func TestWhatAFormatCannotExpressStaysGeneric(t *testing.T) {
	set := loadToy(t)
	for name, generic := range map[string]string{
		"attribute in a group that is left out":     `"toy.round"() <{digits = 2 : i64}> : () -> ()`,
		"dictionary that would be read as a region": `"toy.maybe"() ({ }) {note} : () -> ()`,
		"unknown property":                          `"toy.round"() <{other}> : () -> ()`,
		"arguments unlike the operands":             `"toy.loop"(%arg0) ({ ^bb0(%arg3: f32): toy.yield }) : (i32) -> ()`,
		"region that would gain a block":            `"toy.loop"() ({ }) : () -> ()`,
		"empty list of types":                       `"toy.list"() : () -> ()`,
		"operand that a directive has no place for": `"toy.slice"(%arg2) <{static = array<i64: 4>}> : (index) -> ()`,
		"namesake of a shared directive":            `"toy.namesake"() : () -> ()`,
		"directive in C++":                          `"toy.magic"() : () -> ()`,
	} {
		t.Run(name, func(t *testing.T) {
			printed, err := reprint(set, generic, printer.Reformat())
			require.NoError(t, err)
			require.Equal(t, generic, printed)
		})
	}
	require.EqualError(t, casetest.Dialects(set).OpProblem("toy.magic"), "its directive custom<Magic> is in C++")
}

func TestStrippedAttributeOfUnknownSyntaxIsKeptAsText(t *testing.T) {
	generic, err := reprint(loadToy(t), `toy.keep <a -> [b]>`, printer.Generic())
	require.NoError(t, err)
	require.Equal(t, `"toy.keep"() <{value = #toy.secret<a -> [b]>}> : () -> ()`, generic)
}

func TestFaultsInText(t *testing.T) {
	set := loadToy(t)
	for text, message := range map[string]string{
		`%0 = toy.add %arg0, %arg0 : (i32, i32) -> 4`: "2:43: error: expected a type",
		`%0 = toy.cast %arg0 : i32 -> 4`:              "2:30: error: expected a type",
		`%0 = toy.add %arg0, %arg1 : (i32) -> f32`:    "expected 1 operand types",
		`%0 = toy.cast %arg0 : i32 -> !toy.tile<x>`:   "2:40: error: expected",
		`toy.zip(%arg0, %arg0) ()`:                    "needs as many 'right' as 'left', but has 0 and 2",
		`toy.loop(%a = %later) {}`:                    "the type of '%later' is needed here",
	} {
		_, err := reprint(set, text, printer.Reformat())
		require.ErrorContains(t, err, message, text)
	}
}

func TestFaultsInFormats(t *testing.T) {
	const definition = `include "mlir-rewrite/Syntax.td"
def : DeclareOp<"toy.op"> { let operands = ["a"]; let results = ["r"]; let attributes = ["n: OptionalAttr<I64Attr>"];
let syntax = [%q]; }`
	for format, message := range map[string]string{
		"$a attr-dict `:` type($r) $b":          "3:42: error: in the format of 'toy.op': the op has no operand, attribute, region or successor '$b'",
		"$a `:` type($r)":                       "'attr-dict' is missing",
		"attr-dict type($r)":                    "the operand '$a' is missing",
		"$a attr-dict":                          "the type of the result '$r' is missing",
		"$a $a attr-dict type($r)":              "'$a' is already in the format",
		"$a operands attr-dict type($r)":        "in the format twice",
		"$a $r attr-dict":                       "only its type can be written",
		"$a (`n` $n)? attr-dict type($r)":       "needs an anchor",
		"$a (`n`^ $n)? attr-dict type($r)":      "has one anchor",
		"$a $n^ attr-dict type($r)":             "is in none",
		"$a ()? attr-dict type($r)":             "must start with something",
		"$a `two words` attr-dict type($r)":     "one keyword or one punctuation mark",
		"$a `to attr-dict type($r)":             "never closed",
		"$a to attr-dict type($r)":              "there is no directive 'to'",
		"$a attr-dict type($n)":                 "expected an operand or result",
		"$a attr-dict type($r":                  "expected ')', but found the end",
		"$a attr-dict functional-type($r)":      "takes 2",
		"$a oilist($n) attr-dict type($r)":      "must start with a literal",
		"function-signature":                    "with one region",
		strings.Repeat("(", 1000) + "attr-dict": "nested more than",
	} {
		path := filepath.Join(t.TempDir(), "toy.td")
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, definition, format), 0o600))
		_, err := dialect.Load(nil, []string{path}, nil)
		require.ErrorContains(t, err, "toy.td:3:", format)
		require.ErrorContains(t, err, message, format)
	}
}

func TestDirectiveOfADialectGetsOnlyArgumentsThatItKnows(t *testing.T) {
	const definitions = `include "mlir-rewrite/Syntax.td"
class Dims<string name, string kind, string call> : DeclareOp<name> {
  let attributes = ["list: " # kind, "except: UnitAttr", "all: UnitAttr"];
  let syntax = [call # " attr-dict"];
}
def : Dims<"transform.right", "DenseI64ArrayAttr", "custom<TransformMatchDims>($list, $except, $all)">;
def : Dims<"transform.few", "DenseI64ArrayAttr", "custom<TransformMatchDims>($list)">;
def : Dims<"transform.other", "StrAttr", "custom<TransformMatchDims>($list, $except, $all)">;`
	path := filepath.Join(t.TempDir(), "more.td")
	require.NoError(t, os.WriteFile(path, []byte(definitions), 0o600))
	set, err := dialect.Load(nil, []string{path}, nil)
	require.NoError(t, err)

	printed, err := reprint(set, "transform.right except(1)", printer.Reformat())
	require.NoError(t, err)
	require.Equal(t, "transform.right except(1)", printed)
	for _, name := range []string{"transform.few", "transform.other"} {
		_, err := reprint(set, name+" except(1)", printer.Reformat())
		require.ErrorContains(t, err, "in.mlir:2:")
		require.ErrorContains(t, casetest.Dialects(set).OpProblem(name), "takes other arguments")
	}
}
