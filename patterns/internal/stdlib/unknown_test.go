package stdlib_test

import (
	"slices"
	"testing"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
	"github.com/stretchr/testify/require"
)

const unreadable = `my.global @g : i32
func.func @f(%t: !my.tensor<4xf32>) {
  %c = my.constant 1 : i32
  %r = "t.root"(%c, %t) {ref = @g, gone = dense_resource<__elided__> : tensor<2xi8>} : (i32, !my.tensor<4xf32>) -> i32
  %u = my.use %r {keep} : i32
  my.loop (%unused: i32, %i: i32) {
    "t.body"(%i, %r) : (i32, i32) -> ()
  }
  return
}
`

func compileCondition(condition string) (*rewrite.Engine, error) {
	return rewrite.Compile(rewrite.Text("p.pdll", `#include "std.pdll"
		Pattern P {
		  let root = op<t.root>(c: Value, t: Value) {ref = ref: Attr, gone = gone: Attr} -> (_: Type);
		  let user = usersOf(root.0)[0]; let body = usersOf(root.0)[1];
		  `+condition+`;
		  rewrite root with { removeAttr(root, "ref"); };
		}`))
}

func TestNotKnowingIsNotNo(t *testing.T) {
	for condition, reason := range map[string]string{
		`not hasAttr(user, "keep")`:                  "'my.use' is in an unknown syntax",
		`not isPure(user)`:                           "'my.use' is in an unknown syntax",
		`not isSpeculatable(user)`:                   "'my.use' is in an unknown syntax",
		`not isa(typeOf(user.0), "float")`:           "'my.use' is in an unknown syntax",
		`size(argsOf(parentBlock(body))) != 2`:       "'my.loop' is in an unknown syntax",
		`size(regionOf(parentOp(body), 0)) == 1`:     "'my.loop' is in an unknown syntax",
		`not isConstant(c)`:                          "'my.constant' is in an unknown syntax",
		`not hasTrait(root, "Commutative")`:          "'t.root' has no definition",
		`not hasStaticShape(typeOf(t))`:              "'!my.tensor' has no definition",
		`not contains(gone, 0)`:                      "no data",
		`gone != attr<"dense<0> : tensor<2xi8>">`:    "no data",
		`nameOf(lookupSymbol(root, ref)) != "other"`: "'my.global' is in an unknown syntax",
	} {
		t.Run(condition, func(t *testing.T) {
			engine, err := compileCondition(condition)
			require.NoError(t, err)
			module := casetest.Parse(t, unreadable)
			result, err := engine.Apply(t.Context(), module)
			require.NoError(t, err)
			require.False(t, result.Changed)
			require.Len(t, result.Warnings, 1)
			require.Contains(t, result.Warnings.Error(), reason)

			_, warnings, err := engine.Find(t.Context(), module)
			require.NoError(t, err)
			require.Equal(t, result.Warnings.Error(), warnings.Error())
			for op := range module.Walk() {
				explanations, err := engine.Explain(op)
				require.NoError(t, err)
				require.False(t, slices.ContainsFunc(explanations, func(e rewrite.Explanation) bool { return e.Matched }))
			}
		})
	}
}

func TestLiteralsThatNeverFit(t *testing.T) {
	for condition, message := range map[string]string{
		`not isa(typeOf(t), "flaot")`:     "did you mean 'float'?",
		`isa(ref, "index")`:               `but found "index"`,
		`hasTrait(root, "Comutative")`:    "no op has a trait or an interface named 'Comutative'",
		`not hasAttr(root, 1)`:            "expected a string, but found 1 : i64",
		`lookupSymbol(root, "g")`:         `expected a symbol reference, such as attr<"@f">, but found "g"`,
		`slice(operandsOf(root), 0, 1.0)`: "expected an integer",
		`format("{a}", []) == "a"`:        "lone '{'",
	} {
		_, err := compileCondition(condition)
		require.ErrorContains(t, err, "p.pdll:5:")
		require.ErrorContains(t, err, message)
	}
}

func TestACapInAMatchIsAnError(t *testing.T) {
	for condition, message := range map[string]string{
		`size(iota(1000000000000)) > 0`:                                "the limit is",
		`not isPowerOfTwo(1 : i100000)`:                                "the limit for computing",
		`affineMap(1, attr<"dense<0> : tensor<10000000xi8>">) != gone`: "at most",
	} {
		engine, err := compileCondition(condition)
		require.NoError(t, err)
		_, err = engine.Apply(t.Context(), casetest.Parse(t, unreadable))
		require.ErrorContains(t, err, "in pattern 'P'")
		require.ErrorContains(t, err, message)
	}
}
