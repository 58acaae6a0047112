package mlirbc_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func readFile(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

// load parses a file under its own name, which locations hold.
func load(t testing.TB, name string) *ir.Module {
	module, err := parser.Parse(name, []byte(readFile(t, name)), parser.Strict())
	require.NoError(t, err)
	return module
}

func inside(m *ir.Module) *store.Module { return (*store.ModuleHandle)(m).Module() }

func binaryOf(t testing.TB, m *ir.Module) string { return casetest.Print(t, m, printer.Bytecode()) }

// textOf shows all of a module and of its gradients.
func textOf(t testing.TB, first *ir.Module) (text string) {
	for m := range inside(first).WithGradients() {
		text += casetest.Print(t, (*ir.Module)(m.Handle()), printer.Generic(), printer.DebugInfo())
	}
	return text
}

// requireKept checks that the bytecode of a module is read as the same IR.
func requireKept(t testing.TB, m *ir.Module) {
	t.Helper()
	again, err := parser.Parse(inside(m).Text.Source.Name(), []byte(binaryOf(t, m)), parser.Strict())
	require.NoError(t, err)
	require.Equal(t, textOf(t, m), textOf(t, again))
}

func writeError(m *ir.Module) error { return printer.Print(&strings.Builder{}, m, printer.Bytecode()) }

func apply(t testing.TB, m *ir.Module, patterns string) {
	engine, err := rewrite.Compile(rewrite.Text("rules.pdll", patterns))
	require.NoError(t, err)
	result, err := engine.Apply(context.Background(), m)
	require.NoError(t, err)
	require.True(t, result.Changed)
}

func TestEveryContainerVersion(t *testing.T) {
	want := casetest.Print(t, load(t, "forms.mlir"), printer.DebugInfo())
	// mlir-opt drops these when it writes a version that has no properties.
	without := strings.NewReplacer(" overflow<nuw>", "", " inbounds", "", " <{inside = 1 : i64}>", "").Replace(want)
	for version, want := range []string{without, without, without, without, without, want, want} {
		module := load(t, fmt.Sprintf("forms.v%d.mlirbc", version))
		require.Equal(t, want, casetest.Print(t, module, printer.DebugInfo()), "version %d", version)
		requireKept(t, module)
	}
}

// samples returns the valid texts from the tests of the parser and of each dialect.
func samples(t testing.TB) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"../../parser/testdata/syntax/*.txtar", "../../dialect/internal/dialects/*/testdata/*.txtar"} {
		for _, c := range casetest.Glob(t, pattern) {
			for _, name := range []string{"input.mlir", "generic.mlir"} {
				if text := c.Texts()[name]; text != "" {
					texts[c.Path+"/"+name] = text
				}
			}
		}
	}
	return texts
}

func TestSamplesAreKept(t *testing.T) {
	for name, text := range samples(t) {
		t.Run(filepath.Base(filepath.Dir(name)), func(t *testing.T) { requireKept(t, casetest.Parse(t, text, parser.Strict())) })
	}
}

func TestWeightsAreShared(t *testing.T) {
	weights := strings.Repeat("01020304", 2000) + "05060708"
	data := []byte(binaryOf(t, casetest.Parse(t, `"toy.w"() {w = dense<"0x`+weights+`"> : tensor<2001xi32>} : () -> ()`)))
	module, err := parser.Parse("in.mlirbc", data)
	require.NoError(t, err)
	data[strings.Index(string(data), "\x05\x06\x07\x08")] = 0xFF
	require.Contains(t, casetest.Print(t, module), "FF060708")
}

func TestMasksArePrintedSoThatAnyVersionReadsThem(t *testing.T) {
	mask := "dense<[" + strings.Repeat("true, false, ", 100) + "true]> : tensor<201xi1>"
	module := casetest.Parse(t, binaryOf(t, casetest.Parse(t, "%m = arith.constant "+mask)))
	require.Contains(t, casetest.Print(t, module), mask)
}

func define(t *testing.T, definitions string, includeDirs ...string) parser.Option {
	path := filepath.Join(t.TempDir(), "ops.td")
	require.NoError(t, os.WriteFile(path, []byte(definitions), 0o666))
	set, err := dialect.Load(dialect.Builtin(), []string{path}, includeDirs)
	require.NoError(t, err)
	return parser.Dialects(set)
}

