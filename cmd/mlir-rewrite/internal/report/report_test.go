package report_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/report"
	"github.com/mlirrewrite/mlir-rewrite/diag"
)

func TestColourAddsOnlyEscapes(t *testing.T) {
	source := diag.NewSource("in.mlir", []byte("first\n  second\n"))
	fault := diag.Errorf(source.Span(8, 14), "it is wrong").Note(source.Span(0, 5), "because of this")
	var plain, coloured strings.Builder
	report.StyleFor(&plain, false).To(&plain).Error(fault)
	report.Style{Colour: true}.To(&coloured).Error(fault)

	require.Equal(t, fault.Error()+"\n", plain.String())
	require.Contains(t, coloured.String(), "\x1b[31;1merror:")
	require.Equal(t, plain.String(), regexp.MustCompile("\x1b\\[[\\d;]*m").ReplaceAllString(coloured.String(), ""))
}
