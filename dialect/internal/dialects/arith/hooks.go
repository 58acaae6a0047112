// Package arith holds what the arith dialect keeps in code and not in its definitions.
package arith

import (
	"fmt"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	widen, narrow := common.Verified(verifyWidening), common.Verified(verifyNarrowing)
	return &syntax.Dialect{VerifiesBySignature: true, Ops: map[string]syntax.Op{
		"arith.constant":       {Verify: verifyConstant, Names: nameConstant},
		"arith.muli":           {Names: nameProduct},
		"arith.select":         {Parse: parseSelect, Print: printSelect, Verify: verifySelect},
		"arith.bitcast":        {Verify: verifyBitcast},
		"arith.index_cast":     {Verify: verifyIndexCast},
		"arith.index_castui":   {Verify: verifyIndexCast},
		"arith.extf":           widen,
		"arith.extsi":          widen,
		"arith.extui":          widen,
		"arith.scaling_extf":   widen,
		"arith.truncf":         narrow,
		"arith.trunci":         narrow,
		"arith.scaling_truncf": narrow,
	}}
}

func verifyConstant(op store.Op) error {
	t, value := op.Result(0).Type(), op.Attr("value")
	if value.Type != t {
		return fmt.Errorf("expected a value of the result's type '%s', but found %s", t, value)
	}
	if elem := t.ElemOrSelf(); elem.Kind == store.IntegerType && elem.Sign != store.Signless && !t.IsShaped() {
		return fmt.Errorf("expected a signless integer type, but found '%s'", t)
	}
	switch value.Kind {
	case store.StringAttr:
		return fmt.Errorf("expected an integer, a float or elements as the value, but found %s", value)
	case store.DenseAttr, store.DenseResourceAttr, store.SparseAttr:
		if t.IsScalable() && !value.Splat {
			return fmt.Errorf("expected one value for all the elements of the scalable '%s'", t)
		}
	}
	return nil
}

func nameConstant(op store.Op, name func(store.Value, string)) {
	value := op.Attr("value")
	switch {
	case !value.IsKind(store.IntegerAttr):
		name(op.Result(0), "cst")
	case value.Type.Kind == store.IntegerType && value.Type.Width == 1:
		name(op.Result(0), strconv.FormatBool(value.Int != 0))
	default:
		text := append(make([]byte, 0, 32), 'c')
		if value.Big != nil {
			text = value.Big.Append(text, 10)
		} else {
			text = strconv.AppendInt(text, value.Int, 10)
		}
		if value.Type.Kind == store.IntegerType {
			text = strconv.AppendInt(append(text, "_i"...), int64(value.Type.Width), 10)
		}
		name(op.Result(0), string(text))
	}
}

// nameProduct names a constant multiple of vector.vscale, as in %c4_vscale.
func nameProduct(op store.Op, name func(store.Value, string)) {
	if op.Result(0).Type().Kind != store.IndexType {
		return
	}
	for i := range 2 {
		if !op.Operand(1 - i).Definer().Is("vector.vscale") {
			continue
		}
		if factor, ok := common.ConstantInt(op.Operand(i)); ok {
			name(op.Result(0), fmt.Sprintf("c%d_vscale", factor))
			return
		}
	}
}

func parseSelect(r *syntax.Reader, s *syntax.State) {
	condition := r.Operand()
	r.Expect(",")
	yes := r.Operand()
	r.Expect(",")
	no := r.Operand()
	r.AttrDict(s)
	t := r.ColonType()
	condition.Type = r.Ctx.I1
	if r.AcceptByte(',') {
		condition.Type, t = t, r.Type()
	}
	s.Add(condition)
	s.AddAs(t, yes, no)
	s.AddResults(t)
}

func printSelect(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Values(op.Operands())
	w.AttrDict(op)
	w.Text(" : ")
	if condition := op.Operand(0).Type(); condition.IsShaped() {
		w.Type(condition)
		w.Text(", ")
	}
	w.Type(op.Result(0).Type())
}

func verifySelect(op store.Op) error {
	condition, t, i1 := op.Operand(0).Type(), op.Result(0).Type(), op.Context().I1
	switch {
	case condition == i1:
		return nil
	case t.Kind == store.VectorType || t.Kind == store.TensorType:
		return common.CheckType("a condition that is not 'i1'", condition, t.WithElem(i1))
	default:
		return common.CheckType("the condition", condition, i1)
	}
}
