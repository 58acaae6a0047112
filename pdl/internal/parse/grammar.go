package parse

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// The rules leave out the semicolon that ends a declaration or a statement. A token that was not captured has the Type 0.

type declarationRule struct {
	Pattern   *patternRule  `parser:"  @@"`
	Function  *functionRule `parser:"| @@"`
	Step      *stepRule     `parser:"| @@"`
	Include   lexer.Token   `parser:"| '#include' @String"`
	Directive string        `parser:"| @('#once' | '#conservative')"`
}

type patternRule struct {
	Name   lexer.Token        `parser:"'Pattern' @Name?"`
	Meta   []metaRule         `parser:"('with' @@ (',' @@)*)?"`
	Body   byHand[*ast.Block] `parser:"( '{' @@"`
	Change *changeRule        `parser:"| '=>' ( @@"`
	Sought byHand[ast.Node]   `parser:"       | @@ ) )"`
}

type metaRule struct {
	Name  lexer.Token `parser:"@Name"`
	Value lexer.Token `parser:"('(' @Integer ')')?"`
}

type functionRule struct {
	Signature signatureRule      `parser:"@@"`
	Body      byHand[*ast.Block] `parser:"( '{' @@"`
	HasCode   bool               `parser:"| @String"`
	Change    *changeRule        `parser:"| '=>' ( @@"`
	Value     byHand[ast.Node]   `parser:"       | @@ ) )?"`
}

type signatureRule struct {
	Tokens  []lexer.Token
	Name    lexer.Token  `parser:"('Constraint' | 'Rewrite') @Name?"`
	Params  []paramRule  `parser:"'(' (@@ (',' @@)*)? ')'"`
	Results []resultRule `parser:"('->' ('(' @@ (',' @@)* ')' | @@))?"`
}

type paramRule struct {
	Name       lexer.Token            `parser:"@Name ':'"`
	Constraint byHand[ast.Constraint] `parser:"@@"`
}

type resultRule struct {
	Name       lexer.Token            `parser:"((?= Name ':') @Name ':')?"`
	Constraint byHand[ast.Constraint] `parser:"@@"`
}

type stepRule struct {
	Name lexer.Token         `parser:"'Then' ( @Name"`
	Args []byHand[ast.Entry] `parser:"('(' @@ (',' @@)* ')')? )?"`
}

type statementRule struct {
	Let        *letRule         `parser:"  @@"`
	Change     *changeRule      `parser:"| @@"`
	Return     byHand[ast.Node] `parser:"| 'return' @@"`
	For        *forRule         `parser:"| 'for':Keyword @@"`
	If         *ifRule          `parser:"| 'if':Keyword @@"`
	Assigned   lexer.Token      `parser:"| ((?= Name '=') @Name '=')?"`
	Expression byHand[ast.Node] `parser:"  @@"`
}

type forRule struct {
	Loop byHand[ast.Loop]   `parser:"@@"`
	Body byHand[*ast.Block] `parser:"'{' @@"`
}

type ifRule struct {
	Condition byHand[condition]  `parser:"@@"`
	Then      byHand[*ast.Block] `parser:"'{' @@"`
	Else      byHand[otherwise]  `parser:"('else' @@)?"`
}

type letRule struct {
	Name        lexer.Token              `parser:"'let' @Name"`
	Constraints byHand[[]ast.Constraint] `parser:"(':' @@)?"`
	Init        byHand[ast.Node]         `parser:"('=' @@)?"`
}

type changeRule struct {
	Pos         lexer.Position
	Replaced    byHand[ast.Node]   `parser:"  'replace' @@"`
	Replacement byHand[ast.Node]   `parser:"  'with' @@"`
	Erased      byHand[ast.Node]   `parser:"| 'erase' @@"`
	Rewritten   byHand[ast.Node]   `parser:"| 'rewrite' @@"`
	Body        byHand[*ast.Block] `parser:"  'with' '{' @@"`
}