// declare defines arith.plus with those attributes.
func declare(t *testing.T, attributes string) parser.Option {
	return define(t, `include "mlir-rewrite/Syntax.td"
		def : DeclareOp<"arith.plus"> { let operands = ["a", "b"]; let results = ["sum"]; let attributes = [`+attributes+`]; }`)
}

func TestPropertiesNeedTheirDefinition(t *testing.T) {
	file := strings.Replace(readFile(t, "forms.v6.mlirbc"), "addi\x00", "plus\x00", 1)
	module := casetest.Parse(t, file, declare(t, `"flags: OptionalAttr<AnyAttr>"`))
	require.Contains(t, casetest.Print(t, module), "<{flags = #arith.overflow<nsw>}>")

	_, err := parser.Parse("in.mlirbc", []byte(file))
	require.ErrorContains(t, err, "the properties of 'arith.plus' cannot be decoded without its definition")
	for _, attributes := range []string{``, `"flags: OptionalAttr<StrAttr>"`, `"flags: OptionalAttr<AnyAttr>", "more: UnitAttr"`} {
		_, err = parser.Parse("in.mlirbc", []byte(file), declare(t, attributes))
		require.ErrorContains(t, err, "the properties of 'arith.plus' do not fit its definition")
	}
}

func TestUnknownEncodingsAreNamed(t *testing.T) {
	file := readFile(t, "forms.v6.mlirbc")
	for want, data := range map[string]string{
		"bytecode of version 7":                 strings.Replace(file, "ML\xefR\x0d", "ML\xefR\x0f", 1),
		"of the 'quint' dialect in an encoding": strings.Replace(file, "quant\x00", "quint\x00", 1),
		"'vhlo.compare_v7' is from a version":   strings.Replace(readFile(t, "model.1.15.0.mlirbc"), "compare_v1", "compare_v7", 1),
	} {
		_, err := parser.Parse("in.mlirbc", []byte(data))
		require.ErrorContains(t, err, want)
	}
}

func TestWhatWouldBeLostIsRefused(t *testing.T) {
	const resource = `{-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}`
	for text, want := range map[string]string{
		`toy.custom 1`: "toy.custom",
		`%x = "llvm.add"() <{overflowFlags = 1 : i32}> : () -> i8`:                                    "'llvm.add' does not fit its definition",
		`"toy.a"() {a = distinct[0]<>, b = #llvm.access_group<id = distinct[0]<>>} : () -> ()`:        "two different attributes",
		`"toy.a"() {a = #dlti.dl_entry<"k", dense_resource<w> : tensor<1xi8>>} : () -> ()` + resource: "would lose the data",
		`"toy.a"() {a = #toy.b<dense_resource<w> : tensor<1xi8>>} : () -> ()` + resource:              "would lose the data",
		`%x = "toy.a"() : () -> !toy.b<dense_resource<"w"> : tensor<1xi8>>` + resource:                "would lose the data",
		`"toy.a"() {a = #toy.b<distinct[3]<>>, b = #toy.c<distinct[3]<>>} : () -> ()`:                 "two different attributes",
		`"toy.a"() {a = #toy.b<distinct[3]<>>, b = distinct[3]<>} : () -> ()`:                         "two different attributes",
		`%x = "arith.constant"() <{value = 1, x = 1}> {x = 2} : () -> i64`:                            `both the property and the attribute "x"`,
		`%x = "arith.constant"() <{x = 1}> {x = 2} : () -> i64`:                                       `both the property and the attribute "x"`,
		`"toy\01.a"() : () -> ()`: "as the name of an op",
	} {
		require.ErrorContains(t, writeError(casetest.Parse(t, text)), want)
	}
}

func TestCaptureByAnIsolatedOpIsRefused(t *testing.T) {
	text := `%a = "toy.a"() : () -> i8
	"builtin.module"() ({
		%b = "toy.b"(%a) : (i8) -> i8
	}) : () -> ()`
	require.ErrorContains(t, writeError(casetest.Parse(t, text, parser.Unverified())), "isolated from above")
}

