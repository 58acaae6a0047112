// Package index holds what the index dialect keeps in code and not in its definitions.
package index

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"index.bool.constant": {Names: nameBool},
		"index.constant":      {Names: common.NamedByValue("idx")},
		"index.casts":         {Verify: verifyCast},
		"index.castu":         {Verify: verifyCast},
	}}
}

func nameBool(op store.Op, name func(store.Value, string)) {
	name(op.Result(0), strconv.FormatBool(op.Attr("value").Int != 0))
}

func verifyCast(op store.Op) error {
	if from, to := op.Operand(0).Type(), op.Result(0).Type(); from.Kind == to.Kind {
		return common.CannotCast(from, to, "one must be 'index' and the other an integer")
	}
	return nil
}
