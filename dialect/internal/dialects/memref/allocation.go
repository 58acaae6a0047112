package memref

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func verifyAlloc(op store.Op) error {
	t := op.Result(0).Type()
	return cmp.Or(
		common.CheckDynamicSizes(t, op.OperandGroup(0).Len()),
		common.CheckCount("symbol operands for the layout", op.OperandGroup(1).Len(), numSymbols(t.Layout, op.OperandGroup(1).Len())))
}

// numSymbols returns otherwise for a layout that is a dialect's.
func numSymbols(layout *store.Attr, otherwise int) int {
	switch {
	case layout == nil:
		return 0
	case layout.Kind == store.AffineMapAttr:
		return layout.Map.Symbols
	case layout.Kind != store.StridedLayoutAttr:
		return otherwise
	}
	count := 0
	if layout.Int == store.Dynamic {
		count++
	}
	for _, stride := range layout.Ints {
		if stride == store.Dynamic {
			count++
		}
	}
	return count
}

func verifyRealloc(op store.Op) error {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	return cmp.Or(checkNoLayout(source, result), checkSameStorage(source, result), common.CheckDynamicSizes(result, op.NumOperands()-1))
}

func parseAllocaScope(r *syntax.Reader, s *syntax.State) {
	s.AddResults(r.OptionalArrowTypes()...)
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
}

func printAllocaScope(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	common.WriteParenResults(w, op)
	w.Byte(' ')
	w.Region(op.Region(0), common.ImplicitEnd(op.Region(0)))
	w.AttrDict(op)
}

func verifyAllocaScope(op store.Op) error {
	return common.CheckYield(op, op.Region(0), "memref.alloca_scope.return", "the body")
}

func parseGlobalValue(r *syntax.Reader, args []*syntax.Slot) {
	at, t := r.Pos(), readMemRefType(r)
	if !t.HasStaticShape() {
		r.FailAtf(at, "expected a memref with a static shape, but found '%s'", t)
	}
	args[0].Attr = r.Ctx.TypeAttr(t)
	switch {
	case !r.AcceptByte('='):
	case r.Accept("uninitialized"):
		args[1].Attr = r.Ctx.Unit
	default:
		args[1].Attr = r.TypedAttr(tensorOf(t))
	}
}

func tensorOf(t *store.Type) *store.Type {
	return t.Context().Shaped(store.TensorType, t.Shape, t.Elem)
}

func printGlobalValue(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Type(args[0].Attr.Value)
	switch value := args[1].Attr; {
	case value == nil:
	case value.Kind == store.UnitAttr:
		w.Text(" = uninitialized")
	default:
		w.Text(" = ")
		w.AttrEliding(value, syntax.ElideAlways)
	}
}

func verifyGlobal(op store.Op) error {
	t, value := op.Attr("type").Value, op.Attr("initial_value")
	switch {
	case t.Kind != store.MemRefType || !t.HasStaticShape():
		return fmt.Errorf("expected a memref with a static shape, but found '%s'", t)
	case value == nil || value.Kind == store.UnitAttr:
		return nil
	case value.Type == nil || value.Type.Elem != t.Elem || !slices.Equal(value.Type.Shape, t.Shape):
		return fmt.Errorf("expected elements of type '%s' as the initial value", tensorOf(t))
	}
	return nil
}

func verifyGetGlobal(op store.Op) error {
	global, err := common.Resolve(op, op.Attr("name"), "memref.global")
	if global.Exists() && global.Attr("type").IsKind(store.TypeAttr) {
		return common.CheckType("the result", op.Result(0).Type(), global.Attr("type").Value)
	}
	return err
}
