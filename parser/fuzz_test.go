package parser_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// FuzzParse checks that a text is either refused at a place, or printed in every form as the same IR.
func FuzzParse(f *testing.F) {
	for _, pattern := range []string{"testdata/*/*.txtar", "../internal/dialects/*/testdata/*.txtar"} {
		cases := readCases(f, pattern)
		for _, path := range slices.Sorted(maps.Keys(cases)) {
			for _, name := range []string{"input.mlir", "custom.mlir", "generic.mlir", "extended.mlir"} {
				if text, ok := cases[path][name]; ok {
					f.Add(text)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		module, err := parser.Parse("input.mlir", []byte(text))
		if err != nil {
			var faults diag.List
			require.ErrorAs(t, err, &faults)
			require.Regexp(t, `^input.mlir:\d+:\d+: error: `, faults.Error())
			return
		}
		require.Equal(t, text, printed(t, module))
		requireRoundTrip(t, module)
	})
}

func requireRoundTrip(t *testing.T, module *ir.Module) {
	custom := printed(t, module, printer.Reformat())
	if len((*store.ModuleHandle)(module).Module().OpaqueOps) > 0 {
		parse(t, custom) // there is no generic form to compare
		return
	}
	generic := printed(t, module, printer.Generic())
	for _, text := range []string{generic, custom, printed(t, module, printer.DebugInfo())} {
		require.Equal(t, generic, printed(t, parse(t, text), printer.Generic()), text)
	}
}
