package check_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
)

func TestIndexOfHalfTypedFile(t *testing.T) {
	const text = `Constraint Small(v: Value);
Pattern P {
  let root = op<toy.a>(x: Small);
  let half = op<toy.
  replace root with x;
`
	var index check.Index
	_, messages := check.File(diag.NewSource("p.pdll", []byte(text)), check.Options{Index: &index})
	require.Error(t, messages.Err())
	var uses []string
	for _, use := range index.Uses {
		uses = append(uses, fmt.Sprintf("%s on line %d: %s", use.Span.Text(), use.Symbol.Span.Position().Line, use.Symbol.Detail))
	}
	require.Equal(t, []string{"Small on line 1: Constraint Small(v: Value)", "root on line 3: Op<toy.a>", "x on line 3: Value"}, uses)
	require.Equal(t, "toy.a", index.Ops[0].Name.Text)
}

func TestPatternsThatPrintButCannotRun(t *testing.T) {
	for text, want := range map[string]string{
		`Constraint C(a: Attr); Pattern P { C(a: Attr); erase op<a.b>; }`:    "pattern 'P' cannot run: nothing links 'a' to the root",
		`Pattern P => rewrite op<a.b> with { op<a.c> -> (t: Type); };`:       "pattern 'P' cannot run: a result type of 'a.c' is unknown",
		`Pattern P => erase op<a.b>() ({ op<a.apart> {k}; op<a.last>(); });`: "pattern 'P' cannot run: nothing links this 'a.apart' to the root",
	} {
		file, messages := check.File(diag.NewSource("p.pdll", []byte(text)), check.Options{})
		require.NoError(t, messages.Err())
		require.ErrorContains(t, file.Patterns[0].Fault, want)
	}
}
