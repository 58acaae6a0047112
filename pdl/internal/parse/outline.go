package parse

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// An outline is one declaration or statement as participle sees it: each expression, constraint list and block in it
// has been read by hand and is a single token. That keeps participle, which reflects on every token, off the bulk of the text.
// A token's Offset is the index of its piece.
type outline struct {
	pieces []piece
	next   int
}

// A piece is a token, with what was read by hand for it.
type piece struct {
	token
	node        ast.Node
	constraints []ast.Constraint
	isList      bool // the constraints are in square brackets
}

// Next implements lexer.Lexer.
func (o *outline) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: o.next}
	if o.next == len(o.pieces) {
		return lexer.EOFToken(at), nil
	}
	p := &o.pieces[o.next]
	o.next++
	if p.kind >= expressionPiece || p.kind == invalid {
		return lexer.Token{Type: lexer.TokenType(p.kind), Pos: at}, nil
	}
	return lexer.Token{Type: lexer.TokenType(p.kind), Value: p.text, Pos: at}, nil
}

// outlineTokens names the kinds of token for the grammar.
type outlineTokens struct{}

func (outlineTokens) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Name": lexer.TokenType(name), "Integer": lexer.TokenType(integer), "String": lexer.TokenType(quoted),
		"Expression": lexer.TokenType(expressionPiece), "Constraints": lexer.TokenType(constraintsPiece), "Block": lexer.TokenType(blockPiece),
	}
}

func (outlineTokens) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.New("an outline is made by the parser")
}

// readOutline appends the pieces up to the end of a declaration or statement, without its semicolon.
// If a piece does not parse, it is left as an invalid token, and its error is returned.
func (p *parser) readOutline() (err *diag.Error) {
	var previous token
	var inReplace, inResults bool
	for first := true; ; first = false {
		t := p.token
		next := piece{token: t}
		switch {
		case previous.is("=>") && !startsStatement(t), previous.is("="), previous.is("return"), startsChange(previous), previous.is("with") && inReplace:
			next.kind = expressionPiece
			err = p.attempt(func() { next.node = p.expression() })
		case previous.is(":"), previous.is("->") && !t.is("("), inResults && (previous.is("(") || previous.is(",")) && !p.peek().is(":"):
			next.kind, next.isList = constraintsPiece, t.is("[")
			err = p.attempt(func() { next.constraints = p.constraints() })
		case t.is("{"):
			next.kind = blockPiece
			err = p.attempt(func() { next.node = p.block() })
		case !first && (t.is(";") || t.is("}") || p.atDeclaration()):
			return nil
		case !first && p.startsLine() && (startsFunction(t) || startsStatement(t) && !previous.is("=>")):
			return nil
		default:
			p.advance()
		}
		if err != nil {
			next.kind = invalid
		}
		next.end = max(t.end, p.lastEnd)
		p.pieces = append(p.pieces, next)
		awaitsWith := previous.is("replace") || previous.is("rewrite")
		switch {
		case next.kind == invalid, next.kind == blockPiece, next.kind == quoted, first && t.kind == directive && !t.is("#include"):
			return err
		case next.kind == expressionPiece && (!awaitsWith || !p.token.is("with")):
			return nil
		}
		previous, inReplace, inResults = next.token, inReplace || t.is("replace"), inResults || t.is("->")
		if next.kind >= expressionPiece {
			previous.text = ""
		}
	}
}

// A ruleCache holds the rule for each shape of outline that has been matched. A rule refers to pieces only by their indices,
// so it serves every outline with the same keywords and punctuation, and a file has few shapes.
type ruleCache[Rule any] struct {
	grammar func() *participle.Parser[Rule]
	byShape map[string]*Rule
}

func appendShape(shape []byte, pieces []piece) []byte {
	for i := range pieces {
		kind := pieces[i].kind
		if shape = append(shape, byte(kind)); kind == keyword || kind == punctuation || kind == directive {
			shape = append(shape, pieces[i].text...)
		}
	}
	return shape
}

// read parses the next outline. The outline is valid until the next one is read, and the rule must not be changed.
func (c *ruleCache[Rule]) read(p *parser) (*Rule, outline) {
	base := len(p.pieces)
	pieceError := p.readOutline()
	pieces := p.pieces[base:]
	p.pieces = p.pieces[:base]
	shape := appendShape(make([]byte, 0, 128), pieces)
	if rule := c.byShape[string(shape)]; rule != nil {
		return rule, outline{pieces: pieces}
	}
	grammar := c.grammar()
	rule, stop := match(grammar, pieces)
	if rule != nil {
		c.byShape[string(shape)] = rule
		return rule, outline{pieces: pieces}
	}
	if pieceError != nil && stop == len(pieces)-1 && acceptsPieceAt(grammar, pieces, stop) {
		panic(failure{pieceError})
	}
	found := p.token
	if stop < len(pieces) {
		ahead := scanner{text: p.scanner.text, at: pieces[stop].start}
		if found = pieces[stop].token; pieceError != nil && stop == len(pieces)-1 {
			found = ahead.next()
		}
	}
	panic(failure{p.unexpected(found, wanted(grammar, pieces[:stop]))})
}

// match returns the rule, or else nil and the index of the first piece that does not fit.
func match[Rule any](grammar *participle.Parser[Rule], pieces []piece) (rule *Rule, stop int) {
	tokens, _ := lexer.Upgrade(&outline{pieces: pieces}) // an outline gives no errors
	rule, err := grammar.ParseFromLexer(tokens)
	if err == nil {
		return rule, len(pieces)
	}
	return nil, tokens.Cursor()
}

// acceptsPieceAt reports whether a hand-read piece may stand at that index, so that its own error is the one to show.
func acceptsPieceAt[Rule any](grammar *participle.Parser[Rule], pieces []piece, at int) bool {
	return slices.ContainsFunc([]tokenKind{expressionPiece, constraintsPiece, blockPiece}, func(kind tokenKind) bool {
		return continues(grammar, pieces[:at], token{kind: kind})
	})
}

func continues[Rule any](grammar *participle.Parser[Rule], prefix []piece, next token) bool {
	_, stop := match(grammar, append(slices.Clip(prefix), piece{token: next}))
	return stop > len(prefix)
}

// wanted says what may follow prefix. It asks the grammar, since participle's own message shows the names of Go types.
func wanted[Rule any](grammar *participle.Parser[Rule], prefix []piece) string {
	var choices []string
	for _, t := range []token{
		{kind: name, text: "a name"}, {kind: integer, text: "a number"}, {kind: quoted, text: "a string"},
		{kind: expressionPiece, text: "an expression"}, {kind: constraintsPiece, text: "a constraint"}, {kind: blockPiece, text: "'{'"},
	} {
		if continues(grammar, prefix, t) {
			choices = append(choices, t.text)
		}
	}
	for text := range strings.FieldsSeq("Pattern Constraint Rewrite #include #once #conservative erase replace rewrite with ( ) , : = -> =>") {
		if continues(grammar, prefix, token{kind: keyword, text: text}) {
			choices = append(choices, "'"+text+"'")
		}
	}
	if rule, _ := match(grammar, prefix); rule != nil {
		choices = append(choices, "';'")
	}
	if last := len(choices) - 1; last > 0 {
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
	return strings.Join(choices, "")
}