// A byHand is a part of a rule that a method of the parser reads. It is nil if the part was left out.
type byHand[T any] interface{ get() T }

type box[T any] struct{ value T }

func (b box[T]) get() T { return b.value }

func optional[T any](part byHand[T]) (value T) {
	if part == nil {
		return value
	}
	return part.get()
}

// parsers holds the idle parsers. Each has a grammar of its own, since participle gives its callbacks no state.
var parsers = sync.Pool{New: func() any {
	p := &parser{}
	// With no backtracking, an error is blamed on the first token that does not fit.
	p.declarationGrammar = participle.MustBuild[declarationRule](
		participle.Lexer(tokenNames{}), participle.UseLookahead(0), participle.Union[anyRule](statementRule{}),
		readBy(p, p.expression), readBy(p, p.tupleElement), readBy(p, p.constraint), readBy(p, p.constraints), readBy(p, p.block),
		readBy(p, p.forHeader), readBy(p, p.ifHeader), readBy(p, p.otherwise))
	p.statementGrammar, _ = participle.ParserForProduction[statementRule](p.declarationGrammar) // the Union has added it
	return p
}}

// anyRule brings into the grammar the rules that only the parser's methods refer to.
type anyRule any

// readBy has the grammar call a method of p for each byHand[T].
func readBy[T any](p *parser, read func() T) participle.Option {
	return participle.ParseTypeWith(func(tokens *lexer.PeekingLexer) (byHand[T], error) {
		if p.isProbing && tokens.Peek().Pos.Offset == 0 { // the token that is tried, or the end after it
			return nil, participle.NextMatch
		}
		p.moveTo(tokens.Checkpoint)
		value := read()
		tokens.LoadCheckpoint(p.tokens.Checkpoint)
		return box[T]{value}, nil
	})
}

// match reads a rule from the current token on. It returns a nil rule if the current token, by then, does not fit.
func match[Rule any](p *parser, grammar *participle.Parser[Rule]) *Rule {
	tokens := p.tokens
	rule, err := grammar.ParseFromLexer(&tokens, participle.AllowTrailing(true))
	p.moveTo(tokens.Checkpoint)
	if err != nil {
		return nil
	}
	return rule
}

// require is like match, but fails where that returns nil.
func require[Rule any](p *parser, grammar *participle.Parser[Rule]) *Rule {
	start := p.tokens.RawCursor()
	rule := match(p, grammar)
	if rule == nil {
		p.fail(oneOf(continuations(p, grammar, start)))
	}
	return rule
}

// continuations names the tokens that could follow those from start up to the current one.
// It tries each on the grammar, since participle's own message shows the names of Go types.
func continuations[Rule any](p *parser, grammar *participle.Parser[Rule], start lexer.RawCursor) (names []string) {
	if !p.reportsAt(p.token.start) {
		return nil
	}
	saved, prefix := p.state, p.tokens.Range(start, p.tokens.RawCursor())
	fits := func(kind tokenKind, text string) bool {
		tokens := append(slices.Clip(prefix), lexer.Token{Type: kind, Value: text}, lexer.EOFToken(lexer.Position{}))
		p.state = state{source: saved.source, tokens: upgrade(tokens), isProbing: true}
		return p.attempt(func() { match(p, grammar) }) == nil && p.tokens.Cursor() > len(prefix)
	}
	for _, kind := range []tokenKind{name, integer, quoted} {
		if fits(kind, `""`) {
			names = append(names, map[tokenKind]string{name: "a name", integer: "a number", quoted: "a string"}[kind])
		}
	}
	for text := range strings.FieldsSeq("Pattern Constraint Rewrite Then #include #once #conservative erase replace rewrite with ( ) , : = -> => {") {
		if fits(keyword, text) {
			names = append(names, "'"+text+"'")
		}
	}
	p.state = saved
	return names
}

func oneOf(choices []string) string {
	if last := len(choices) - 1; last > 0 {
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
	return strings.Join(choices, "")
}
