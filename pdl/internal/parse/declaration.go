package parse

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

func (p *parser) capturedName(t lexer.Token) ast.Name {
	if t.Type == 0 {
		return ast.Name{}
	}
	return p.name(tokenOf(&t))
}

func (p *parser) declaration() ast.Node {
	first, start := p.token, p.tokens.RawCursor()
	switch {
	case first.is("Pattern"):
		rule := require[patternRule](p)
		pattern := p.pattern(rule, p.since(first.start))
		if rule.Body == nil {
			endWithSemicolon[patternRule](p, start, "pattern")
		}
		return pattern
	case startsFunction(first):
		rule := require[functionRule](p)
		if rule.Signature.Name.Type == 0 {
			panic(failure{p.unexpected(tokenOf(&rule.Signature.Tokens[1]), "a name for the "+first.text)})
		}
		function := p.function(rule, p.since(first.start))
		if rule.Body == nil {
			endWithSemicolon[functionRule](p, start, "declaration")
		}
		return function
	case first.is("Then"):
		rule := require[stepRule](p)
		step := &ast.Step{At: p.since(first.start), Name: p.capturedName(rule.Name), Args: mapped.Slice(rule.Args, byHand[ast.Entry].get)}
		endWithSemicolon[stepRule](p, start, "step")
		return step
	case first.is("#include"):
		path := p.capturedName(require[includeRule](p).Path)
		return &ast.Include{At: p.since(first.start), Path: path}
	case p.accept("#once"):
		return &ast.Once{At: p.since(first.start)}
	case p.accept("#conservative"):
		return &ast.Conservative{At: p.since(first.start)}
	}
	p.fail("'Pattern', 'Constraint', 'Rewrite', 'Then', '#include', '#once' or '#conservative'")
	return nil
}

// endWithSemicolon ends the rule that began at start.
func endWithSemicolon[Rule any](p *parser, start lexer.RawCursor, what string) {
	if !p.accept(";") {
		p.missSemicolon(what, continuations[Rule](p, start))
	}
}

// missSemicolon names the other tokens that would fit. It keeps what was read if only the semicolon at the end of a line is missing.
func (p *parser) missSemicolon(what string, others []string) {
	err := p.unexpected(p.token, oneOf(append(others, "';' after the "+what)))
	if !p.startsLine() {
		panic(failure{err})
	}
	p.report(err.Note(p.source.Span(p.lastEnd, p.lastEnd), "the %s ends here", what))
}

func (p *parser) pattern(rule *patternRule, at ast.At) *ast.Pattern {
	pattern := &ast.Pattern{At: at, Name: p.capturedName(rule.Name), Body: optional(rule.Body)}
	for _, meta := range rule.Meta {
		pattern.Meta = append(pattern.Meta, ast.Meta{Name: p.capturedName(meta.Name), Value: p.capturedName(meta.Value)})
	}
	if rule.Short != nil {
		pattern.Body = blockOf(rule.Short.get().Node)
	}
	return pattern
}

func blockOf(statement ast.Node) *ast.Block {
	return &ast.Block{At: ast.At{Span: statement.Place()}, Statements: []ast.Node{statement}}
}

func (p *parser) function(rule *functionRule, at ast.At) *ast.Function {
	signature := rule.Signature
	f := &ast.Function{
		At: at, IsRewrite: signature.Tokens[0].Value == "Rewrite", Name: p.capturedName(signature.Name),
		Body: optional(rule.Body), HasCode: rule.HasCode,
		Signature: p.source.Span(at.Span.Start, tokenOf(&signature.Tokens[len(signature.Tokens)-1]).end),
	}
	for _, param := range signature.Params {
		f.Params = append(f.Params, ast.Param{Name: p.capturedName(param.Name), Constraint: param.Constraint.get()})
	}
	for _, result := range signature.Results {
		f.Results = append(f.Results, ast.Param{Name: p.capturedName(result.Name), Constraint: result.Constraint.get()})
	}
	switch value := optional(rule.Short).Node; value.(type) {
	case nil:
	case *ast.Replace, *ast.Erase, *ast.Rewrite:
		f.Body = blockOf(value)
	default:
		f.Body = blockOf(&ast.Return{At: ast.At{Span: value.Place()}, Value: value, IsImplied: true})
	}
	return f
}

