package ir_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

const editable = `func.func @f(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32 // doubled
  %product = arith.muli %sum, %x : i32
  toy.show %x
  return %product : i32
}
`

// A scene is a fresh copy of editable, in the middle of an edit.
type scene struct {
	*ir.Builder
	module                       *ir.Module
	function, sum, product, show ir.Op
}

func edit(t *testing.T, change func(scene) error) (string, error) {
	m := parse(editable)
	err := m.Edit(func(b *ir.Builder) error {
		return change(scene{b, m, find(t, m, "func.func"), find(t, m, "arith.addi"), find(t, m, "arith.muli"), find(t, m, "toy.show")})
	})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	require.NoError(t, printer.Print(&text, m))
	return text.String(), nil
}

func errorOf(_ ir.Op, err error) error { return err }

func TestEdits(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(scene) error
		old, new string
	}{
		"set an attribute":             {func(s scene) error { return s.SetAttr(s.sum, "tag", s.module.NewString("a\"b")) }, "%x : i32 //", `%x {tag = "a\22b"} : i32 //`},
		"set an operand":               {func(s scene) error { return s.SetOperand(s.product, 1, s.sum.Result(0)) }, "%sum, %x", "%sum, %sum"},
		"replace uses":                 {func(s scene) error { return s.ReplaceUses(s.product.Result(0), s.sum.Result(0)) }, "return %product", "return %sum"},
		"replace uses with themselves": {func(s scene) error { return s.ReplaceUses(s.sum.Result(0), s.sum.Result(0)) }, "", ""},
		"erase": {
			func(s scene) error {
				return errors.Join(s.ReplaceUses(s.sum.Result(0), s.sum.Operand(0)), s.Erase(s.sum))
			},
			"  %sum = arith.addi %x, %x : i32 // doubled\n  %product = arith.muli %sum", "  %product = arith.muli %x",
		},
		"move": {
			func(s scene) error { return s.Move(s.product, ir.After(s.show)) },
			"  %product = arith.muli %sum, %x : i32\n  toy.show %x\n", "  toy.show %x\n  %product = arith.muli %sum, %x : i32\n",
		},
		"clone": {func(s scene) error { return errorOf(s.Clone(s.product, ir.Before(s.show))) }, "  toy.show", "  %0 = arith.muli %sum, %x : i32\n  toy.show"},
		"create at the end": {
			func(s scene) error { return errorOf(s.Create(ir.Point{}, ir.OpSpec{Name: "toy.end"})) }, "}\n", "}\n\"toy.end\"() : () -> ()\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			text, err := edit(t, c.change)
			require.NoError(t, err)
			require.Equal(t, strings.Replace(editable, c.old, c.new, 1), text)
		})
	}
}

func TestRefusedEdits(t *testing.T) {
	for want, change := range map[string]func(scene) error{
		"still":          func(s scene) error { return s.Erase(s.sum) },
		"has 1 result":   func(s scene) error { return s.Replace(s.sum) },
		"unknown syntax": func(s scene) error { return s.Erase(s.show) },
		"own result":     func(s scene) error { return s.Replace(s.sum, s.sum.Result(0)) },
		"dominate":       func(s scene) error { return s.Move(s.sum, ir.After(s.product)) },
		"into":           func(s scene) error { return s.Move(s.function, ir.Before(s.sum)) },
		"top op":         func(s scene) error { return s.Move(s.sum, ir.Before(s.module.Top())) },
		"needs a name":   func(s scene) error { return errorOf(s.Create(ir.Before(s.sum), ir.OpSpec{})) },
		"arith.subi":     func(s scene) error { return errorOf(s.Create(ir.Before(s.sum), ir.OpSpec{Name: "arith.subi"})) },
		"be copied":      func(s scene) error { return errorOf(s.Clone(s.function, ir.Point{})) },
		"be changed":     func(s scene) error { return s.SetAttr(s.show, "tag", s.module.NewString("")) },
		"the caller's":   func(scene) error { return errors.New("the caller's") },
	} {
		t.Run(want, func(t *testing.T) {
			_, err := edit(t, change)
			require.ErrorContains(t, err, want)
		})
	}
}

