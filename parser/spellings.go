package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Real files spell the same few types, dictionaries and affine maps over and over, so a parser looks their text up before it parses.
// A text is remembered only if parsing it ended exactly where the guess did, so a wrong guess is merely a miss.
type spellings struct {
	types map[string]*store.Type
	attrs map[string]*store.Attr
	busy  bool // inside a type that will be remembered as a whole
}

const (
	longestSpelling = 2048
	mostSpellings   = 1 << 16
)

// guessType returns the name that text starts with and the <...> that follows it, or "" if that is long.
func guessType(text string) string {
	end := 1
	if text[0] == '!' {
		end = syntax.NameEnd(text, 1)
	}
	for end < len(text) && syntax.IsIdentifierPart(text[end]) {
		end++
	}
	if end == len(text) || text[end] != '<' || end >= longestSpelling {
		return text[:end]
	}
	text = text[:min(len(text), longestSpelling)]
	for depth := 0; ; {
		length := strings.IndexByte(text[end:], '>') + 1
		if length == 0 {
			return ""
		}
		depth += strings.Count(text[end:end+length], "<")
		end += length
		if text[end-2] != '-' {
			depth--
		}
		if depth == 0 {
			return text[:end]
		}
	}
}

func remember[T store.Type | store.Attr](known *map[string]*T, text string, value *T) {
	if *known == nil {
		*known = map[string]*T{}
	}
	if len(*known) < mostSpellings {
		(*known)[text] = value
	}
}

// OptionalType implements syntax.Grammar.
func (p *parser) OptionalType() *store.Type {
	first := p.Peek()
	// Inside an identified type, a bare name means something that it does not mean elsewhere.
	if first != '!' && !syntax.IsIdentifierStart(first) || p.spelled.busy || p.InsideIdentified() || p.Ctx.NoShortcuts {
		return p.readType()
	}
	guess := guessType(p.Rest())
	known := p.spelled.types[guess]
	if known == nil {
		return p.readAndRememberType(guess)
	}
	p.Seek(p.Pos() + len(guess))
	return known
}

func (p *parser) readAndRememberType(guess string) *store.Type {
	end := p.Pos() + len(guess)
	p.spelled.busy = true
	defer func() { p.spelled.busy = false }()
	t := p.readType()
	if t != nil && p.End() == end {
		remember(&p.spelled.types, guess, t)
	}
	return t
}

// OptionalDict implements syntax.Grammar.
func (p *parser) OptionalDict() *store.Attr {
	if !p.AtBrace() {
		return nil
	}
	rest := p.Rest()
	guess := rest[:strings.IndexByte(rest[:min(len(rest), longestSpelling)], '}')+1]
	return p.spelledAttr(guess, func() *store.Attr { return p.Ctx.Dict(p.Entries(make([]store.NamedAttr, 0, 8))) })
}

// spelledAttr reads an attribute that may be all of guess. No text after it may change what it means.
func (p *parser) spelledAttr(guess string, read func() *store.Attr) *store.Attr {
	if p.InsideIdentified() || p.Ctx.NoShortcuts {
		return read()
	}
	end := p.Pos() + len(guess)
	if known := p.spelled.attrs[guess]; known != nil {
		p.Seek(end)
		return known
	}
	a := read()
	if p.End() == end {
		remember(&p.spelled.attrs, guess, a)
	}
	return a
}
