package parse

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// The first word of a declaration or a statement chooses its rule, since participle allocates for each alternative that it tries.
// The rules leave out the semicolon at the end. A token that was not captured has the Type 0.

type patternRule struct {
	Name  lexer.Token        `parser:"'Pattern' @Name?"`
	Meta  []metaRule         `parser:"('with' @@ (',' @@)*)?"`
	Short byHand[shortBody]  `parser:"( '=>' @@"`
	Body  byHand[*ast.Block] `parser:"| '{' @@ )"`
}

type metaRule struct {
	Name  lexer.Token `parser:"@Name"`
	Value lexer.Token `parser:"('(' @Integer ')')?"`
}

type functionRule struct {
	Signature signatureRule      `parser:"@@"`
	Body      byHand[*ast.Block] `parser:"( '{' @@"`
	HasCode   bool               `parser:"| @String"`
	Short     byHand[shortBody]  `parser:"| '=>' @@ )?"`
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

type includeRule struct {
	Path lexer.Token `parser:"'#include' @String"`
}

type valueRule struct {
	Returns  bool             `parser:"( @'return'"`
	Assigned lexer.Token      `parser:"| (?= Name '=') @Name '=' )?"`
	Value    byHand[ast.Node] `parser:"@@"`
}

type forRule struct {
	Loop byHand[ast.Loop]   `parser:"'for' @@"`
	Body byHand[*ast.Block] `parser:"'{' @@"`
}

type ifRule struct {
	Condition byHand[condition]  `parser:"'if' @@"`
	Then      byHand[*ast.Block] `parser:"'{' @@"`
	Else      byHand[otherwise]  `parser:"('else' @@)?"`
}

type letRule struct {
	Name        lexer.Token              `parser:"'let' @Name"`
	Constraints byHand[[]ast.Constraint] `parser:"(':' @@)?"`
	Init        byHand[ast.Node]         `parser:"('=' @@)?"`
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

// parsers holds the idle parsers. Each has grammars of its own, since participle gives its callbacks no state.
var parsers = sync.Pool{New: func() any {
	p := &parser{grammars: map[reflect.Type]any{}}
	// With no backtracking, an error is blamed on the first token that does not fit.
	p.options = []participle.Option{
		participle.Lexer(tokenNames{}), participle.UseLookahead(0),
		readBy(p, p.expression), readBy(p, p.tupleElement), readBy(p, p.constraint), readBy(p, p.constraints), readBy(p, p.block),
		readBy(p, p.shortBody), readBy(p, p.forHeader), readBy(p, p.ifHeader), readBy(p, p.otherwise),
	}
	return p
}}

// grammarOf builds a grammar when it is first used. Building them all takes longer than reading a small file.
func grammarOf[Rule any](p *parser) *participle.Parser[Rule] {
	grammar, ok := p.grammars[reflect.TypeFor[Rule]()].(*participle.Parser[Rule])
	if !ok {
		grammar = participle.MustBuild[Rule](p.options...)
		p.grammars[reflect.TypeFor[Rule]()] = grammar
	}
	return grammar
}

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
func match[Rule any](p *parser) *Rule {
	tokens := p.tokens
	rule, err := grammarOf[Rule](p).ParseFromLexer(&tokens, participle.AllowTrailing(true))
	p.moveTo(tokens.Checkpoint)
	if err != nil {
		return nil
	}
	return rule
}

// require is like match, but fails where that returns nil.
func require[Rule any](p *parser) *Rule {
	start := p.tokens.RawCursor()
	rule := match[Rule](p)
	if rule == nil {
		p.fail(oneOf(continuations[Rule](p, start)))
	}
	return rule
}

// continuations names the tokens that could follow those from start up to the current one.
// It tries each on the grammar, since participle's own message shows the names of Go types.
func continuations[Rule any](p *parser, start lexer.RawCursor) (names []string) {
	if !p.reportsAt(p.token.start) {
		return nil
	}
	saved, prefix := p.state, p.tokens.Range(start, p.tokens.RawCursor())
	fits := func(kind tokenKind, text string) bool {
		tokens := append(slices.Clip(prefix), lexer.Token{Type: kind, Value: text}, lexer.EOFToken(lexer.Position{}))
		p.state = state{source: saved.source, tokens: upgrade(tokens), isProbing: true}
		return p.attempt(func() { match[Rule](p) }) == nil && p.tokens.Cursor() > len(prefix)
	}
	for _, kind := range []tokenKind{name, integer, quoted} {
		if fits(kind, `""`) {
			names = append(names, map[tokenKind]string{name: "a name", integer: "a number", quoted: "a string"}[kind])
		}
	}
	for text := range strings.FieldsSeq("with ( ) , : = -> => {") {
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
