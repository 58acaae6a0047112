package parse

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// The levels of precedence, loosest first.
const (
	notAnOperator = iota
	choosing
	conjoining
	comparing
	defaulting
	adding
	multiplying
)

func precedence(operator string) int {
	switch operator {
	case "||":
		return choosing
	case "&&":
		return conjoining
	case "==", "!=", "<", "<=", ">", ">=":
		return comparing
	case "??":
		return defaulting
	case "+", "-":
		return adding
	case "*", "/", "%":
		return multiplying
	}
	return notAnOperator
}

func (p *parser) expression() ast.Node {
	start := p.token.start
	value := p.binary(choosing)
	// A function needs no semicolon, so an "if" after it starts a statement.
	if _, isFunction := value.(*ast.Function); isFunction || !p.accept("if") {
		return value
	}
	p.deepen()
	condition := p.binary(choosing)
	p.expect("else", "after the condition, since this 'if' chooses between two values")
	otherwise := p.expression()
	p.depth--
	return &ast.Conditional{At: p.since(start), Condition: condition, Then: value, Else: otherwise}
}

// binary reads operators of the given level or tighter.
func (p *parser) binary(level int) ast.Node {
	depth, start := p.depth, p.token.start
	left := p.unary()
	for p.token.kind == punctuation && precedence(p.token.text) >= level {
		p.deepen()
		operator := p.advance().text
		if operator == ">" && p.token.start == p.lastEnd && p.accept("=") {
			operator = ">="
		}
		right := p.binary(precedence(operator) + 1)
		left = &ast.Binary{At: p.since(start), Operator: operator, Left: left, Right: right}
	}
	p.depth = depth
	return left
}

func (p *parser) unary() ast.Node {
	depth, start := p.depth, p.token.start
	p.deepen()
	var node ast.Node
	if p.accept("not") || p.accept("!") {
		operand := p.unary()
		node = &ast.Not{At: p.since(start), Operand: operand}
	} else {
		node = p.suffixes(start, p.primary())
	}
	p.depth = depth
	return node
}

func (p *parser) suffixes(start int, node ast.Node) ast.Node {
	for {
		switch {
		case p.accept("."):
			if !p.atNamePart() && p.token.kind != integer {
				p.fail("a name or a number after '.'")
			}
			member := p.name(p.advance())
			node = &ast.Member{At: p.since(start), Of: node, Name: member}
		case p.token.is("("):
			args := p.expressions(")", "the arguments")
			node = &ast.Call{At: p.since(start), Callee: node, Args: args}
		case p.accept("["):
			key := p.expression()
			p.expect("]", "after the index")
			node = &ast.Index{At: p.since(start), Of: node, Key: key}
		default:
			return node
		}
		p.deepen()
	}
}

func (p *parser) primary() ast.Node {
	t := p.token
	switch {
	case t.kind == name:
		return p.named()
	case t.is("_"):
		return p.variable()
	case t.kind == integer || t.kind == float || t.kind == quoted && t.text[0] == '"' || t.is("-"):
		return p.plainLiteral()
	case t.is("("):
		elements := commaList(p, ")", "the tuple", true, (*parser).tupleElement)
		return &ast.Tuple{At: p.since(t.start), Elements: elements}
	case t.is("["):
		return p.array()
	case t.is("{"):
		entries := commaList(p, "}", "the dictionary", true, (*parser).entry)
		return &ast.Dictionary{At: p.since(t.start), Entries: entries}
	case startsFunction(t):
		return p.inlineFunction()
	case t.kind == quoted:
		p.fail("an expression ('[{' opens a code block, so write '[ {' for an array of dictionaries)")
	}
	p.fail("an expression")
	return nil
}

// array reads an array or a comprehension.
func (p *parser) array() ast.Node {
	start := p.token.start
	var comprehension *ast.Comprehension
	isFirst := true
	elements := commaList(p, "]", "the array", true, func(p *parser) ast.Node {
		element := p.expression()
		if isFirst && p.accept("for") {
			comprehension = p.comprehension(element)
		}
		isFirst = false
		return element
	})
	if comprehension == nil {
		return &ast.Array{At: p.since(start), Elements: elements}
	}
	comprehension.At = p.since(start)
	return comprehension
}

