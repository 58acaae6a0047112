package preserve

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file writes ops whose text is new or outdated. It makes the printer a syntax.Speller.

// A frame is an op that is being written afresh.
type frame struct {
	op store.Op
	// dialect is the default at the op, and inside that in its regions.
	dialect, inside string
	indent          string // see frameIndent
	knowsIndent     bool

	// pieces holds the parts of the op's old text whose comments have not been written yet.
	pieces []store.Span
	// literals holds how the pieces spell their attributes.
	literals *literals
	// keepsSyntax is set if the old text is of this very op, and in the same syntax.
	keepsSyntax bool
	// followsSource is set while the output ends with the gap that the source has ahead of a label or a closing brace.
	followsSource bool
}

// afresh writes an op from its definition, with the names, location and aliases of its span.
// If it takes over the span's text too, it keeps the comments there and as much of the layout as it can.
func (p *printer) afresh(op store.Op, dialect string, takesOver bool) {
	outerFrame, outerAliases, outerOrder := p.frame, p.Aliases, p.W.EntryOrder
	p.frame = frame{} // a literal with fields would be put together on the stack, and copied
	p.frame.op, p.frame.dialect = op, dialect
	p.W.EntryOrder = nil
	generic := op.Has(store.WrittenGeneric) || p.swallowsNext(op)
	span, loc := op.Span(), op.LocSpan()
	if takesOver && p.hasLayout(op) {
		p.startMerges(op, generic)
	} else if !span.IsEmpty() {
		p.spellLike(op, store.Span{Start: span.Start, End: loc.Start})
	}
	if p.NamesResults(op) {
		p.resultNames(op)
	}
	if (hasText(op) || op.Has(store.Renamed) && ownsSpan(op)) && p.hasPrefix(op) {
		dialect = ""
	}
	p.spell(op, dialect, generic)
	if ownsSpan(op) && !loc.IsEmpty() {
		p.W.Text(" ", p.textIn(loc))
	} else if alias := op.LocAlias(); alias != "" {
		p.W.Text(" loc(", alias, ")")
	} else if op.HasLoc() {
		p.TrailingLoc(op.Loc())
	}
	p.finishMerges()
	p.W.DeclaredNames = nil // an op that has them holds no other
	p.frame, p.Aliases, p.W.EntryOrder = outerFrame, outerAliases, outerOrder
	p.drain()
}

// resultNames writes the names of an op's results and the equals sign, which keeps the spaces that align it.
func (p *printer) resultNames(op store.Op) {
	start := int(op.Span().Start)
	if result := op.Result(0); op.NumResults() == 1 && int(result.NameAt()) == start+1 && p.names.keepsName(result) {
		equals := skipSpaces(p.text, syntax.NameEnd(p.text, start+1))
		if name := skipSpaces(p.text, equals+1); p.text[equals] == '=' && syntax.SkipTrivia(p.text, name) == name {
			p.W.Text(p.text[start:name])
			return
		}
	}
	p.W.Buf = append(render.AppendResults(p.W.Buf, op, p.names.appendGroup), " = "...)
}

// spell writes an op from its name up to its location.
func (p *printer) spell(op store.Op, dialect string, generic bool) {
	switch {
	case p.W.EntryOrder == nil && p.frame.literals == nil && p.Plain(op, dialect, generic):
	case generic || p.needsGeneric(op):
		p.Generic(op)
	default:
		p.frame.inside = render.DialectInside(op)
		p.Custom(op, dialect)
	}
}

func (p *printer) NestedOp(op store.Op) {
	outer := p.frame
	p.frame = frame{op: op, dialect: outer.dialect}
	p.spell(op, outer.dialect, op.Has(store.WrittenGeneric))
	p.frame = outer
}

// frameIndent returns the indentation of the op at hand. It is first asked for on that op's first line.
func (p *printer) frameIndent() string {
	if !p.frame.knowsIndent {
		p.frame.indent = p.indentation()
		p.frame.knowsIndent = true
	}
	return p.frame.indent
}

func (p *printer) Newline() { p.newline(p.frameIndent()) }

