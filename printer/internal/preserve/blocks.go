package preserve

import (
	"io"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A printer writes a module according to a plan.
type printer struct {
	render.Spelling
	*plan
	output
	cursor
	ending lineEnding

	workers int
	helpers []*printer

	splices []splice // of the ops that are being copied, the innermost last
	dry     dryRun
	frame   frame
	merge   merge
}

// The surroundings are what the ops of a block need to know about the op around them.
type surroundings struct {
	// indent is the indentation of that op.
	indent string
	// dialect is the prefix that may be left out of op names. dialectChanged is set if the source may have had another.
	dialect        string
	dialectChanged bool
	// hidden is the terminator that is left out, or none.
	hidden store.Op
	// isTop is set if the op is a module that the source only implies.
	isTop bool
}

func newPrinter(plan *plan, out io.Writer) *printer {
	p := &printer{plan: plan}
	p.output = output{buf: &p.W.Buf, sink: render.Sink{Out: out}}
	p.dry = dryRun{names: &plan.names, styles: map[store.Region]syntax.RegionStyle{}}
	p.dry.Start(plan.m.Context, &p.dry)
	p.Start(plan.m.Context, p)
	p.Names = &plan.names
	p.Numbering = render.SourceNumbering(plan.m.Context)
	p.Drain = p.drain
	p.LineEnd = p.lineEnd
	return p
}

func (p *printer) file() {
	const byteOrderMark = "\uFEFF"
	p.at = p.m.Text.Start
	if strings.HasPrefix(p.text[p.at:], byteOrderMark) {
		p.sink.Write([]byte(byteOrderMark))
		p.at += len(byteOrderMark)
	}
	s := surroundings{dialect: render.TopDialect}
	switch top := p.m.Top; {
	case needsTop(p.m):
		p.enclose(top, &s)
	case top.Has(store.Implicit):
		s.isTop = true
		p.block(top.Region(0).Entry(), &s)
	default:
		p.overwrite(top, &s)
	}
	p.finishFile()
}

// block writes a block that has text, from the cursor on. What follows its last edit is left for the caller to copy.
func (p *printer) block(b store.Block, s *surroundings) {
	if p.shares(b) {
		p.shareBlock(b, s)
	} else {
		p.ops(wholeBlock(b), s)
	}
}

// ops is block for some of the ops.
func (p *printer) ops(some batch, s *surroundings) {
	placer := some.placer
	indent, hasIndent := "", false
	for op := some.first; op != some.end; op = op.Next() {
		at, inPlace := placer.place(op)
		if s.isTop && op == p.aliases.target {
			p.hoistAliases(int(at))
		}
		switch {
		case op == s.hidden:
		case inPlace && !s.dialectChanged && p.isClean(op) && (placer.staysLast(op) || !p.swallowsNext(op)):
			// It is copied along with the text around it.
		case inPlace:
			p.overwrite(op, s)
		case at < placer.body.End && !p.isLastOnLine(int(at)):
			p.insertAhead(int(at), op, s)
		default:
			if !hasIndent {
				indent, hasIndent = p.indentOfOps(op.Block(), s), true
			}
			p.addLine(int(at), indent, s.indent, func() { p.insert(op, s) })
		}
	}
}

// overwrite writes an op in the place of its span.
func (p *printer) overwrite(op store.Op, s *surroundings) {
	span := op.Span()
	p.copyTo(int(span.Start))
	if p.keepsText(op) {
		p.splice(op, s)
		return
	}
	p.afresh(op, s.dialect, true)
	p.skipTo(int(span.End))
	if p.at < len(p.text) && p.text[p.at] > ' ' && p.text[p.at] != '}' {
		p.W.Byte(' ') // the old text may have ended with a bracket, and needed no gap
	}
}

// insert writes a new or moved op at the end of the output, with the trailing comment that it brings along.
func (p *printer) insert(op store.Op, s *surroundings) {
	span := op.Span()
	back := p.cursor
	if hasText(op) {
		var lines shift
		if strings.Contains(p.textIn(span), "\n") {
			lines = shift{syntax.IndentAt(p.text, int(span.Start)), p.indentation()}
		}
		p.jump(int(span.Start), int(span.Start)+1, lines) // the op's own span is gone
	}
	if p.keepsText(op) {
		p.splice(op, &surroundings{dialect: s.dialect, dialectChanged: true})
	} else {
		p.afresh(op, s.dialect, hasText(op))
	}
	p.cursor = back
	if ownsSpan(op) {
		p.W.Text(p.trailingComment(int(span.End)))
	}
}

// insertAhead gives an op a line of its own, above the text that follows an offset.
func (p *printer) insertAhead(offset int, op store.Op, s *surroundings) {
	p.copyTo(skipSpaces(p.text, offset))
	indent := p.indentation()
	p.startLine(indent)
	p.insert(op, s)
	p.newline(indent)
}

// isLastOnLine reports whether at most a comment follows the offset on its line.
func (p *printer) isLastOnLine(offset int) bool {
	_, isTrivia := p.restOfLine(offset)
	return isTrivia
}

// addLine writes a line with that indentation below the one that holds an offset.
// If there is code behind the offset, such as a closing brace, it moves below the new line and is indented by restIndent.
func (p *printer) addLine(offset int, indent, restIndent string, write func()) {
	p.copyTo(offset)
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
	p.at = end
	if !isTrivia {
		p.newline(restIndent)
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

// indentOfOps returns the indentation of a block's ops in the output.
func (p *printer) indentOfOps(b store.Block, s *surroundings) string {
	if s.isTop {
		return ""
	}
	if indent, ok := p.firstIndent(b); ok {
		return p.shift.to + syntax.Outdent(indent, p.shift.from)
	}
	return deeper(s.indent)
}
