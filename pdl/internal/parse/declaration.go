package parse

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// piece returns the piece of a captured token, and an empty one for a token that was not captured.
func (o outline) piece(t lexer.Token) piece {
	if t.Type == 0 {
		return piece{}
	}
	return o.pieces[t.Pos.Offset]
}

func (p *parser) capturedName(o outline, t lexer.Token) ast.Name {
	if t.Type == 0 {
		return ast.Name{}
	}
	return p.name(o.piece(t).token)
}

func (p *parser) declaration() ast.Node {
	first := p.token
	rule, o := p.declarationRules.read(p)
	switch {
	case rule.Pattern != nil:
		return p.pattern(rule.Pattern, o)
	case rule.Function != nil:
		if rule.Function.Name.Type == 0 {
			panic(failure{p.unexpected(o.pieces[1].token, "a name for the "+first.text)})
		}
		function := p.function(rule.Function, o)
		if rule.Function.Body.Type == 0 {
			p.endWithSemicolon("declaration")
		}
		return function
	case rule.Once:
		return &ast.Once{At: p.since(first.start)}
	case rule.Conservative:
		return &ast.Conservative{At: p.since(first.start)}
	}
	return &ast.Include{At: p.since(first.start), Path: p.capturedName(o, rule.Include)}
}

// endWithSemicolon keeps what was read if only the semicolon at the end of a line is missing.
func (p *parser) endWithSemicolon(what string) {
	if p.accept(";") {
		return
	}
	err := p.unexpected(p.token, "';' after the "+what)
	if !p.startsLine() {
		panic(failure{err})
	}
	p.report(err.Note(p.source.Span(p.lastEnd, p.lastEnd), "the %s ends here", what))
}

func (p *parser) pattern(rule *patternRule, o outline) *ast.Pattern {
	pattern := &ast.Pattern{At: p.since(o.pieces[0].start), Name: p.capturedName(o, rule.Name)}
	for _, meta := range rule.Meta {
		pattern.Meta = append(pattern.Meta, ast.Meta{Name: p.capturedName(o, meta.Name), Value: p.capturedName(o, meta.Value)})
	}
	if rule.Change == nil {
		pattern.Body = o.piece(rule.Body).node.(*ast.Block)
		return pattern
	}
	pattern.Body = blockOf(p.change(rule.Change, o))
	p.endWithSemicolon("pattern")
	return pattern
}

func blockOf(statement ast.Node) *ast.Block {
	return &ast.Block{At: ast.At{Span: statement.Place()}, Statements: []ast.Node{statement}}
}

func (p *parser) function(rule *functionRule, o outline) *ast.Function {
	f := &ast.Function{
		At: p.since(o.pieces[0].start), IsRewrite: rule.Keyword.Value == "Rewrite", Name: p.capturedName(o, rule.Name), HasCode: rule.Code.Type != 0,
	}
	f.Signature = f.Span
	for _, piece := range o.pieces {
		if piece.kind == blockPiece || piece.kind == quoted || piece.is("=>") {
			break
		}
		f.Signature.End = piece.end
	}
	for _, param := range rule.Params {
		f.Params = append(f.Params, p.param(param, o))
	}
	for _, result := range rule.Results {
		if result.Named == nil {
			result.Named = &paramRule{Constraint: result.Constraint}
		}
		f.Results = append(f.Results, p.param(*result.Named, o))
	}
	switch {
	case rule.Body.Type != 0:
		f.Body = o.piece(rule.Body).node.(*ast.Block)
	case rule.Change != nil:
		f.Body = blockOf(p.change(rule.Change, o))
	case rule.Value.Type != 0:
		value := o.piece(rule.Value).node
		if binary, ok := value.(*ast.Binary); ok && binary.IsCondition() {
			f.Body = blockOf(value)
		} else {
			f.Body = blockOf(&ast.Return{At: ast.At{Span: value.Place()}, Value: value})
		}
	}
	return f
}

func (p *parser) param(rule paramRule, o outline) ast.Param {
	constraint := o.piece(rule.Constraint)
	if constraint.isList {
		panic(failure{diag.Errorf(p.span(constraint.token), "expected one constraint on a parameter or result, but found a list")})
	}
	return ast.Param{Name: p.capturedName(o, rule.Name), Constraint: constraint.constraints[0]}
}

// inlineFunction reads a function inside another declaration. A native one ends with a semicolon even here.
func (p *parser) inlineFunction() *ast.Function {
	p.deepen()
	rule, o := p.declarationRules.read(p)
	f := p.function(rule.Function, o)
	p.depth--
	if f.Body == nil && !f.HasCode {
		panic(failure{diag.Errorf(f.Span, "a native with no body must be declared at the top level")})
	}
	if f.HasCode {
		p.expect(";", "after the native's code")
	}
	return f
}

func (p *parser) statement() ast.Node {
	statement := p.bareStatement()
	if f, ok := statement.(*ast.Function); ok && f.Name.Text != "" && (f.HasCode || p.scanner.text[p.lastEnd-1] == '}') {
		p.accept(";")
	} else {
		p.endWithSemicolon("statement")
	}
	return statement
}

func (p *parser) bareStatement() ast.Node {
	if !startsStatement(p.token) {
		return p.expression()
	}
	rule, o := p.statementRules.read(p)
	at := p.since(o.pieces[0].start)
	switch {
	case rule.Change != nil:
		return p.change(rule.Change, o)
	case rule.Let != nil:
		return &ast.Let{At: at, Name: p.capturedName(o, rule.Let.Name), Constraints: o.piece(rule.Let.Constraints).constraints, Init: o.piece(rule.Let.Init).node}
	}
	return &ast.Return{At: at, Value: o.piece(rule.Return).node}
}

func (p *parser) change(rule *changeRule, o outline) ast.Node {
	fromKeywordBefore := func(op lexer.Token) ast.At { return p.since(o.pieces[op.Pos.Offset-1].start) }
	switch {
	case rule.Erased.Type != 0:
		return &ast.Erase{At: fromKeywordBefore(rule.Erased), Op: o.piece(rule.Erased).node}
	case rule.Replaced.Type != 0:
		return &ast.Replace{At: fromKeywordBefore(rule.Replaced), Op: o.piece(rule.Replaced).node, With: o.piece(rule.Replacement).node}
	}
	return &ast.Rewrite{At: fromKeywordBefore(rule.Rewritten), Op: o.piece(rule.Rewritten).node, Body: o.piece(rule.Body).node.(*ast.Block)}
}
