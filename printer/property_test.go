package printer_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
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
		text = structure(m)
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

var distinctNumber = regexp.MustCompile(`distinct\[-?\d+\]`)

// structure describes a module that has no generic form, a line for each op.
func structure(m *store.Module) string {
	numbers := map[store.Op]int{}
	for op := range m.Top.Walk() {
		numbers[op] = len(numbers)
	}
	block := func(b store.Block) string { return fmt.Sprint("^", numbers[b.Parent()], ".", numbers[b.First()]) }
	value := func(v store.Value) string {
		switch owner := cmp.Or(v.Definer(), v.Block().Parent()); {
		case v.IsHeaderArg():
			return block(v.Block()) + render.SourceName(v)
		case owner.Has(store.Opaque) && !v.IsArgument(): // its users tell its type
			return fmt.Sprint(numbers[owner], "#", v.Index())
		case v.IsArgument():
			return fmt.Sprint(block(v.Block()), "#", v.Index(), ":", v.Type())
		}
		return fmt.Sprint(numbers[v.Definer()], "#", v.Index(), ":", v.Type())
	}
	var text strings.Builder
	for op := range m.Top.Walk() {
		fmt.Fprint(&text, op.Name().Text, mapped.Slice(op.Operands().AppendTo(nil), value), mapped.Slice(op.Results().AppendTo(nil), value), op.AllAttrs())
		for i := range op.NumSuccessors() {
			text.WriteString(block(op.Successor(i)))
		}
		if op != m.Top {
			text.WriteString(" in " + block(op.Block()))
		}
		text.WriteByte('\n')
	}
	return distinctNumber.ReplaceAllString(text.String(), "distinct")
}

var (
	moreSamples = flag.String("samples", "", "a glob of files to edit at random, in place of those in testdata")
	firstSeed   = flag.Uint64("seed", 0, "the first seed of the random edits")
	seeds       = flag.Uint64("seeds", 60, "how many times each file is edited at random")
)