func TestErasedOpIsNoLongerValid(t *testing.T) {
	_, err := edit(t, func(s scene) error {
		require.NoError(t, s.Replace(s.sum, s.sum.Operand(0)))
		require.False(t, s.sum.IsValid())
		require.Panics(t, func() { s.sum.Name() })
		return nil
	})
	require.NoError(t, err)
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEditsOfBlocksAndTypes(t *testing.T) {
	m := parse(`func.func @f(%c: i1, %unused: f32, %x: i32) -> i32 {
  cf.br ^left
^left:
  return %x : i32
^right:
  return %x : i32
}
`)
	i1, i64 := sure(parser.Type(m, "i1")), sure(parser.Type(m, "i64"))
	function, branch := find(t, m, "func.func"), find(t, m, "cf.br")
	blocks := function.Regions()[0].Blocks()
	args := blocks[0].Args()
	require.NoError(t, m.Edit(func(b *ir.Builder) error {
		require.ErrorContains(t, b.EraseArg(args[2]), "still uses it")
		require.NoError(t, errors.Join(b.EraseArg(args[1]), b.SetType(args[2], i64), b.SetSuccessor(branch, 0, blocks[2])))
		require.Equal(t, blocks[2:], branch.Successors())
		passed := sure(b.InsertArg(blocks[1], 0, i64))
		for op := range blocks[1].Ops() {
			require.NoError(t, b.SetOperand(op, 0, passed))
		}
		sure(b.Create(ir.Before(branch), ir.OpSpec{
			Name: "cf.cond_br", Groups: map[string][]ir.Value{"condition": args[:1], "trueDestOperands": args[2:]}, Successors: blocks[1:],
		}))
		signature := m.NewFunctionType([]ir.Type{i1, i64}, []ir.Type{i64})
		return errors.Join(b.Erase(branch), b.SetAttr(function, "function_type", m.NewTypeAttr(signature)))
	}))
	var text strings.Builder
	require.NoError(t, printer.Print(&text, m))
	require.Equal(t, `func.func @f(%c: i1, %x: i64) -> i64 {
  cf.cond_br %c, ^left(%x : i64), ^right
^left(%0: i64):
  return %0 : i64
^right:
  return %x : i64
}
`, text.String())
}

func TestFunctionsAndRegions(t *testing.T) {
	m := parse("func.func @f(%x: index) -> index {\n  %y = arith.muli %x, %x : index\n  return %y : index\n}\n")
	product := find(t, m, "arith.muli")
	require.NoError(t, m.Edit(func(b *ir.Builder) error {
		callee, inputs, err := b.Outline([]ir.Op{product}, "f")
		require.NoError(t, err)
		require.Equal(t, "@f_0", callee.String())
		require.Equal(t, product.Operands()[:1], inputs)
		require.Equal(t, m.NewSymbolRef("g"), sure(b.DeclareFunction(ir.Point{}, "g", m.NewFunctionType(nil, nil))))

		from := sure(b.Create(ir.Before(product), ir.OpSpec{Name: "toy.from", Regions: 1}))
		to := sure(b.Create(ir.Before(product), ir.OpSpec{Name: "toy.to", Regions: 1}))
		buffer := sure(m.NewShapedType(ir.MemRefType, []int64{2}, inputs[0].Type()))
		alloc := sure(b.Create(ir.AtEnd(b.AddBlock(from.Regions()[0])), ir.OpSpec{Name: "gpu.alloc", ResultTypes: []ir.Type{buffer}}))
		require.Equal(t, "array<i32: 0, 0, 0>", alloc.Attr("operandSegmentSizes").String())
		require.NoError(t, b.MoveBlocks(from.Regions()[0], to.Regions()[0]))
		require.Equal(t, to, alloc.Parent())
		return b.Erase(to)
	}))
}

func TestNewTypesAndAttributes(t *testing.T) {
	m := parse(editable)
	i8 := sure(parser.Type(m, "i8"))
	one, tensor := m.NewInt(i8, 1), sure(m.NewShapedType(ir.TensorType, []int64{2}, i8))
	params := tensor.Params()
	params[2].Value = m.NewDictionary(map[string]ir.Attr{"k": one, "none": {}})
	for want, made := range map[string]fmt.Stringer{
		"memref<?x2xi8>":             sure(m.NewShapedType(ir.MemRefType, []int64{ir.Dynamic, 2}, i8)),
		"tensor<2xi8, {k = 1 : i8}>": sure(tensor.WithParams(params)),
		"array<i8: 1, 1>":            sure(m.NewDenseArray(i8, one, one)),
		"dense<1> : tensor<2xi8>":    sure(m.NewDenseElements(tensor, one)),
		"#toy.pair<1 : i8, second>":  sure(sure(parser.Attr(m, "#toy.pair<0, second>")).WithParams([]ir.Param{{Value: one}, {Value: m.NewString("second")}})),
		"TensorType":                 tensor.Kind(),
		"IntegerAttr":                one.Kind(),
	} {
		require.Equal(t, want, made.String())
	}
	_, err := m.NewShapedType(ir.VectorType, []int64{ir.Dynamic}, i8)
	require.ErrorContains(t, err, "static")
}

func TestZeroAndForeignHandles(t *testing.T) {
	other := parse(editable)
	foreign := find(t, other, "arith.addi").Result(0)
	_, err := edit(t, func(s scene) error {
		require.ErrorContains(t, s.SetType(s.sum.Result(0), foreign.Type()), "the type belongs to another module")
		require.ErrorContains(t, s.SetOperand(s.sum, 0, foreign), "the value belongs to another module")
		require.ErrorContains(t, s.SetAttr(s.sum, "k", other.NewString("")), "the attribute belongs to another module")
		require.ErrorContains(t, s.Move(s.sum, ir.After(ir.Op{})), "the op is the zero handle")
		require.ErrorContains(t, errorOf(s.Create(ir.Point{}, ir.OpSpec{Name: "a.b", ResultTypes: []ir.Type{{}}})), "the type is the zero handle")
		require.PanicsWithValue(t, "ir: the type belongs to another module", func() { s.module.NewInt(foreign.Type(), 1) })
		require.PanicsWithValue(t, "ir: the value is the zero handle, which means none", func() { ir.Value{}.Type() })
		require.PanicsWithValue(t, "ir: the attribute is the zero handle, which means none", func() { s.sum.Attr("none").Kind() })
		return nil
	})
	require.NoError(t, err)
}
