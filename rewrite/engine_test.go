package rewrite_test

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

const (
	renames = `Pattern Ant => replace op<t.a> with op<t.x>;
Pattern Bee => replace op<t.b> with op<t.y>(op<t.z> -> (type<"i1">));`
	twoOps = "%a = \"t.a\"() : () -> i8\n%b = \"t.b\"() : () -> i8\n"
)

func compiled(t *testing.T, patterns string, options ...rewrite.Option) *rewrite.Engine {
	engine, err := rewrite.Compile(append(options, rewrite.Text("p.pdll", patterns))...)
	require.NoError(t, err)
	return engine
}

func TestResultTellsWhatHappened(t *testing.T) {
	engine := compiled(t, renames+"\nPattern => erase op<t.absent>;", rewrite.Trace())
	result, err := engine.Apply(t.Context(), parse(t, engine, twoOps))
	require.NoError(t, err)
	require.True(t, result.Changed)
	require.Equal(t, []int{1, 1, 0}, result.Counts)
	require.Equal(t, "p.pdll:3", engine.Patterns()[2].Name)

	require.Len(t, result.Trace, 2)
	event := result.Trace[1]
	require.Equal(t, "Bee input.mlir:2:1", event.Pattern.Name+" "+event.Span.Position().String())
	require.Equal(t, [][]string{{"t.b"}, {"t.z", "t.y"}}, [][]string{event.Removed, event.Added})

	var created []string
	for op := range result.Created() {
		created = append(created, op.Name())
	}
	require.Equal(t, []string{"t.x", "t.z", "t.y"}, created)
}

func TestChoosingPatterns(t *testing.T) {
	// A pattern that is left out may call anything.
	patterns := renames + "Constraint lost(v: Value); Pattern Cow { let root = op<t.c>(v: Value); lost(v); erase root; }"
	for _, option := range []rewrite.Option{rewrite.Enable("Bee"), rewrite.Disable("Ant", "Cow")} {
		enabled := compiled(t, patterns, option).Patterns()
		require.Len(t, enabled, 1)
		require.Equal(t, "Bee", enabled[0].Name)
	}
	for _, option := range []rewrite.Option{rewrite.Enable("Bea"), rewrite.Disable("Bea"), rewrite.Use("Bea"), rewrite.Use("std")} {
		_, err := rewrite.Compile(rewrite.Text("p.pdll", patterns), option)
		require.ErrorAs(t, err, new(*rewrite.UnknownNameError))
	}

	unbound := compiled(t, patterns, rewrite.Unbound())
	var text strings.Builder
	require.NoError(t, unbound.WritePDL(&text))
	require.Contains(t, text.String(), `apply_native_constraint "lost"`)
	require.Error(t, unbound.WriteBytecode(io.Discard))
}

func TestEarlierSourceWinsATie(t *testing.T) {
	files := fstest.MapFS{
		"rules/main.pdll":  {Data: []byte(`#include "first.pdll"`)},
		"rules/first.pdll": {Data: []byte("Pattern First => replace op<t.a> with op<t.first>;")},
	}
	engine := compiled(t, renames, rewrite.FS(files, "rules/main.pdll"))
	result, err := engine.Apply(t.Context(), parse(t, engine, twoOps))
	require.NoError(t, err)
	require.Equal(t, []int{1, 0, 1}, result.Counts)
	require.Empty(t, engine.Files())
}

