package preserve

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file copies the text of an op in which only names, or the ops in its blocks, have changed.

// A splice is a place in an op's text that is not simply copied.
type splice struct {
	at    int
	kind  spliceKind
	value store.Value
	block store.Block
}

type spliceKind uint8

const (
	spliceUse        spliceKind = iota // of value
	spliceDefinition                   // of the group that starts with value
	spliceSuccessor                    // block
	spliceBody                         // of block
)

// splice copies an op from the cursor on, with the present names, and goes into its blocks.
func (p *printer) splice(op store.Op, s *surroundings) {
	start := len(p.splices)
	p.spliceHead(op, s)
	if op.Has(store.OperandsChanged) || p.has(op, usesRenamed) {
		for i := range op.NumOperands() {
			p.splices = append(p.splices, splice{at: int(op.Use(i).At()) - 1, kind: spliceUse, value: op.Operand(i)})
		}
	}
	if op.Has(store.Opaque) && op.NumSuccessors() > 0 {
		for ref := range render.References(op) {
			if ref.Block.Exists() {
				p.splices = append(p.splices, splice{at: ref.Start, kind: spliceSuccessor, block: ref.Block})
			}
		}
	}
	var inside surroundings
	if op.NumRegions() > 0 {
		inside.indent = p.indentation()
		if op.Has(store.WrittenGeneric) {
			inside.dialectChanged = s.dialectChanged // generic syntax passes the default dialect of its place on
		} else {
			inside.dialect = render.DialectInside(op)
		}
		if inside.dialectChanged || !p.isClean(op) {
			p.addBlocks(op)
		}
	}
	p.applySplices(start, &inside)
	p.copyTo(int(op.Span().End))
}

// spliceHead brings the op's result names and its name up to date.
func (p *printer) spliceHead(op store.Op, s *surroundings) {
	switch {
	case !p.has(op, holdsRenamed) || !p.NamesResults(op):
	case op.Result(0).NameAt() == 0:
		p.resultNames(op)
	default:
		start := len(p.splices)
		p.addDefinitions(op.Results())
		p.applySplices(start, s)
	}
	if op.Has(store.Renamed) || s.dialectChanged && !op.Has(store.WrittenGeneric) {
		p.spliceName(op, s)
	}
}

// spliceName writes the op's name over the old one. It leaves out the dialect if the source does, and that still holds.
func (p *printer) spliceName(op store.Op, s *surroundings) {
	name := op.Name()
	start, end := p.nameSpan(op)
	p.copyTo(start)
	p.at = end
	switch {
	case op.Has(store.WrittenGeneric):
		p.W.Quoted(name.Text)
	case p.hasPrefix(op) || s.dialectChanged && name.Dialect != s.dialect || strings.Count(name.Text, ".") > 1:
		p.W.Text(name.Text)
	default:
		p.W.Text(strings.TrimPrefix(name.Text, name.Dialect+"."))
	}
}

func (p *printer) addBlocks(op store.Op) {
	for region := range op.Regions() {
		for b := range region.Blocks() {
			p.addDefinitions(b.Args())
			if b.HasText() {
				p.splices = append(p.splices, splice{at: int(b.Body().Start), kind: spliceBody, block: b})
			}
		}
	}
}

func (p *printer) addDefinitions(values store.Range) {
	for _, v := range values.All() {
		if v.NameAt() != 0 && p.names.isRenamed(v) {
			p.splices = append(p.splices, splice{at: int(v.NameAt()) - 1, kind: spliceDefinition, value: v})
		}
	}
}

// applySplices copies the source up to the last of the splices from an index on, makes them, and drops them from the list.
func (p *printer) applySplices(start int, inside *surroundings) {
	slices.SortFunc(p.splices[start:], func(a, b splice) int { return a.at - b.at })
	for _, next := range p.splices[start:] {
		switch next.kind {
		case spliceUse:
			p.spliceUse(next.at, next.value)
		case spliceDefinition:
			p.copyTo(next.at)
			p.W.Buf = p.names.appendGroup(p.W.Buf, next.value)
			p.resume(syntax.NameEnd(p.text, next.at+1))
		case spliceSuccessor:
			p.copyTo(next.at)
			p.Successor(next.block)
			p.resume(syntax.NameEnd(p.text, next.at+1))
		case spliceBody:
			p.spliceBody(next.block, *inside)
		}
	}
	p.splices = p.splices[:start]
}

func (p *printer) spliceUse(at int, v store.Value) {
	p.copyTo(at)
	end := syntax.UseEnd(p.text, at+1)
	spliced := p.names.AppendValue(p.W.Buf, v)
	// A name that is still right stays as it was spelled, with or without "#0".
	if name := bytes.TrimSuffix(spliced[len(p.W.Buf):], []byte("#0")); string(name) != strings.TrimSuffix(p.text[at:end], "#0") {
		p.W.Buf = spliced
		p.resume(end)
	}
}

// resume goes on at an offset, after a name that has taken the place of the text up to there.
func (p *printer) resume(offset int) {
	p.at = offset
	if syntax.Joins(p.text, offset) {
		p.W.Byte(' ')
	}
}

// spliceBody writes a block of an op whose text is being copied.
func (p *printer) spliceBody(b store.Block, s surroundings) {
	if last := b.Last(); last.Exists() && isImplied(last) {
		s.hidden = last
	}
	p.block(b, &s)
	if !b.Label().IsEmpty() || b.First().Exists() {
		return
	}
	if op := b.Parent(); op.Has(store.WrittenGeneric) || !op.Has(store.Opaque) && render.ShowsLabel(b, p.dryRun(op).styles[b.Region()]) {
		p.names.relabel(b.Region())
		p.addLine(int(b.Body().End), s.indent, s.indent, func() { p.Label(b) })
	}
}
