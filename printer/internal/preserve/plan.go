package preserve

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A plan holds what must be known of all the edits before any text is written.
type plan struct {
	m    *store.Module
	text string // the source, up to the module's end

	// gone holds the text that is left out where it was, and elsewhere the part of that which is written in another place.
	// Both are sorted.
	gone, elsewhere []store.Span
	// alsoGone holds what is added to gone as the plan is made: heirs that are not in their places, and aliases that move.
	alsoGone []store.Span
	// carried holds the ends of the spans whose trailing comments go along to another place.
	carried map[uint32]bool
	// verbatim returns the text that must not be indented anew.
	verbatim func() []store.Span
	marks    []mark // by op ID; nil until the first is set

	// workers is 1 unless large blocks are shared out, and batches holds the runs of those that the survey has come to.
	workers int
	batches map[store.Block][]batch

	names   names
	suspect suspects
	aliases aliases
}

// A mark says why an op's text cannot be copied although no edit touched it.
type mark uint8

const (
	usesRenamed mark = 1 << iota
	// holdsRenamed is for an op with a result, a block argument or a nested op whose name has changed.
	holdsRenamed
)

func makePlan(m *store.Module, workers int) *plan {
	p := &plan{m: m, text: m.Text.Source.Text()[:m.Text.End], carried: map[uint32]bool{}, workers: workers, batches: map[store.Block][]batch{}}
	p.names = names{m: m, reserved: render.ReservedNames(m), givenUp: map[store.Value]bool{}, scopes: map[store.Op]*scope{}}
	p.aliases = aliases{m: m, byName: sync.OnceValue(func() map[string]store.Alias { return render.AliasesByName(m) })}
	p.verbatim = sync.OnceValue(func() []store.Span { return opaqueBodies(m) })

	var sorting parallel.Group
	if sort := func() { p.gone = sortSpans(m.Text.Start, m.Text.End, m.Vacated) }; workers > 1 {
		sorting.Go(sort)
	} else {
		sort()
	}
	p.surveyRegions(m.Top, site{})
	p.resolveClashes()
	sorting.Wait()

	for _, alias := range p.aliases.hoisted() {
		p.carry(alias.Span)
		p.alsoGone = append(p.alsoGone, alias.Span)
	}
	if len(p.alsoGone) > 0 {
		p.gone = sortSpans(m.Text.Start, m.Text.End, slices.Values(append(p.gone, p.alsoGone...)))
	}
	slices.SortFunc(p.elsewhere, compareStarts)
	return p
}

func (p *plan) carry(span store.Span) {
	p.elsewhere = append(p.elsewhere, span)
	p.carried[span.End] = true
}

// rename gives the value, with its group, a fresh name.
func (p *plan) rename(v store.Value) {
	group := groupOf(v)
	if !p.names.giveUp(group.At(0)) {
		return
	}
	owner := v.Definer()
	if !owner.Exists() {
		owner = v.Block().Parent()
	}
	p.mark(owner, holdsRenamed)
	for _, member := range group.All() {
		for use := range member.Uses() {
			if user := use.User(); !p.has(user, usesRenamed) {
				p.mark(user, usesRenamed)
				p.unshadow(user)
			}
		}
	}
}

func (p *plan) mark(op store.Op, m mark) {
	if p.marks == nil {
		p.marks = make([]mark, p.m.OpLimit())
	}
	for ; op.Exists() && !p.has(op, m); op, m = op.Parent(), holdsRenamed {
		p.marks[op.ID()] |= m
	}
}

func (p *plan) has(op store.Op, m mark) bool { return p.marks != nil && p.marks[op.ID()]&m != 0 }

// isClean reports whether the op's text is true as it stands.
func (p *plan) isClean(op store.Op) bool {
	return !op.Has(store.Edited&^store.Moved) && !p.has(op, usesRenamed|holdsRenamed)
}

// isImplied reports whether the op is a terminator that the source leaves out, and that a parser would still put there.
// One with operands yields the results of the op above it.
func isImplied(op store.Op) bool {
	if !op.Has(store.Implicit) || op.Has(store.Edited) || op.Next().Exists() {
		return false
	}
	return op.NumOperands() == 0 || op.Prev().Exists() && op.Operand(0).Definer() == op.Prev()
}

// textEnd returns the end of a block's text, with the comments below its last op.
func (p *plan) textEnd(b store.Block) uint32 {
	end := b.Body().End
	return end + uint32(len(strings.TrimRight(p.text[end:syntax.SkipTrivia(p.text, int(end))], " \t\r\n")))
}
