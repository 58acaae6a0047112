package parser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// A testCase is the files of a txtar archive:
//
//	input.mlir      the text to read
//	args            --strict, --dialect FILE, --use SET, --keep-dead=false or --mlir-print-op-generic; optional
//	patterns.pdll   applied before printing; optional
//	stderr          lines that the warnings must hold; optional
//	expected.mlir   what mlir-opt prints, or
//	expected.txt    the output with the source preserved, or
//	error           lines that the error must hold
type testCase map[string]string

func readCases(t testing.TB, pattern string) map[string]testCase {
	cases := map[string]testCase{}
	for _, c := range casetest.Glob(t, pattern) {
		cases[c.Path] = c.Texts()
	}
	return cases
}

func TestSyntax(t *testing.T) {
	for path, c := range readCases(t, "testdata/syntax/*.txtar") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			input := c["input.mlir"]
			for _, text := range []string{input, "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(input), "\n", "\r\n")} {
				module := casetest.Parse(t, text, parser.Strict())
				require.Equal(t, text, casetest.Print(t, module))
				require.Equal(t, strings.TrimSpace(c["expected.mlir"]), strings.TrimSpace(casetest.Print(t, module, printer.Reformat())))
				requireRoundTrip(t, module)
			}
		})
	}
}

func TestErrorsAndOpaqueOps(t *testing.T) {
	for _, folder := range []string{"syntax-errors", "opaque", "reading"} {
		for path, c := range readCases(t, "testdata/"+folder+"/*.txtar") {
			t.Run(folder+"/"+filepath.Base(path), func(t *testing.T) {
				if folder == "syntax-errors" {
					c["args"] += " --strict"
				}
				output, err := c.run(t)
				if wanted, fails := c["error"]; fails {
					require.Error(t, err)
					casetest.RequireLines(t, err.Error(), wanted)
				} else {
					require.NoError(t, err)
					require.Equal(t, c["expected.txt"], output)
				}
			})
		}
	}
}

// flag returns the value of a flag in args, or "".
func (c testCase) flag(name string) string {
	args := strings.Fields(c["args"])
	if i := slices.Index(args, name); i >= 0 {
		return args[i+1]
	}
	return ""
}

func loadDialect(t *testing.T, td string) *dialect.Set {
	path := filepath.Join(t.TempDir(), "dialect.td")
	require.NoError(t, os.WriteFile(path, []byte(td), 0o600))
	set, err := dialect.Load(nil, []string{path}, nil)
	require.NoError(t, err)
	return set
}

func (c testCase) run(t *testing.T) (string, error) {
	dialects := dialect.Builtin()
	if name := c.flag("--dialect"); name != "" {
		dialects = loadDialect(t, c[name])
	}
	reading := []parser.Option{parser.Dialects(dialects)}
	if strings.Contains(c["args"], "--strict") {
		reading = append(reading, parser.Strict())
	}
	module, err := parser.Parse("input.mlir", []byte(c["input.mlir"]), reading...)
	if err != nil {
		return "", err
	}

	options := []rewrite.Option{rewrite.Dialects(dialects)}
	if patterns, ok := c["patterns.pdll"]; ok {
		options = append(options, rewrite.Text("patterns.pdll", patterns))
	}
	if set := c.flag("--use"); set != "" {
		options = append(options, rewrite.Use(set))
	}
	if strings.Contains(c["args"], "--keep-dead=false") {
		options = append(options, rewrite.EraseDead())
	}
	engine, err := rewrite.Compile(options...)
	if err != nil {
		return "", err
	}
	result, err := engine.Apply(t.Context(), module)
	if err != nil {
		return "", err
	}
	casetest.RequireLines(t, module.Warnings().Error()+result.Warnings.Error(), c["stderr"])

	var printing []printer.Option
	if strings.Contains(c["args"], "--mlir-print-op-generic") {
		printing = append(printing, printer.Generic())
	}
	var text strings.Builder
	err = printer.Print(&text, module, printing...)
	return text.String(), err
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for text, advice := range map[string]string{"\xff\xfem\x00": "UTF-8", "\xfe\xff\x00m": "UTF-8"} {
		_, err := parser.Parse("input.mlir", []byte(text))
		require.ErrorContains(t, err, advice)
	}
}

func TestNestingIsCapped(t *testing.T) {
	for _, shape := range [][2]string{{"", `"a.b"() ({`}, {"#a = ", "["}, {"#a = ", "{k = "}, {"!a = ", "tuple<"}, {"!a = ", "("}, {"#a = loc(", "fused["}, {"#a = affine_map<() -> ", "("}} {
		_, err := parser.Parse("input.mlir", []byte(shape[0]+strings.Repeat(shape[1], 100_000)))
		require.ErrorContains(t, err, "limit", shape)
	}
}

func TestPartCountsLinesFromTheStart(t *testing.T) {
	const text = "junk\n\"a.b\"(%missing) : (i1) -> ()\njunk"
	_, err := parser.Parse("input.mlir", []byte(text), parser.Part(len("junk\n"), len(text)-len("junk")))
	require.ErrorContains(t, err, "input.mlir:2:7: error: the value '%missing'")
}
