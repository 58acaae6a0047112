package printer_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/printer/internal/preserve"
)

// chains returns functions that each hold a chain of ops, with separator between the ops.
func chains(functions, length int, separator string) string {
	var text strings.Builder
	for f := range functions {
		fmt.Fprintf(&text, "func.func @f%d(%%v0: i32) -> i32 {%s", f, separator)
		for i := range length {
			fmt.Fprintf(&text, "%%v%d = arith.maxsi %%v%d, %%v0 : i32%s", i+1, i, separator)
		}
		fmt.Fprintf(&text, "return %%v%d : i32\n}\n", length)
	}
	return text.String()
}

// rewriteChains keeps one op in five, erases one and replaces the others.
func rewriteChains(m *store.Module) {
	e := m.Edit(store.Op{})
	defer e.Close()
	name := m.OpName("arith.maxui")
	ops := slices.DeleteFunc(slices.Collect(m.Top.Walk()), func(op store.Op) bool { return !op.Is("arith.maxsi") })
	for i, op := range ops {
		replacement := op.Operand(0)
		switch i % 5 {
		case 0:
			continue
		case 1, 2, 3:
			created := e.Create(&store.OpState{Name: name, Operands: op.Operands().AppendTo(nil), Types: op.Results().Types()})
			e.Insert(created, store.Before(op))
			e.TakePlace(created, op)
			replacement = created.Result(0)
		}
		e.ReplaceUses(op.Result(0), replacement)
		e.Erase(op)
		e.Recycle()
	}
}

// addOps puts a new op ahead of every third op, and moves every other one of those to the start of its block.
func addOps(m *store.Module) {
	e := m.Edit(store.Op{})
	defer e.Close()
	state := &store.OpState{Name: m.OpName("demo.new"), Types: []*store.Type{m.I32}}
	for i, op := range slices.Collect(m.Top.Walk())[1:] {
		if i%3 != 0 {
			continue
		}
		created := e.Create(state)
		if e.Insert(created, store.Before(op)); i%2 == 0 {
			e.Move(created, store.Before(op.Block().First()))
		}
	}
}

func TestLargeOutputDoesNotDependOnWorkers(t *testing.T) {
	weights := fmt.Sprintf("%%w = arith.constant dense<\"0x01%s\"> : tensor<%dxi8>\n", strings.Repeat("AB", 1<<20), 1<<20+1)
	for name, text := range map[string]string{
		"functions": chains(100, 200, "\r\n  ") + weights + strings.ReplaceAll(chains(100, 200, " // note\n  "), "@f", "@g"),
		"one block": chains(1, 20000, "\n\t"),
		"one line":  chains(1, 20000, " "),
	} {
		t.Run(name, func(t *testing.T) {
			m := parse(t, text)
			rewriteChains(m)
			addOps(m)
			for _, kind := range []printer.Option{printer.Workers(1), printer.Reformat(), printer.Generic()} {
				alone, shared := printed(t, m, kind, printer.Workers(1)), printed(t, m, kind, printer.Workers(3))
				require.True(t, alone == shared, "the outputs differ")
			}
			require.True(t, meaning(t, m) == meaning(t, parse(t, printed(t, m))), "the IR differs")
		})
	}
}

func TestWorkersWriteWhatOneDoesAfterRandomEdits(t *testing.T) {
	usual := preserve.BatchSize
	t.Cleanup(func() { preserve.BatchSize = usual })
	for name, text := range samples(t) {
		for edits, m := range editedModules(t, text) {
			var alone strings.Builder
			require.NoError(t, preserve.Module(&alone, m, 1))
			for _, preserve.BatchSize = range []int{20, 60, 200} {
				var shared strings.Builder
				require.NoError(t, preserve.Module(&shared, m, 3))
				require.Equal(t, alone.String(), shared.String(), "%s, %s, batches of %d", name, edits, preserve.BatchSize)
			}
		}
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(text []byte) (int, error) {
	if d.room -= len(text); d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestWriterErrorIsReturned(t *testing.T) {
	m := parse(t, chains(100, 200, "\n"))
	rewriteChains(m)
	for _, kind := range []printer.Option{printer.Workers(2), printer.Reformat()} {
		require.ErrorIs(t, printer.Print(&fullDisk{room: 100000}, (*ir.Module)(m.Handle()), kind), errFull)
	}
}

func inGenericSyntax(b *testing.B, text string) string {
	return printed(b, parse(b, text), printer.Generic())
}

func BenchmarkPrint(b *testing.B) {
	for _, input := range []struct{ name, text string }{
		{"functions", chains(2000, 250, "\n  ")},
		{"one-block", chains(1, 500000, "\n  ")},
		{"one-line", chains(1, 100000, " ")},
		{"generic-ops", inGenericSyntax(b, chains(2000, 250, "\n  "))},
	} {
		m := parse(b, input.text)
		rewriteChains(m)
		for _, kind := range []struct {
			name    string
			options []printer.Option
		}{{"preserve", nil}, {"reformat", []printer.Option{printer.Reformat()}}, {"generic", []printer.Option{printer.Generic()}}} {
			b.Run(input.name+"/"+kind.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					require.NoError(b, printer.Print(io.Discard, (*ir.Module)(m.Handle()), kind.options...))
				}
			})
		}
	}
}
