package dialect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func TestKtdpExample(t *testing.T) {
	checkCases(t, load(t, "../examples/dialects/ktdp.td"), "testdata/ktdp.txtar")
}

func TestStdDirectives(t *testing.T) {
	checkCases(t, load(t, "testdata/directives.td"), "testdata/directives.txtar")
}

func TestTorchExample(t *testing.T) {
	dirs := filepath.SplitList(os.Getenv("TORCH_MLIR_INCLUDES"))
	if len(dirs) == 0 {
		t.Skip("TORCH_MLIR_INCLUDES must list the include directories of torch-mlir and of MLIR")
	}
	checkCases(t, load(t, "../examples/dialects/torch.td", dirs...), "testdata/torch.txtar")
}

func TestLoadSearchesIncludeDirs(t *testing.T) {
	checkCases(t, load(t, "ktdp.td", "testdata", "../examples/dialects"), "testdata/ktdp.txtar")
}

func TestFaultyFiles(t *testing.T) {
	for text, want := range map[string]string{
		"def : DeclareOp<\"toy.a\"> { let syntax = [[{\n  `a`\n  attr-dict  $y }]]; }":  "toy.td:4:14: error: in the format of 'toy.a'",
		`def : DeclareOp<"toy.a"> { let syntax = ["custom<std::Sizes>() attr-dict"]; }`: "no directive std::Sizes that takes these arguments",
		`def : DeclareOp<"toy.a"> { let operand = []; }`:                                "did you mean 'operands'",
		`def : DeclareOps<"toy.a">;`:                                                    "did you mean 'DeclareOp'",
		`def : OpTraits<["scf.four"], []>;`:                                             "did you mean 'scf.for'",
	} {
		_, err := dialect.Load(nil, []string{write(t, text)}, nil)
		require.ErrorContains(t, err, want)
	}
}

func TestOwnDefinitionsWinOverBuiltinCode(t *testing.T) {
	set := load(t, write(t, `
		def : DeclareOp<"scf.for"> { let syntax = ["attr-dict"]; }
		def : OpSyntax<["scf.execute_region"], ["regions attr-dict `+"`to`"+` type(results)"]>;`))
	text := "scf.for\n%0 = scf.execute_region { %1 = arith.constant 1 : i8\n scf.yield %1 : i8 } to i8\n"
	_, err := parser.Parse("in.mlir", []byte(text), parser.Dialects(set), parser.Strict())
	require.NoError(t, err)
}

// standIns holds just enough of upstream's classes to define a type or an attribute.
const standIns = `
	class Dialect<string n> { string name = n; }
	class AttrOrTypeDef<Dialect d, string m> { Dialect dialect = d; string mnemonic = m; }
	class AttrDef<Dialect d, string m> : AttrOrTypeDef<d, m>;`

func TestATypeWhoseSyntaxIsUnknownIsNeverBuilt(t *testing.T) {
	for definition, isOpaque := range map[string]bool{
		`def : DeclareType<"toy.Text">;`:                                            false,
		`def : DeclareType<"toy.Text"> { let hasCustomSyntax = 1; }`:                true,
		`def : AttrOrTypeDef<Dialect<"toy">, ""> { string cppClassName = "Text"; }`: true,
	} {
		set := load(t, write(t, standIns+definition+`
			def : DeclareOp<"toy.make"> { let results = ["result: !toy.Text"]; let syntax = ["attr-dict"]; }`))
		module := casetest.Parse(t, "%0 = toy.make", parser.Dialects(set))
		if isOpaque {
			require.ErrorContains(t, module.Warnings(), "'toy.make' is kept as an opaque op", definition)
		} else {
			require.Contains(t, casetest.Print(t, module, printer.Generic()), "-> !toy.Text")
		}
	}
}

func TestStableHLOsOwnFilesKeepTheLongSpellingOfBounds(t *testing.T) {
	set := load(t, write(t, standIns+`
		def : AttrDef<Dialect<"stablehlo">, "type_extensions"> { bit hasCustomAssemblyFormat = 1; }`))
	_, err := parser.Parse("in.mlir", []byte(`
		%0 = "t.make"() : () -> tensor<?xf32, #stablehlo.bounds<3>>
		"t.use"(%0) : (tensor<?xf32, #stablehlo.type_extensions<bounds = [3]>>) -> ()`), parser.Dialects(set))
	require.NoError(t, err)
}

// write makes a file of side definitions, which start on its second line.
func write(t *testing.T, definitions string) string {
	path := filepath.Join(t.TempDir(), "toy.td")
	require.NoError(t, os.WriteFile(path, []byte("include \"mlir-rewrite/Syntax.td\"\n"+definitions), 0o600))
	return path
}

func load(t *testing.T, path string, includeDirs ...string) *dialect.Set {
	set, err := dialect.Load(nil, []string{path}, includeDirs)
	require.NoError(t, err)
	return set
}

// checkCases checks the sections of a txtar file. input.mlir, custom.mlir and generic.mlir are one IR, and each must
// print as the last two. Each line of errors.mlir is an op, "// error: " and a part of the message that refuses it.
func checkCases(t *testing.T, set *dialect.Set, path string) {
	sections := casetest.Read(t, path).Texts()
	reprint := func(name string, form printer.Option) string {
		module := casetest.Parse(t, sections[name], parser.Dialects(set), parser.Strict())
		return strings.TrimRight(casetest.Print(t, module, form), "\n") + "\n"
	}
	for _, name := range []string{"input.mlir", "custom.mlir", "generic.mlir"} {
		require.Equal(t, sections["custom.mlir"], reprint(name, printer.Reformat()), name)
		require.Equal(t, sections["generic.mlir"], reprint(name, printer.Generic()), name)
	}
	for line := range strings.Lines(sections["errors.mlir"]) {
		op, message, found := strings.Cut(strings.TrimSpace(line), "// error: ")
		require.True(t, found, line)
		text := fmt.Sprintf("func.func @f(%%m: memref<4xi32>, %%n: index) {\n%s\nreturn\n}", op)
		_, err := parser.Parse("in.mlir", []byte(text), parser.Dialects(set), parser.Strict())
		require.ErrorContains(t, err, "in.mlir:2:", line)
		require.ErrorContains(t, err, message, line)
	}
}
