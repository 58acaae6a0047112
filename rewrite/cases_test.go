package rewrite_test

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// A testCase is the files of a txtar archive:
//
//	input.mlir, as a rule patterns.pdll or patterns.mlir, and any files to include
//	args            flags as on the command line, which follow the patterns; optional
//	stderr          lines that the warnings must hold; optional
//	expected.mlir   the same IR as the output, or
//	expected.txt    the output itself, or
//	error           lines that the error must hold, or
//	explained       what Explain says of each op, or
//	bytecode        the disassembly
type testCase map[string]string

func TestCases(t *testing.T) {
	casetest.Each(t, "testdata/*/*.txtar", func(t *testing.T, files casetest.Case) {
		t.Parallel()
		c := testCase(files.Texts())
		err := c.run(t)
		if wanted, ok := c["error"]; ok {
			require.Error(t, err)
			casetest.RequireLines(t, err.Error(), wanted)
		} else {
			require.NoError(t, err)
		}
	})
}

func (c testCase) options(t *testing.T) []rewrite.Option {
	files := fstest.MapFS{}
	for name, text := range c {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var options []rewrite.Option
	for _, name := range []string{"patterns.pdll", "patterns.mlir"} {
		if _, ok := c[name]; ok {
			options = append(options, rewrite.FS(files, name))
		}
	}
	flags := flag.NewFlagSet("args", flag.ContinueOnError)
	for name, option := range map[string]rewrite.Option{
		"bottom-up": rewrite.BottomUp(), "once": rewrite.Once(), "erase-dead": rewrite.EraseDead(),
		"then": rewrite.Then(), "dce": rewrite.DCE(), "cse": rewrite.CSE(), "symbol-dce": rewrite.SymbolDCE(),
	} {
		flags.BoolFunc(name, "", func(string) error { options = append(options, option); return nil })
	}
	for name, option := range map[string]func(int) rewrite.Option{"max-rewrites": rewrite.MaxRewrites, "max-iterations": rewrite.MaxIterations} {
		flags.Func(name, "", func(text string) error {
			n, err := strconv.Atoi(text)
			options = append(options, option(n))
			return err
		})
	}
	flags.Func("convert-type", "", func(rule string) error {
		from, to, _ := strings.Cut(rule, "=")
		options = append(options, rewrite.ConvertType(from, to))
		return nil
	})
	flags.Func("p", "", func(name string) error { options = append(options, rewrite.FS(files, name)); return nil })
	require.NoError(t, flags.Parse(strings.Fields(c["args"])))
	return options
}

func (c testCase) run(t *testing.T) error {
	engine, err := rewrite.Compile(c.options(t)...)
	if err != nil {
		return err
	}
	var listing strings.Builder
	require.NoError(t, engine.WriteBytecode(&listing))
	if wanted, ok := c["bytecode"]; ok {
		require.Equal(t, wanted, listing.String())
		return nil
	}
	module := parse(t, engine, c["input.mlir"])
	c.requireSameInBinary(t, engine)
	if _, _, err := engine.Find(t.Context(), module); err != nil {
		return err
	}
	requireTreeAgreesWithPlainMatcher(t, engine, module)
	if wanted, ok := c["explained"]; ok {
		require.Equal(t, wanted, explainAll(t, engine, module))
		return nil
	}

	result, err := engine.Apply(t.Context(), module)
	if err != nil {
		return err
	}
	casetest.RequireLines(t, append(engine.Warnings(), result.Warnings...).Error(), c["stderr"])
	output := casetest.Print(t, module)
	if wanted, ok := c["expected.txt"]; ok {
		require.Equal(t, wanted, output)
	} else if _, fails := c["error"]; !fails {
		wanted = casetest.Print(t, parse(t, engine, c["expected.mlir"]), printer.Generic())
		require.Equal(t, wanted, casetest.Print(t, module, printer.Generic()))
		require.Equal(t, wanted, casetest.Print(t, parse(t, engine, output), printer.Generic()))
		c.requireSameAsPDL(t, engine, wanted)
	}
	return nil
}

// requireSameInBinary checks that the input is rewritten alike in generic syntax and as bytecode.
func (c testCase) requireSameInBinary(t *testing.T, engine *rewrite.Engine) {
	input := parse(t, engine, c["input.mlir"])
	if len((*store.ModuleHandle)(input).Module().OpaqueOps) > 0 {
		return
	}
	rewritten := func(form printer.Option) string {
		module := parse(t, engine, casetest.Print(t, input, form))
		if _, err := engine.Apply(t.Context(), module); err != nil {
			return "an error"
		}
		return casetest.Print(t, module, printer.Generic())
	}
	require.Equal(t, rewritten(printer.Generic()), rewritten(printer.Bytecode()))
}

// requireSameAsPDL applies the patterns again, from the PDL that they are written as.
func (c testCase) requireSameAsPDL(t *testing.T, original *rewrite.Engine, wanted string) {
	var text strings.Builder
	if err := original.WritePDL(&text); err != nil {
		require.ErrorContains(t, err, "PDL has no ")
		return
	}
	engine, err := rewrite.Compile(testCase{"patterns.mlir": text.String(), "args": c["args"]}.options(t)...)
	require.NoError(t, err)
	module := parse(t, engine, c["input.mlir"])
	_, err = engine.Apply(t.Context(), module)
	require.NoError(t, err)
	require.Equal(t, wanted, casetest.Print(t, module, printer.Generic()), text.String())
}

func parse(t testing.TB, engine *rewrite.Engine, text string) *ir.Module {
	return casetest.Parse(t, text, parser.Dialects(engine.Dialects()))
}

func explainAll(t *testing.T, engine *rewrite.Engine, module *ir.Module) string {
	var text strings.Builder
	for op := range module.Walk() {
		explanations, err := engine.Explain(op)
		require.NoError(t, err)
		for _, e := range explanations {
			if fmt.Fprintf(&text, "%d: %s ", op.Position().Line, e.Pattern.Name); e.Matched {
				text.WriteString("matches\n")
			} else {
				fmt.Fprintf(&text, "at %s: wanted %s, but found %s\n", e.Span.Position(), e.Wanted, e.Found)
			}
		}
	}
	return text.String()
}

// requireTreeAgreesWithPlainMatcher compares Find, which runs the bytecode, with Explain, which does not.
// It returns the number of matches.
func requireTreeAgreesWithPlainMatcher(t require.TestingT, engine *rewrite.Engine, module *ir.Module) int {
	if slices.ContainsFunc(engine.Patterns(), func(p rewrite.Pattern) bool { return p.IsStep || p.IsQuery }) {
		return 0 // Find then reports more or less than the best
	}
	matches, _, err := engine.Find(context.Background(), module)
	require.NoError(t, err)
	found := map[ir.Op]string{}
	for _, match := range matches {
		found[match.Op] = match.Pattern.Name
	}
	for op := range module.Walk() {
		explanations, err := engine.Explain(op)
		require.NoError(t, err)
		best := ""
		if i := slices.IndexFunc(explanations, func(e rewrite.Explanation) bool { return e.Matched }); i >= 0 && op != module.Top() {
			best = explanations[i].Pattern.Name
		}
		require.Equal(t, best, found[op], "at %s", op.Position())
	}
	return len(matches)
}
