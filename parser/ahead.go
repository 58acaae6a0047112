package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file tells what comes next from the tokens alone.

// lookAhead reports what test says of the coming tokens, and reads none of them. A fault counts as no.
func (p *parser) lookAhead(test func() bool) (holds bool) {
	here := p.Scanner
	fault := p.Try(func() { holds = test() })
	p.Scanner = here
	return holds && fault == nil
}

func (p *parser) atName() bool { return syntax.NameEnd(p.Text(), p.Pos()+1) > p.Pos()+1 }

func (p *parser) atLineStart() bool { return strings.ContainsAny(p.Text()[p.End():p.Pos()], "\n\r") }

// skipToken passes over a token. A dialect's type or attribute counts as one, and so does a name with its sigil.
func (p *parser) skipToken() {
	switch c := p.Peek(); {
	case c == '"':
		p.Seek(p.StringEnd(p.Pos()))
	case strings.IndexByte("!#%^", c) >= 0 && p.atName():
		end := syntax.NameEnd(p.Text(), p.Pos()+1)
		if (c == '!' || c == '#') && strings.HasPrefix(p.Text()[end:], "<") {
			end = p.BalancedEnd(end)
		}
		p.Seek(end)
	case p.OptionalKeyword() == "":
		p.Seek(p.Pos() + 1)
	}
}

// A follower is a sort of token that no op's syntax tells apart from others of its sort.
type follower uint8

const (
	beforeResults follower = 1 << iota
	beforeGenericOp
	beforeCustomOp
	beforeBrace
	beforeLocation
	beforeLabel
)

// followerHere returns the sort of the next token, or 0 for any other.
func (p *parser) followerHere() follower {
	switch p.Peek() {
	case '%':
		return beforeResults
	case '"':
		return beforeGenericOp
	case '}':
		return beforeBrace
	case '^':
		return beforeLabel
	}
	if word := p.PeekKeyword(); word == "loc" {
		return beforeLocation
	} else if strings.IndexByte(word, '.') >= 0 {
		return beforeCustomOp
	}
	return 0
}

// atNextStatement reports whether an op, a block label, an alias or the file's metadata starts here.
func (p *parser) atNextStatement() bool {
	return p.lookAhead(func() bool {
		switch c := p.Peek(); c {
		case '%':
			return len(p.boundResults()) > 0
		case '^':
			return len(p.boundByLabel()) > 0
		case '"':
			p.Quoted()
			return p.Peek() == '('
		case '#', '!':
			p.Sigiled(c, "an alias")
			return len(p.scopes) == 1 && p.Peek() == '='
		case '{':
			return p.At("{-#")
		}
		word := p.OptionalKeyword()
		return word != "" && p.Peek() != '=' && (strings.Contains(word, ".") || p.Ctx.Defs().Op(p.qualify(word)) != nil)
	})
}

// atBareName reports whether the word that starts this line seems to be the name of an op, and not more of the op that
// starts at an offset: it is indented no further, and is not followed as a keyword would be.
func (p *parser) atBareName(opStart int) bool {
	return len(syntax.IndentAt(p.Text(), p.Pos())) <= len(syntax.IndentAt(p.Text(), opStart)) && p.lookAhead(func() bool {
		return p.OptionalKeyword() != "" && (p.atLineStart() || strings.IndexByte("=:,(<[", p.Peek()) < 0)
	})
}

// holdsOps reports whether the brace at an offset is followed by an op or a block label, as no dictionary is.
func (p *parser) holdsOps(brace int) bool {
	return p.lookAhead(func() bool {
		p.Seek(brace + 1)
		startsLine := p.atLineStart()
		switch p.Peek() {
		case '%':
			return len(p.boundResults()) > 0 && (startsLine || p.Peek() == '"' || strings.Contains(p.PeekKeyword(), "."))
		case '^', '"':
			return p.atNextStatement()
		}
		if p.OptionalKeyword() == "" || strings.IndexByte("=,:", p.Peek()) >= 0 {
			return false
		}
		return startsLine || p.Peek() != '}'
	})
}

// boundResults reads "%a, %b:2 =" and returns the names if the name of an op follows.
func (p *parser) boundResults() (names []string) {
	for more := p.AtOperand(); more; more = p.AcceptByte(',') {
		names = append(names, p.Sigiled('%', "a name"))
		if p.AcceptByte(':') {
			p.Int()
		}
	}
	if p.AcceptByte('=') && (p.Peek() == '"' || syntax.IsIdentifierStart(p.Peek())) {
		return names
	}
	return nil
}

// boundByLabel reads "^name(%a: t):" and returns the names of the block and its arguments, or nil if that is not next.
func (p *parser) boundByLabel() []string {
	names := []string{p.Sigiled('^', "a block's name")}
	if p.Peek() == '(' {
		for end := p.BalancedEnd(p.Pos()); p.Pos() < end; {
			if p.AtOperand() {
				names = append(names, p.Sigiled('%', "a name"))
			} else {
				p.skipToken()
			}
		}
	}
	if p.Peek() != ':' {
		return nil
	}
	return names
}
