package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const projectRoot = "../.."

// A fence is a block of code in the manual. It is a file if the text before it ends with the file's name and a colon.
type fence struct{ file, language, text string }

func readProjectFile(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join(projectRoot, path))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func fencesOf(t *testing.T, page string) (fences []fence) {
	pattern := regexp.MustCompile("(?s)(?:`([\\w.-]+)`:\n\n)?```(\\w+)\n(.*?)```")
	for _, match := range pattern.FindAllStringSubmatch(readProjectFile(t, page), -1) {
		fences = append(fences, fence{match[1], match[2], match[3]})
	}
	require.NotEmpty(t, fences)
	return fences
}

// scriptOf returns a testscript that writes a page's files and runs its console blocks, in the page's order.
func scriptOf(fences []fence) []byte {
	var script txtar.Archive
	step := func(format string, args ...any) { script.Comment = fmt.Appendf(script.Comment, format+"\n", args...) }
	save := func(text string) string {
		name := fmt.Sprint(".block", len(script.Files))
		script.Files = append(script.Files, txtar.File{Name: name, Data: []byte(regexp.MustCompile(`(?m)^(.*\n)`).ReplaceAllString(text, ">$1"))})
		step("unquote %s", name) // a block may itself be a txtar file
		return name
	}
	step("[!exec:sh] skip")
	for _, f := range fences {
		if f.language != "console" {
			if f.file != "" {
				step("cp %s %s", save(f.text), f.file)
			}
			continue
		}
		commands, output := "exec 2>&1\n", ""
		for line := range strings.Lines(f.text) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				commands += command
			} else if rest, ok := strings.CutPrefix(line, "> "); ok && strings.HasSuffix(commands, "|\n") {
				commands += rest
			} else {
				output += line
			}
		}
		needs := ""
		for _, program := range regexp.MustCompile(`\b(mlir-opt|FileCheck|make|ninja)\b`).FindAllString(commands, -1) {
			needs += "[exec:" + program + "] "
		}
		step("%sexec sh %s", needs, save(commands+"exit 0\n"))
		step("%scmp stdout %s", needs, save(output))
	}
	return txtar.Format(&script)
}

func TestManualSessions(t *testing.T) {
	folder := t.TempDir()
	for _, page := range []string{"README.md", "docs/tutorial.md", "docs/cli.md", "docs/pattern-sets.md", "docs/recipes.md", "docs/passes.md", "docs/binary-files.md", "docs/opaque-ops.md", "docs/evaluation.md"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, filepath.Base(page)+".txtar"), scriptOf(fencesOf(t, page)), 0o666))
	}
	testscript.Run(t, testscript.Params{Dir: folder, Setup: func(env *testscript.Env) error {
		return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(filepath.Join(projectRoot, "examples")))
	}})
}

func TestManualGoIsFromExamples(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples string
	for _, path := range []string{"rewrite/example_embed_test.go", "rewrite/example_evaluate_test.go", "ir/example_test.go", "examples/indexmaps/main.go"} {
		examples += words(readProjectFile(t, path))
	}
	for _, f := range fencesOf(t, "docs/embedding.md") {
		if f.language == "go" {
			require.True(t, strings.Contains(examples, words(f.text)), "no example holds:\n%s", f.text)
		}
	}
}

func TestManualHasEveryFlag(t *testing.T) {
	page := readProjectFile(t, "docs/cli.md")
	for _, match := range regexp.MustCompile(`[ \[](--?[a-zA-Z][a-z-]*)`).FindAllStringSubmatch(usage, -1) {
		require.Regexp(t, "`"+match[1]+"[` =]", page)
	}
}
