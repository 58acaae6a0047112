package parser_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

var damages = flag.Int("damages", 4, "how many damaged copies to make of each sample")

func samples(t testing.TB) (texts []string) {
	for _, pattern := range []string{"testdata/*/*.txtar", "../dialect/internal/dialects/*/testdata/*.txtar"} {
		cases := readCases(t, pattern)
		for _, path := range slices.Sorted(maps.Keys(cases)) {
			for _, name := range []string{"input.mlir", "custom.mlir", "generic.mlir", "extended.mlir"} {
				if text := cases[path][name]; text != "" {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}

func FuzzParse(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(requireRefusedOrKept)
}

// TestDamagedTokens gets further into the custom syntaxes than changing bytes does.
func TestDamagedTokens(t *testing.T) {
	token := regexp.MustCompile(`[%^@#!]?[\w.$]+|"[^"\n]*"|->|\S`)
	for i, text := range samples(t) {
		spans := token.FindAllStringIndex(text, -1)
		for seed := range *damages {
			random := rand.New(rand.NewPCG(uint64(len(text)), uint64(seed)))
			first, other := random.IntN(len(spans)), spans[random.IntN(len(spans))]
			start, end := spans[first][0], spans[min(first+random.IntN(3), len(spans)-1)][1]
			choices := []string{"", "", text[other[0]:other[1]], text[start:end] + " " + text[start:end], "0", "-1", "?", "9223372036854775807", "i0"}
			put := choices[random.IntN(len(choices))]
			t.Run(fmt.Sprint(i, "/", seed), func(t *testing.T) {
				t.Logf("%q became %q at offset %d", text[start:end], put, start)
				if fault := crash.Catch(func() { requireRefusedOrKept(t, text[:start]+put+text[end:]) }); fault != nil {
					t.Error(fault)
				}
			})
		}
	}
}

// TestRetypedIntegers finds the custom syntaxes that write an integer without its type, and so would lose an unusual one.
func TestRetypedIntegers(t *testing.T) {
	integerType := regexp.MustCompile(`(\w+) = -?\d+ : (i\d+|index)\b`)
	for i, text := range samples(t) {
		tried := map[string]bool{}
		for _, at := range integerType.FindAllStringSubmatchIndex(text, -1) {
			if name := text[at[2]:at[3]]; !tried[name] {
				tried[name] = true
				t.Run(fmt.Sprint(i, "/", name), func(t *testing.T) { requireRefusedOrKept(t, text[:at[4]]+"si64"+text[at[5]:]) })
			}
		}
	}
}

// requireRefusedOrKept checks that a text is either refused at a place, or printed in every form as the same IR.
func requireRefusedOrKept(t *testing.T, text string) {
	module, err := parser.Parse("input.mlir", []byte(text))
	if err != nil {
		var faults diag.List
		require.ErrorAs(t, err, &faults)
		require.Equal(t, "input.mlir", faults[0].Span.Position().File)
		require.Contains(t, faults.Error(), ": error: ")
		return
	}
	require.Equal(t, text, casetest.Print(t, module))
	requireRoundTrip(t, module)
}

func requireRoundTrip(t *testing.T, module *ir.Module) {
	custom := casetest.Print(t, module, printer.Reformat())
	if len((*store.ModuleHandle)(module).Module().OpaqueOps) > 0 {
		casetest.Parse(t, custom) // there is no generic form to compare
		return
	}
	generic := casetest.Print(t, module, printer.Generic())
	for _, text := range []string{generic, custom, casetest.Print(t, module, printer.DebugInfo())} {
		require.Equal(t, generic, casetest.Print(t, casetest.Parse(t, text), printer.Generic()), text)
	}
}
