package patterns_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// TestSets runs testdata/SET.txtar, which starts with the head of a function and then has a file for each pattern.
// A line of that file is "OPS => WANT", and only that pattern is applied. WANT is "stays" if it must not fire, or
// "text" and a part of the output, or else the expression that then computes %r.
func TestSets(t *testing.T) {
	for _, set := range rewrite.Sets() {
		archive := casetest.Read(t, filepath.Join("testdata", set+".txtar"))
		cases := archive.Texts()
		whole, err := rewrite.Compile(rewrite.Use(set))
		require.NoError(t, err)
		require.Empty(t, whole.Warnings())
		require.Len(t, cases, len(whole.Patterns()))

		for _, pattern := range whole.Patterns() {
			t.Run(set+"/"+pattern.Name, func(t *testing.T) {
				t.Parallel()
				engine, err := rewrite.Compile(rewrite.Use(set), rewrite.Enable(pattern.Name), rewrite.Validate())
				require.NoError(t, err)
				fired := map[bool]bool{}
				for line := range strings.Lines(cases[pattern.Name]) {
					ops, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
					fired[fires(t, engine, string(archive.Comment), ops, want)] = true
				}
				require.Len(t, fired, 2, "a pattern needs a case where it fires and one where it must not")
				requireValidated(t, engine, string(archive.Comment), cases[pattern.Name])
			})
		}
	}
}

func fires(t *testing.T, engine *rewrite.Engine, head, ops, want string) (fired bool) {
	t.Helper()
	m, err := parser.Parse("case.mlir", []byte(head+strings.ReplaceAll(ops, "; ", "\n")+"\ncheck.use %r\nreturn\n}\n"))
	require.NoError(t, err, ops)
	result, err := engine.Apply(t.Context(), m)
	require.NoError(t, err, ops)
	fired = result.Counts[0] > 0
	require.Equal(t, want != "stays", fired, ops)

	if part, ok := strings.CutPrefix(want, "text "); ok {
		var text strings.Builder
		require.NoError(t, printer.Print(&text, m))
		require.Contains(t, strings.Join(strings.Fields(text.String()), " "), part, ops)
		return fired
	}
	for op := range m.Walk() {
		if op.IsOpaque() && fired {
			require.Equal(t, want, expression(op.Operand(0)), ops)
		}
	}
	return fired
}

func expression(v ir.Value) string {
	op := v.DefiningOp()
	if !op.IsValid() {
		return v.Name()
	}
	if value := op.Constant(); value.IsValid() {
		return value.String()
	}
	var parts []string
	for _, operand := range op.Operands() {
		parts = append(parts, expression(operand))
	}
	for _, value := range op.Attrs() {
		if text := value.String(); !strings.HasSuffix(text, "<none>") {
			parts = append(parts, text)
		}
	}
	_, name, _ := strings.Cut(op.Name(), ".")
	return name + "(" + strings.Join(parts, ", ") + ")"
}
