package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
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
		f.Results = append(f.Results, r.variable)
		f.result.fields = append(f.result.fields, field{result.Name.Text, r.typ})
	}
	if len(d.Results) == 1 {
		f.result = f.result.fields[0].valueType
		if d.Results[0].Name.Text != "" {
			c.errorf(d.Results[0].Name.Span, "a lone result has no name")
		}
	}
	// The names of the results are only labels, which the parameters and the body may use again.
	c.closeScope(scope, d.Signature.End)
	for _, param := range d.Params {
		p := c.parameter(param)
		f.Params = append(f.Params, p.variable)
		f.params = append(f.params, p.typ)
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
	f.Native = &pattern.Native{Name: d.Name.Text, Span: d.Signature, HasCode: d.HasCode, IsRewrite: d.IsRewrite}
	c.file.Natives = append(c.file.Natives, f.Native)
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
	f.IsQuery = c.inLibrary && !d.IsRewrite && len(f.Results) > 0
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
		f.Body = c.statements(statements)
		if len(d.Results) > 0 {
			end := d.Body.Span
			end.Start = end.End - 1
			c.errorf(end, "expected a 'return' of %s before the end of the body", f.result.phrase())
		}
		return
	}
	f.Body = c.statements(statements[:at])
	var returned value
	if r := statements[at].(*ast.Return); r.IsImplied && ast.IsCondition(r.Value) && len(d.Results) == 0 && !d.IsRewrite {
		returned = c.condition(r.Value, "the body")
	} else {
		returned = c.expression(r.Value)
	}
	if len(d.Results) == 0 {
		f.result = returned.valueType
	}
	f.Return = c.convert(returned, f.result, "the result").term
	if rest := statements[at+1:]; len(rest) > 0 {
		c.errorf(rest[0].Place(), "nothing may follow 'return'")
	}
}
