package main

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mlir-rewrite": main}) }

const (
	dropCopy   = "Pattern DropCopy => replace op<toy.copy>(x: Value) with x;"
	makeLine   = "%a = \"toy.make\"() : () -> i8\n"
	beforeText = makeLine + "%b = \"toy.copy\"(%a) : (i8) -> i8\n\"toy.show\"(%b) : (i8) -> ()\n"
	afterText  = makeLine + "\"toy.show\"(%a) : (i8) -> ()\n"
)

// TestScripts gives every script rules.pdll, and before.mlir, which that turns into after.mlir.
// "status N ARGS..." runs the program and checks its exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for name, text := range map[string]string{"rules.pdll": dropCopy, "before.mlir": beforeText, "after.mlir": afterText} {
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), []byte(text), 0o600); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("mlir-rewrite", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("expected exit status %s, but got %v", args[0], err)
				}
			},
		},
	})
}

func writeFile(t *testing.T, path, text string) string {
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func TestUsageNamesEveryFlag(t *testing.T) {
	f, set := &flags{}, flag.NewFlagSet("", flag.ContinueOnError)
	f.definePatternFlags(set)
	f.defineDriverFlags(set)
	f.defineOutputFlags(set)
	set.VisitAll(func(defined *flag.Flag) { require.Regexp(t, `[ -]-`+defined.Name+`\b`, usage) })
}

func TestInPlaceKeepsHowTheFileIsWritten(t *testing.T) {
	for name, restyle := range map[string]func(string) string{
		"CRLF": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":  func(text string) string { return "\uFEFF" + text },
		"tabs": func(text string) string {
			return "\t" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n\t") + "\n"
		},
		"non-ASCII": func(text string) string {
			return "// größer 大\n" + strings.ReplaceAll(text, "toy.show", "toy.größe")
		},
		"not UTF-8":        func(text string) string { return "// gr\xf6\xdfer\n" + text },
		"no final newline": strings.TrimSpace,
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), "in.mlir"), restyle(beforeText))
		require.Equal(t, statusDone, run([]string{"-e", dropCopy, "-w", path}, nil, io.Discard, io.Discard), name)
		require.Equal(t, strconv.Quote(restyle(afterText)), strconv.Quote(readFile(t, path)), name)
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("index out of range") }

func TestPanicFailsOnlyItsInput(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "in.mlir"), beforeText)
	var stdout, stderr strings.Builder
	require.Equal(t, statusFault, run([]string{"-e", dropCopy, "-", path}, panickingReader{}, &stdout, &stderr))
	require.Contains(t, stderr.String(), "error: <stdin>: internal fault: index out of range")
	require.Equal(t, afterText, stdout.String())
}

func TestFlagFilesAsEditorsSaveThem(t *testing.T) {
	for _, text := range []string{"-I \"a b\"\n-w\n", "\uFEFF-I\ta\\ b\r\n# note\r\n-w", "-I \\\r\n a' 'b\\\n-w # note", "# note\r-I \\\r'a b'\r-w\r"} {
		args, err := splitArguments(diag.NewSource("flags", []byte(text)))
		require.NoError(t, err)
		require.Equal(t, []string{"-I", "a b", "-w"}, args, "%q", text)
	}
}

func TestUpdateKeepsHowTheCaseIsWritten(t *testing.T) {
	restyle := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	path := writeFile(t, filepath.Join(t.TempDir(), "case.txtar"), restyle("-- input.mlir -- \t\n"+beforeText))
	require.Equal(t, statusDone, run([]string{"-e", dropCopy, "--test", path, "--update"}, nil, io.Discard, io.Discard))
	require.Equal(t, restyle("-- input.mlir --\n"+beforeText+"-- expected.mlir --\n"+afterText), readFile(t, path))
}

func TestDiffOfBinaryFileAbridgesWeights(t *testing.T) {
	weights := func(middle string) string {
		return `dense<"0x` + strings.Repeat("0102", 50_000) + middle + strings.Repeat("0102", 50_000) + `"> : tensor<200001xi8>`
	}
	path := writeFile(t, filepath.Join(t.TempDir(), "in.mlir"), `"toy.old"() {w = `+weights("AA")+`} : () -> ()`)
	require.Equal(t, statusDone, run([]string{"--emit-bytecode", "-w", path}, nil, io.Discard, io.Discard))

	var diff strings.Builder
	change := `Pattern => replace op<toy.old> with op<toy.old> {w = attr<` + strconv.Quote(weights("BB")) + `>};`
	require.Equal(t, statusDone, run([]string{"-e", change, "--once", "--diff", path}, nil, &diff, io.Discard))
	require.Regexp(t, `\n-  "toy.old".*checksum.*tensor<200001xi8>.*\n\+  "toy.old".*checksum`, diff.String())
	require.Less(t, diff.Len(), 1000)
}
