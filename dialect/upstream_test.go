package dialect_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// TestAgainstUpstream generates instances of each op, and checks that we turn either syntax into the other as mlir-opt does.
// It runs for the dialects that MLIR_REWRITE_GENERATE lists, or "all". With -v it names the ops that went unchecked.
func TestAgainstUpstream(t *testing.T) {
	wanted := os.Getenv("MLIR_REWRITE_GENERATE")
	if wanted == "" {
		t.Skip("set MLIR_REWRITE_GENERATE to a list of dialects, or to all, with mlir-opt 22 on the PATH")
	}
	dialects := strings.Split(wanted, ",")
	if wanted == "all" {
		known, err := exec.Command("mlir-opt", "--show-dialects").Output()
		require.NoError(t, err)
		names := strings.FieldsFunc(string(known), func(c rune) bool { return c == ',' || c <= ' ' })
		dialects = slices.DeleteFunc(ods.Builtin().Dialects(), func(name string) bool { return !slices.Contains(names, name) })
	}
	for _, dialect := range dialects {
		t.Run(dialect, func(t *testing.T) { checkDialect(t, dialect) })
	}
}

// A sample is a module around one op.
type sample struct{ op, text string }

func checkDialect(t *testing.T, dialect string) {
	set := casetest.Dialects(nil)
	require.True(t, set.Defs().HasDialect(dialect), "no such dialect")
	g, names := newGenerator(t, dialect), set.Defs().OpNames(dialect)
	var samples []sample
	for _, name := range names {
		if set.OpProblem(name) == nil {
			samples = append(samples, g.samples(set.Defs().Op(name))...)
		}
	}
	verified := compare(t, samples, true)

	// Declarative syntax is also defined for an op that the verifier refuses, such as one that needs a certain parent.
	unverified := compare(t, slices.DeleteFunc(samples, func(s sample) bool {
		formats := set.Defs().Op(s.op).Formats
		return verified[s.op] || len(formats) == 0 || strings.Contains(formats[0], "custom<") || set.Op(s.op).Names != nil ||
			readsBackOnlyUnverified(s.op)
	}), false)
	left := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return verified[name] || unverified[name] })
	t.Logf("%d ops: %d checked, %d checked without the verifier, %d unchecked %v", len(names), len(verified), len(unverified), len(left), left)
}

// samples returns a few instances that our verifier accepts, and one that it refuses if there is one.
func (g *generator) samples(def *ods.Op) (samples []sample) {
	const tries, most = 60, 5
	g.seed(def.Name)
	hasRefused := false
	for try := 0; try < tries && len(samples) < most; try++ {
		s := sample{def.Name, g.instance(def, []int{0, 4, 2, 1, 3}[try%5])}
		if s.text == "" || slices.Contains(samples, s) {
			continue
		}
		if _, err := convert(s.text, true); err == nil || !hasRefused {
			samples = append(samples, s)
			hasRefused = hasRefused || err != nil
		}
	}
	return samples
}

// compare reports the first difference for each op, and returns the ops for which upstream accepted a sample.
func compare(t *testing.T, samples []sample, verify bool) map[string]bool {
	flags := []string{"--allow-unregistered-dialect", "--split-input-file"}
	if !verify {
		flags = append(flags, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified")
	}
	toGeneric := append(slices.Clone(flags), "--mlir-print-op-generic")
	var texts []string
	for _, s := range samples {
		texts = append(texts, s.text)
	}
	generic := runUpstream(t, texts, toGeneric)
	custom := runUpstream(t, generic, flags)
	again := runUpstream(t, custom, toGeneric)

	// Where upstream does not get its own op back, it must get it back from what we print.
	ours := make([]string, len(samples))
	for i, s := range samples {
		if verify && generic[i] != "" && again[i] != generic[i] && (again[i] == "" || !elidesDefaults(s.op)) {
			ours[i], _ = convert(generic[i], verify)
		}
	}
	back := runUpstream(t, ours, toGeneric)

	checked, failed := map[string]bool{}, map[string]bool{}
	for i, s := range samples {
		if ours[i] != "" && back[i] != generic[i] && !failed[s.op] && (back[i] == "" || !elidesDefaults(s.op)) {
			failed[s.op] = true
			t.Errorf("%s: upstream does not read back\n%s\nfrom\n%s", s.op, generic[i], ours[i])
		}
		if generic[i] == "" || again[i] != generic[i] || failed[s.op] {
			continue
		}
		checked[s.op] = true
		problem := differs(generic[i], custom[i], verify)
		if problem == "" {
			problem = differs(custom[i], generic[i], verify, printer.Generic())
		}
		failed[s.op] = problem != ""
		if problem != "" {
			t.Errorf("%s: %s", s.op, problem)
		}
	}
	return checked
}

// elidesDefaults reports whether upstream's custom syntax does not tell an absent attribute from one at its default.
func elidesDefaults(op string) bool {
	return slices.Contains([]string{"llvm.alloca", "llvm.func", "ml_program.global"}, op) ||
		slices.ContainsFunc(ods.Builtin().Op(op).Attrs, func(a ods.Attribute) bool { return a.Optional && a.Default != nil })
}

// readsBackOnlyUnverified reports whether upstream's custom syntax drops a part of the op that its verifier then misses.
func readsBackOnlyUnverified(op string) bool { return op == "transform.smt.constrain_params" }

func differs(input, want string, verify bool, options ...printer.Option) string {
	got, err := convert(input, verify, options...)
	if err != nil {
		return err.Error()
	}
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("\nwant %s\n got %s", strings.TrimSpace(wantLines[i]), strings.TrimSpace(gotLines[i]))
		}
	}
	return ""
}

func convert(text string, verify bool, options ...printer.Option) (converted string, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v, on:\n%s", r, text)
		}
	}()
	reading := []parser.Option{parser.Strict(), parser.Workers(1)}
	if !verify {
		reading = append(reading, parser.Unverified())
	}
	m, err := parser.Parse("op.mlir", []byte(text), reading...)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = printer.Print(&out, m, append(options, printer.Reformat(), printer.Workers(1))...)
	return strings.TrimSpace(out.String()), err
}

// runUpstream returns what mlir-opt prints for each text, and "" for one that is empty, is refused or makes it crash.
func runUpstream(t *testing.T, texts, flags []string) []string {
	const marker = "// -----\n"
	outputs := make([]string, len(texts))
	var places []int
	var input []string
	for i, text := range texts {
		if text != "" {
			places = append(places, i)
			input = append(input, text+"\n")
		}
	}
	if len(input) == 0 {
		return outputs
	}
	command := exec.Command("mlir-opt", append(flags, "--mlir-disable-threading")...)
	command.Stdin = strings.NewReader(strings.Join(input, marker))
	command.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	out, err := command.Output()
	if exit := (*exec.ExitError)(nil); !errors.As(err, &exit) {
		require.NoError(t, err)
	}
	if pieces := strings.Split(string(out), marker); len(pieces) == len(places) && command.ProcessState.Exited() {
		for i, piece := range pieces {
			outputs[places[i]] = strings.TrimSpace(piece)
		}
	} else if half := len(texts) / 2; len(input) > 1 {
		return append(runUpstream(t, texts[:half], flags), runUpstream(t, texts[half:], flags)...)
	}
	return outputs
}

// stock returns the lines of a file in testdata, without its comments.
func stock(t *testing.T, name string) []string {
	text, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || strings.HasPrefix(line, "//") })
}
