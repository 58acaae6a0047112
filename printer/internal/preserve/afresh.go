package preserve

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file writes ops whose text is new or no longer true. It makes the printer a syntax.Speller.

// A frame is an op that is being written afresh.
type frame struct {
	generic bool
	// dialect is the default at the op, and inside that in its regions.
	dialect, inside string
	indent          string
	knowsIndent     bool
}

// afresh writes an op from its definition. It keeps the names, location, aliases, comments and blocks of the op's span.
func (p *printer) afresh(op store.Op, s *setting, inPlace bool) {
	ownsSpan := op.Has(store.Replacement) || !op.Has(store.Fresh|store.Implicit)
	if span := op.Span(); !op.Has(store.Fresh | store.Implicit) {
		p.keepCommentsAroundBlocks(op)
	} else if inPlace {
		p.keepComments(int(span.Start), int(span.End))
	}
	if op.NumResults() > 0 && (!ownsSpan || op.Result(0).NameAt() != 0 || op.IsUsed()) {
		p.resultNames(op)
	}

	aliases := p.Aliases
	if len(p.m.Aliases) > 0 && !op.Span().IsEmpty() {
		p.Aliases = p.tables.of(op)
	}
	p.spell(op, s.dialect)
	if loc := op.LocSpan(); ownsSpan && !loc.IsEmpty() {
		p.W.Text(" ", p.text[loc.Start:loc.End])
	} else if op.Loc() != nil {
		p.TrailingLoc(op.Loc())
	}
	p.Aliases = aliases
	p.drain()
}

// keepCommentsAroundBlocks is like keepComments for an op whose blocks will be written with their own.
func (p *printer) keepCommentsAroundBlocks(op store.Op) {
	var bodies []store.Span
	for region := range op.Regions() {
		for b := range region.Blocks() {
			if b.HasText() && !b.IsTaken() {
				bodies = append(bodies, store.Span{Start: b.Body().Start, End: p.textEnd(b)})
			}
		}
	}
	slices.SortFunc(bodies, compareStarts)
	from := op.Span().Start + 1 // the op itself may be among what is written elsewhere
	for _, body := range bodies {
		p.keepComments(int(from), int(body.Start))
		from = body.End
	}
	p.keepComments(int(from), int(op.Span().End))
}

// resultNames writes the names of an op's results and the equals sign, which keeps the spaces that align it.
func (p *printer) resultNames(op store.Op) {
	if op.NumResults() > 1 {
		p.W.Buf = append(render.AppendResults(p.W.Buf, op, p.appendGroup), " = "...)
		return
	}
	start, result := int(op.Span().Start), op.Result(0)
	if int(result.NameAt()) == start+1 && p.names.keepsName(result) {
		if equals := skipSpaces(p.text, syntax.NameEnd(p.text, start+1)); p.text[equals] == '=' {
			if name := skipSpaces(p.text, equals+1); p.text[name] > ' ' && p.text[name] != '/' {
				p.W.Buf = append(p.W.Buf, p.text[start:name]...)
				return
			}
		}
	}
	p.W.Buf = append(p.appendGroup(p.W.Buf, result), " = "...)
}

// spell writes an op from its name up to its location.
func (p *printer) spell(op store.Op, dialect string) {
	outer := p.frame
	p.frame = frame{dialect: dialect}
	switch generic := op.Has(store.WrittenGeneric); {
	case p.Plain(op, dialect, generic):
	case generic || !p.HasCustomForm(op) || op.NumRegions() > 0 && p.losesRegion(op):
		p.frame.generic = true
		p.Generic(op)
	default:
		p.frame.inside = render.DialectInside(op)
		p.Custom(op, dialect)
	}
	p.frame = outer
}

// frameIndent returns the indentation of the op at hand. It is first asked for on that op's first line.
func (p *printer) frameIndent() string {
	if f := &p.frame; !f.knowsIndent {
		f.indent, f.knowsIndent = p.indentation(), true
	}
	return p.frame.indent
}

func (p *printer) Newline() {
	p.newline(p.frameIndent())
}

func (p *printer) Indent(levels int) {
	indent := p.frameIndent()
	change := strings.Repeat(indentUnit(indent), max(levels, -levels))
	if p.frame.indent = indent + change; levels < 0 {
		p.frame.indent = strings.TrimSuffix(indent, change)
	}
}

func (p *printer) Region(region store.Region, style syntax.RegionStyle) {
	s := setting{indent: p.frameIndent(), dialect: p.frame.inside, foreign: true}
	p.W.Byte('{')
	relabel(p.labels, region)
	for b := range region.Blocks() {
		keepsLabel := !b.Label().IsEmpty() && style&syntax.HideEntryArgs == 0
		if keepsLabel || render.ShowsLabel(b, style) || needsLabel(b, p.frame.generic) {
			p.startLine(s.indent)
			p.label(b)
		}
		s.hidden = render.HiddenTerminator(b, style)
		if end := s.hidden; end.Exists() && (!end.Has(store.Fresh|store.Implicit) || end.Has(store.Replacement) || len(end.Attrs().Entries) > 0) {
			s.hidden = store.Op{}
		}
		p.blockAfresh(b, &s)
	}
	p.startLine(s.indent)
	p.W.Byte('}')
}

// blockAfresh writes the ops of a block in a region that is written afresh.
func (p *printer) blockAfresh(b store.Block, s *setting) {
	indent := deeper(s.indent)
	if !b.HasText() {
		for op := b.First(); op != s.hidden; op = op.Next() {
			p.startLine(indent)
			p.guest(op, s)
		}
		return
	}
	moved := p.shift
	if from, ok := p.firstIndent(b); b.IsTaken() && ok {
		moved = shift{from, indent}
	}
	back := p.jump(int(b.Body().Start), int(b.Body().Start), moved)
	p.block(b, s)
	p.copyTo(int(p.textEnd(b)))
	p.cursor = back
}

func (p *printer) NestedOp(op store.Op) { p.spell(op, p.frame.dialect) }

func (p *printer) ArgLoc(arg store.Value) {
	if loc := arg.Block().ArgLoc(arg.Index()); loc != nil {
		p.W.Text(" loc(")
		p.NestedLoc(loc)
		p.W.Byte(')')
	}
}

// Shadow is never called, since an op whose syntax would call it is written in generic syntax.
func (p *printer) Shadow(store.Region, store.Range) {}
