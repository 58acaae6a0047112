package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// A generator writes patterns and IR over so few names, types and attributes that they often meet.
type generator struct {
	*rand.Rand
	declared map[string][]string // the variables of the current pattern, by kind
	count    int
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) list(most int, element func() string) string {
	elements := make([]string, g.IntN(most+1))
	for i := range elements {
		elements[i] = element()
	}
	return strings.Join(elements, ", ")
}

func (g *generator) function(name string, ops int) string {
	values, types := []string{"%x", "%y"}, map[string]string{"%x": "i8", "%y": "f32"}
	text := "func.func @" + name + "(%x: i8, %y: f32) {\n"
	for i := range ops {
		var operandTypes, resultTypes []string
		operands := g.list(3, func() string {
			v := values[len(values)-1-g.IntN(min(len(values), 4))]
			operandTypes = append(operandTypes, types[v])
			return v
		})
		results := g.list(2, func() string {
			v := fmt.Sprintf("%%v%d_%d", i, len(resultTypes))
			values, types[v] = append(values, v), g.oneOf("i8", "i8", "f32")
			resultTypes = append(resultTypes, types[v])
			return v
		})
		if results != "" {
			results += " = "
		}
		text += fmt.Sprintf("  %s\"t.%s\"(%s) %s : (%s) -> (%s)\n", results, g.oneOf("a", "b", "c"), operands,
			g.oneOf("", "{k = 1}", "{k = 2}", "{k = 1 : i8}", "{k = [1]}"), strings.Join(operandTypes, ", "), strings.Join(resultTypes, ", "))
	}
	return text + "  return\n}\n"
}

// variable reuses a variable of that kind, or declares one.
func (g *generator) variable(kind string, typeArgument func() string) string {
	if old := g.declared[kind]; len(old) > 0 && g.IntN(3) == 0 {
		return g.oneOf(old...)
	}
	constraint := kind
	if typeArgument != nil && g.IntN(4) == 0 {
		constraint += "<" + typeArgument() + ">"
	}
	g.count++
	name := fmt.Sprint("v", g.count)
	g.declared[kind] = append(g.declared[kind], name)
	return name + ": " + constraint
}

func (g *generator) typePattern() string {
	if g.IntN(2) == 0 {
		return g.oneOf(`type<"i8">`, `type<"f32">`)
	}
	return g.variable("Type", nil)
}

func (g *generator) typeRange() string { return g.variable("TypeRange", nil) }

func (g *generator) operand(depth int) string {
	switch choice := g.IntN(6); {
	case choice == 0:
		return g.variable("ValueRange", g.typeRange)
	case choice <= 2 && depth > 0:
		return g.op(depth-1, "") + g.oneOf(".0", ".0", ".1", "")
	}
	return g.variable("Value", g.typePattern)
}

// op returns an op expression, which has first as its first operand if that is not empty.
func (g *generator) op(depth int, first string) string {
	text := "op<" + g.oneOf("t.a", "t.a", "t.b", "t.c", "t.a | t.b", "") + ">"
	if first != "" {
		text += "(" + first + g.oneOf("", ", _: ValueRange", ", _: ValueRange") + ")"
	} else if g.IntN(4) > 0 {
		text += "(" + g.list(2, func() string { return g.operand(depth) }) + ")"
	}
	switch g.IntN(5) {
	case 0:
		text += " {k = " + g.variable("Attr", g.typePattern) + "}"
	case 1:
		text += " {k = " + g.oneOf(`attr<"1">`, `attr<"1 : i64">`, `attr<"2">`, `attr<"1 : i8">`) + "}"
	}
	if g.IntN(4) == 0 {
		text += " -> (" + g.list(2, func() string {
			if g.IntN(3) == 0 {
				return g.typeRange()
			}
			return g.typePattern()
		}) + ")"
	}
	return text
}

