package printer_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// forEachCase runs a test for each case in a folder of testdata, with its files by name.
func forEachCase(t *testing.T, folder string, test func(*testing.T, map[string]string)) {
	casetest.Each(t, "testdata/"+folder+"/*.txtar", func(t *testing.T, c casetest.Case) { test(t, c.Texts()) })
}

func TestReformat(t *testing.T) {
	forEachCase(t, "reformat", func(t *testing.T, files map[string]string) {
		m := parse(t, files["input.mlir"])
		require.Equal(t, files["custom.mlir"], printed(t, m, printer.Reformat()))
		for name, option := range map[string]printer.Option{"generic.mlir": printer.Generic(), "located.mlir": printer.DebugInfo()} {
			if want, ok := files[name]; ok {
				require.Equal(t, want, printed(t, m, option))
			}
		}
	})
}

func TestPreserve(t *testing.T) {
	forEachCase(t, "preserve", func(t *testing.T, files map[string]string) {
		engine, err := rewrite.Compile(rewrite.Text("patterns.pdll", files["patterns.pdll"]))
		require.NoError(t, err)
		m := parse(t, files["input.mlir"])
		_, err = engine.Apply(context.Background(), (*ir.Module)(m.Handle()))
		require.NoError(t, err)
		require.Equal(t, files["expected.txt"], printed(t, m))
	})
}

func find(m *store.Module, name string) store.Op {
	ops := slices.Collect(m.Top.Walk())
	return ops[slices.IndexFunc(ops, func(op store.Op) bool { return op.Is(name) })]
}

func TestMovedOp(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"gives up a name that clashes": {
			"%x = \"a.first\"() : () -> i1\n" +
				"\"a.here\"() ({\n  %y = \"a.inner\"() : () -> i1\n}) : () -> ()\n" +
				"%y, %z = \"a.moved\"(%x) : (i1) -> (i1, i1) // mine\n\"a.use\"(%y, %z) : (i1, i1) -> ()\n",
			"%x = \"a.first\"() : () -> i1\n%0, %z = \"a.moved\"(%x) : (i1) -> (i1, i1) // mine\n" +
				"\"a.here\"() ({\n  %y = \"a.inner\"() : () -> i1\n}) : () -> ()\n\"a.use\"(%0, %z) : (i1, i1) -> ()\n",
		},
		"takes its aliases up": {
			"\"a.here\"() : () -> ()\n!small = i1\n!pair = tuple<!small> // both\n!other = i8\n\"a.moved\"() {t = !pair} : () -> ()\n",
			"!small = i1\n!pair = tuple<!small> // both\n\"a.moved\"() {t = !pair} : () -> ()\n\"a.here\"() : () -> ()\n!other = i8\n",
		},
		"adds no final line end": {
			"\"a.here\"() : () -> ()\r\n\"a.moved\"() : () -> ()",
			"\"a.moved\"() : () -> ()\r\n\"a.here\"() : () -> ()",
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := parse(t, c.input)
			e := m.Edit(store.Op{})
			e.Move(find(m, "a.moved"), store.Before(find(m, "a.here")))
			e.Close()
			require.Equal(t, c.want, printed(t, m))
		})
	}
}

func TestOpaqueOpThatCannotBePrinted(t *testing.T) {
	m := parse(t, "%a = \"a.wide\"() : () -> i16\n%b = \"a.narrow\"() : () -> i8\nnet.send %a : i16\n")
	refuses := func(message string, options ...printer.Option) {
		var out strings.Builder
		err := printer.Print(&out, (*ir.Module)(m.Handle()), options...)
		require.ErrorAs(t, err, &diag.List{})
		require.ErrorContains(t, err, "in.mlir:3:1: error: 'net.send' is opaque, so "+message)
		require.Empty(t, out.String())
	}
	refuses("it has no generic form", printer.Generic())

	e := m.Edit(store.Op{})
	e.ReplaceUses(find(m, "a.wide").Result(0), find(m, "a.narrow").Result(0))
	e.Close()
	refuses("its text cannot follow")
	refuses("its text cannot follow", printer.Reformat())
}
