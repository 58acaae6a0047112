package check

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// StepNames returns the names that may follow "Then".
func StepNames() []string {
	return []string{pattern.Convert, pattern.CSE, pattern.DCE, pattern.SymbolDCE}
}

func (c *checker) step(d *ast.Step) {
	step := &pattern.Step{Name: d.Name.Text, Span: d.Span}
	switch {
	case step.Name == pattern.Convert:
		c.conversion(step, d.Args)
	case step.Name != "" && !slices.Contains(StepNames(), step.Name):
		c.errorf(d.Name.Span, "expected one of the steps %s, but found '%s'%s", strings.Join(StepNames(), ", "), step.Name, phrase.Hint(step.Name, StepNames()))
	case len(d.Args) > 0:
		c.errorf(d.Args[0].Span, "'%s' takes no arguments", step.Name)
	}
	c.file.Steps = append(c.file.Steps, step)
}

// A role is what a step asks of one of its functions.
type role struct {
	name, example string
	kind          SymbolKind
	params        []pattern.Kind
	result        pattern.Kind
}

func (c *checker) conversion(step *pattern.Step, args []ast.Entry) {
	labels := map[string]bool{}
	for _, arg := range args {
		label := arg.Name.Text
		if label != "" && labels[label] {
			c.errorf(arg.Name.Span, "'%s' is given twice", label)
		}
		labels[label] = true
		switch label {
		case "":
			rule := role{"a rule", "Constraint Rule(t: Type) -> Type", ConstraintSymbol, []pattern.Kind{pattern.Type}, pattern.Type}
			step.Rules = append(step.Rules, c.stepFunction(arg.Value, rule))
		case "keep":
			step.Keep = c.stepFunction(arg.Value, role{"'keep'", "Constraint Keep(op: Op)", ConstraintSymbol, []pattern.Kind{pattern.Op}, pattern.None})
		case "cast":
			params := []pattern.Kind{pattern.Value, pattern.Type}
			step.Cast = c.stepFunction(arg.Value, role{"'cast'", "Rewrite Cast(v: Value, to: Type) -> Value", RewriteSymbol, params, pattern.Value})
		default:
			c.errorf(arg.Name.Span, "expected 'keep' or 'cast', but found '%s'", label)
		}
	}
	if !labels[""] {
		c.errorf(step.Span, "'convert' needs at least one rule, which is a Constraint from a Type to a Type")
	}
	step.Rules = slices.DeleteFunc(step.Rules, func(rule *pattern.Pattern) bool { return rule == nil })
}

// stepFunction lowers a call of the function that e names, so that a step can make it. It returns nil after an error.
func (c *checker) stepFunction(e ast.Node, wanted role) *pattern.Pattern {
	callee := c.callee(e)
	if callee == nil {
		return nil
	}
	body, ok := c.callInRole(callee, wanted, e.Place())
	if !ok {
		err := diag.Errorf(e.Place(), "%s of 'convert' must be like '%s', which %s is not", wanted.name, wanted.example, quote(e))
		if len(callee.signatures) > 0 {
			err = err.Note(callee.signatures[0].span, "it is declared here")
		}
		c.report(err)
	}
	if c.faulty {
		return nil
	}
	f := &pattern.Pattern{Keyword: keywordOf(callee.signatures[0]), Name: callee.name.Text, Span: e.Place()}
	c.report(c.lowerer.Lower(f, []lower.Term{body}, c.file.Dialects.Defs())...)
	if c.faulty {
		return nil
	}
	return f
}

// callInRole reports whether callee has a signature that suits the role.
func (c *checker) callInRole(callee *symbol, wanted role, span diag.Span) (*lower.Entry, bool) {
	at := slices.IndexFunc(callee.signatures, func(f *signature) bool {
		return slices.EqualFunc(f.params, wanted.params, func(t valueType, kind pattern.Kind) bool { return t.kind == kind })
	})
	if at < 0 || callee.kind != wanted.kind {
		return nil, false
	}
	f := callee.signatures[at]
	entry, call := &lower.Entry{Span: span, IsRewrite: f.IsRewrite}, &lower.Call{Span: span, Function: f.Function}
	for _, t := range f.params {
		param := &lower.Variable{Span: span, Kind: t.kind}
		entry.Params = append(entry.Params, param)
		arg := &lower.Variable{Span: span, Kind: t.kind, Init: lower.Use{Variable: param}}
		if t.opName != "" {
			arg.OpNames = []string{t.opName}
		}
		call.Args = append(call.Args, lower.Define{Variable: arg})
	}
	if wanted.result == pattern.None {
		entry.Value = &lower.Sequence{Before: []lower.Term{call}, Value: &lower.Tuple{}}
		return entry, true
	}
	result, obstacle := c.tryConvert(value{valueType: f.result, term: call, span: span}, valueType{kind: wanted.result})
	entry.Value = result.term
	return entry, obstacle == nil && !f.result.kind.IsRange()
}
