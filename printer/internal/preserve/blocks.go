package preserve

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A printer writes a module according to a plan.
type printer struct {
	render.Spelling
	*plan
	page
	cursor
	ending lineEnding

	// shares is set if large blocks are shared out among helpers.
	shares  bool
	helpers []*printer

	numbered uint32   // the ID of the last block in which a value has needed a number
	wanting  []uint32 // scratch for numbering
	tables   aliasTables
	labels   map[store.Block]string // of the blocks that are not written under their source labels
	splices  []splice
	probe    *probe
	// frame is the op that is being written afresh.
	frame frame
}

// A setting is what the ops of a block need to know about the op around them.
type setting struct {
	// indent is the indentation of that op.
	indent string
	// dialect is the prefix that may be left out, and foreign is set if the source may have had another there.
	dialect string
	foreign bool
	// hidden is the op that is left out, or none.
	hidden store.Op
	isTop  bool
}

func newPrinter(plan *plan, send func([]byte)) *printer {
	p := &printer{plan: plan, tables: aliasTables{aliases: &plan.aliases}, labels: map[store.Block]string{}}
	p.Start(plan.m.Context, p)
	p.Names, p.page = p, page{buf: &p.W.Buf, send: send, limit: render.BufferSize}
	p.Numbering, p.Drain, p.LineEnd = render.SourceNumbering(plan.m.Context), p.drain, p.lineEnd
	return p
}

func (p *printer) file() {
	const byteOrderMark = "\uFEFF"
	if p.at = p.m.Text.Start; strings.HasPrefix(p.text[p.at:], byteOrderMark) {
		p.send([]byte(byteOrderMark))
		p.at += len(byteOrderMark)
	}
	s := setting{dialect: render.TopDialect}
	switch top := p.m.Top; {
	case needsTop(p.m):
		p.enclose(top, &s)
	case top.Has(store.Implicit):
		s.isTop = true
		p.block(top.Region(0).Entry(), &s)
	default:
		p.resident(top, &s)
	}
	p.copyTo(len(p.text))
}

// block writes a block that has text, from the cursor on. What follows its last edit is left for the caller to copy.
func (p *printer) block(b store.Block, s *setting) {
	if p.shares && isLarge(b) && p.shift.isNone() && len(p.labels) == 0 {
		p.blockInParallel(b, s)
	} else {
		p.ops(b.First(), store.Op{}, newPlacer(b), s)
	}
}

// ops writes the ops of a block from first up to end, which may be none.
func (p *printer) ops(first, end store.Op, placer placer, s *setting) {
	indent, knowsIndent := "", s.isTop
	copiesUnedited := p.marks == nil && !s.foreign && (!s.isTop || !p.aliases.before.Exists())
	for op := first; op.ID() != end.ID(); op = op.Next() {
		if !op.Has(store.Edited|store.Implicit) && copiesUnedited {
			placer.pass(op)
			continue
		}
		at, inPlace := placer.place(op)
		if s.isTop && op == p.aliases.before {
			p.hoistAliases(int(at))
		}
		switch {
		case op.ID() == s.hidden.ID() || inPlace && !s.foreign && p.isClean(op):
		case inPlace:
			p.resident(op, s)
		case at < placer.body.End && !p.isLastOnLine(int(at)):
			p.copyTo(skipSpaces(p.text, int(at)))
			here := p.indentation()
			if !p.isBlank() {
				p.startLine(here)
			}
			p.guest(op, s)
			p.newline(here)
		default:
			if !knowsIndent {
				indent, knowsIndent = p.indentOfOps(op.Block(), s), true
			}
			p.addLine(int(at), indent, s.indent, func() { p.guest(op, s) })
		}
	}
}

// resident writes an op in the place of its span.
func (p *printer) resident(op store.Op, s *setting) {
	span := op.Span()
	p.copyTo(int(span.Start))
	if p.keepsText(op) {
		p.splice(op, s)
		return
	}
	p.afresh(op, s, true)
	p.skipTo(int(span.End))
	if p.at < len(p.text) && p.text[p.at] > ' ' && p.text[p.at] != '}' {
		p.W.Byte(' ') // the old text may have ended with a bracket, and needed no gap
	}
}

// guest writes an op that is not in the place of its span, with the trailing comment that it brings along.
func (p *printer) guest(op store.Op, s *setting) {
	span := op.Span()
	if op.Has(store.Fresh | store.Implicit) {
		p.afresh(op, s, false)
	} else {
		var moved shift
		if strings.Contains(p.text[span.Start:span.End], "\n") {
			moved = shift{syntax.IndentAt(p.text, int(span.Start)), p.indentation()}
		}
		back := p.jump(int(span.Start), int(span.Start)+1, moved)
		if away := (setting{dialect: s.dialect, foreign: true}); p.keepsText(op) {
			p.splice(op, &away)
		} else {
			p.afresh(op, &away, false)
		}
		p.cursor = back
	}
	if op.Has(store.Replacement) || !op.Has(store.Fresh|store.Implicit) {
		p.W.Text(p.trailingComment(int(span.End)))
	}
}

// isLastOnLine reports whether at most a comment follows the offset on its line.
func (p *printer) isLastOnLine(offset int) bool {
	_, isTrivia := p.restOfLine(offset)
	return isTrivia
}

// addLine writes a line below the one that an op or a block's text ends on. What else was on that line then goes on at closing.
func (p *printer) addLine(bodyEnd int, indent, closing string, write func()) {
	p.copyTo(bodyEnd)
	if p.isBlank() {
		next := p.indentation()
		p.startLine(indent)
		write()
		p.newline(next)
		return
	}
	end, isTrivia := p.restOfLine(p.at)
	if isTrivia {
		p.copyTo(end)
	}
	p.startLine(indent)
	write()
	if p.at = end; !isTrivia {
		p.newline(closing)
	}
}

// firstIndent returns the source's indentation of the block's first op, if that starts its line.
func (p *printer) firstIndent(b store.Block) (indent string, ok bool) {
	body := b.Body()
	first := syntax.SkipTrivia(p.text, int(body.Start))
	if body.IsEmpty() || !strings.Contains(p.text[body.Start:first], "\n") {
		return "", false
	}
	return syntax.IndentAt(p.text, first), true
}

func (p *printer) indentOfOps(b store.Block, s *setting) string {
	if indent, ok := p.firstIndent(b); ok {
		return p.shift.to + syntax.Outdent(indent, p.shift.from)
	}
	return deeper(s.indent)
}

func (p *printer) hoistAliases(at int) {
	p.copyTo(at)
	indent := p.indentation()
	for _, alias := range p.aliases.hoisted() {
		p.startLine(indent)
		p.write(p.text[alias.Span.Start:alias.Span.End])
		p.W.Text(p.trailingComment(int(alias.Span.End)), p.lineEnd(), indent)
	}
}