// match returns a pattern up to its rewrite. It binds root and, if it says so, user.
func (g *generator) match(number int) (text string, hasUser bool) {
	g.declared = map[string][]string{}
	text = fmt.Sprintf("Pattern P%d with benefit(%d) {\n  let root = %s;\n", number, g.IntN(3), g.op(2, ""))
	if hasUser = g.IntN(4) == 0; hasUser {
		text += "  let user = " + g.op(0, g.oneOf(append(g.declared["Value"], "root.0")...)) + ";\n"
	}
	if values := g.declared["Value"]; len(values) > 0 && g.IntN(4) == 0 {
		text += "  " + g.oneOf("hasOneUse(", "not hasOneUse(", "definingOp(") + g.oneOf(values...) + ");\n"
	}
	if attrs := g.declared["Attr"]; len(attrs) > 0 && g.IntN(2) == 0 {
		text += "  " + g.oneOf(attrs...) + g.oneOf(" == 1", " != 1", " < 2") + ";\n"
	}
	return text, hasUser
}

func TestBytecodeAgreesWithPlainMatcher(t *testing.T) {
	matches, ops := 0, 0
	for seed := range uint64(200) {
		g, patterns := newGenerator(seed), "#include \"std.pdll\"\n"
		for i := range 1 + g.IntN(12) {
			text, hasUser := g.match(i)
			if patterns += text + "  rewrite root with { erase root; "; hasUser {
				patterns += "erase user; "
			}
			patterns += "};\n}\n"
		}
		engine, err := rewrite.Compile(rewrite.Text("random.pdll", patterns))
		require.NoError(t, err)
		input := g.function("f", 40)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(patterns, input)
			matches, ops = matches+requireTreeAgreesWithPlainMatcher(t, engine, parse(t, engine, input)), ops+40
		})
	}
	require.InDelta(t, 0.5, float64(matches)/float64(ops), 0.35, "the share of ops that match says little about the matchers")
}

func TestOutcomeIsTheSameForEveryWorkerCount(t *testing.T) {
	changes := []string{
		"replace root with op<t.done>(operandsOf(root));",
		"replace root with op<t.done>(operandsOf(root));",
		"replace root with op<t.done>(op<t.helper> -> (type<\"i1\">));",
		"replace root with op<t.c>(operandsOf(root)) {k = 2};", // may cycle
		"erase root;", // may be used
	}
	failures := 0
	for seed := range uint64(60) {
		g, patterns, input := newGenerator(seed), "#include \"std.pdll\"\n", ""
		for i := 0; i < 4; {
			// A root of any name could be a function, which would leave nothing to share out.
			if text, hasUser := g.match(i); !hasUser && !strings.Contains(text, "root = op<>") {
				patterns, i = patterns+text+"  rewrite root with { "+g.oneOf(changes...)+" };\n}\n", i+1
			}
		}
		for f := range 24 {
			input += g.function(fmt.Sprint("f", f), g.IntN(12))
		}
		options := []rewrite.Option{rewrite.Text("random.pdll", patterns), rewrite.Trace(), rewrite.MaxRewrites(20 + g.IntN(200))}
		if seed%2 == 0 {
			options = append(options, rewrite.BottomUp())
		}
		serial, failed := outcome(t, input, append(options, rewrite.Workers(1)))
		for _, workers := range []int{2, 7} {
			parallel, _ := outcome(t, input, append(options, rewrite.Workers(workers)))
			require.Equal(t, serial, parallel, "seed %d", seed)
		}
		if failed {
			failures++
		}
	}
	require.InDelta(t, 30, failures, 24, "both errors and outputs must be compared")
}

// outcome returns all that a user can see of a run.
func outcome(t *testing.T, input string, options []rewrite.Option) (text string, failed bool) {
	engine, err := rewrite.Compile(options...)
	require.NoError(t, err)
	module := parse(t, engine, input)
	result, err := engine.Apply(t.Context(), module)
	text = fmt.Sprintln(result.Counts)
	for _, event := range result.Trace {
		text += fmt.Sprintln(event.Pattern.Name, event.Span.Position(), event.Removed, event.Added)
	}
	if err != nil {
		return text + err.Error(), true
	}
	return text + casetest.Print(t, module), false
}