// samples returns the sample files, our own also with other line ends and indentation.
func samples(t *testing.T) map[string]string {
	paths, err := filepath.Glob(cmp.Or(*moreSamples, "testdata/samples/*.mlir"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		name := filepath.Base(path)
		texts[name] = string(data)
		if *moreSamples == "" {
			texts[name+"/windows"] = "\uFEFF" + strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(strings.TrimSpace(string(data)))
		}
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
		if isValid(m) {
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

func isValid(m *store.Module) bool {
	check := verify.Module
	if len(m.OpaqueOps) > 0 {
		check = verify.Edits // which lets no edit take the region of an opaque op for a graph
	}
	return isWhole(m) && !entersOpaque(m) && check(context.Background(), m, 1) == nil && render.CheckOpaque(m, false) == nil && !losesTop(m)
}

// editedModules returns valid modules that edits have made of a text, by a name for those edits.
func editedModules(t *testing.T, text string) map[string]*store.Module {
	modules := map[string]*store.Module{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		modules[fmt.Sprint("seed ", seed)] = editAtRandom(t, text, seed, 2+int(seed%12))
	}
	for i, edit := range sweeps {
		m := parse(t, text)
		if sweep(m, edit); isValid(m) {
			modules[fmt.Sprint("sweep ", i)] = m
		}
	}
	return modules
}

// losesTop reports whether all that is left in the implicit module is a module, which then reads back as the top.
func losesTop(m *store.Module) bool {
	b := m.Top.Region(0).Entry()
	return m.Top.Has(store.Implicit) && b.First() == b.Last() && b.First().Is("builtin.module")
}

var commentOrString = regexp.MustCompile(`(?m)(^\x{FEFF}?[ \t]*)?(//[^\r\n]*)|"(?:[^"\\\n]|\\.)*"`)

// comments counts all the comments of a text, and those on lines of their own.
func comments(text string) (all, ownLine map[string]int) {
	all, ownLine = map[string]int{}, map[string]int{}
	for _, at := range commentOrString.FindAllStringSubmatchIndex(text, -1) {
		if at[4] >= 0 {
			comment := strings.TrimSpace(text[at[4]:at[5]])
			all[comment]++
			if at[2] >= 0 {
				ownLine[comment]++
			}
		}
	}
	return all, ownLine
}

// checkComments checks that no comment is doubled, and that only those behind code are lost.
func checkComments(t *testing.T, text, output string) {
	most, least := comments(text)
	got, _ := comments(output)
	for comment := range most {
		require.True(t, least[comment] <= got[comment] && got[comment] <= most[comment], "%q is there %d times in:\n%s", comment, got[comment], output)
	}
}

// upstreamReads returns what mlir-opt makes of each text, which is "" for one that it refuses.
// It returns nil unless mlir-opt 22 is installed.
func upstreamReads(t *testing.T, texts []string) []string {
	const separator = "// -----\n"
	if len(texts) == 0 || !hasUpstream() {
		return nil
	}
	tool := exec.Command("mlir-opt", "--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic", "--mlir-disable-threading")
	tool.Stdin = strings.NewReader(strings.NewReplacer("\uFEFF", "", "\r", "").Replace(strings.Join(texts, "\n"+separator)))
	output, _ := tool.Output() // it fails if it refuses any
	read := strings.Split(string(output), separator)
	if len(read) != len(texts) {
		t.Skip("mlir-opt has crashed")
	}
	return read
}

var hasUpstream = sync.OnceValue(func() bool {
	version, _ := exec.Command("mlir-opt", "--version").Output()
	return strings.Contains(string(version), "version 22.")
})

func TestRandomEditsKeepTheIRAndTheComments(t *testing.T) {
	for name, text := range samples(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var forUpstream []string // for each module: generic, default and reformatted output
			changed := 0
			for edits, m := range editedModules(t, text) {
				want, output, reformatted := meaning(t, m), printed(t, m), printed(t, m, printer.Reformat())
				require.Equal(t, want, meaning(t, parse(t, output)), "%s gives:\n%s", edits, output)
				checkComments(t, text, output)
				if strings.Contains(text, "\r\n") {
					require.Equal(t, strings.Count(output, "\n"), strings.Count(output, "\r\n"), "%s", edits)
				}
				require.Equal(t, strings.HasPrefix(text, "\uFEFF"), strings.HasPrefix(output, "\uFEFF"), "%s", edits)
				if output != text {
					changed++
				}
				if holdsOpaque(m.Top) {
					require.Equal(t, structure(m), structure(parse(t, reformatted)), "%s gives:\n%s", edits, reformatted)
				} else {
					generic := printed(t, m, printer.Generic())
					require.Equal(t, generic, printed(t, parse(t, reformatted), printer.Generic()), "%s gives:\n%s", edits, reformatted)
					forUpstream = append(forUpstream, generic, output, reformatted)
				}
			}
			if *moreSamples == "" {
				require.Greater(t, changed, int(*seeds/2))
			}
			for i, read := 0, upstreamReads(t, forUpstream); i < len(read); i++ {
				// Upstream has rules that our verifier lacks, so it may refuse the IR in any syntax.
				if want := read[i-i%3]; strings.TrimSpace(want) != "" {
					require.Equal(t, strings.TrimSpace(want), strings.TrimSpace(read[i]), "mlir-opt reads:\n%s", forUpstream[i])
				}
			}
		})
	}
}

func TestRetypingChangesNothingButTypes(t *testing.T) {
	data, err := os.ReadFile("testdata/samples/layout.mlir")
	require.NoError(t, err)
	for _, text := range []string{string(data), strings.ReplaceAll(string(data), "\n", "\r\n")} {
		m := parse(t, text)
		e := m.Edit(store.Op{})
		convertTypes(e, m.F64, m.F32)
		e.Close()
		require.Equal(t, strings.ReplaceAll(text, "f64", "f32"), printed(t, m))
	}
}
