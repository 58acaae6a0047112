// Package dialecttest checks a dialect's syntax and verification against the txtar files in its testdata.
//
// A file may have these sections:
//
//   - custom.mlir and generic.mlir hold the same IR as upstream prints it in each form. Either must print as both.
//   - input.mlir holds the same IR in spellings that upstream reads and does not print.
//   - extended.mlir holds custom syntax that upstream lacks. It must print as itself, also by way of the generic form.
//   - hooks.mlir holds ops that say what their hooks must give: with the attribute check.inferred, their own result
//     types; with check.effects, its words "reads" and "writes".
//   - errors.mlir holds cases separated by "// -----". Each must be refused on the line that ends in
//     "// error: " and a part of the message.
//
// With RECORD_WITH set to the path of mlir-opt, a run first rewrites custom.mlir and generic.mlir with what that prints
// for input.mlir or else custom.mlir, and checks that it refuses each case in errors.mlir.
package dialecttest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

const (
	caseSeparator = "// -----\n"
	errorMarker   = "// error: "
)

// Run checks every archive that a glob matches.
func Run(t *testing.T, glob string) {
	casetest.Each(t, glob, func(t *testing.T, c casetest.Case) {
		if oracle := os.Getenv("RECORD_WITH"); oracle != "" {
			record(t, oracle, c.Archive)
			c.Save(t)
		}
		require.NotEmpty(t, c.Files)
		for _, file := range c.Files {
			t.Run(file.Name, func(t *testing.T) { check(t, c.Archive, file.Name, string(file.Data)) })
		}
	})
}

func check(t *testing.T, archive *txtar.Archive, name, text string) {
	switch name {
	case "input.mlir", "custom.mlir", "generic.mlir":
		require.Equal(t, section(archive, "generic.mlir"), reprint(t, text, printer.Generic()))
		require.Equal(t, section(archive, "custom.mlir"), reprint(t, text, printer.Reformat()))
	case "extended.mlir":
		require.Equal(t, text, reprint(t, text, printer.Reformat()))
		require.Equal(t, text, reprint(t, reprint(t, text, printer.Generic()), printer.Reformat()))
	case "hooks.mlir":
		checkHooks(t, text)
	case "errors.mlir":
		for source := range strings.SplitSeq(text, caseSeparator) {
			checkRefused(t, source)
		}
	default:
		require.Fail(t, "unknown section", name)
	}
}

func section(archive *txtar.Archive, name string) string {
	for _, file := range archive.Files {
		if file.Name == name {
			return string(file.Data)
		}
	}
	return ""
}

func reprint(t *testing.T, text string, form printer.Option) string {
	module, err := parser.Parse("in.mlir", []byte(text), parser.Strict())
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, printer.Print(&out, module, form))
	return tidy(out.String())
}

// tidy drops the blank lines at the end, which an editor would.
func tidy(text string) string { return strings.TrimRight(text, "\n") + "\n" }

func checkRefused(t *testing.T, source string) {
	before, after, found := strings.Cut(source, errorMarker)
	require.True(t, found, "no expected error in\n%s", source)
	message, _, _ := strings.Cut(after, "\n")
	_, err := parser.Parse("in.mlir", []byte(strings.Replace(source, errorMarker+message, "", 1)), parser.Strict())
	require.Error(t, err, source)
	first, _, _ := strings.Cut(err.Error(), "\n")
	require.Contains(t, first, fmt.Sprintf("in.mlir:%d:", 1+strings.Count(before, "\n")), source)
	require.Contains(t, first, message, source)
}

func record(t *testing.T, oracle string, archive *txtar.Archive) {
	run := func(source string, flags ...string) ([]byte, error) {
		command := exec.Command(oracle, append(flags, "--allow-unregistered-dialect")...)
		command.Stdin = strings.NewReader(source)
		out, err := command.CombinedOutput()
		return []byte(tidy(string(out))), err
	}
	if source := cmp.Or(section(archive, "input.mlir"), section(archive, "custom.mlir")); source != "" {
		custom, err := run(source)
		require.NoError(t, err, "%s", custom)
		generic, err := run(string(custom), "--mlir-print-op-generic")
		require.NoError(t, err, "%s", generic)
		others := slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name == "custom.mlir" || f.Name == "generic.mlir" })
		archive.Files = append([]txtar.File{{Name: "custom.mlir", Data: custom}, {Name: "generic.mlir", Data: generic}}, others...)
	}
	if cases := section(archive, "errors.mlir"); cases != "" {
		for source := range strings.SplitSeq(cases, caseSeparator) {
			_, err := run(source)
			require.Error(t, err, "upstream accepts\n%s", source)
		}
	}
}
