package patterns_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

var update = flag.Bool("update", false, "rewrite docs/library.md")

func declarations(t *testing.T) string {
	t.Helper()
	text, err := patterns.FS.ReadFile("std.pdll")
	require.NoError(t, err)
	return string(text)
}

func TestEveryNativeIsDeclaredAndDefined(t *testing.T) {
	file, err := pdl.Parse("p.pdll", []byte(`#include "std.pdll"`)) // found on disk, and so read in full
	require.NoError(t, err)
	var declared []string
	for _, n := range (*pattern.Handle)(file).File().Natives {
		declared = append(declared, native.Signature(n.Name, n.Params, n.Results))
	}
	lowered := native.Signature("matchedOps", nil, []pattern.Kind{pattern.OpRange})
	require.ElementsMatch(t, declared, append(patterns.Standard().Signatures(), lowered))
}

func TestLibraryPageIsCurrent(t *testing.T) {
	const path = "../docs/library.md"
	page := "# The standard library\n\n<!-- Generated from patterns/std.pdll by: go test ./patterns -update -->\n"
	for paragraph := range strings.SplitSeq(declarations(t), "\n\n") {
		var prose, signatures []string
		for line := range strings.SplitSeq(strings.TrimSpace(paragraph), "\n") {
			if comment, ok := strings.CutPrefix(line, "//"); ok {
				prose = append(prose, strings.TrimSpace(comment))
			} else if _, signature, ok := strings.Cut(line, " "); ok {
				signatures = append(signatures, "`"+strings.TrimSuffix(signature, ";")+"`")
			}
		}
		if len(signatures) > 0 {
			page += "| " + strings.Join(signatures, "<br>") + " | " + strings.Join(prose, " ") + " |\n"
			continue
		}
		page += "\n" + strings.Join(prose, "\n") + "\n"
		if strings.HasPrefix(prose[0], "## ") {
			page += "\n| Native | Meaning |\n|---|---|\n"
		}
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(page), 0o666))
	}
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, page, string(saved))
}
