package stdlib_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
	"github.com/stretchr/testify/require"
)

func outlining(guard, more string) string {
	return `#include "std.pdll"
		Pattern Outline {
		  let root = op<arith.muli>(_: Value, _: Value);
		  ` + guard + `
		  rewrite root with {
		    let f = outline(root, "times");
		    replace root with op<func.call>(f.inputs) {callee = f.callee};
		  };
		}` + more
}

func apply(t *testing.T, patterns, input string, options ...rewrite.Option) (string, error) {
	engine, err := rewrite.Compile(append(options, rewrite.Text("p.pdll", patterns))...)
	require.NoError(t, err)
	module := casetest.Parse(t, input)
	if _, err := engine.Apply(t.Context(), module); err != nil {
		return "", err
	}
	return casetest.Print(t, module), nil
}

// products returns functions that get shorter, so that later workers are often the first to need a new function.
func products(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "func.func @f%d(%%x: i%d) -> i%[2]d {\n", i, 2+i%17)
		text.WriteString(strings.Repeat("  \"t.work\"() : () -> ()\n", 20*(count-i)))
		fmt.Fprintf(&text, "  %%y = arith.muli %%x, %%x : i%d\n  return %%y : i%[1]d\n}\n", 2+i%17)
	}
	return text.String()
}

func TestNewFunctionsDoNotDependOnTheWorkers(t *testing.T) {
	patterns := outlining("not isOutlined(root);", `
		Pattern => erase op<t.work>;
		Pattern Declare {
		  let root = op<arith.muli>(xs: ValueRange) -> (t: Type);
		  isOutlined(root);
		  replace root with op<func.call>(xs) {callee = declareFunction(format("mul_{}", [t]), functionType(typeOf(xs), t))};
		}`)
	input := "my.func @times_1\n" + products(40)
	serial, err := apply(t, patterns, input, rewrite.Workers(1))
	require.NoError(t, err)
	require.Equal(t, 2*17, strings.Count(serial, "func.func private"))
	require.NotContains(t, serial, "arith.muli")
	require.Contains(t, serial, "func.func private @times_2(%x: i4) -> i4")
	for _, workers := range []int{2, 8, 32} {
		parallel, err := apply(t, patterns, input, rewrite.Workers(workers))
		require.NoError(t, err)
		require.Equal(t, serial, parallel)
	}
}

func TestOutliningThatWouldNotEnd(t *testing.T) {
	for _, guard := range []string{"", "nameOf(parentOp(root)) != \"none\";"} {
		_, err := apply(t, outlining(guard, ""), products(2))
		require.ErrorContains(t, err, "would call itself")
	}
	_, err := apply(t, `#include "std.pdll"
		Pattern Deeper {
		  let root = op<t.op> {depth = depth: Attr} -> ();
		  rewrite root with {
		    setAttr(root, "depth", depth + 1);
		    replace root with op<func.call> {callee = outline(root, "f").callee} -> ();
		  };
		}`, `func.func @main() { "t.op"() {depth = 0} : () -> ()  return }`)
	require.ErrorContains(t, err, "still firing: Deeper")
}

func TestADeclarationMustFitTheName(t *testing.T) {
	const patterns = `#include "std.pdll"
		Pattern { let root = op<t.op> -> (); replace root with op<func.call> {callee = declareFunction("g", type<"() -> ()">)} -> (); }`
	const caller = `func.func @f() { "t.op"() : () -> ()  return }` + "\n"
	output, err := apply(t, patterns, caller+"func.func @g() { return }")
	require.NoError(t, err)
	require.NotContains(t, output, "private")
	_, err = apply(t, patterns, caller+"func.func private @g(i8)")
	require.ErrorContains(t, err, "has the type '(i8) -> ()'")
	_, err = apply(t, patterns, caller+`memref.global "private" @g : memref<i8>`)
	require.ErrorContains(t, err, "taken by a 'memref.global'")
}
