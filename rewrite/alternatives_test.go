package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// Each of the steps leads from a value to another, in several ways. Padding always holds, and has 512 combinations.
const alternativeSteps = `
#include "std.pdll"
Constraint Same(v: Value) => v;
Constraint Side(v: Value) -> Value { definingOp(v) == op<t.a | t.b>(either(x: Value, _: Value)); return x; }
Constraint User(v: Value) -> Value => op<t.c>(v, _: Value);
Constraint Left(v: Value) -> Value => operandsOf(definingOp(v))[0];
Constraint Step0(v: Value) => Same(v) || Side(v);
Constraint Step1(v: Value) => User(v) || Left(v);
Constraint Step2(v: Value) -> Value { hasOneUse(v) || isBlockArgument(v); return Side(v); }
Constraint Step3(v: Value) => Left(v) || Step1(v) || Same(v);
Constraint Two(v: Value) { v == v || v != v; }
Constraint Eight(v: Value) { Two(v); Two(v); Two(v); }
Constraint Padding(v: Value) { Eight(v); Eight(v); Eight(v); }
`

func TestAlternativesMatchAlikeWhetherExpandedOrNot(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var input strings.Builder
	input.WriteString("func.func @f(%v0: i8, %v1: i8) {\n")
	for i := 2; i < 40; i++ {
		operand := func() int { return max(0, i-1-random.IntN(5)) }
		fmt.Fprintf(&input, "%%v%d = \"t.%c\"(%%v%d, %%v%d) : (i8, i8) -> i8\n", i, 'a'+random.IntN(4), operand(), operand())
	}
	input.WriteString("return\n}\n")

	total := 0
	for range 12 {
		path := func(from string) string {
			for range 1 + random.IntN(2) {
				from = fmt.Sprintf("Step%d(%s)", random.IntN(4), from)
			}
			return from
		}
		condition := path("p") + " == " + path("q") + "; p != q;"
		find := func(body string) (lines []int) {
			text := alternativeSteps + "Pattern { let root = op<>(p: Value, q: Value); " + body + " erase root; }"
			engine, err := rewrite.Compile(rewrite.Text("p.pdll", text))
			require.NoError(t, err, body)
			module := parse(t, engine, input.String())
			total += requireTreeAgreesWithPlainMatcher(t, engine, module)
			matches, _, err := engine.Find(t.Context(), module)
			require.NoError(t, err)
			for _, match := range matches {
				lines = append(lines, match.Op.Position().Line)
			}
			return lines
		}
		expanded := find(condition)
		require.Equal(t, expanded, find("Padding(p); "+condition), condition)
		require.Equal(t, expanded, find("for _ in [0] { "+condition+" }"), condition)
	}
	require.Greater(t, total, 100)
}
