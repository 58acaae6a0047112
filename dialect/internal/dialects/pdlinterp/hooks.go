// Package pdlinterp holds what the pdl_interp dialect keeps in code and not in its definitions.
package pdlinterp

import (
	"cmp"
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/pdl"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	attrs := pdl.AttrList{Names: "inputAttributeNames", OpName: "name", Types: "inputResultTypes"}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"pdl_interp.create_operation": {Verify: verifyCreateOperation, Fits: attrs.Fits},
			"pdl_interp.create_range":     {Verify: pdl.VerifyRange},
			"pdl_interp.foreach":          {Parse: parseForEach, Print: printForEach, Verify: verifyForEach},
			"pdl_interp.func":             common.Function(),
		},
		OpsLike: func(def *ods.Op) syntax.Op {
			if def.Attr("caseValues") != nil {
				return common.Verified(verifySwitch)
			}
			return syntax.Op{}
		},
		Directives: map[string]syntax.Directive{
			"CreateOperationOpAttributes": attrs.Directive(),
			"CreateOperationOpResults":    {Parse: parseResults, Print: printResults},
			"RangeType":                   pdl.RangeType(),
		},
	}
}

func verifySwitch(op store.Op) error {
	return common.CheckCount("case values, one for each case's successor", op.Attr("caseValues").Len(), op.NumSuccessors()-1)
}

func verifyCreateOperation(op store.Op) error {
	if op.Attr("inferredResultTypes") != nil && op.Group("inputResultTypes").Len() > 0 {
		return errors.New("expected result types that are inferred or given, but found both")
	}
	return cmp.Or(
		common.CheckCount("attribute values, one for each name", op.Group("inputAttributes").Len(), op.Attr("inputAttributeNames").Len()),
		pdl.CheckNumRegions(op))
}

func parseResults(r *syntax.Reader, args []*syntax.Slot) {
	switch {
	case !r.Accept("->"):
	case r.AcceptByte('<'):
		r.Expect("inferred", ">")
		args[2].Attr = r.Ctx.Unit
	default:
		r.Expect("(")
		args[0].Operands = r.Operands()
		r.Expect(":")
		args[1].Types = r.Types()
		r.Expect(")")
	}
}

func printResults(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[2].Attr != nil {
		w.Text(" -> <inferred>")
	} else if args[0].Values.Len() > 0 {
		w.Text(" -> (")
		w.TypedValues(args[0].Values)
		w.Byte(')')
	}
}

func parseForEach(r *syntax.Reader, s *syntax.State) {
	element := r.Argument(false)
	r.Expect("in")
	s.AddAs(pdl.RangeOf(element.Type), r.Operand())
	s.AddRegion(r.Region([]syntax.Argument{element}))
	r.AttrDict(s)
	r.Expect("->")
	s.Successors = append(s.Successors, r.Successor())
}

func printForEach(w *syntax.Writer, op store.Op) {
	element := op.Region(0).Entry().Arg(0)
	w.Byte(' ')
	w.Value(element)
	w.ColonType(element.Type())
	w.Text(" in ")
	w.Value(op.Operand(0))
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
	w.AttrDict(op)
	w.Text(" -> ")
	w.Successor(op.Successor(0))
}

func verifyForEach(op store.Op) error {
	entry := op.Region(0).Entry()
	if !entry.Exists() {
		return errors.New("expected a body, but found none")
	}
	return common.CheckTypes("block argument", entry.Args(), []*store.Type{pdl.ElemOrSelf(op.Operand(0).Type())}, "the range")
}
