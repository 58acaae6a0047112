// Package ub holds what the ub dialect keeps in code and not in its definitions.
package ub

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
)

// Evaluators says what ub.poison means.
func Evaluators() common.Evaluators {
	return common.Evaluators{"poison": eval.Op(func(c *eval.Call) eval.Value {
		// Another dialect's attribute may make only some of the elements poison.
		c.Support(c.Attr("value") == nil || c.Attr("value").String() == "#ub.poison")
		return c.Undefined(c.Elem(), c.Shape())
	})}
}
