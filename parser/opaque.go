package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opaqueText is what can be told about an op from its tokens alone.
type opaqueText struct {
	operands []syntax.Operand // every %name, in order
	bound    map[string]bool  // the names that it plainly defines itself
}

// readOpaque carries an op of unknown syntax as text, with a use for each name of a value outside it.
func (p *parser) readOpaque(f *frame, b store.Block, start int) store.Op {
	text := p.scanOpaque(f)
	s := p.scope()
	var later []syntax.Operand
	for _, operand := range text.operands {
		if v, region := p.names.find(operand.At, len(operand.Name)); v.Exists() && region >= s.reach {
			f.Add(operand)
		} else if !v.Exists() && !text.bound[operand.Name] {
			later = append(later, operand)
		}
	}
	for range f.NumNames {
		f.AddResults(p.Ctx.Unknown)
	}
	f.dict, f.operandTokens = p.Ctx.EmptyDict, len(f.Operands)
	op := p.finishOp(f, b, start, store.Opaque)
	for _, operand := range later {
		s.mentions = append(s.mentions, mention{operand, op, b})
	}
	p.opaque = append(p.opaque, op)
	return op
}

// scanOpaque reads to the end of an opaque op: the first line end, outside brackets, that is followed by an op, a block
// label or the end of the region.
func (p *parser) scanOpaque(f *frame) opaqueText {
	const opening, closing = "([{", ")]}"
	text := opaqueText{bound: map[string]bool{}}
	var open []int
	braces := 0
	for {
		at, c := p.Pos(), p.Peek()
		startsLine := strings.Contains(p.Text()[p.End():at], "\n")
		if len(open) == 0 && (p.AtEnd() || c == '}' || startsLine && p.atNextStatement()) {
			p.checkEndIsClear(f)
			return text
		}
		if braces > 0 && p.Text()[open[len(open)-1]] == '{' && (startsLine || p.Text()[p.End()-1] == '{') {
			p.noteBindings(text.bound)
		}
		switch {
		case p.AtEnd():
			last := open[len(open)-1]
			p.FailAtf(last, "this '%c' in '%s' is never closed", p.Text()[last], f.Name.Text)
		case strings.IndexByte(opening, c) >= 0:
			open, braces = append(open, at), braces+strings.Count(p.Text()[at:at+1], "{")
			p.Seek(at + 1)
		case strings.IndexByte(closing, c) >= 0:
			if len(open) == 0 || p.Text()[open[len(open)-1]] != opening[strings.IndexByte(closing, c)] {
				p.Failf("this '%c' in '%s' closes nothing, so where the op ends is in doubt", c, f.Name.Text)
			}
			open, braces = open[:len(open)-1], braces-strings.Count(p.Text()[at:at+1], "}")
			p.Seek(at + 1)
		case c == '%' && p.atName():
			text.operands = append(text.operands, p.Operand())
		case c == '^' && p.atName() && braces == 0:
			f.Successors = append(f.Successors, p.Successor())
		default:
			p.skipToken()
		}
	}
}

func (p *parser) atName() bool { return syntax.NameEnd(p.Text(), p.Pos()+1) > p.Pos()+1 }

func (p *parser) skipToken() {
	switch c := p.Peek(); {
	case c == '"':
		p.Seek(p.StringEnd(p.Pos()))
	case (c == '!' || c == '#') && p.atName():
		end := syntax.NameEnd(p.Text(), p.Pos()+1)
		if strings.HasPrefix(p.Text()[end:], "<") {
			end = p.BalancedEnd(end)
		}
		p.Seek(end)
	case p.OptionalKeyword() == "":
		p.Seek(p.Pos() + 1)
	}
}

// checkEndIsClear refuses an op that stops after a token which promises more.
func (p *parser) checkEndIsClear(f *frame) {
	if last := p.Text()[p.End()-1]; last == ',' || last == '=' {
		p.FailAtf(p.End()-1, "'%s' seems to go on after this '%c', so where it ends is in doubt; give its definition with --dialect", f.Name.Text, last)
	}
}

// lookAhead reports what test says of the coming tokens, and reads none of them. A fault counts as no.
func (p *parser) lookAhead(test func() bool) (holds bool) {
	here := p.Scanner
	fault := syntax.Catch(func() { holds = test() })
	p.Scanner = here
	return holds && fault == nil
}

// atNextStatement reports whether an op, a block label, an alias or the file's metadata starts here.
func (p *parser) atNextStatement() bool {
	return p.lookAhead(func() bool {
		switch c := p.Peek(); c {
		case '%':
			return len(p.boundResults()) > 0
		case '^':
			_, isLabel := p.boundArguments()
			return isLabel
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

// noteBindings records the names that an op or a block label defines, if one starts here.
func (p *parser) noteBindings(bound map[string]bool) {
	p.lookAhead(func() bool {
		var names []string
		if p.Peek() == '^' {
			names, _ = p.boundArguments()
		} else {
			names = p.boundResults()
		}
		for _, name := range names {
			bound[name] = true
		}
		return true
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

// boundArguments reads "^name(%a: t):" and returns the names of the arguments.
func (p *parser) boundArguments() (names []string, isLabel bool) {
	p.Sigiled('^', "a block's name")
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
		return nil, false
	}
	return names, true
}
