package odsload_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

var update = flag.Bool("update", false, "rewrite the generic.mlir of each case")

const syntaxInclude = `include "mlir-rewrite/Syntax.td"` + "\n"

func load(t *testing.T, text string, base *ods.Registry, includeDirs ...string) (*ods.Definitions, error) {
	path := filepath.Join(t.TempDir(), "toy.td")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return odsload.Load(path, includeDirs, base)
}

// upstreamDir returns the folder of upstream's .td files, and skips the test without it.
func upstreamDir(t *testing.T) string {
	out, err := exec.Command("llvm-config-22", "--includedir").Output()
	dir := strings.TrimSpace(string(out))
	if _, missing := os.Stat(filepath.Join(dir, "mlir", "IR", "OpBase.td")); err != nil || missing != nil {
		t.Skip("MLIR 22's headers are not installed")
	}
	return dir
}

// Each case defines a dialect in toy.td. Its custom.mlir prints as itself, and as generic.mlir.
func TestDialects(t *testing.T) {
	casetest.Each(t, "testdata/*.txtar", func(t *testing.T, c casetest.Case) {
		definitions, custom, generic := string(c.Files[0].Data), c.Files[1].Data, &c.Files[2].Data
		var includeDirs []string
		if strings.Contains(definitions, `include "mlir/`) {
			includeDirs = []string{upstreamDir(t)}
		}
		loaded, err := load(t, definitions, ods.Builtin(), includeDirs...)
		require.NoError(t, err)
		set, err := casetest.Dialects(nil).With(loaded)
		require.NoError(t, err)
		for _, name := range set.Defs().OpNames("toy") {
			require.NoError(t, set.OpProblem(name))
		}
		reprint := func(text []byte, option printer.Option) string {
			module, err := parser.Parse("in.mlir", text, parser.Dialects((*dialect.Set)(syntax.HandleOf(set))), parser.Strict())
			require.NoError(t, err)
			var out strings.Builder
			require.NoError(t, printer.Print(&out, module, option))
			return strings.TrimSpace(out.String()) + "\n"
		}
		if *update {
			*generic = []byte(reprint(custom, printer.Generic()))
			c.Save(t)
		}
		require.Equal(t, string(*generic), reprint(custom, printer.Generic()))
		require.Equal(t, string(custom), reprint(*generic, printer.Reformat()))
	})
}

func TestEffectsAndTraits(t *testing.T) {
	loaded, err := load(t, syntaxInclude+`
		def : DeclareOp<"toy.any">;
		def : DeclareOp<"toy.size"> { let results = ["n: Index"]; let traits = ["Pure"]; }
		def : DeclareOp<"toy.copy"> { let traits = ["MemRead", "MemWrite", "IsolatedFromAbove", "GraphRegion", "Symbol"]; }
		def : OpEffects<["memref.store"], ["MemRead"]>;`, ods.Builtin())
	require.NoError(t, err)
	defs := ods.Builtin().With(loaded)
	require.Equal(t, ods.EffectsUnknown, defs.Op("toy.any").Effects)
	require.Equal(t, 3, defs.Op("toy.any").Span.Position().Line)
	require.Zero(t, defs.Op("toy.size").Effects)
	require.Equal(t, ods.InfersResultTypes, defs.Op("toy.size").Traits)
	require.Equal(t, ods.Reads|ods.Writes, defs.Op("toy.copy").Effects)
	require.Equal(t, ods.IsolatedFromAbove|ods.GraphRegions|ods.Symbol, defs.Op("toy.copy").Traits)
	require.Equal(t, ods.Reads, defs.Op("memref.store").Effects)
	require.Equal(t, ods.Writes, ods.Builtin().Op("memref.store").Effects)
}

