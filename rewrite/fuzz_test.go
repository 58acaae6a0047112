package rewrite_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// FuzzCompileApply demands of any patterns and input either a located error, or output that reads back as the same IR.
func FuzzCompileApply(f *testing.F) {
	for i, files := range casetest.Glob(f, "testdata/*/*.txtar") {
		if c := files.Texts(); c["patterns.pdll"] != "" {
			f.Add(c["patterns.pdll"], c["input.mlir"], uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, patterns, input string, modes uint8) {
		if strings.Contains(patterns, "\"/") || strings.Contains(patterns, "../") {
			t.Skip("an include could name any file")
		}
		options := []rewrite.Option{rewrite.Text("fuzz.pdll", patterns), rewrite.MaxRewrites(12)}
		for bit, option := range []rewrite.Option{rewrite.BottomUp(), rewrite.Once(), rewrite.EraseDead(), rewrite.Trace()} {
			if modes>>bit&1 == 1 {
				options = append(options, option)
			}
		}
		engine, err := rewrite.Compile(options...)
		if err != nil {
			return
		}
		require.NoError(t, engine.WriteBytecode(io.Discard))
		module, err := parser.Parse("input.mlir", []byte(input), parser.Dialects(engine.Dialects()))
		if err != nil {
			return
		}
		if _, _, err := engine.Find(t.Context(), module); err == nil {
			requireTreeAgreesWithPlainMatcher(t, engine, module)
		}
		requireErrorOrSoundOutput(t, engine, module)
	})
}

// requireErrorOrSoundOutput applies the engine, and reports whether that changed the module with no error.
func requireErrorOrSoundOutput(t *testing.T, engine *rewrite.Engine, module *ir.Module) bool {
	result, err := engine.Apply(t.Context(), module)
	if err != nil {
		var faults diag.List
		require.ErrorAs(t, err, &faults)
		require.NotNil(t, faults[0].Span.Source)
		require.NotContains(t, faults[0].Message, "panicked")
		return false
	}
	var generic strings.Builder
	if printer.Print(&generic, module, printer.Generic()) == nil { // it refuses opaque ops
		require.Equal(t, generic.String(), casetest.Print(t, parse(t, engine, casetest.Print(t, module)), printer.Generic()))
	}
	return result.Changed
}
