package parser_test

import (
	"fmt"
	"math/rand/v2"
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

// randomAliases returns definitions that use earlier ones, near and far, so that many are too large to write out.
func randomAliases(rng *rand.Rand, prefix string, count int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "#%[1]sa0 = 0\n#%[1]sl0 = loc(unknown)\n", prefix)
	for i := 1; i <= count; i++ {
		a := func() string { return fmt.Sprintf("#%sa%d", prefix, i-1-rng.IntN(min(i, 1<<rng.IntN(12)))) }
		l := func() string { return fmt.Sprintf("#%sl%d", prefix, rng.IntN(i)) }
		attrs := []string{
			fmt.Sprint(i), "[" + a() + ", [" + a() + "]]", "{k = " + a() + "}", "tensor<2xf32, " + a() + ">", a(),
			fmt.Sprintf("distinct[%d%d]<%s>", len(prefix), i, a()),
		}
		locs := []string{fmt.Sprintf(`"f":%d:1`, i), "fused<" + a() + ">[" + l() + "]", "callsite(" + l() + " at " + l() + ")"}
		fmt.Fprintf(&text, "#%sa%d = %s\n#%[1]sl%[2]d = loc(%[4]s)\n", prefix, i, attrs[rng.IntN(len(attrs))], locs[rng.IntN(len(locs))])
	}
	return text.String()
}

func TestWorkersReadTheAliasesThatOneDoes(t *testing.T) {
	const count = 1200
	rng := rand.New(rand.NewPCG(1, 2))
	head, tail := randomAliases(rng, "h", count), randomAliases(rng, "tt", count)
	ops := chain(`"t.op"() {k = #ha%[1]d} : () -> () loc(#ttl%[1]d)`, count)
	amid := func(text, line string) string {
		at := len(text)/2 + strings.IndexByte(text[len(text)/2:], '\n') + 1
		return text[:at] + line + "\n" + text[at:]
	}
	for name, test := range map[string]struct{ text, fault string }{
		"plain":              {text: head + ops + tail},
		"CRLF":               {text: strings.ReplaceAll(head+ops+tail, "\n", "\r\n")},
		"comment":            {text: amid(head, "#c = 1 // one") + ops + amid(tail, "// two")},
		"two on a line":      {text: amid(head, "#c = 1 #d = 2") + ops + tail},
		"two lines":          {text: amid(head, "#c = [1,\n#ha0]") + ops + tail},
		"type":               {text: amid(head, "!t = i1\n#c = !t") + ops + tail},
		"misfit":             {text: amid(head, "#c = #arith.fastmath<#ha400>") + ops + tail},
		"two spellings":      {text: amid(head, "#c = #t.a<1,2>") + "#d = #t.a<1, 2>\n" + ops + tail},
		"skimmed and needed": {text: head + ops + amid(tail, "#c = [#ttl9]")},
		"used too early":     {text: amid(head, "#c = [#ha1100]") + ops + tail, fault: "'#ha1100' is not defined"},
		"used by itself":     {text: amid(head, "#c = [#c]") + ops + tail, fault: "'#c' is not defined"},
		"defined twice":      {text: head + ops + amid(tail, "#ha7 = 1"), fault: "defined twice"},
		"two faults":         {text: amid(head, "#ha1100 = #ha1101") + ops + tail, fault: "'#ha1101' is not defined"},
		"large in a message": {text: amid(head, "#c = loc(#ha500)") + ops + tail, fault: "expected"},
	} {
		t.Run(name, func(t *testing.T) {
			read := func(workers int) string {
				module, err := parser.Parse("input.mlir", []byte(test.text), parser.Workers(workers))
				if test.fault != "" {
					require.ErrorContains(t, err, test.fault)
					return err.Error()
				}
				require.NoError(t, err)
				return module.Warnings().Error() + casetest.Print(t, module, printer.DebugInfo())
			}
			require.True(t, read(1) == read(3), "the results differ")
		})
	}
}

func TestLongChainOfAliases(t *testing.T) {
	text := "#a0 = 1\n" + chain("#a%[1]d = [#a%[2]d]", 20_000) + `"t.op"() {k = #a20000} : () -> ()`
	casetest.Parse(t, casetest.Print(t, casetest.Parse(t, text), printer.Reformat()))

	_, err := parser.Parse("input.mlir", []byte("#a0 = 1\n"+chain("#a%[1]d = [[[[[[[[[[#a%[2]d]]]]]]]]]]", 20_001)))
	require.ErrorContains(t, err, "through its aliases, this is nested more than 200000 deep")
}
