package preserve

import (
	"bytes"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// A function has names of its own, so its text does not depend on what is written before it. When the printer comes to an
// edited function, workers write that one and some that follow, and the printer then copies their drafts.

// draftedAtOnce is how much of the source the workers take at a time, which bounds the memory of the drafts.
const draftedAtOnce = 512 << 10

// A draft is the text of an op that starts a line, from the start of that line.
type draft struct {
	op   store.Op
	text []byte
	end  cursor
}

// drafts holds the workers, and what they have written that has not been copied yet.
type drafts struct {
	workers  int
	drafters []*drafter
	waiting  []draft
}

// A drafter is the printer of one worker.
type drafter struct {
	*printer
	written bytes.Buffer
}

// useDraft writes an op that keeps its text, with the cursor at its start. It reports whether it could.
func (p *printer) useDraft(op store.Op, s *surroundings) bool {
	if p.workers < 2 || !p.mayDraft(op) || p.frame.op.Exists() || !p.shift.isNone() {
		return false
	}
	if p.at != int(op.Span().Start) || !p.isBlank() || p.indentation() != p.spacesBefore(op) {
		return false
	}
	for len(p.waiting) > 0 && p.waiting[0].op != op {
		p.waiting = p.waiting[1:]
	}
	if len(p.waiting) == 0 && !p.draftFrom(op, s) {
		return false
	}
	p.trim()
	p.W.Buf = append(p.W.Buf, p.waiting[0].text...)
	p.cursor = p.waiting[0].end
	p.drain()
	return true
}

func (p *printer) mayDraft(op store.Op) bool {
	span := op.Span()
	isFunction := op.NumRegions() > 0 && op.MayBeIsolated() && op.NumSuccessors() == 0
	return isFunction && isUnmoved(op) && span.End-span.Start < draftedAtOnce/4
}

func (p *printer) spacesBefore(op store.Op) string {
	ahead := p.text[:op.Span().Start]
	return ahead[len(strings.TrimRight(ahead, " \t")):]
}

// draftFrom drafts an op and some that follow it, and reports whether it did.
func (p *printer) draftFrom(first store.Op, s *surroundings) bool {
	if p.drafters == nil && !p.startDrafters() {
		return false
	}
	p.waiting = append(p.waiting, draft{op: first})
	limit := first.Span().Start + draftedAtOnce
	for op := first.Next(); op.Exists() && (!isUnmoved(op) || op.Span().Start < limit); op = op.Next() {
		if op.NumRegions() == 0 || p.isClean(op) {
			continue
		}
		if !p.mayDraft(op) || !p.keepsText(op) {
			break // the functions inside it may need the workers
		}
		p.waiting = append(p.waiting, draft{op: op})
	}

	// The workers share the numbers of values. Each fills in only those of its own functions.
	scope := render.Scope(first.Parent())
	end := p.names.fillIn(scope)
	for _, d := range p.drafters {
		d.names.ends = map[store.Op]uint32{scope: end}
		d.written.Reset()
	}
	parallel.Each(len(p.waiting), len(p.drafters), func(worker, i int) { p.drafters[worker].fill(&p.waiting[i], s) })
	return true
}

// startDrafters gives each worker a printer with caches of its own, and reports whether drafts can be used.
func (p *printer) startDrafters() bool {
	for a := range p.m.Attrs {
		if a.Kind == store.DistinctAttr { // new ones are numbered as they are written
			p.workers = 1
			return false
		}
	}
	p.names.makeRoom()
	p.aliases.index()
	for range p.workers {
		own := *p.plan
		own.names.labels = map[store.Block]string{}
		own.aliases.tables = map[string]*render.Aliases{}
		own.aliases.ofLarge = map[store.Span]*render.Aliases{}
		d := &drafter{}
		d.printer = newPrinter(&own, &d.written)
		p.drafters = append(p.drafters, d)
	}
	return true
}

func (d *drafter) fill(draft *draft, s *surroundings) {
	start, at := d.written.Len(), int(draft.op.Span().Start)
	d.W.Buf = append(d.W.Buf[:0], d.spacesBefore(draft.op)...)
	d.lastLine = lastLine{}
	d.jump(at, at, shift{})
	d.splice(draft.op, s)
	d.sink.Write(d.W.Buf)
	draft.text, draft.end = d.written.Bytes()[start:], d.cursor
}
