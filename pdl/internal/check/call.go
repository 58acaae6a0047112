package check

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

func (c *checker) call(e *ast.Call, negated bool) value {
	callee := c.callee(e.Callee)
	if callee != nil && callee.kind == PredeclaredSymbol && !negated {
		return c.predeclaredCall(callee.name.Text, e)
	}
	args := mapped.Slice(e.Args, c.expression)
	if callee == nil {
		return value{}
	}
	if negated && (callee.kind != ConstraintSymbol || callee.signatures[0].Native == nil) {
		c.errorf(e.Span, "'not' takes a call of a native Constraint, which %s is not; %s", quote(e.Callee), notAfterIf)
		return value{}
	}
	f := c.chooseSignature(callee, args, e)
	if f == nil {
		return value{}
	}
	if f.IsRewrite && c.section != rewriting {
		c.report(diag.Errorf(e.Span, "%s is a Rewrite, so it cannot be called while matching", quote(e.Callee)).Note(f.span, "it is declared here"))
	} else if !f.IsRewrite && c.section == rewriting && (!f.IsQuery || negated) {
		c.report(diag.Errorf(e.Span, "%s is a Constraint, so it cannot be called in a rewrite", quote(e.Callee)).Note(f.span, "it is declared here"))
	}
	for i, arg := range args {
		var obstacle *string
		args[i], obstacle = c.tryConvert(arg, f.params[i])
		if obstacle != nil {
			c.report(diag.Errorf(arg.span, "%s takes %s here, but %s is %s%s", quote(e.Callee), f.params[i].phrase(), arg.subject(), arg.phrase(), *obstacle).
				Note(f.Params[i].Span, "the parameter is declared here"))
		}
	}
	if f.Native != nil && len(args) == 2 && adaptsNumbers(f.Native.Name) {
		args[0], args[1] = adapt(args[0], args[1])
	}
	return value{valueType: f.result, term: &lower.Call{Span: e.Span, Function: f.Function, Args: terms(args), Negated: negated}, span: e.Span}
}

func quote(n ast.Node) string { return value{span: n.Place()}.subject() }

func terms(values []value) []lower.Term {
	return mapped.Slice(values, func(v value) lower.Term { return v.term })
}

// callee returns nil after an error.
func (c *checker) callee(e ast.Node) *symbol {
	v := c.expression(e)
	if v.function == nil && !v.isInvalid() {
		c.errorf(v.span, "only a Constraint or a Rewrite can be called, but %s is %s", v.subject(), v.phrase())
	}
	return v.function
}

// chooseSignature takes the signature whose kinds are exact, or else the first that conversions reach.
func (c *checker) chooseSignature(callee *symbol, args []value, e *ast.Call) *signature {
	if only := callee.signatures[0]; len(callee.signatures) == 1 {
		if len(only.params) == len(args) {
			return only
		}
		c.report(diag.Errorf(e.Span, "%s takes %s, but is given %d", quote(e.Callee), phrase.Count(len(only.params), "argument"), len(args)).
			Note(only.span, "it is declared here"))
		return nil
	}
	if slices.ContainsFunc(args, value.isInvalid) {
		return nil
	}
	exact := func(param valueType, arg value) bool { return param.kind == arg.kind }
	converts := func(param valueType, arg value) bool { _, obstacle := c.tryConvert(arg, param); return obstacle == nil }
	for _, fits := range []func(valueType, value) bool{exact, converts} {
		for _, f := range callee.signatures {
			if slices.EqualFunc(f.params, args, fits) {
				return f
			}
		}
	}
	given := valueType{kind: tupleKind}
	for _, arg := range args {
		given.fields = append(given.fields, field{valueType: arg.valueType})
	}
	err := diag.Errorf(e.Span, "no signature of '%s' takes %s", callee.name.Text, given)
	for _, f := range callee.signatures {
		err = err.Note(f.span, "here is one")
	}
	c.report(err)
	return nil
}
