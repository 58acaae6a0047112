package llvm

import (
	"fmt"
	"math"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	elemType        = "elem_type"
	inAlloca        = "inalloca"
	alignment       = "alignment"
	constantIndices = "rawConstantIndices"

	// dynamicIndex stands for an operand among the constant indices of a getelementptr.
	dynamicIndex = math.MinInt32
)

// isNoAlignment reports whether a is an alignment of 0, which means the same as none.
func isNoAlignment(a *store.Attr) bool {
	return a.IsKind(store.IntegerAttr) && a.Int == 0 && a.Big == nil
}

func parseAlloca(r *syntax.Reader, s *syntax.State) {
	readFlag(r, s, inAlloca, inAlloca)
	size := r.OneOperand()
	r.Expect("x")
	s.Set(elemType, r.Ctx.TypeAttr(r.Type()))
	r.AttrDict(s)
	if isNoAlignment(s.Get(alignment)) {
		s.Set(alignment, nil)
	}
	r.Expect(":")
	t := r.FunctionType()
	s.Add(r.SetTypes(size, t.Inputs)...)
	s.AddResults(t.Results...)
}

func printAlloca(w *syntax.Writer, op store.Op) {
	writeFlag(w, op, inAlloca, inAlloca)
	w.Byte(' ')
	w.Value(op.Operand(0))
	w.Text(" x ")
	w.Type(op.Attr(elemType).Value)
	if isNoAlignment(op.Attr(alignment)) {
		w.AttrDict(op, inAlloca, elemType, alignment)
	} else {
		w.AttrDict(op, inAlloca, elemType)
	}
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
}

// parseIndices takes the operands and the constants of a getelementptr.
func parseIndices(r *syntax.Reader, args []*syntax.Slot) {
	indices := make([]int64, 0, 8)
	for more := r.Peek() != ']'; more; more = r.AcceptByte(',') {
		if r.AtNumber() {
			indices = append(indices, builtin.ReadInteger(r, r.Ctx.I32).Int)
		} else {
			indices = append(indices, dynamicIndex)
			args[0].Operands = append(args[0].Operands, r.Operand())
		}
	}
	args[1].Attr = r.Ctx.IntArray(r.Ctx.I32, indices...)
}

func printIndices(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	operands, indices := args[0].Values, args[1].Attr
	w.List(indices.Len(), func(i int) {
		if index := indices.IntAt(i); index != dynamicIndex {
			w.Int(index)
		} else {
			w.Value(operands.At(0))
			operands = operands.From(1)
		}
	})
}

// hasIndices reports false for a getelementptr that would be written with [], which upstream cannot read.
func hasIndices(op store.Op) bool { return op.Attr(constantIndices).Len() > 0 }

// verifyIndices follows the indices of a getelementptr through its element type. The first steps over the base.
func verifyIndices(op store.Op) error {
	indices, t, dynamic := op.Attr(constantIndices), op.Attr(elemType).Value, 0
	for i := range indices.Len() {
		index := indices.IntAt(i)
		if index == dynamicIndex {
			dynamic++
		}
		switch {
		case i == 0 || t == nil:
		case t.Is(structType) && index == dynamicIndex:
			return fmt.Errorf("expected a constant as index %d, which selects a member of '%s'", i, t)
		case t.Is(structType):
			var err error
			t, err = member(t, index)
			if err != nil {
				return err
			}
		case t.Is(arrayType):
			t = t.Params[0].Value
		default:
			t = t.Elem
		}
	}
	return common.CheckCount("index operands", op.NumOperands()-1, dynamic)
}

func assemblyEffects(op store.Op) ods.Effects {
	if op.Attr("has_side_effects") != nil {
		return ods.Reads | ods.Writes
	}
	return 0
}
