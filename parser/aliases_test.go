package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// chain returns n definitions. In the template, %[1]d counts from 1 and %[2]d is one less.
func chain(template string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, template+"\n", i+1, i)
	}
	return text.String()
}

// Written out, each of these would have 2^40 parts.
func TestSharedAliasesAreNeverWrittenOut(t *testing.T) {
	arrays := "#a0 = 1\n" + chain("#a%[1]d = [#a%[2]d, #a%[2]d]", 40)
	const use = `%x = "t.to"() : () -> i1` + "\n"
	for name, text := range map[string]string{
		"arrays":     arrays + use + `"t.from"(%x) {k = #a40} : (i1) -> ()`,
		"properties": arrays + use + `"t.from"(%x) <{k = #a40}> : (i1) -> ()`,
		"argument":   arrays + "func.func @f(%x: i1 {t.k = #a40}) { return }",
		"tuples":     "!t0 = i1\n" + chain("!t%[1]d = tuple<!t%[2]d, !t%[2]d>", 40) + use + `"t.from"(%x) {k = !t40} : (i1) -> ()`,
		"structs": "!t0 = i1\n" + chain(`!t%[1]d = !llvm.struct<"s%[1]d", (!t%[2]d, !t%[2]d)>`, 40) +
			use + `"t.from"(%x) {k = !t40} : (i1) -> ()`,
		"locations": `%x = "t.original"() : () -> i1 loc(#l40) "t.copy"(%x) : (i1) -> ()` +
			"\n#l0 = loc(unknown)\n" + chain("#l%[1]d = loc(callsite(#l%[2]d at #l%[2]d))", 40),
	} {
		t.Run(name, func(t *testing.T) {
			engine, err := rewrite.Compile(rewrite.Text("copy.pdll", `#include "std.pdll"
				Pattern {
				  let to = op<t.to>;
				  let root = op<t.from>(to.0) {k = k: Attr};
				  rewrite root with { setAttr(to, "k", k); erase root; };
				}
				Pattern {
				  let original = op<t.original>;
				  let root = op<t.copy>(original.0);
				  rewrite root with { clone(original); erase root; };
				}`))
			require.NoError(t, err)
			module := casetest.Parse(t, text)
			_, err = engine.Apply(t.Context(), module)
			require.NoError(t, err)
			for op := range module.Walk() {
				require.Less(t, len(op.String()), 1<<20)
			}
			for _, style := range [][]printer.Option{nil, {printer.Reformat()}, {printer.Generic(), printer.DebugInfo()}} {
				printed := casetest.Print(t, module, style...)
				require.Less(t, len(printed), 1<<20)
				casetest.Parse(t, printed)
			}
		})
	}
}

func TestLongChainOfAliases(t *testing.T) {
	text := "#a0 = 1\n" + chain("#a%[1]d = [#a%[2]d]", 20_000) + `"t.op"() {k = #a20000} : () -> ()`
	casetest.Parse(t, casetest.Print(t, casetest.Parse(t, text), printer.Reformat()))

	_, err := parser.Parse("input.mlir", []byte("#a0 = 1\n"+chain("#a%[1]d = [[[[[[[[[[#a%[2]d]]]]]]]]]]", 20_001)))
	require.ErrorContains(t, err, "through its aliases, this is nested more than 200000 deep")
}