func TestResourcesKeepTheirKeysAndOrder(t *testing.T) {
	module := casetest.Parse(t, `"toy.a"() {a = dense_resource<""> : tensor<1xi8>, b = dense_resource<absent> : tensor<1xi8>} : () -> ()
	{-# dialect_resources: {toy: {flag: true}, builtin: {one: "0x0100000001", "": "0x0100000002", two: "0x0100000003"}} #-}`)
	file := binaryOf(t, module)
	var keys []string
	for _, resource := range inside(casetest.Parse(t, file)).Resources {
		keys = append(keys, resource.Key)
	}
	require.Equal(t, []string{"one", "", "two", "flag"}, keys)

	_, err := parser.Parse("in.mlirbc", []byte(strings.Replace(file, "one\x00", "two\x00", 1)))
	require.ErrorContains(t, err, `two resources have the key "two"`)
}

func TestNativePropertiesAreKept(t *testing.T) {
	output, _ := exec.Command("llvm-config-22", "--includedir").Output()
	upstream := strings.TrimSpace(string(output))
	if _, err := os.Stat(filepath.Join(upstream, "mlir", "IR", "OpBase.td")); err != nil {
		t.Skip("MLIR 22's .td files are not installed")
	}
	dialects := define(t, `include "mlir/IR/OpBase.td"
		def Toy : Dialect { let name = "toy"; }
		def : Op<Toy, "set"> {
			let arguments = (ins UnitProp:$unit, BoolProp:$flag, StringProp:$text, I32Prop:$number,
				OptionalProp<I64Prop>:$some, OptionalProp<StringProp>:$none, ArrayProp<StringProp>:$list, IntArrayProp<I32Prop>:$ints);
		}`, upstream)
	op := `"toy.set"() <{flag = true, ints = array<i32: -1, 2>, list = ["a", "b"], none = [], number = -5 : i32, some = [7], text = "t", unit}>`
	module := casetest.Parse(t, binaryOf(t, casetest.Parse(t, op+" : () -> ()", dialects)), dialects)
	require.Contains(t, casetest.Print(t, module, printer.Generic()), op)
}

// A reader that knows these ops would misread properties that are stored as one attribute.
func TestPropertiesOfOtherRevisionsAreStoredByName(t *testing.T) {
	for _, op := range []string{`"stablehlo.iota"() <{iota_dimension = 0 : i64}>`, `"arith.constant"() <{number = 0 : i64}>`} {
		module := casetest.Parse(t, binaryOf(t, casetest.Parse(t, "%x = "+op+" : () -> tensor<1xi8>")))
		require.Contains(t, casetest.Print(t, module), strings.NewReplacer("<{", "{", "}>", "}").Replace(op))
	}
}

func TestAttributeOfAnotherRevisionIsKeptAsText(t *testing.T) {
	attr := "#toy.in<" + strings.Repeat("0, ", 50) + "0>, #arith.fastmath<faster>"
	module := casetest.Parse(t, binaryOf(t, casetest.Parse(t, `"toy.a"() {a = #dlti.dl_entry<"k", [`+attr+`]>} : () -> ()`)))
	require.Contains(t, casetest.Print(t, module), attr)
	require.ErrorContains(t, module.Warnings(), "arith.fastmath")
}

func TestAliasesInUnknownAttributesAreWrittenOut(t *testing.T) {
	module := casetest.Parse(t, `!t = i8
	#a = #toy.in<!t>
	#d = distinct[1000]<1 : i8>
	"toy.a"() {a = #toy.out<#a, #d, distinct[6]<>>} : () -> ()`)
	require.Contains(t, casetest.Print(t, casetest.Parse(t, binaryOf(t, module))), "#toy.out<#toy.in<i8>, distinct[1000]<1 : i8>, distinct[6]<>>")
}

func TestMessagesPointToTheOp(t *testing.T) {
	for loc, want := range map[string]string{
		`"f"("a.py":3:4)`: "a.py:3:4: error: ",
		`unknown`:         "in.mlirbc: error: ",
	} {
		text := "func.func @f(%x: f32) {\n%y = \"arith.addi\"(%x, %x) : (f32, f32) -> f32 loc(" + loc + ")\nreturn\n}"
		_, err := parser.Parse("in.mlirbc", []byte(binaryOf(t, casetest.Parse(t, text, parser.Unverified()))), parser.Strict())
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "in @f")
	}
}
