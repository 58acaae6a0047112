package tosa

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func parseIf(r *syntax.Reader, s *syntax.State) {
	condition := r.Operand()
	var inputs []syntax.Operand
	hasInputs := r.Peek() == '('
	if hasInputs {
		// The names do not count, since each region declares its arguments again.
		_, inputs = r.Assignments()
	}
	s.AddAs(r.ColonType(), condition)
	if hasInputs {
		t := r.FunctionType()
		s.Add(r.SetTypes(inputs, t.Inputs)...)
		s.AddResults(t.Results...)
	} else {
		s.AddResults(r.OptionalArrowTypes()...)
	}
	s.AddRegion(r.Region(nil))
	r.Expect("else")
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
}

func printIf(w *syntax.Writer, op store.Op) {
	inputs := op.Operands().From(1)
	w.Byte(' ')
	w.Value(op.Operand(0))
	writeInputs(w, op, inputs)
	w.ColonType(op.Operand(0).Type())
	if inputs.Len() > 0 {
		w.Byte(' ')
		w.FunctionalType(inputs, op.Results())
	} else {
		w.Text(" -> ")
		w.ResultTypes(op.Results().Types())
	}
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.Text(" else ")
	w.Region(op.Region(1), 0)
	w.AttrDict(op)
}

func writeInputs(w *syntax.Writer, op store.Op, inputs store.Range) {
	if inputs.Len() > 0 {
		w.Byte(' ')
		w.Assignments(op.Region(0).Entry().Args(), inputs)
	}
}

// fitsWhile is false if the condition's arguments have shapes that are only compatible with those of the inputs.
func fitsWhile(op store.Op) bool {
	return slices.Equal(op.Region(0).Entry().Args().Types(), op.Operands().Types())
}

func verifyRegionArgs(op store.Op) error {
	inputs := op.Group("input_list").Len()
	return cmp.Or(
		common.CheckCount("arguments in the first region", op.Region(0).Entry().NumArgs(), inputs),
		common.CheckCount("arguments in the second region", op.Region(1).Entry().NumArgs(), inputs))
}

func verifyIf(op store.Op) error {
	return cmp.Or(verifyRegionArgs(op), checkYielded(op.Region(0), op.Results().Types()), checkYielded(op.Region(1), op.Results().Types()))
}

func verifyWhile(op store.Op) error {
	carried := op.Operands().Types()
	return cmp.Or(verifyRegionArgs(op), checkCompatible("result", op.Results(), carried), checkYielded(op.Region(1), carried))
}

func checkYielded(region store.Region, wanted []*store.Type) error {
	if end := common.Terminator(region); end.Is("tosa.yield") {
		return checkCompatible("yielded value", end.Operands(), wanted)
	}
	return nil
}

func checkCompatible(what string, values store.Range, wanted []*store.Type) error {
	if err := common.CheckCount(what+"s", values.Len(), len(wanted)); err != nil {
		return err
	}
	for i, value := range values.All() {
		if err := cmp.Or(checkElems(wanted[i], value.Type()), checkLike("each "+what, value.Type(), wanted[i])); err != nil {
			return err
		}
	}
	return nil
}
