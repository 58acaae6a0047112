package patterns_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// retypings turn a case into others. One that is then not valid IR, or in which the pattern no longer fires, does not count.
var retypings = []map[string]string{
	{},
	{"i8": "i16", "i16": "i32", "i32": "i64", "f16": "bf16", "f32": "f64"},
	{"i8": "i65", "i16": "i100", "i32": "i128", "f16": "f64", "f32": "f128"},
	{"i8": "index", "i32": "ui8", "f16": "f8E5M2", "f32": "f16"},
	{"i8": "i3", "i16": "i5", "i32": "i8", "f16": "f4E2M1FN", "f32": "f8E4M3FN"},
	{"i8": "i1", "i32": "i1", "f32": "f8E4M3FNUZ"},
	{"i64": "i32", "f32": "f16"},
	{"i32": "i4", "f32": "complex<f32>"},
}

// ofBooleans holds the patterns that take no element type but i1.
var ofBooleans = []string{"SelectCondition", "ChooseCondition", "CompareBoolean"}

// requireValidated applies an engine that validates to a pattern's cases, each in several types. It must pass in two at least.
func requireValidated(t *testing.T, engine *rewrite.Engine, head, cases string) {
	typings := map[string]bool{}
	for line := range strings.Lines(cases) {
		ops, _, _ := strings.Cut(line, " => ")
		for _, text := range retyped(functionOf(head, ops)) {
			m, err := parser.Parse("case.mlir", []byte(text))
			if err != nil {
				continue
			}
			result, err := engine.Apply(t.Context(), m)
			require.NoError(t, err, text)
			if result.Validated > 0 {
				types := slices.Compact(slices.Sorted(slices.Values(elementType.FindAllString(valueName.ReplaceAllString(text, ""), -1))))
				typings[strings.Join(types, " ")] = true
			}
		}
	}
	if slices.Contains(ofBooleans, engine.Patterns()[0].Name) {
		require.Len(t, typings, 1)
	} else {
		require.Greater(t, len(typings), 1, "a pattern needs a case that the evaluator can run, in several types")
	}
}

var (
	valueName   = regexp.MustCompile(`%\w+`)
	argument    = regexp.MustCompile(`%\w+: [^,)]+`)
	elementType = regexp.MustCompile(`(%|array<|[sub])?[if]\d+\b`)
)

// functionOf leaves out the arguments and constants that the ops do not need, since those might not fit another type.
func functionOf(head, ops string) string {
	signature, constants, _ := strings.Cut(head, " {\n")
	body := strings.ReplaceAll(ops, "; ", "\n") + "\n"
	isUsed := func(definition string) bool {
		return slices.Contains(valueName.FindAllString(body, -1), valueName.FindString(definition))
	}
	for _, line := range slices.Backward(slices.Collect(strings.Lines(constants))) {
		if isUsed(line) {
			body = line + body
		}
	}
	arguments := slices.DeleteFunc(argument.FindAllString(signature, -1), func(text string) bool { return !isUsed(text) })
	return "func.func @f(" + strings.Join(arguments, ", ") + ") {\n" + body + "check.use %r\nreturn\n}\n"
}

func retyped(text string) (texts []string) {
	for _, retyping := range retypings {
		other := elementType.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(retyping[name], name) })
		if !slices.Contains(texts, other) {
			texts = append(texts, other)
		}
	}
	return texts
}
