// Package cf holds what the cf dialect keeps in code and not in its definitions.
package cf

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"cf.assert":  {Effects: func(store.Op) ods.Effects { return ods.Writes }},
			"cf.br":      {SuccessorOperands: func(op store.Op, _ int) store.Range { return op.Operands() }},
			"cf.cond_br": {Verify: verifyWeights, SuccessorOperands: func(op store.Op, i int) store.Range { return op.OperandGroup(1 + i) }},
			"cf.switch":  {Verify: verifySwitch, Fits: fitsSwitch, SuccessorOperands: common.SwitchOperands},
		},
		Directives: map[string]syntax.Directive{"SwitchOpCases": {Parse: parseCases, Print: printCases}},
	}
}

func verifyWeights(op store.Op) error {
	if weights := op.Attr("branch_weights"); weights.Len() > 0 {
		return common.CheckCount("branch weights", weights.Len(), op.NumSuccessors())
	}
	return nil
}

func verifySwitch(op store.Op) error {
	values, cases := op.Attr("case_values"), op.NumSuccessors()-1
	if values != nil {
		if err := common.CheckType("each case value", values.ElemType(), op.Operand(0).Type()); err != nil {
			return err
		}
	}
	return cmp.Or(
		common.CheckCount("case values, one for each case's successor", values.Len(), cases),
		common.CheckCount("sizes in 'case_operand_segments'", op.Attr("case_operand_segments").Len(), cases))
}

// fitsSwitch reports whether the case values are the flat vector that the syntax reads them as.
func fitsSwitch(op store.Op) bool {
	values := op.Attr("case_values")
	return values == nil || values.Type.Kind == store.VectorType && len(values.Type.Shape) == 1 && !values.Type.IsScalable()
}

// The arguments of SwitchOpCases.
const (
	flagType = iota
	defaultBlock
	defaultOperands
	defaultTypes
	caseValues
	caseBlocks
	caseOperands
	caseTypes
)

func parseCases(r *syntax.Reader, args []*syntax.Slot) {
	t := args[flagType].Types[0]
	if t.Kind != store.IntegerType {
		r.Failf("expected an integer type for the flag, but found '%s'", t)
	}
	r.Expect("default", ":")
	common.ReadDestination(r, args[defaultBlock], args[defaultOperands], args[defaultTypes])
	var values []*store.Attr
	for r.AcceptByte(',') {
		values = append(values, builtin.ReadInteger(r, t))
		r.Expect(":")
		count := common.ReadDestination(r, args[caseBlocks], args[caseOperands], args[caseTypes])
		args[caseOperands].Sizes = append(args[caseOperands].Sizes, count)
		args[caseTypes].Sizes = append(args[caseTypes].Sizes, count)
	}
	if len(values) > 0 {
		args[caseValues].Attr = common.DenseVector(r, t, values)
	}
}

func printCases(w *syntax.Writer, op store.Op, args []*syntax.Slot) {
	w.Text("  default: ")
	w.SuccessorWithOperands(op.Successor(0), args[defaultOperands].Values)
	values, operands := args[caseValues].Attr, args[caseOperands].Values
	if values == nil {
		return
	}
	for i, count := range args[caseOperands].Sizes {
		w.Byte(',')
		w.Newline()
		w.Text("  ")
		writeCase(w, builtin.Element(values, i))
		w.Text(": ")
		w.SuccessorWithOperands(op.Successor(1+i), operands.Slice(0, count))
		operands = operands.From(count)
	}
	w.Newline()
}

// writeCase writes a value as unsigned, like upstream, unless upstream could then not read it as an i64.
func writeCase(w *syntax.Writer, value *store.Attr) {
	if width := value.Type.Width; width < 64 {
		w.Uint(uint64(value.Int) & (1<<width - 1))
	} else {
		w.Buf = value.BigValue().Append(w.Buf, 10)
	}
}
