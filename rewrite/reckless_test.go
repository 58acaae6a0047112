package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

const nestedInput = `func.func @f(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %p = "t.source"(%c) : (i8) -> i8 // source
  %r = "t.root"(%p, %x) ({
  ^bb0(%a: i8):
    // inside
    %q = "t.source"(%a) : (i8) -> i8
    %n = "t.root"(%q, %p) ({
    ^bb0(%b: i8):
      %s = arith.addi %b, %q : i8
      "t.yield"(%s) : (i8) -> ()
    }) : (i8, i8) -> i8
    "t.yield"(%n) : (i8) -> ()
  }) : (i8, i8) -> i8
  return %r : i8
}
`

// statement returns an edit that takes no care at all over what it is given.
func (g *generator) statement() string {
	op := func() string {
		return g.oneOf("root", "root", "source", "fresh", "fresh", "parentOp(root)", "opsOf(body[0])[0]", "clone(root)", "clone(source)")
	}
	value := func() string {
		return g.oneOf("root.0", "source.0", "fresh.0", "x", "x", "argsOf(body[0])[0]", "op<t.new>(x) -> (t).0")
	}
	region := func() string { return g.oneOf("body", "body", "cloneRegion(body)", "regionOf(fresh, 0)") }
	switch g.IntN(11) {
	case 0:
		return "erase " + op()
	case 1, 2:
		return "replace " + op() + " with " + value()
	case 3:
		return g.oneOf("moveBefore(", "moveAfter(") + op() + ", " + op() + ")"
	case 4:
		return "moveOpsIntoRegion(" + region() + ", " + op() + ")"
	case 5:
		return "inlineRegion(" + region() + ", " + value() + ")"
	case 6:
		return "replaceUses(" + value() + ", " + value() + ")"
	case 7:
		return "setOperand(" + op() + ", 0, " + value() + ")"
	case 8:
		return "rename(" + op() + ", \"t.renamed\")"
	case 9:
		return "op<t.holder>() -> () (" + region() + ")"
	}
	return "op<t.scope>() -> () ({ ^(_: Value<t>): " + g.statement() + "; })"
}

func TestRecklessRewritesNeverCorruptTheIR(t *testing.T) {
	const seeds = 250
	sound := 0
	for seed := range uint64(seeds) {
		g := newGenerator(seed)
		var statements strings.Builder
		for range 1 + g.IntN(3) {
			fmt.Fprintf(&statements, "    %s;\n", g.statement())
		}
		patterns := `#include "std.pdll"
Pattern {
  let source = op<t.source>;
  let root = op<t.root>(source.0, x: Value) {not seen} -> (t: Type) (body: Region);
  rewrite root with {
    setAttr(root, "seen", true);
    let fresh = op<t.fresh>(x) -> (t) ({});
` + statements.String() + "  };\n}"
		mode := []rewrite.Option{rewrite.Trace(), rewrite.BottomUp(), rewrite.Once(), rewrite.EraseDead()}[seed%4]
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(patterns)
			engine := compiled(t, patterns, mode, rewrite.MaxRewrites(8))
			if requireErrorOrSoundOutput(t, engine, parse(t, engine, nestedInput)) {
				sound++
			}
		})
	}
	require.Greater(t, sound, seeds/10, "too few runs had an output to check")
}
