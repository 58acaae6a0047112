package compile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// definedConstraint returns the native for a type constraint, attribute constraint or op interface of a .td file.
// One that a PDL file calls is found by its name.
func (c *compiler) definedConstraint(declared *pattern.Native) []native.Native {
	named := c.dialects.Defs().Constraint(declared.Name)
	if declared.Constraint != nil {
		named = &ods.NamedConstraint{Constraint: declared.Constraint, Kind: ods.OnType}
		if slices.Contains(declared.Params, pattern.Attr) {
			named.Kind = ods.OnAttr
		}
	} else if declared.Interface != "" {
		named = &ods.NamedConstraint{Interface: declared.Interface, Kind: ods.OnOp}
	}
	if named == nil || named.Constraint != nil && c.isAllCpp(named.Constraint.Predicate) {
		return nil
	}
	n := native.Native{Name: declared.Name, Section: native.InMatch}
	switch named.Kind {
	case ods.OnType:
		n.Params = []pattern.Kind{pattern.Type}
		n.Func = func(call *native.Call) bool { return decide(call, constraint.OnType(named.Constraint, call.Type(0))) }
	case ods.OnAttr:
		n.Params = []pattern.Kind{pattern.Attr}
		n.Func = func(call *native.Call) bool { return decide(call, constraint.OnAttr(named.Constraint, call.Attr(0))) }
	case ods.OnOp:
		n.Params = []pattern.Kind{pattern.Op}
		n.Func = func(call *native.Call) bool {
			op := call.Op(0)
			if op.Name().Def == nil {
				return call.Abort(fmt.Errorf("no definition tells whether '%s' has that interface, which C++ may attach to it", op.Name().Text))
			}
			return call.HasTrait(op, named.Interface)
		}
	}
	return []native.Native{n}
}

// isAllCpp reports whether each term of a predicate calls C++ that we do not have, so that nothing implements it.
// If only some do, the others may settle it.
func (c *compiler) isAllCpp(predicate *ods.Expr) bool {
	if predicate != nil && (predicate.Func == "and" || predicate.Func == "or") && len(predicate.Args) > 0 {
		return !slices.ContainsFunc(predicate.Args, func(term *ods.Expr) bool { return !c.isAllCpp(term) })
	}
	if predicate != nil && slices.ContainsFunc(predicate.Args, func(arg *ods.Expr) bool { return arg.Func == "lambda" }) {
		return false
	}
	return constraint.Missing(c.dialects.Defs(), predicate) != ""
}

// decide refuses to guess: either answer could make a pattern fire where it must not.
func decide(call *native.Call, truth constraint.Truth) bool {
	if truth == constraint.Unknown {
		return call.Abort(errors.New("its predicate is C++ that cannot be evaluated here"))
	}
	return truth == constraint.True
}
