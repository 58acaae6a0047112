package printer_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func parse(t testing.TB, text string) *store.Module {
	t.Helper()
	m, err := parser.Parse("in.mlir", []byte(text))
	require.NoError(t, err, "in:\n%s", text)
	return (*store.ModuleHandle)(m).Module()
}

func printed(t testing.TB, m *store.Module, options ...printer.Option) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, printer.Print(&out, (*ir.Module)(m.Handle()), options...))
	return out.String()
}

// meaning returns a text that is the same for the same IR.
func meaning(t testing.TB, m *store.Module) string {
	t.Helper()
	var text string
	if holdsOpaque(m.Top) {
		text = strings.Join(strings.Fields(printed(t, m, printer.Reformat())), " ")
	} else {
		text = printed(t, m, printer.Generic())
	}
	for op := range m.Top.Walk() {
		if op.Loc() != nil && !op.Loc().IsKind(store.UnknownLoc) {
			text += fmt.Sprintln(op.Name().Text, op.Loc())
		}
	}
	return text
}

// samples returns the sample files, each also with other line ends and indentation.
func samples(t *testing.T) map[string]string {
	paths, err := filepath.Glob("testdata/samples/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		name := filepath.Base(path)
		texts[name] = string(data)
		texts[name+"/windows"] = "\uFEFF" + strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(strings.TrimSpace(string(data)))
	}
	return texts
}

func TestOutputReadsBackAsTheSameIR(t *testing.T) {
	for name, text := range samples(t) {
		t.Run(name, func(t *testing.T) {
			m := parse(t, text)
			require.Equal(t, text, printed(t, m))

			custom := printed(t, m, printer.Reformat())
			require.Equal(t, custom, printed(t, parse(t, custom), printer.Reformat()))
			relocated := parse(t, printed(t, m, printer.DebugInfo()))
			if len(m.OpaqueOps) == 0 {
				require.Equal(t, custom, printed(t, relocated, printer.Reformat()))
				generic := printed(t, m, printer.Generic())
				require.Equal(t, generic, printed(t, parse(t, generic), printer.Generic()))
				require.Equal(t, generic, printed(t, parse(t, custom), printer.Generic()))
			}
		})
	}
}

// editAtRandom returns the module of a text after some edits, each of which leaves it valid.
func editAtRandom(t testing.TB, text string, seed uint64, attempts int) *store.Module {
	var accepted []uint64
	m := parse(t, text)
	for attempt := range uint64(attempts) {
		mutate(m, seed<<8|attempt)
		if isWhole(m) && verify.Module(context.Background(), m, 1) == nil && render.CheckOpaque(m, false) == nil && !losesTop(m) {
			accepted = append(accepted, seed<<8|attempt)
			continue
		}
		m = parse(t, text)
		for _, seed := range accepted {
			mutate(m, seed)
		}
	}
	return m
}

// losesTop reports whether all that is left in the implicit module is a module, which then reads back as the top.
func losesTop(m *store.Module) bool {
	b := m.Top.Region(0).Entry()
	return m.Top.Has(store.Implicit) && b.First() == b.Last() && b.First().Is("builtin.module")
}

var commentLine = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*(//[^\r\n]*)`)

func commentLines(text string) []string {
	var comments []string
	for _, match := range commentLine.FindAllStringSubmatch(text, -1) {
		comments = append(comments, match[1])
	}
	slices.Sort(comments)
	return comments
}

func checkRandomEdits(t testing.TB, text string, seed uint64) (output string) {
	m := editAtRandom(t, text, seed, 2+int(seed%12))
	output = printed(t, m)
	require.Equal(t, meaning(t, m), meaning(t, parse(t, output)), "seed %d gives:\n%s", seed, output)
	require.Equal(t, commentLines(text), commentLines(output), "seed %d gives:\n%s", seed, output)
	return output
}

func TestRandomEditsKeepTheIRAndTheComments(t *testing.T) {
	const seeds = 60
	for name, text := range samples(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			changed := 0
			for seed := range uint64(seeds) {
				output := checkRandomEdits(t, text, seed)
				if output != text {
					changed++
				}
				if strings.Contains(text, "\r\n") {
					require.Equal(t, strings.Count(output, "\n"), strings.Count(output, "\r\n"), "seed %d", seed)
					require.True(t, strings.HasPrefix(output, "\uFEFF"), "seed %d", seed)
				}
			}
			require.Greater(t, changed, seeds/2)
		})
	}
}