func TestLaterFileAmendsEarlier(t *testing.T) {
	first, err := load(t, syntaxInclude+`def : DeclareOp<"toy.a"> {
		let operands = ["x: Optional", "y"];
		let syntax = ["(custom<Pair>($x, type($x))^)? custom<Pair>($y, type($y)) attr-dict"];
	}`, ods.Builtin())
	require.NoError(t, err)
	base := ods.Builtin().With(first)
	second, err := load(t, syntaxInclude+"def : DirectiveSyntax<\"toy\", \"Pair\", [\"$0 `:` $last\", \"$init $1\"]>;", base)
	require.NoError(t, err)
	require.Equal(t, []string{
		"($x^ `:` type($x) )? $y `:` type($y) attr-dict",
		"($x^ type($x) )? $y `:` type($y) attr-dict",
		"($x^ `:` type($x) )? $y type($y) attr-dict",
		"($x^ type($x) )? $y type($y) attr-dict",
	}, base.With(second).Op("toy.a").Formats)
	require.Len(t, base.Op("toy.a").Formats, 1)
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		`def : DeclareOp<"add">;`:                                            "expected a dialect and a name",
		`def A : DeclareOp<"toy.a">; def B : DeclareOp<"toy.a">;`:            "'toy.a' is defined twice",
		`def : DeclareOp<"toy.a"> { let operands = ["x: I33x"]; }`:           "expected a type constraint for 'x'",
		`def : DeclareOp<"toy.a"> { let operands = ["x: I64Attr"]; }`:        "expected a type constraint for 'x'",
		`def : DeclareOp<"toy.a"> { let operands = ["x I32"]; }`:             `expected "name" or "name: constraint"`,
		`def : DeclareOp<"toy.a"> { let operands = ["x", "x"]; }`:            "two members named 'x'",
		`def : DeclareOp<"toy.a"> { let results = ["x: !toy.t"]; }`:          "there is no type 'toy.t'",
		`def : DeclareOp<"toy.a"> { let attributes = ["x: I32"]; }`:          "expected an attribute constraint",
		`def : DeclareOp<"toy.a"> { let attributes = ["x: Enum<toy.E>"]; }`:  "there is no enum 'toy.E'",
		`def : DeclareOp<"toy.a"> { let regions = ["x: SizedRegion"]; }`:     "expected AnyRegion",
		`def : DeclareOp<"toy.a"> { let traits = ["Puree"]; }`:               "expected a trait",
		`def : DeclareOp<"toy.a"> { let traits = ["AllTypesMatch<x, y>"]; }`: "names 'x', which is not",
		`def : DeclareOp<"toy.a"> { let traits = ["HasParent<toy.b>"]; }`:    "there is no op 'toy.b'",
		`def : DeclareType<"toy.t", ["x: integer"]>;`:                        "expected the kind of a parameter",
		`def : DeclareType<"toy.t", ["x: Default<int, one>"]>;`:              "expected a default value",
		`def : DeclareEnum<"toy.E", ["a = b"]>;`:                             `expected "text" or "text = number"`,
		`def : OpSyntax<["toy.a"], ["attr-dict"]>;`:                          "there is no op 'toy.a'",
		`def : OpSyntaxWhere<"parseIt", "attr-dict">;`:                       "no op in this file",
		`def : TypeSyntax<"toy.t", [""]>;`:                                   "there is no type 'toy.t'",
		`def : OpEffects<["arith.addi"], ["Read"]>;`:                         "expected MemRead",
		`def : OpResults<["arith.addi"], ["sum: I32"]>;`:                     "has no result 'sum'",
		`def : OpTypeRule<["arith.addi"], "left", "result">;`:                "names 'left'",
		`def : OpTypeRule<["arith.addi"], "lhs", "result", "f(">;`:           "cannot read",
		`def : DirectiveSyntax<"toy", "X", ["$0"]>;`:                         "there is no dialect 'toy'",
		`def : DirectiveSyntax<"memref", "DynamicIndexList", ["$9"]>;`:       "there is no $9",
		`include "mlir/IR/OpBase.td"`:                                        "libmlir-22-dev",
	} {
		_, err := load(t, syntaxInclude+text, ods.Builtin())
		require.ErrorContains(t, err, want, text)
		require.ErrorContains(t, err, "toy.td:2:", text)
	}
}

func TestBuiltinDefinitionsAreKept(t *testing.T) {
	loaded, err := load(t, `include "mlir/Dialect/Arith/IR/ArithOps.td"`, ods.Builtin(), upstreamDir(t))
	require.NoError(t, err)
	require.Same(t, ods.Builtin().Op("arith.addi"), loaded.Include().Op("arith.addi"))
	require.Equal(t, ods.Builtin().Include("mlir/Dialect/Arith/IR/ArithOps.td").ConstraintNames(), loaded.Include().ConstraintNames())
}

func TestTablesAreUpToDate(t *testing.T) {
	if testing.Short() {
		t.Skip("reads all of upstream's files")
	}
	own, err := filepath.Glob("../dialects/*/*.td")
	require.NoError(t, err)
	tables, err := odsload.Tables(upstreamDir(t), own)
	require.NoError(t, err)
	for name, want := range tables {
		got, err := os.ReadFile(filepath.Join("../../../internal/ods/tables", name))
		require.NoError(t, err)
		require.True(t, want == string(got), "%s is stale: run go generate ./internal/ods", name)
	}
}

func TestUnsizedGroupsAreRefusedOnlyWithASyntax(t *testing.T) {
	const op = `include "mlir/IR/OpBase.td"
		def D : Dialect { let name = "toy"; }
		def X : Op<D, "x"> { let arguments = (ins Variadic<I64>:$a, Variadic<I64>:$b);`
	_, err := load(t, op+"}", ods.Builtin(), upstreamDir(t))
	require.NoError(t, err)
	_, err = load(t, op+`let assemblyFormat = "$a $b attr-dict"; }`, ods.Builtin(), upstreamDir(t))
	require.ErrorContains(t, err, "needs the trait AttrSizedOperandSegments")
}
