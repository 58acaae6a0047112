package parse

import (
	"errors"
	"io"

	"github.com/alecthomas/participle/v2/lexer"
)

// tokenNames names the kinds of token for the grammar.
type tokenNames struct{}

func (tokenNames) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": endOfFile, "Name": name, "Integer": integer, "String": quoted}
}

func (tokenNames) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.New("the parser supplies its own tokens")
}

// appendPassage appends the tokens up to the next pattern or top-level function, and an end of file.
// Participle holds all its tokens at once, and those of a whole file would take 25 times its size.
func (s *scanner) appendPassage(tokens []lexer.Token) []lexer.Token {
	var previous token
	for brackets := 0; ; brackets += previous.nesting() {
		before := s.at
		t := s.next()
		switch {
		case t.kind == invalid:
			t.start = before // a fault may lie inside the token, where it cannot be scanned again
		case t.kind == keyword && (t.is("Pattern") || brackets == 0 && startsFunction(t)) && (previous.is(";") || previous.is("}")):
			s.at = t.start
			t.kind, t.end = endOfFile, t.start
		case brackets > 2*MaxNesting:
			s.at = len(s.text) // the parser refuses the file before it comes this far
			t.kind, t.end = endOfFile, t.start
		}
		tokens = append(tokens, lexer.Token{Type: t.kind, Value: s.text[t.start:t.end], Pos: lexer.Position{Offset: t.start}})
		if t.kind == endOfFile {
			return tokens
		}
		previous = t
	}
}

// A tokenBuffer lets passage after passage use the memory of one lexer.PeekingLexer, which saves a quarter of the time.
type tokenBuffer struct {
	lexer  lexer.PeekingLexer // at its start
	tokens []lexer.Token      // its own
}

func (b *tokenBuffer) fill(s *scanner) lexer.PeekingLexer {
	tokens := s.appendPassage(b.tokens[:0])
	if len(tokens) > len(b.tokens) {
		b.lexer = upgrade(tokens)
		b.tokens = b.lexer.Range(0, lexer.RawCursor(len(tokens)))
	}
	return b.lexer
}

// upgrade copies tokens, which end with an end of file.
func upgrade(tokens tokenList) lexer.PeekingLexer {
	upgraded, _ := lexer.Upgrade(&tokens) // a tokenList gives no errors
	return *upgraded
}

type tokenList []lexer.Token

// Next implements lexer.Lexer.
func (l *tokenList) Next() (lexer.Token, error) {
	t := (*l)[0]
	*l = (*l)[1:]
	return t, nil
}

func tokenOf(t *lexer.Token) token {
	return token{kind: t.Type, text: t.Value, start: t.Pos.Offset, end: t.Pos.Offset + len(t.Value)}
}
