package pdll

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/ast"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/lower"
	"github.com/mlirrewrite/mlir-rewrite/internal/plural"
)

// declareFunction checks a Constraint or a Rewrite. Its name is declared after its body, so it cannot recurse.
func (c *checker) declareFunction(d *ast.Function) *symbol {
	outer, scope := c.context, len(c.locals)
	c.context = context{section: constraining, function: d.Name.Text}
	s := &symbol{name: d.Name, kind: ConstraintSymbol}
	if d.IsRewrite {
		c.section, s.kind = rewriting, RewriteSymbol
	}
	f := &signature{Function: &lower.Function{IsRewrite: d.IsRewrite}, span: d.Signature, result: valueType{kind: tupleKind}}
	for _, result := range d.Results {
		r := c.parameter(result)
		f.Results, f.result.fields = append(f.Results, r.variable), append(f.result.fields, field{result.Name.Text, r.typ})
	}
	if len(d.Results) == 1 {
		if f.result = f.result.fields[0].valueType; d.Results[0].Name.Text != "" {
			c.errorf(d.Results[0].Name.Span, "a lone result has no name")
		}
	}
	// The names of the results are only labels, which the parameters and the body may use again.
	c.closeScope(scope, d.Signature.End)
	for _, param := range d.Params {
		p := c.parameter(param)
		f.Params, f.params = append(f.Params, p.variable), append(f.params, p.typ)
	}
	if d.Body == nil {
		c.native(d, f)
	} else {
		c.functionBody(d, f)
	}
	c.closeScope(scope, d.Span.End)
	c.context = outer
	s.signatures, s.faulty = []*signature{f}, c.faulty
	c.declare(s)
	return s
}

func (c *checker) parameter(param ast.Param) *symbol {
	if t := param.Constraint.Type; t != nil {
		c.errorf(t.Place(), "the type of a parameter or a result cannot be constrained")
		param.Constraint.Type = nil
	}
	if len(param.Constraint.OpNames) > 1 {
		c.errorf(param.Constraint.Name.Span, "a parameter or a result takes one op name")
	}
	s := c.newVariable(param.Name, param.Name.Span)
	c.constrain(s, []ast.Constraint{param.Constraint})
	c.declare(s)
	return s
}

func (c *checker) native(d *ast.Function, f *signature) {
	c.refuseReserved(d.Name)
	f.Native = &pattern.Native{Name: d.Name.Text, Span: d.Signature, HasCode: d.HasCode}
	if d.Name.Text == "" {
		f.Native.Name = fmt.Sprintf("<anonymous_%s_%d>", strings.ToLower(keywordOf(f)), c.anonymousNatives)
		c.anonymousNatives++
	}
	for _, param := range f.Params {
		f.Native.Params = append(f.Native.Params, param.Kind)
	}
	for _, result := range f.Results {
		f.Native.Results = append(f.Native.Results, result.Kind)
	}
	f.IsExtension, f.IsQuery = c.inLibrary, c.inLibrary && !d.IsRewrite && len(f.Results) > 0
}

func keywordOf(f *signature) string {
	if f.IsRewrite {
		return "Rewrite"
	}
	return "Constraint"
}

func (c *checker) functionBody(d *ast.Function, f *signature) {
	statements := d.Body.Statements
	at := slices.IndexFunc(statements, func(s ast.Node) bool { _, ok := s.(*ast.Return); return ok })
	if at < 0 {
		if f.Body = c.statements(statements); len(d.Results) > 0 {
			end := d.Body.Span
			end.Start = end.End - 1
			c.errorf(end, "expected a 'return' of %s before the end of the body", f.result.phrase())
		}
		return
	}
	f.Body = c.statements(statements[:at])
	returned := c.expression(statements[at].(*ast.Return).Value)
	if len(d.Results) == 0 {
		f.result = returned.valueType
	}
	f.Return = c.convert(returned, f.result, "the result").term
	if rest := statements[at+1:]; len(rest) > 0 {
		c.errorf(rest[0].Place(), "nothing may follow 'return'")
	}
}

func (c *checker) call(e *ast.Call, negated bool) value {
	callee := c.callee(e.Callee)
	if callee != nil && callee.kind == PredeclaredSymbol && !negated {
		return c.predeclaredCall(callee.name.Text, e)
	}
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.expression(arg)
	}
	if callee == nil {
		return value{}
	}
	if negated && (callee.kind != ConstraintSymbol || callee.signatures[0].Native == nil) {
		c.errorf(e.Span, "'not' takes a call of a native Constraint, which %s is not", quote(e.Callee))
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
		if args[i], obstacle = c.tryConvert(arg, f.params[i]); obstacle != nil {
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
	list := make([]lower.Term, len(values))
	for i, v := range values {
		list[i] = v.term
	}
	return list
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
		c.report(diag.Errorf(e.Span, "%s takes %s, but is given %d", quote(e.Callee), plural.Count(len(only.params), "argument"), len(args)).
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

// A Prototype declares a native.
type Prototype struct {
	pattern.Native
	IsRewrite bool
}

// ParsePrototypes returns the natives that text declares, in order. As in the standard library, a name may have several
// signatures. The last semicolon may be left out.
func ParsePrototypes(name, text string) ([]Prototype, error) {
	if trimmed := strings.TrimSpace(text); !strings.HasSuffix(trimmed, ";") && !strings.Contains(trimmed, "\n") {
		text = trimmed + ";"
	}
	c := newChecker(Options{})
	c.inLibrary = true
	c.checkDeclarations(diag.NewSource(name, []byte(text)))
	var prototypes []Prototype
	for _, s := range c.library {
		for _, f := range s.signatures {
			if f.Native != nil {
				prototypes = append(prototypes, Prototype{Native: *f.Native, IsRewrite: f.IsRewrite})
			}
		}
	}
	slices.SortFunc(prototypes, func(a, b Prototype) int { return a.Span.Start - b.Span.Start })
	return prototypes, c.messages.Err()
}
