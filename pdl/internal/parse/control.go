package parse

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// atControl reports whether the token starts a for or an if statement. Those words may also name a variable or a function.
func (p *parser) atControl() bool {
	if !p.token.is("for") && !p.token.is("if") {
		return false
	}
	next := p.peek()
	if p.token.is("for") {
		return next.isWord() || next.is("(") && hasBlock(p.tokens) // the latter is a mistake, which loop reports
	}
	if next.is("(") || next.is("[") || next.is("-") {
		return hasBlock(p.tokens)
	}
	return next.kind != punctuation || next.is("!")
}

// hasBlock reports whether a block comes before the end of the statement.
func hasBlock(tokens lexer.PeekingLexer) bool {
	for depth := 0; depth >= 0; tokens.Next() {
		t := tokenOf(tokens.Peek())
		if t.kind == endOfFile || depth == 0 && t.is(";") {
			break
		}
		if depth == 0 && t.is("{") && opensBlock(tokens) {
			return true
		}
		depth += t.nesting()
	}
	return false
}

// opensBlock tells the brace of a block from that of an attribute list, as in "if x == op<a.b> {".
func opensBlock(tokens lexer.PeekingLexer) bool {
	tokens.Next()
	ahead := tokens
	first, second := tokenOf(ahead.Next()), tokenOf(ahead.Next())
	switch {
	case first.is("..."), first.is("not"), first.kind == quoted: // an entry may start so
	case first.is("}"):
		return true
	case !second.is("=") && !second.is("?") && !second.is(",") && !second.is("}"):
		return true
	}
	for depth := 0; depth >= 0; {
		t := tokenOf(tokens.Next())
		if t.kind == endOfFile || t.is(";") {
			return true
		}
		depth += t.nesting()
	}
	return false
}

// A condition is the expression after the "if" of a statement.
type condition struct{ ast.Node }

// An otherwise is what follows the "else" of a statement.
type otherwise struct{ *ast.Block }

func (p *parser) ifHeader() condition {
	outer := p.inHeader
	p.inHeader = true
	c := condition{p.binary(choosing)}
	p.inHeader = outer
	return c
}

func (p *parser) forHeader() ast.Loop {
	outer := p.inHeader
	p.inHeader = true
	loop := p.loop()
	p.inHeader = outer
	return loop
}

func (p *parser) loop() (loop ast.Loop) {
	for more := true; more; more = p.accept(",") {
		if p.token.kind != name && !p.token.is("_") {
			p.fail("the name of the loop's variable, as in 'for x in xs'")
		}
		variable := p.name(p.advance())
		p.expect("in", "after the loop's variable")
		loop = append(loop, ast.LoopVariable{Name: variable, Sequence: p.binary(choosing)})
	}
	return loop
}

func (p *parser) otherwise() otherwise {
	if !p.token.is("if") || !p.atControl() {
		p.expect("{", "or an 'if' after 'else'")
		return otherwise{p.block()}
	}
	p.deepen()
	next := p.statement()
	p.depth--
	return otherwise{blockOf(next)}
}

// comprehension reads from after the "for" up to the closing bracket.
func (p *parser) comprehension(element ast.Node) *ast.Comprehension {
	c := &ast.Comprehension{Element: element, Loop: p.loop()}
	if p.accept("if") {
		c.Condition = p.binary(choosing)
	}
	if !p.token.is("]") {
		p.fail("']' after the loop")
	}
	return c
}
