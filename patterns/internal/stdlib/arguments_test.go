package stdlib

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

const oddOps = `
func.func private @declared()
func.func @f(%x: i32, %c: i1) {
  %one = arith.constant 1 : i32
  %pair:2 = "t.pair"(%x, %one) <{p = 1}> {k} : (i32, i32) -> (i32, f32)
  %unknown = wire.not %x : i32
  "t.regions"() ({}, { ^empty: }, { ^bb0(%a: i32): "t.end"(%a) : (i32) -> () }) : () -> ()
  %chosen = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %pair#0 : i32 }
  cf.br ^next(%chosen : i32)
^next(%y: i32):
  return
}
`

const oddAttrs = `"t.attrs"() {
  numbers = [0, 1, -1, 2, 9223372036854775807, -9223372036854775808, true, 0 : i0, -1 : si1, -128 : i8, 255 : ui8, 3 : index,
    18446744073709551615 : ui64, -170141183460469231731687303715884105728 : i128, 1 : i100000,
    0.0, -0.0, 1.0e308, 0.5 : f16, 0x7FC00000 : f32, 0x7F800000 : f32, 1.0 : f80, -2.0 : f128, 1.0 : f8E8M0FNU, 6.0 : f4E2M1FN, 1.0 : tf32],
  sequences = [[], [0], [1, -1], [[1], "a", unit], [0.5, 2], array<i64>, array<i8: 1, 0>, array<i1: true>, array<f32: 1.0>, "", "t.name", "k", "\00", "dense",
    dense<> : tensor<0xi8>, dense<1> : tensor<0xi8>, dense<1> : tensor<i1>, dense<[1, 0]> : tensor<2xindex>, dense<1.0> : tensor<4000000000x4000000000xf32>,
    dense<(1, 2)> : tensor<2xcomplex<i8>>, dense<["a", "b"]> : tensor<2x!t.s>, dense<"a"> : tensor<2x!t.s>, dense<1> : vector<[2]xi8>, dense<0> : tensor<2xi0>],
  others = [unit, {}, {k = 1}, @f, @f::@g, i32, "func.return", "scf.if", affine_map<(d0) -> (d0)>, #t.thing, #arith.fastmath<fast>, loc(unknown),
    dense_resource<gone> : tensor<2xi8>, sparse<[[0]], [1]> : tensor<2xi8>, strided<[1]>],
  types = [i0, i1, i8, ui64, i128, index, f16, f64, f80, f8E8M0FNU, f4E2M1FN, none, complex<f32>, tuple<>, () -> (), !t.s, tensor<i8>, tensor<0xi8>, tensor<2xf32>,
    tensor<2xi1>, tensor<?xi8>, tensor<*xi8>, tensor<2x!t.s>, tensor<2xcomplex<f32>>, tensor<4000000000x4000000000xi8>, vector<[2]xi8>, vector<f32>,
    memref<2xi8, strided<[2]>>, memref<*xi8, 1>]
} : () -> ()
`

// A stock is everything in a module that a native could be given.
type stock struct {
	*rand.Rand
	module  *ir.Module
	attrs   [][]*store.Attr // in families, so that two arguments often suit each other
	types   []*store.Type
	values  []store.Value
	ops     []store.Op
	regions []store.Region
	blocks  []store.Block
}

func newStock(t *testing.T, random *rand.Rand) *stock {
	module, err := parser.Parse("odd.mlir", []byte(oddAttrs+oddOps))
	require.NoError(t, err)
	s := &stock{Rand: random, module: module, ops: slices.Collect((*store.ModuleHandle)(module).Module().Top.Walk())}
	for _, op := range s.ops {
		s.values = op.Results().AppendTo(s.values)
		for region := range op.Regions() {
			s.regions = append(s.regions, region)
			for block := range region.Blocks() {
				s.blocks, s.values = append(s.blocks, block), block.Args().AppendTo(s.values)
			}
		}
		if op.Is("t.attrs") {
			s.attrs = [][]*store.Attr{op.Attr("numbers").Elems[:4], op.Attr("numbers").Elems, op.Attr("sequences").Elems, append([]*store.Attr{nil}, op.Attr("others").Elems...)}
			for _, a := range op.Attr("types").Elems {
				s.types = append(s.types, a.Value)
			}
		}
	}
	return s
}

func one[T any](s *stock, items []T) T { return items[s.IntN(len(items))] }

func some[T any](s *stock, items []T) (chosen []T) {
	for range s.IntN(3) {
		chosen = append(chosen, one(s, items))
	}
	return chosen
}

func (s *stock) invoke(t *testing.T, n *native.Native, builder *edit.Builder) *native.Call {
	c := native.NewCall(context.Background(), s.ops[0].Module(), true)
	c.Prepare(n, builder)
	var given []*store.Attr
	for i, kind := range n.Params {
		*c.Arg(i) = native.Handle{
			Kind: kind, Attr: one(s, one(s, s.attrs)), Type: one(s, s.types), Types: some(s, s.types), Value: one(s, s.values), Values: some(s, s.values),
			Op: one(s, s.ops), Ops: some(s, s.ops), Region: one(s, s.regions), Block: one(s, s.blocks),
		}
		if i > 0 && s.IntN(4) == 0 {
			c.Arg(i).Attr = c.Attr(i - 1)
		}
		given = append(given, c.Attr(i))
	}
	ok, err := c.Invoke()
	if err != nil { // only a cap, or a name that means nothing, may stop the run
		require.Regexp(t, "limit|at most|expected one of", err.Error(), "%s with %v", n, given)
	}
	if !ok {
		return nil
	}
	return c
}

// requireWellFormed checks that a result can be printed and read back as itself.
func (s *stock) requireWellFormed(t *testing.T, n *native.Native, result *native.Handle) {
	a := result.Attr
	if result.Kind == pattern.Type {
		a = result.Type.Context().TypeAttr(result.Type)
	}
	if a != nil {
		read, err := parser.Attr(s.module, a.String())
		require.NoError(t, err, n.String())
		require.True(t, a == store.AttrHandle(read).Attr(), "%s gives %s, which reads back as %s", n, a, read)
	}
}

func TestNoArgumentsBreakANative(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shared := newStock(t, random)
	for _, name := range slices.Sorted(maps.Keys(Natives())) {
		t.Run(strings.TrimPrefix(name, pattern.BuiltinPrefix), func(t *testing.T) {
			for _, n := range Natives()[name] {
				if n.Section == native.InRewrite {
					for range 40 {
						newStock(t, random).act(t, &n)
					}
					continue
				}
				for range 400 {
					if c := shared.invoke(t, &n, nil); c != nil && c.NumResults() > 0 {
						shared.requireWellFormed(t, &n, c.Result(0))
					}
				}
			}
		})
	}
}

// act runs an action. It may well leave faulty IR, but if the verifier and the printer accept that, so must the parser.
func (s *stock) act(t *testing.T, n *native.Native) {
	m := s.ops[0].Module()
	var builder edit.Builder
	builder.Begin(m.Edit(store.Op{}), one(s, s.ops[1:]))
	c := s.invoke(t, n, &builder)
	builder.End()
	var text strings.Builder
	if c != nil && verify.Module(t.Context(), m, 1) == nil && printer.Print(&text, s.module) == nil {
		_, err := parser.Parse("printed.mlir", []byte(text.String()))
		require.NoError(t, err, "after %s:\n%s", n, text.String())
	}
}