func TestFaultyNativesAreErrors(t *testing.T) {
	const patterns = `Constraint check(op: Op);
Rewrite make(op: Op) -> Type;
Pattern Ant {
  let root = op<t.a>;
  check(root);
  rewrite root with { replace root with op<t.x> -> (make(root)); };
}`
	type native = func(*bytecode.Call) (bool, error)
	holds := func(*bytecode.Call) (bool, error) { return true, nil }
	for wanted, natives := range map[string][2]native{
		"p.pdll:5:3: error: in pattern 'Ant': the native 'check' panicked: boom": {
			func(*bytecode.Call) (bool, error) { panic("boom") }, holds},
		"the native 'check' failed: no luck": {
			func(*bytecode.Call) (bool, error) { return true, errors.New("no luck") }, holds},
		"the prototype declares Op where the native expects Value": {
			func(c *bytecode.Call) (bool, error) { return c.Value(0).IsValid(), nil }, holds},
		"p.pdll:6:53: error: in pattern 'Ant': the native 'make' failed": {
			holds, func(*bytecode.Call) (bool, error) { return false, nil }},
		"the native 'make' did not set result 0 to a Type": {holds, holds},
	} {
		engine := compiled(t, patterns,
			rewrite.Native("Constraint check(op: Op)", natives[0]), rewrite.Native("Rewrite make(op: Op) -> Type", natives[1]))
		_, err := engine.Apply(t.Context(), parse(t, engine, twoOps))
		require.ErrorContains(t, err, wanted)
		require.ErrorContains(t, err, "input.mlir:1:1: note:")
	}

	_, err := rewrite.Compile(rewrite.Text("p.pdll", patterns), rewrite.Native("Constraint check(v: Value)", holds))
	require.ErrorContains(t, err, "there is Constraint check(Value)")
}

func TestNativesPassEveryKind(t *testing.T) {
	const prototype = `Constraint echo(a: Attr, t: Type, ts: TypeRange, v: Value, vs: ValueRange, o: Op, os: OpRange, r: Region, b: Block)
  -> (Attr, Type, TypeRange, Value, ValueRange, Op, OpRange, Region, Block)`
	engine := compiled(t, prototype+`;
Pattern Echo {
  let root = op<t.a>(v: Value<t: Type>, vs: ValueRange<ts: TypeRange>) {k = a: Attr} (r: Region);
  let e = echo(a, t, ts, v, vs, root, root, r, r[0]);
  e.0 == a; e.1 == t; e.2 == ts; e.3 == v; e.4 == vs; e.5 == root; e.6[0] == root; e.7 == r; e.8 == r[0];
  erase root;
}`, rewrite.Native(prototype, func(c *bytecode.Call) (bool, error) {
		c.SetAttr(0, c.Attr(0))
		c.SetType(1, c.Type(1))
		c.SetTypes(2, c.Types(2))
		c.SetValue(3, c.Value(3))
		c.SetValues(4, c.Values(4))
		c.SetOp(5, c.Op(5))
		c.SetOps(6, c.Ops(6))
		c.SetRegion(7, c.Region(7))
		c.SetBlock(8, c.Block(8))
		return c.Builder() == nil && slices.Contains(slices.Collect(c.Module().Walk()), c.Op(5)), nil
	}))
	module := parse(t, engine, `%v:2 = "t.v"() : () -> (i1, i8)
"t.a"(%v#0, %v#1, %v#0) ({ "t.in"() : () -> () }) {k} : (i1, i8, i1) -> ()`)
	require.Equal(t, 1, requireTreeAgreesWithPlainMatcher(t, engine, module))
}

func TestCancellationStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	engine := compiled(t, "Constraint tick(op: Op); Pattern { let root = op<t.a>; tick(root); replace root with op<t.a>; }",
		rewrite.Native("Constraint tick(op: Op)", func(*bytecode.Call) (bool, error) {
			calls++
			cancel()
			return true, nil
		}))
	_, err := engine.Apply(ctx, parse(t, engine, twoOps))
	require.ErrorIs(t, err, context.Canceled)
	require.Less(t, calls, 1000)
}

