package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// let declares a variable, by a statement or inside an expression.
func (c *checker) let(d *ast.Let) *symbol {
	s := c.newVariable(d.Name, d.Span)
	c.constrain(s, d.Constraints)
	switch {
	case d.Init != nil:
		c.initialize(s, d)
	case d.Constraints == nil:
		c.errorf(d.Name.Span, "'%s' needs a constraint or an initializer, as in 'let %[1]s: Value;'", d.Name.Text)
	}
	if c.inChoice && s.variable.Name != "" {
		c.errorf(d.Span, "a side of '||' cannot declare a variable, since the other side would leave it without a value")
	}
	c.declare(s)
	return s
}

func (c *checker) newVariable(name ast.Name, span diag.Span) *symbol {
	v := &lower.Variable{Span: span}
	if name.Text != "_" {
		v.Name = name.Text
	}
	return &symbol{name: name, kind: VariableSymbol, variable: v}
}

func (c *checker) initialize(s *symbol, d *ast.Let) {
	for _, constraint := range d.Constraints {
		if constraint.Type != nil {
			c.errorf(constraint.Type.Place(), "a variable with an initializer cannot have its type constrained")
		}
	}
	init := c.expression(d.Init)
	s.hasFixedOpName = s.typ.opName != ""
	if refined, ok := s.typ.refine(init.valueType); ok {
		s.typ = refined
	} else {
		init = c.convert(init, s.typ, "the initializer of '"+s.name.Text+"'")
	}
	if s.typ.kind == functionKind {
		c.errorf(init.span, "a variable cannot hold a Constraint or a Rewrite")
		s.typ = valueType{}
	}
	s.isAssignable = c.section == rewriting && s.typ.isHandle()
	s.variable.Init = init.term
	if init.opName != "" && len(s.variable.OpNames) == 1 {
		s.variable.OpNames = nil
	}
}

// constrain gives a variable the type that its constraints agree on.
func (c *checker) constrain(s *symbol, constraints []ast.Constraint) {
	for _, constraint := range constraints {
		t := c.constraint(s.variable, constraint)
		if refined, ok := s.typ.refine(t); ok {
			s.typ, s.variable.Kind = refined, refined.kind
		} else {
			c.errorf(constraint.Name.Span, "this constraint is for %s, but an earlier one is for %s", t.phrase(), s.typ.phrase())
		}
	}
	if s.typ.opName != "" {
		s.variable.OpNames = []string{s.typ.opName}
	}
}

// constraint records one constraint on v, and returns the type that it is for.
func (c *checker) constraint(v *lower.Variable, constraint ast.Constraint) valueType {
	if constraint.Inline != nil {
		return c.apply(v, c.declareFunction(constraint.Inline), constraint.Name)
	}
	for kind := pattern.Attr; kind <= pattern.Op; kind++ {
		if kind.String() == constraint.Name.Text {
			return c.coreConstraint(v, kind, constraint)
		}
	}
	s := c.resolve(constraint.Name.Text, constraint.Name.Span, "constraint")
	switch {
	case s == nil:
	case s.kind == ConstraintSymbol:
		return c.apply(v, s, constraint.Name)
	case s.kind == PredeclaredSymbol && !s.typ.isInvalid():
		return s.typ
	default:
		c.errorf(constraint.Name.Span, "'%s' is not a constraint", constraint.Name.Text)
	}
	return valueType{}
}

func (c *checker) coreConstraint(v *lower.Variable, kind pattern.Kind, constraint ast.Constraint) valueType {
	if constraint.Type != nil {
		wanted, t := valueType{kind: pattern.Type}, c.expression(constraint.Type)
		if kind == pattern.ValueRange {
			wanted.kind = pattern.TypeRange
		}
		if v.Type != nil {
			c.errorf(constraint.Type.Place(), "the type of this variable is already constrained")
		} else if t.kind != wanted.kind && !t.isInvalid() {
			c.errorf(t.span, "%s<...> takes %s, but %s is %s", kind, wanted.phrase(), t.subject(), t.phrase())
		}
		v.Type = t.term
	}
	names := c.opNames(constraint.OpNames, constraint.Name.Span)
	if len(names) > 0 && len(v.OpNames) > 0 && len(names)+len(v.OpNames) > 2 {
		c.errorf(constraint.Name.Span, "the name of this op is already constrained")
	}
	if len(names) > 0 {
		v.OpNames = names
	}
	return opOrKind(kind, names)
}

func opOrKind(kind pattern.Kind, names []string) valueType {
	if len(names) == 1 {
		return valueType{kind: kind, opName: names[0]}
	}
	return valueType{kind: kind}
}

// apply adds a Constraint to v's list. Of several signatures, it takes the first that fits the kind so far.
func (c *checker) apply(v *lower.Variable, constraint *symbol, at ast.Name) valueType {
	chosen := constraint.signatures[0]
	for _, candidate := range constraint.signatures {
		if len(candidate.params) == 1 && candidate.params[0].kind == v.Kind {
			chosen = candidate
			break
		}
	}
	if len(chosen.params) != 1 {
		c.report(diag.Errorf(at.Span, "a Constraint on a variable must take one parameter, but '%s' takes %d", at.Text, len(chosen.params)).
			Note(chosen.span, "it is declared here"))
		return valueType{}
	}
	v.Constraints = append(v.Constraints, lower.Applied{Span: at.Span, Function: chosen.Function})
	return chosen.params[0]
}