// inlineFunction reads a function inside another declaration. A native one ends with a semicolon even here.
func (p *parser) inlineFunction() *ast.Function {
	start := p.token.start
	p.deepen()
	rule := require[functionRule](p)
	f := p.function(rule, p.since(start))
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
	switch t := p.token; {
	case t.is("let"):
		return statementBy(p, p.let)
	case startsChange(t):
		change := p.change()
		if !p.accept(";") {
			p.missSemicolon("statement", nil)
		}
		return change
	case !p.atControl():
		return statementBy(p, p.value)
	case t.is("for"):
		return statementBy(p, func(rule *forRule, at ast.At) ast.Node {
			return &ast.For{At: at, Loop: rule.Loop.get(), Body: rule.Body.get()}
		})
	}
	return statementBy(p, func(rule *ifRule, at ast.At) ast.Node {
		return &ast.If{At: at, Condition: rule.Condition.get().Node, Then: rule.Then.get(), Else: optional(rule.Else).Block}
	})
}

// statementBy reads a statement that follows the rule, with its semicolon.
func statementBy[Rule any](p *parser, convert func(*Rule, ast.At) ast.Node) ast.Node {
	first, start := p.token, p.tokens.RawCursor()
	rule := require[Rule](p)
	statement := convert(rule, p.since(first.start))
	if p.needsSemicolon(statement) {
		endWithSemicolon[Rule](p, start, "statement")
	} else {
		p.accept(";")
	}
	return statement
}

func (p *parser) needsSemicolon(statement ast.Node) bool {
	switch s := statement.(type) {
	case *ast.For, *ast.If:
		return false
	case *ast.Function:
		return s.Name.Text == "" || !s.HasCode && p.source.Text()[p.lastEnd-1] != '}'
	}
	return true
}

func (p *parser) let(rule *letRule, at ast.At) ast.Node {
	return &ast.Let{At: at, Name: p.capturedName(rule.Name), Constraints: optional(rule.Constraints), Init: optional(rule.Init)}
}

func (p *parser) value(rule *valueRule, at ast.At) ast.Node {
	switch {
	case rule.Returns:
		return &ast.Return{At: at, Value: rule.Value.get()}
	case rule.Assigned.Type != 0:
		return &ast.Assign{At: at, Name: p.capturedName(rule.Assigned), Value: rule.Value.get()}
	}
	return rule.Value.get()
}

// A shortBody is the change or the expression after "=>".
type shortBody struct{ ast.Node }

func (p *parser) shortBody() shortBody {
	if startsChange(p.token) {
		return shortBody{p.change()}
	}
	return shortBody{p.expression()}
}

// change reads an erase, a replace or a rewrite. Every pattern has one, and a rule for it would add a seventh to the time of compiling.
func (p *parser) change() ast.Node {
	word := p.advance()
	op := p.expression()
	if word.is("erase") {
		return &ast.Erase{At: p.since(word.start), Op: op}
	}
	p.expect("with", "after the op")
	if word.is("replace") {
		with := p.expression()
		return &ast.Replace{At: p.since(word.start), Op: op, With: with}
	}
	p.expect("{", "after 'with'")
	body := p.block()
	return &ast.Rewrite{At: p.since(word.start), Op: op, Body: body}
}

// block reads the statements after an opening brace, and the brace that closes it.
func (p *parser) block() *ast.Block {
	open := p.lastEnd - 1
	statements := p.statements(open)
	return &ast.Block{At: p.since(open), Statements: statements}
}

// statements reads up to and including the brace that closes the one at the offset open.
func (p *parser) statements(open int) (list []ast.Node) {
	p.deepen()
	for !p.accept("}") {
		if p.atDeclaration() {
			p.report(p.unexpected(p.token, "'}'").Note(p.source.Span(open, open+1), "to close this"))
			break
		}
		list = append(list, p.recovering(p.statement, p.endsStatement))
	}
	p.depth--
	return list
}
