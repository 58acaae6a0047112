// Package smt holds what the smt dialect keeps in code and not in its definitions.
package smt

import (
	"fmt"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	comparison := syntax.Op{Format: "$inputs attr-dict `:` same($inputs)", Verify: verifyComparison}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"smt.eq":           comparison,
			"smt.distinct":     comparison,
			"smt.declare_fun":  {Names: nameDeclared},
			"smt.constant":     {Names: nameBool},
			"smt.int.constant": {Parse: parseInt, Print: printInt, Fits: fitsInt, Names: nameInt},
			"smt.bv.constant":  {Infer: inferConstant, Names: nameVector},
			"smt.bv.concat":    {Infer: inferConcat, Verify: common.Inferred(inferConcat)},
			"smt.bv.repeat":    {Parse: parseRepeat, Print: printRepeat, Verify: verifyRepeat},
		},
		Attrs: map[string]syntax.Attr{bitVector: {Parse: parseVector, Print: printVector}},
	}
}

func verifyComparison(op store.Op) error {
	if op.NumOperands() < 2 {
		return fmt.Errorf("expected at least 2 inputs, but found %d", op.NumOperands())
	}
	return nil
}

func nameDeclared(op store.Op, name func(store.Value, string)) {
	if prefix := op.Attr("namePrefix"); prefix != nil && prefix.Text != "" {
		name(op.Result(0), prefix.Text)
	}
}

func nameBool(op store.Op, name func(store.Value, string)) {
	name(op.Result(0), strconv.FormatBool(op.Attr("value") == op.Context().True))
}
