package ir_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/ir"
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
