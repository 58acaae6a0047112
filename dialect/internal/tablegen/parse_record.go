package tablegen

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

func (p *parser) classDefinition() {
	p.advance()
	name := p.take(tokenWord, "the name of the class")
	c := p.classes[name.text]
	switch {
	case p.types[name.text] != nil:
		fail(name.span, "there is already a type named '%s'", name.text)
	case c == nil:
		c = &class{name: name.text}
		c.typ = valueType{kind: Def, class: c}
		p.classes[name.text] = c
	case !c.body.isEmpty():
		panic(diag.Errorf(name.span, "the class '%s' is already defined", name.text).Note(c.span, "it is first defined here"))
	}
	c.span, c.body, c.instance = name.span, newBody(&scope{}), nil
	p.names = &names{outer: p.names, scope: c.body.scope(), body: c.body, isClass: true}
	p.parameters()
	p.recordBody(c.body)
	p.closeNames()
}

func (p *parser) def() {
	s := &defStatement{place: place{p.token.span}, body: newBody(&scope{})}
	p.advance()
	s.name = p.recordName()
	if s.name != nil {
		s.at = s.name.span()
	}
	p.names = &names{outer: p.names, scope: s.body.scope(), body: s.body}
	if word, ok := s.name.(*bareWord); ok {
		p.names.defName = word.word
	}
	p.recordBody(s.body)
	p.closeNames()
	p.emit(s)
}

// recordName parses the name of a def or defm, and returns nil if there is none.
func (p *parser) recordName() expr {
	if p.atRecordBody() {
		return nil
	}
	p.usedName = false
	name := p.pasted(true)
	if p.multiclass != nil && !p.usedName {
		at := place{name.span()}
		return &paste{at, []expr{p.local("NAME", at), name}}
	}
	return name
}

func (p *parser) atRecordBody() bool {
	return p.token.kind == ':' || p.token.kind == ';' || p.token.kind == '{'
}

func (p *parser) parameters() {
	if !p.accept('<') {
		return
	}
	p.separated('>', func() {
		t := p.valueType()
		name := p.take(tokenWord, "the name of the template parameter")
		parameter := variable{name: name.text, typ: t}
		if p.accept('=') {
			parameter.init = p.value()
		}
		p.names.declare(parameter, name.span)
		p.names.scope.parameters++
	})
}

// arguments parses the template arguments, if any, for the class or multiclass with that name and scope.
func (p *parser) arguments(name token, s *scope) []expr {
	parameters := s.variables[:s.parameters]
	p.e.spend(name.span, len(parameters), valueCost)
	args := make([]expr, len(parameters))
	next, anyNamed := 0, false
	if p.accept('<') {
		p.separated('>', func() {
			start, i := p.token, next
			switch {
			case (start.kind == tokenWord || start.kind == tokenString) && p.peek() == '=':
				p.e.spend(start.span, len(parameters), stepCost)
				i = slices.IndexFunc(parameters, func(v variable) bool { return v.name == start.text })
				if i < 0 {
					fail(start.span, "'%s' has no template parameter named '%s'", name.text, start.text)
				}
				if args[i] != nil {
					fail(start.span, "the template argument '%s' is given twice", start.text)
				}
				p.advance()
				p.advance()
				anyNamed = true
			case anyNamed:
				fail(start.span, "a template argument without a name cannot follow a named one")
			case i == len(parameters):
				fail(start.span, "too many template arguments: '%s' takes %d", name.text, len(parameters))
			}
			args[i] = p.value()
			next++
		})
	}
	for i, parameter := range parameters {
		if args[i] == nil && parameter.init == nil {
			fail(name.span, "'%s' needs a value for its template parameter '%s'", name.text, parameter.name)
		}
	}
	return args
}

func (p *parser) parent() parent {
	name := p.take(tokenWord, "the name of a class")
	c := p.classNamed(name)
	args := p.arguments(name, c.body.scope())
	return parent{p.from(name.span), c, args}
}

func (p *parser) recordBody(b *body) {
	for more := p.accept(':'); more; more = p.accept(',') {
		b.inherit(p.parent(), &p.e.budget)
	}
	p.e.spend(p.token.span, len(p.overrides), valueCost)
	for _, o := range p.overrides {
		b.override(o)
	}
	if !p.accept(';') {
		p.expect('{', "or ';'")
		p.braced(func() { p.bodyItem(b) })
	}
}

func (p *parser) bodyItem(b *body) {
	switch p.keyword() {
	case "let":
		p.advance()
		b.override(p.override('{', '}'))
		p.expect(';', "after the value")
	case "defvar":
		p.defvar()
	case "assert", "dump":
		b.checks = append(b.checks, check{statement: p.check()})
	default:
		mayBeStuck := p.acceptKeyword("field")
		t := p.valueType()
		name := p.take(tokenWord, "the name of the field")
		i := b.declare(field{declaration: &declaration{name.text, t, place{name.span}, mayBeStuck}})
		if p.accept('=') {
			b.fields[i].init = p.value()
		}
		p.expect(';', "after the field")
	}
}
