package parser_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

var programs = flag.Uint64("programs", 150, "how many random programs to rewrite with their syntax hidden")

// A programWriter writes a random function. It draws on few names, so that they come up again wherever MLIR allows that.
type programWriter struct {
	*rand.Rand
	strings.Builder
}

// fresh returns visible with a further name at its end.
func (w *programWriter) fresh(visible []string) ([]string, string) {
	stem := []string{"%", "%arg", "%v", "%c0_i32_"}[w.IntN(4)]
	name := stem + "0"
	for i := w.IntN(2); slices.Contains(visible, name); i++ {
		name = fmt.Sprint(stem, i)
	}
	return append(slices.Clip(visible), name), name
}

// pick favours the latest values, so that ops form chains.
func (w *programWriter) pick(visible []string) string {
	return visible[max(w.IntN(len(visible)), w.IntN(len(visible)), w.IntN(len(visible)))]
}

func (w *programWriter) line(depth int, format string, args ...any) {
	fmt.Fprintf(w, strings.Repeat("  ", depth)+format+"\n", args...)
}

// body writes some ops, and returns the values that are visible after them.
func (w *programWriter) body(depth int, visible []string) []string {
	for range 1 + w.IntN(5) {
		after, result := w.fresh(visible)
		switch choice := w.IntN(8); {
		case choice < 2:
			w.line(depth, "%s = arith.constant %d : i32", result, w.IntN(3))
		case choice < 6 || depth > 3:
			w.line(depth, "%s = arith.%s %s, %s : i32", result, []string{"addi", "muli", "subi"}[w.IntN(3)], w.pick(visible), w.pick(visible))
		default:
			w.regionOp(depth, visible, result)
			w.line(depth, `"demo.use"(%s) : (i32) -> ()`, result) // a known op would otherwise be erased when unused
		}
		visible = after
	}
	return visible
}

func (w *programWriter) regionOp(depth int, visible []string, result string) {
	yield := func(visible []string) { w.line(depth+1, "scf.yield %s : i32", w.pick(w.body(depth+1, visible))) }
	withFirst, first := w.fresh(visible)
	withBoth, second := w.fresh(withFirst)
	switch w.IntN(4) {
	case 0:
		w.line(depth, "%s = scf.for %s = %s to %s step %[4]s iter_args(%s = %s) -> (i32) : i32 {",
			result, first, w.pick(visible), w.pick(visible), second, w.pick(visible))
		yield(withBoth)
	case 1:
		w.line(depth, "%s = scf.if %%flag -> i32 {", result)
		yield(visible)
		w.line(depth, "} else {")
		yield(visible)
	case 2:
		w.line(depth, "%s = scf.while (%s = %s) : (i32) -> i32 {", result, first, w.pick(visible))
		w.line(depth+1, "scf.condition(%%flag) %s : i32", w.pick(w.body(depth+1, withFirst)))
		w.line(depth, "} do {")
		inside, arg := w.fresh(visible)
		w.line(depth, "^bb0(%s: i32):", arg)
		yield(inside)
	default:
		w.line(depth, "%s = scf.execute_region -> i32 {", result)
		inside := w.body(depth+1, visible)
		w.line(depth+1, "cf.br ^next(%s : i32)", w.pick(inside))
		inside, arg := w.fresh(inside)
		w.line(depth, "^next(%s: i32):", arg)
		yield(inside)
	}
	w.line(depth, "}")
}

func randomProgram(seed uint64) string {
	w := &programWriter{Rand: rand.New(rand.NewPCG(seed, 14))}
	for i := range 2 {
		visible, arg := w.fresh(nil)
		w.line(0, "func.func @f%d(%s: i32, %%flag: i1) -> i32 {", i, arg)
		w.line(1, "func.return %s : i32", w.pick(w.body(1, visible)))
		w.line(0, "}")
	}
	return w.String()
}

func TestHidingASyntaxChangesNothingOrWarns(t *testing.T) {
	patterns := rewrite.Text("patterns.pdll", `
		Constraint Int(v: Attr) => op<arith.constant> {value = v};
		Pattern => replace op<arith.addi>(x: Value, Int(attr<"0 : i32">).0) with x;
		Pattern => replace op<arith.muli>(x: Value, Int(attr<"1 : i32">).0) with x;
		Pattern => replace op<arith.muli>(x: Value, Int(attr<"2 : i32">).0) with op<arith.xori>(op<arith.ori>(x, x), x);
		Pattern => replace op<arith.subi>(x: Value, x) with op<arith.constant> {value = attr<"0 : i32">};`)
	engine, err := rewrite.Compile(patterns)
	require.NoError(t, err)
	finisher, err := rewrite.Compile(patterns, rewrite.EraseDead())
	require.NoError(t, err)
	cleaner, err := rewrite.Compile(rewrite.DCE())
	require.NoError(t, err)
	hidings := []*strings.Replacer{
		strings.NewReplacer("scf.", "hidden.scf."),
		strings.NewReplacer("func.", "hidden.func."),
		strings.NewReplacer("scf.", "hidden.scf.", "func.", "hidden.func.", "cf.br", "hidden.cf.br"),
	}
	compared := uint64(0)
	for seed := range *programs {
		text := randomProgram(seed)
		known := casetest.Parse(t, text, parser.Strict())
		_, err := engine.Apply(t.Context(), known)
		require.NoError(t, err)

		text = hidings[seed%3].Replace(text)
		hidden := casetest.Parse(t, text)
		_, err = engine.Apply(t.Context(), hidden)
		hasWarned := len(hidden.Warnings()) > 0
		if err != nil {
			require.ErrorContains(t, err, "may be a name of that op's own", "seed %d:\n%s", seed, text)
			continue
		}
		// A name that may be a use keeps its value alive, and a region that was left as text is still to be rewritten.
		last := finisher
		if !hasWarned {
			last = cleaner
			compared++
		}
		for _, form := range [][]printer.Option{nil, {printer.Reformat()}} {
			output := casetest.Print(t, hidden, form...)
			shown := casetest.Parse(t, strings.ReplaceAll(output, "hidden.", ""), parser.Strict())
			for _, m := range []*ir.Module{known, shown} {
				_, err := last.Apply(t.Context(), m)
				require.NoError(t, err)
			}
			require.True(t, casetest.Print(t, known, printer.Generic()) == casetest.Print(t, shown, printer.Generic()),
				"seed %d:\n%s\nbecame:\n%s\nand not:\n%s", seed, text, output, casetest.Print(t, known))
		}
	}
	require.Greater(t, compared, *programs/2, "warnings must be the exception")
}