// named reads an expression that starts with a name.
func (p *parser) named() ast.Node {
	t := p.advance()
	switch {
	case p.token.is(":"):
		return p.constrained(t)
	case !p.token.is("<"):
	case t.text == "op":
		return p.operation(t.start)
	case t.text == "attr":
		return p.quotedLiteral(t, ast.QuotedAttr)
	case t.text == "type":
		return p.quotedLiteral(t, ast.QuotedType)
	}
	return &ast.Ref{At: p.since(t.start), Name: t.text}
}

// variable reads "name: constraints".
func (p *parser) variable() *ast.Let {
	if p.token.kind != name && !p.token.is("_") {
		p.fail("the name of a new variable")
	}
	return p.constrained(p.advance())
}

func (p *parser) constrained(name token) *ast.Let {
	p.expect(":", "and a constraint after the new variable")
	constraints := p.constraints()
	return &ast.Let{At: p.since(name.start), Name: p.name(name), Constraints: constraints}
}

func (p *parser) quotedLiteral(word token, form ast.LiteralForm) ast.Node {
	p.advance()
	if p.token.kind != quoted {
		p.fail("MLIR text in quotes")
	}
	text := unquote(p.advance().text)
	p.expect(">", "after the literal")
	return &ast.Literal{At: p.since(word.start), Form: form, Text: text}
}

func (p *parser) plainLiteral() ast.Node {
	start := p.token.start
	literal := &ast.Literal{Form: ast.Plain}
	if p.accept("-") {
		literal.Text = "-"
		if p.token.kind != integer && p.token.kind != float {
			p.fail("a number after '-'")
		}
	}
	switch t := p.advance(); t.kind {
	case integer:
		literal.Form, literal.Text = ast.BareInteger, literal.Text+t.text
	case float:
		literal.Form, literal.Text = ast.BareFloat, literal.Text+t.text
	default:
		literal.Text = syntax.Quote(unquote(t.text))
	}
	if p.accept(":") {
		if p.token.kind != name {
			p.fail("a type such as i32 after ':'")
		}
		literal.Form, literal.Text = ast.Plain, literal.Text+" : "+p.advance().text
	}
	literal.At = p.since(start)
	return literal
}

// commaList reads from an opening bracket, which is the current token, past the closing one.
func commaList[T any](p *parser, closer, what string, mayBeEmpty bool, element func(*parser) T) (list []T) {
	open := p.advance()
	if mayBeEmpty && p.accept(closer) {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		list = append(list, element(p))
	}
	if !p.accept(closer) {
		panic(failure{p.unexpected(p.token, "',' or '"+closer+"' in "+what).Note(p.span(open), "opened here")})
	}
	return list
}

func (p *parser) expressions(closer, what string) []ast.Node {
	return commaList(p, closer, what, true, (*parser).expression)
}

func (p *parser) tupleElement() (element ast.Entry) {
	start := p.token.start
	if p.token.kind == name && p.peek().is("=") {
		element.Name = p.name(p.advance())
		p.advance()
	}
	element.Value = p.expression()
	element.Span = p.since(start).Span
	return element
}

func (p *parser) entry() (entry ast.Entry) {
	start := p.token.start
	if p.accept("...") {
		entry.Form, entry.Value = ast.Rest, p.expression()
		entry.Span = p.since(start).Span
		return entry
	}
	if !p.token.isWord() && p.token.kind != quoted {
		p.fail("an attribute name")
	}
	key := p.advance()
	switch {
	case key.is("not") && (p.token.isWord() || p.token.kind == quoted):
		entry.Form, key = ast.Absent, p.advance()
	case p.accept("?"):
		p.expect("=", "after '?'")
		entry.Form, entry.Value = ast.Optional, p.expression()
	case p.accept("="):
		entry.Value = p.expression()
	}
	entry.Name, entry.Span = p.name(key), p.since(start).Span
	return entry
}
