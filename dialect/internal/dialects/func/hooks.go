// Package funcs holds what the func dialect keeps in code and not in its definitions.
package funcs

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{VerifiesBySignature: true, Ops: map[string]syntax.Op{
		"func.func":     common.DeclarableFunction(),
		"func.return":   {Verify: common.VerifyReturn},
		"func.call":     {Verify: verifyCall},
		"func.constant": {Verify: verifyConstant, Names: common.Named("f")},
	}}
}

func verifyCall(op store.Op) error {
	callee, err := common.Resolve(op, op.Attr("callee"), "func.func")
	if err != nil {
		return err
	}
	return common.CheckCall(op.Operands(), op.Results(), common.FunctionTypeOf(callee))
}

func verifyConstant(op store.Op) error {
	function, err := common.Resolve(op, op.Attr("value"), "func.func")
	if t := common.FunctionTypeOf(function); t != nil {
		return common.CheckType("the result", op.Result(0).Type(), t)
	}
	return err
}
