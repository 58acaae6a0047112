package tablegen

import "strings"

func (p *parser) value() expr { return p.pasted(false) }

// pasted parses a whole value. In a name, a word that is not local stands for itself, and a brace starts the body.
func (p *parser) pasted(isName bool) expr {
	p.nest()
	defer p.unnest()
	start := p.token.span
	first := p.suffixed(isName)
	if p.token.kind != '#' {
		return first
	}
	parts := []expr{first}
	for p.accept('#') && !p.atRecordBody() {
		parts = append(parts, p.suffixed(true))
	}
	return &paste{p.from(start), parts}
}

func (p *parser) suffixed(isName bool) expr {
	start := p.token.span
	x := p.simple(isName)
	for {
		switch {
		case p.accept('.'):
			name := p.take(tokenWord, "the name of a field")
			x = &selection{p.from(start), x, name.text}
		case p.accept('['):
			pieces, endsInComma := p.pieces(']')
			x = &listSlice{p.from(start), x, pieces, len(pieces) == 1 && pieces[0].last == nil && !endsInComma}
		case !isName && p.accept('{'):
			pieces, _ := p.pieces('}')
			x = &bitsSlice{p.from(start), x, pieces}
		default:
			return x
		}
	}
}

func (p *parser) pieces(closer tokenKind) (pieces []piece, endsInComma bool) {
	if p.token.kind == closer {
		panic(p.unexpected("a number or a range"))
	}
	endsInComma = p.separated(closer, func() { pieces = append(pieces, p.piece()) })
	return pieces, endsInComma
}

func (p *parser) piece() piece {
	first := p.value()
	if p.accept(tokenEllipsis) || p.accept('-') {
		return piece{first, p.value()}
	}
	// The lexer reads `1-3` as two numbers.
	if last := p.token; last.kind == tokenInt && last.span.Text()[0] == '-' {
		p.advance()
		return piece{first, &constant{place{last.span}, intValue(-last.number)}}
	}
	return piece{first: first}
}

func (p *parser) simple(isName bool) expr {
	t := p.token
	at := place{t.span}
	switch {
	case t.kind == tokenWord:
		return p.named(isName)
	case t.kind == tokenString:
		return p.stringLiteral()
	case p.accept(tokenCode):
		return &constant{at, Value{kind: String, isCode: true, text: t.text}}
	case p.accept(tokenInt):
		return &constant{at, intValue(t.number)}
	case p.accept(tokenBinary):
		return &constant{at, bitsOf(t.number, len(t.text))}
	case p.accept('?'):
		return &constant{place: at}
	case p.acceptKeyword("true"), p.acceptKeyword("false"):
		return &constant{at, bitValue(t.text == "true")}
	case p.accept('['):
		list := &listLiteral{items: p.values(']')}
		if p.token.kind == '<' {
			list.typ = p.typeArgument().listOf()
		}
		list.place = p.from(t.span)
		if len(list.items) == 0 {
			return &constant{list.place, listValue(nil)}
		}
		return list
	case p.accept('{'):
		items := p.values('}')
		return &bitsLiteral{p.from(t.span), items}
	case t.kind == '(':
		return p.dag()
	case t.kind == tokenOperator:
		return p.operation()
	}
	panic(p.unexpected("a value"))
}

func (p *parser) values(closer tokenKind) (items []expr) {
	p.separated(closer, func() { items = append(items, p.value()) })
	return items
}

func (p *parser) stringLiteral() expr {
	start := p.token.span
	texts := make([]string, 0, 4)
	for ; p.token.kind == tokenString; p.advance() {
		texts = append(texts, p.token.text)
	}
	return &constant{p.from(start), stringValue(strings.Join(texts, ""))}
}

func (p *parser) named(isName bool) expr {
	next := p.peek()
	if next == '<' {
		return &instantiation{p.parent()}
	}
	name, at := p.token.text, place{p.token.span}
	p.advance()
	if x := p.local(name, at); x != nil {
		return x
	}
	x := p.global(name, at)
	switch {
	case isName && next != '.' && next != '[':
		return &bareWord{at, name, x}
	case x == nil && p.classes[name] != nil:
		fail(at.at, "'%s' is a class; write '%[1]s<...>' for an instance of it", name)
	case x == nil:
		fail(at.at, "'%s' is not defined", name)
	}
	return x
}

func (p *parser) dag() expr {
	start := p.token.span
	p.advance()
	dag := &dagLiteral{operator: p.value()}
	dag.name = p.dagName()
	p.separated(')', func() {
		if t := p.token; p.accept(tokenDagName) {
			dag.args, dag.names = append(dag.args, &constant{place: place{t.span}}), append(dag.names, t.text)
		} else {
			dag.args = append(dag.args, p.value())
			dag.names = append(dag.names, p.dagName())
		}
	})
	dag.place = p.from(start)
	return dag
}

func (p *parser) dagName() string {
	if !p.accept(':') {
		return ""
	}
	return p.take(tokenDagName, "a name such as '$x'").text
}

func (p *parser) operation() expr {
	name := p.take(tokenOperator, "an operator")
	switch name.text {
	case "foreach", "filter", "foldl":
		return p.iteration(name)
	case "if", "cond":
		return p.choice(name)
	}
	op := operators()[name.text]
	if op == nil {
		fail(name.span, "there is no operator '!%s'", name.text)
	}
	x := &operation{name: name.text, operator: op}
	if op.typed == needsType || op.typed == mayHaveType && p.token.kind == '<' {
		x.typ = p.typeArgument()
	}
	p.expect('(', "after the operator")
	x.operands = p.values(')')
	x.place = p.from(name.span)
	x.checkCount()
	return x
}

func (p *parser) choice(name token) expr {
	p.expect('(', "after the operator")
	x := &choice{}
	if name.text == "if" {
		operands := p.values(')')
		if len(operands) != 3 {
			fail(name.span, "'!if' takes 3 operands, but has %d", len(operands))
		}
		x.conditions, x.results = operands[:1], operands[1:]
	} else {
		p.separated(')', func() {
			x.conditions = append(x.conditions, p.value())
			p.expect(':', "after the condition")
			x.results = append(x.results, p.value())
		})
	}
	x.place = p.from(name.span)
	return x
}

func (p *parser) iteration(name token) expr {
	p.expect('(', "after the operator")
	x := &iteration{name: name.text, scope: &scope{}}
	operand := func() expr {
		v := p.value()
		p.expect(',', "and another operand")
		return v
	}
	var variables []token
	variableName := func() {
		variables = append(variables, p.take(tokenWord, "the name of a variable"))
		p.expect(',', "after the name of the variable")
	}
	if name.text == "foldl" {
		x.start, x.sequence = operand(), operand()
		variableName()
		variableName()
	} else {
		variableName()
		x.sequence = operand()
	}
	p.openNames(x.scope)
	for _, v := range variables {
		p.names.declare(variable{name: v.text}, v.span)
	}
	x.body = p.value()
	p.closeNames()
	p.expect(')', "after the last operand")
	x.place = p.from(name.span)
	return x
}