func (p *printer) Indent(levels int) {
	indent := p.frameIndent()
	if levels < 0 {
		p.frame.indent = strings.TrimSuffix(indent, strings.Repeat(indentUnit(indent), -levels))
	} else {
		p.frame.indent = indent + strings.Repeat(indentUnit(indent), levels)
	}
}

func (p *printer) Region(region store.Region, style syntax.RegionStyle) {
	s := surroundings{indent: p.frameIndent(), dialect: p.frame.inside, dialectChanged: true}
	p.W.Byte('{')
	p.frame.followsSource = false
	p.names.relabel(region)
	for b := range region.Blocks() {
		s.hidden = render.HiddenTerminator(b, style)
		if s.hidden.Exists() && (ownsSpan(s.hidden) || len(s.hidden.Attrs().Entries) > 0) {
			s.hidden = store.Op{}
		}
		p.blockAfresh(b, style, &s)
	}
	if !p.frame.followsSource {
		p.startLine(s.indent)
	}
	if last := region.Last(); last.Exists() {
		p.startMerge(p.pieceAfter(last))
	}
	p.W.Byte('}')
}

// blockAfresh writes a block of a region that is written afresh.
func (p *printer) blockAfresh(b store.Block, style syntax.RegionStyle, s *surroundings) {
	keepsLabel := !b.Label().IsEmpty() && (!b.IsEntry() || style&syntax.HideEntryArgs == 0 || b.NumArgs() == 0)
	if b.IsEntry() {
		p.frame.followsSource = p.finishMerge(!keepsLabel && p.isAtLineEnd(b.Body().Start))
	}
	// The blocks that a renamed op has taken from the old one are still where they were.
	stays := !b.IsTaken() || p.frame.followsSource && holds(p.frame.op.Span(), b.Body())
	if keepsLabel || render.ShowsLabel(b, style) {
		if !keepsLabel || !stays || !p.frame.followsSource {
			p.startLine(s.indent)
		}
		p.mergeLabel(b)
	} else {
		p.keepComments(b.Label(), allTrailing)
	}

	p.frame.followsSource = b.HasText() && stays
	if b.HasText() {
		p.copyBody(b, stays, s)
	} else {
		for op := b.First(); op != s.hidden; op = op.Next() {
			p.startLine(deeper(s.indent))
			p.insert(op, s)
		}
	}
	if b.Next().Exists() {
		p.keepComments(p.pieceAfter(b), noTrailing) // those of erased blocks
	}
}

// copyBody writes the ops of a block that has text. If it stays where it was, that includes the gap behind it.
func (p *printer) copyBody(b store.Block, stays bool, s *surroundings) {
	back := p.cursor
	p.jump(int(b.Body().Start), int(b.Body().Start), p.shift)
	end := int(p.textOf(b).End)
	if stays {
		end = syntax.SkipTrivia(p.text, end)
	} else if from, ok := p.firstIndent(b); ok {
		p.shift = shift{from, deeper(s.indent)}
	}
	p.block(b, s)
	p.copyTo(end)
	p.cursor = back
}

// ArgLoc writes the location of a block argument as the source has it, which may be an alias that is defined further on.
func (p *printer) ArgLoc(arg store.Value) {
	loc := arg.Block().ArgLoc(arg.Index())
	if loc == nil {
		return
	}
	var name string
	if arg.NameAt() != 0 {
		_, rest, _ := strings.Cut(p.text[arg.NameAt():], "loc(")
		name, _, _ = strings.Cut(rest, ")")
	}
	if p.m.Alias(name).Attr == loc {
		p.W.Text(" loc(", name, ")")
	} else {
		p.TrailingLoc(loc)
	}
}

// Shadow gives numbered block arguments the numbers of the values that the syntax names them after.
// Named ones have the names of those values already, or the op would be in generic syntax.
func (p *printer) Shadow(region store.Region, others store.Range) {
	for i, other := range others.All() {
		if arg := region.Entry().Arg(i); !p.names.keepsName(arg) {
			*p.names.numberOf(arg) = *p.names.numberOf(other)
		}
	}
}
