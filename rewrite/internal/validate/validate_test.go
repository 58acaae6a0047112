package validate_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// TestVerdicts runs each file of the archives, which start with the head of a function. A file has a pattern, perhaps
// "tolerance REL", and lines "OPS ==> VERDICT". That is "passes", "unchecked: " and the reason, or a part of the difference.
func TestVerdicts(t *testing.T) {
	casetest.Each(t, "testdata/*.txtar", func(t *testing.T, c casetest.Case) {
		for _, file := range c.Files {
			t.Run(file.Name, func(t *testing.T) {
				patterns, option := `#include "std.pdll"`+"\n", rewrite.Validate()
				for line := range strings.Lines(string(file.Data)) {
					if text, ok := strings.CutPrefix(line, "tolerance "); ok {
						relative, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
						require.NoError(t, err)
						option = rewrite.ValidateTolerance(relative)
					} else if ops, want, ok := strings.Cut(strings.TrimSpace(line), " ==> "); ok {
						input := string(c.Comment) + strings.ReplaceAll(ops, "; ", "\n") + "\nreturn\n}\n"
						require.Contains(t, verdict(t, patterns, input, option), want, ops)
					} else {
						patterns += line
					}
				}
			})
		}
	})
}

func verdict(t *testing.T, patterns, input string, option rewrite.Option) string {
	engine, err := rewrite.Compile(rewrite.Text("p.pdll", patterns), rewrite.Once(), rewrite.Trace(), option)
	require.NoError(t, err)
	result, err := engine.Apply(t.Context(), casetest.Parse(t, input))
	if faults, ok := errors.AsType[diag.List](err); ok {
		require.Contains(t, faults[0].Message, "changes the result", input)
		return faults[0].Notes[0].Message
	}
	require.NoError(t, err)
	require.NotEmpty(t, result.Trace, input)
	require.Len(t, result.Trace, result.Validated+result.Unchecked)
	if result.Unchecked > 0 {
		return "unchecked: " + result.Trace[0].Unchecked
	}
	return "passes"
}
