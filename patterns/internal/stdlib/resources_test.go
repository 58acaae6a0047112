package stdlib_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func TestACastResourceReplacesItsBlob(t *testing.T) {
	engine, err := rewrite.Compile(rewrite.Text("half.pdll", `#include "std.pdll"
		Pattern {
		  let root = op<t.single> {value = value: Attr};
		  value[-1] == 2.0 : f32;
		  contains(value, 1.0 : f32);
		  replace root with op<t.half> {value = castAttr(value, type<"f16">)};
		}`))
	require.NoError(t, err)
	spell := strings.NewReplacer(
		"SINGLE", `"t.single"() {value = dense_resource<w> : tensor<2xf32>} : () -> ()`,
		"HALF", `"t.half"() {value = dense_resource<KEY> : tensor<2xf16>} : () -> ()`,
		"KEEP", `"t.keep"() {value = [dense_resource<w> : tensor<2xf32>]} : () -> ()`,
		"<(", "{-# dialect_resources: {builtin: {", ")>", "}} #-}",
		"OLD", `w: "0x040000000000803F00000040"`, "NEW", `KEY: "0x10000000003C0040"`, "OTHER", `other: "0x0100000007"`,
	).Replace
	for input, want := range map[string]string{
		"SINGLE\n<(OLD)>":                         "HALF\n<(NEW)>",
		"SINGLE\nKEEP\n<(OLD)>":                   "HALF\nKEEP\n<(OLD, NEW)>",
		"SINGLE\n<(OLD, OTHER)>":                  "HALF\n<(OTHER, NEW)>",
		"SINGLE\r\n<(\r\n\tOTHER,\r\n\tOLD\r\n)>": "HALF\r\n<(\r\n\tOTHER,\r\n\tNEW\r\n)>",
		"SINGLE\n<(OLD)>\n<(OTHER)>":              "HALF\n<()>\n<(OTHER, NEW)>",
		"<(OLD)>\nSINGLE":                         "<(OLD)>\nHALF\n{-# dialect_resources: { builtin: { NEW } } #-}\n",
	} {
		module := casetest.Parse(t, spell(input))
		_, err = engine.Apply(t.Context(), module)
		require.NoError(t, err)
		output := casetest.Print(t, module)
		require.Equal(t, spell(want), regexp.MustCompile(`blob_\w+`).ReplaceAllString(output, "KEY"))
		require.Equal(t, casetest.Print(t, casetest.Parse(t, output), printer.Generic()), casetest.Print(t, module, printer.Generic()))
	}
}