func TestEngineIsSafeToShare(t *testing.T) {
	engine, input := compiled(t, peepholes, rewrite.Workers(3)), string(arithmetic(20, 50))
	modules, errs := make([]*ir.Module, 6), make([]error, 6)
	var all sync.WaitGroup
	for i := range modules {
		modules[i] = parse(t, engine, input)
		all.Go(func() { _, errs[i] = engine.Apply(t.Context(), modules[i]) })
	}
	all.Wait()
	require.NoError(t, errors.Join(errs...))
	require.NotEqual(t, input, casetest.Print(t, modules[0]))
	for _, module := range modules[1:] {
		require.Equal(t, casetest.Print(t, modules[0]), casetest.Print(t, module))
	}
}

func TestIncludedDialectReadsInput(t *testing.T) {
	t.Chdir(t.TempDir())
	definition := "include \"mlir-rewrite/Syntax.td\"\ndef : DeclareOp<\"toy.halt\"> { let syntax = [\"attr-dict\"]; }"
	require.NoError(t, os.WriteFile("toy.td", []byte(definition), 0o644))
	engine := compiled(t, `#include "toy.td"`)

	_, err := parser.Parse("input.mlir", []byte("toy.halt"), parser.Strict())
	require.Error(t, err)
	_, err = parser.Parse("input.mlir", []byte("toy.halt"), parser.Strict(), parser.Dialects(engine.Dialects()))
	require.NoError(t, err)
}

func TestSecondApplyBlamesOnlyItsOwnPatterns(t *testing.T) {
	first := compiled(t, `Pattern Earlier => replace op<t.a>(x: Value) with op<t.use>(x, x);`)
	second := compiled(t, `Pattern Unmatched => replace op<t.absent>(x: Value) with op<t.use>(x, x);
Pattern Guilty => erase op<func.func> {sym_name = attr<"\"callee\"">};`)
	module := parse(t, first, `func.func private @callee(i8)
func.func @f(%x: i8) {
  %y = "t.a"(%x) : (i8) -> i8
  func.call @callee(%y) : (i8) -> ()
  return
}`)
	_, err := first.Apply(t.Context(), module)
	require.NoError(t, err)
	_, err = second.Apply(t.Context(), module)
	require.ErrorContains(t, err, "after pattern 'Guilty'")
	require.NotContains(t, err.Error(), "Unmatched")
}

func TestSecondApplyErasesWhatItLeavesUnused(t *testing.T) {
	first := compiled(t, `Pattern { let root = op<t.sink>(x: Value); let c = op<arith.negf>(x); replace root with op<t.use>(c); }`)
	second := compiled(t, `Pattern => erase op<t.use>;`)
	module := parse(t, first, "%x = \"t.x\"() : () -> f32\n%c = arith.negf %x : f32\n\"t.sink\"(%x) : (f32) -> ()\n")
	for _, engine := range []*rewrite.Engine{first, second} {
		_, err := engine.Apply(t.Context(), module)
		require.NoError(t, err)
	}
	require.Equal(t, "%x = \"t.x\"() : () -> f32\n", casetest.Print(t, module))
}

func TestStepsFollowACompiledProgram(t *testing.T) {
	file, err := pdl.Parse("p.pdll", []byte(`Pattern Ant => replace op<t.a> with op<arith.constant> {value = attr<"1 : i8">};`))
	require.NoError(t, err)
	program, err := bytecode.Compile(file)
	require.NoError(t, err)
	engine, err := rewrite.New(program, rewrite.DCE())
	require.NoError(t, err)
	require.Equal(t, rewrite.Pattern{Name: "dce", IsStep: true}, engine.Patterns()[1])
	result, err := engine.Apply(t.Context(), parse(t, engine, twoOps))
	require.NoError(t, err)
	require.Equal(t, []int{1, 1}, result.Counts)
	require.Error(t, engine.WritePDL(io.Discard))
}

func TestSetRunsOnceInEachStage(t *testing.T) {
	count := func(options ...rewrite.Option) int { return len(compiled(t, "", options...).Patterns()) }
	set := rewrite.Use("tensor")
	require.Equal(t, count(set), count(set, set))
	require.Equal(t, 2*count(set), count(set, rewrite.Then(), set))
}
