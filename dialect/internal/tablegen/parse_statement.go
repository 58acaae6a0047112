package tablegen

import "slices"

func (p *parser) file() {
	p.advance()
	for p.token.kind != tokenEnd {
		p.statement()
	}
}

func (p *parser) emit(s statement) {
	if p.deferred != nil {
		p.deferred.statements = append(p.deferred.statements, s)
	} else {
		s.run(p.e, nil, nil)
	}
}

func (p *parser) statement() {
	p.nest()
	defer p.unnest()
	keyword := p.keyword()
	if p.deferred != nil && (keyword == "class" || keyword == "multiclass" || keyword == "deftype") {
		fail(p.token.span, "'%s' cannot stand within a foreach, an if or a multiclass", keyword)
	}
	switch keyword {
	case "class":
		p.classDefinition()
	case "def":
		p.def()
	case "multiclass":
		p.multiclassDefinition()
	case "defm":
		p.defm()
	case "defvar":
		p.defvar()
	case "defset":
		p.defset()
	case "deftype":
		p.deftype()
	case "let":
		p.let()
	case "foreach":
		p.foreach()
	case "if":
		p.ifThen()
	case "assert", "dump":
		p.emit(p.check())
	default:
		panic(p.unexpected("a statement such as 'def', 'class' or 'let'"))
	}
}

// statements parses one statement, or any number in braces.
func (p *parser) statements() {
	if p.accept('{') {
		p.braced(p.statement)
	} else {
		p.statement()
	}
}

// collect parses into b, which gets a scope of its own.
func (p *parser) collect(b *block, parse func()) {
	outer := p.deferred
	b.scope, p.deferred = &scope{}, b
	p.openNames(b.scope)
	parse()
	p.closeNames()
	p.deferred = outer
}

func (p *parser) check() statement {
	var s statement
	if p.acceptKeyword("dump") {
		s = &dumpStatement{p.value()}
	} else {
		p.advance()
		condition := p.value()
		p.expect(',', "and a message after the condition")
		s = &assertStatement{condition, p.value()}
	}
	p.expect(';', "after the message")
	return s
}

func (p *parser) defvar() {
	p.advance()
	name := p.take(tokenWord, "the name of the variable")
	p.expect('=', "after the name of the variable")
	value := p.value()
	p.expect(';', "after the value")
	switch {
	case p.names == nil:
		p.defineGlobal(name, p.e.eval(value, nil))
	case p.names.scope == nil:
		p.names.bind(name.text, name.span, binding{value: p.e.eval(value, nil)})
	default:
		p.names.declare(variable{name: name.text, init: value}, name.span)
	}
}

func (p *parser) defset() {
	p.advance()
	start := p.token.span
	t := p.valueType()
	if t.kind != List || t.element.kind != Def {
		fail(start, "a defset must be a list of a class, but this is %s", t)
	}
	name := p.take(tokenWord, "the name of the defset")
	p.expect('=', "after the name of the defset")
	p.expect('{', "to open the defset")
	set := &defset{class: t.element.class}
	p.e.defsets = append(p.e.defsets, set)
	p.braced(p.statement)
	p.e.defsets = p.e.defsets[:len(p.e.defsets)-1]
	p.defineGlobal(name, listValue(set.defs))
}

func (p *parser) deftype() {
	p.advance()
	name := p.take(tokenWord, "the name of the type")
	if p.types[name.text] != nil || p.classes[name.text] != nil {
		fail(name.span, "there is already a type named '%s'", name.text)
	}
	p.expect('=', "after the name of the type")
	p.types[name.text] = p.valueType()
	p.expect(';', "after the type")
}

// override parses `name = value`, where the name may be followed by some bits between opener and closer.
func (p *parser) override(opener, closer tokenKind) override {
	name := p.take(tokenWord, "the name of a field")
	o := override{place: place{name.span}, name: name.text}
	if p.accept(opener) {
		o.bits, _ = p.pieces(closer)
	}
	p.expect('=', "after the name of the field")
	o.value = p.value()
	return o
}

func (p *parser) let() {
	p.advance()
	outer := len(p.overrides)
	for more := true; more; more = p.accept(',') {
		p.overrides = append(p.overrides, p.override('<', '>'))
	}
	p.expectKeyword("in", "after the values of 'let'")
	var variables *scope
	if p.deferred != nil {
		variables = p.deferred.scope
	}
	p.openNames(variables)
	p.statements()
	p.closeNames()
	p.overrides = p.overrides[:outer]
}

func (p *parser) foreach() {
	p.advance()
	name := p.take(tokenWord, "the name of the iterator")
	p.expect('=', "after the name of the iterator")
	start := p.token.span
	var pieces []piece
	if p.accept('{') {
		pieces, _ = p.pieces('}')
	} else {
		pieces = []piece{p.piece()}
	}
	s := &foreachStatement{list: &pieceList{p.from(start), pieces}}
	p.expectKeyword("in", "after the values of 'foreach'")
	p.collect(&s.body, func() {
		p.names.declare(variable{name: name.text}, name.span)
		p.statements()
	})
	p.emit(s)
}

func (p *parser) ifThen() {
	p.advance()
	s := &ifStatement{condition: p.value()}
	p.expectKeyword("then", "after the condition")
	p.collect(&s.then, p.statements)
	if p.acceptKeyword("else") {
		p.collect(&s.otherwise, p.statements)
	}
	p.emit(s)
}

func (p *parser) multiclassDefinition() {
	p.advance()
	name := p.take(tokenWord, "the name of the multiclass")
	if p.multiclasses[name.text] != nil {
		fail(name.span, "there is already a multiclass named '%s'", name.text)
	}
	m := &multiclass{nameScope: &scope{}}
	p.multiclass = m
	p.openNames(m.nameScope)
	defer p.closeNames()
	p.names.declare(variable{name: "NAME"}, name.span)
	p.collect(&m.block, func() {
		p.parameters()
		if p.accept(':') {
			inherited := &defmStatement{name: p.local("NAME", place{name.span})}
			for more := true; more; more = p.accept(',') {
				inherited.uses = append(inherited.uses, p.multiclassUse())
			}
			p.emit(inherited)
			if p.accept(';') {
				return
			}
		}
		p.expect('{', "to open the multiclass")
		p.braced(p.statement)
	})
	p.multiclass, p.multiclasses[name.text] = nil, m
}

func (p *parser) multiclassUse() multiclassUse {
	name := p.take(tokenWord, "the name of a multiclass")
	m := p.multiclasses[name.text]
	if m == nil {
		fail(name.span, "there is no multiclass named '%s'", name.text)
	}
	return multiclassUse{place{name.span}, m, p.arguments(name, m.scope)}
}

func (p *parser) defm() {
	at := place{p.token.span}
	p.advance()
	s := &defmStatement{name: p.recordName(), overrides: slices.Clone(p.overrides)}
	p.e.spend(at.at, len(s.overrides), valueCost)
	if s.name == nil && p.multiclass != nil {
		s.prefix = p.local("NAME", at)
	}
	p.expect(':', "and a multiclass")
	s.uses = append(s.uses, p.multiclassUse())
	for p.accept(',') {
		if len(s.parents) > 0 || p.classes[p.token.text] != nil {
			s.parents = append(s.parents, p.parent())
		} else {
			s.uses = append(s.uses, p.multiclassUse())
		}
	}
	p.expect(';', "after the defm")
	p.emit(s)
}
