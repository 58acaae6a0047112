package preserve

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A plan holds what must be known of all the edits before any text is written.
type plan struct {
	m    *store.Module
	text string // the source, up to the module's end

	// gone holds the text that is left out where it was. It is sorted.
	gone []store.Span
	// elsewhere holds the text that is written in another place, with the comments in it. It is sorted.
	elsewhere []store.Span
	// takenAway says, for a span in gone, what of it is written in another place.
	takenAway map[store.Span]takenPart
	marks     []mark // by op ID; nil until the first is set

	names   names
	risks   nameRisks
	aliases aliases
	opaque  *opaqueBodies
}

// A takenPart is what an op takes along from its old place.
type takenPart uint8

const (
	nothingTaken takenPart = iota // it was erased
	commentTaken                  // its replacement stands elsewhere, with the trailing comment
	allTaken                      // it has moved, with the trailing comment
)

// A mark says why an op's text cannot be copied although no edit touched it.
type mark uint8

const (
	// usesRenamed is for an op with an operand whose name has changed.
	usesRenamed mark = 1 << iota
	// holdsRenamed is for an op with a result, a block argument or a nested op whose name has changed.
	holdsRenamed
)

func makePlan(m *store.Module, workers int) *plan {
	p := &plan{
		m:         m,
		text:      m.Text.Source.Text()[:m.Text.End],
		takenAway: map[store.Span]takenPart{},
		names:     newNames(m),
		risks:     nameRisks{values: map[store.Value]risk{}, names: map[string]bool{}, movedBindings: map[string]bool{}},
		aliases:   newAliases(m),
		opaque:    newOpaqueBodies(m),
	}
	var vacated []store.Span
	parallel.Each(2, workers, func(_, job int) {
		if job == 0 {
			p.surveyRegions(m.Top, site{})
			p.resolveClashes()
		} else {
			vacated = sortedVacated(m)
		}
	})
	for _, alias := range p.aliases.hoisted() {
		p.noteMoved(alias.Span)
		p.gone = append(p.gone, alias.Span)
	}
	p.gone = append(vacated, p.gone...)
	slices.SortFunc(p.gone, compareStarts)
	slices.SortFunc(p.elsewhere, compareStarts)
	return p
}

func sortedVacated(m *store.Module) []store.Span {
	count := 0
	for range m.Vacated {
		count++
	}
	spans := slices.AppendSeq(make([]store.Span, 0, count), m.Vacated)
	slices.SortFunc(spans, compareStarts)
	return spans
}

// noteMoved records that a span is written in another place, with its trailing comment.
func (p *plan) noteMoved(span store.Span) {
	p.elsewhere = append(p.elsewhere, span)
	p.takenAway[span] = allTaken
}

func (p *plan) textIn(span store.Span) string { return p.text[span.Start:span.End] }

// nameSpan returns where the name is in the op's span.
func (p *plan) nameSpan(op store.Op) (start, end int) {
	start = syntax.NameOffset(p.text, int(op.Span().Start))
	if p.text[start] == '"' {
		end, _ = syntax.StringEnd(p.text, start)
		return start, end
	}
	end = start
	for end < len(p.text) && syntax.IsIdentifierPart(p.text[end]) {
		end++
	}
	return start, end
}

// hasPrefix reports whether the op's span has custom syntax that spells out the dialect.
func (p *plan) hasPrefix(op store.Op) bool {
	start, end := p.nameSpan(op)
	return p.text[start] != '"' && strings.Contains(p.text[start:end], ".")
}

// rename takes the source name from a value and its group, which are then numbered.
func (p *plan) rename(v store.Value) {
	group := groupOf(v)
	if p.names.renamed[group.At(0)] || v.IsHeaderArg() {
		return
	}
	p.names.renamed[group.At(0)] = true
	owner := v.Definer()
	if !owner.Exists() {
		owner = v.Block().Parent()
	}
	p.mark(owner, holdsRenamed)
	for _, member := range group.All() {
		for use := range member.Uses() {
			if user := use.User(); !p.has(user, usesRenamed) {
				p.mark(user, usesRenamed)
				p.renameShadowingArgs(user)
			}
		}
	}
}

// mark gives the op a mark, and the ops around it holdsRenamed.
func (p *plan) mark(op store.Op, m mark) {
	if p.marks == nil {
		p.marks = make([]mark, p.m.OpLimit())
	}
	for op.Exists() && !p.has(op, m) {
		p.marks[op.ID()] |= m
		op = op.Parent()
		m = holdsRenamed
	}
}

func (p *plan) has(op store.Op, m mark) bool { return p.marks != nil && p.marks[op.ID()]&m != 0 }

// isClean reports whether the op's text can be copied as it stands.
func (p *plan) isClean(op store.Op) bool {
	return !op.Has(store.Edited&^store.Moved) && !p.has(op, usesRenamed|holdsRenamed)
}

// hasText reports whether the source spells the op out.
func hasText(op store.Op) bool { return !op.Has(store.Fresh | store.Implicit) }

// ownsSpan reports whether the op's span is its own text, or that of the op which it replaced.
func ownsSpan(op store.Op) bool { return hasText(op) || op.Has(store.Replacement) }

// isImplied reports whether the op is a terminator that the source leaves out, and that a parser would still put there.
// One with operands yields the results of the op above it.
func isImplied(op store.Op) bool {
	if !op.Has(store.Implicit) || op.Has(store.Edited&^store.Renamed) || op.Next().Exists() {
		return false
	}
	return op.NumOperands() == 0 || op.Prev().Exists() && op.Operand(0).Definer() == op.Prev()
}

// textOf returns the text of a block, from its label or just after the opening brace to the comments below its last op.
func (p *plan) textOf(b store.Block) store.Span {
	body := b.Body()
	below := p.text[body.End:syntax.SkipTrivia(p.text, int(body.End))]
	span := store.Span{Start: body.Start, End: body.End + uint32(len(strings.TrimRight(below, spaces)))}
	if label := b.Label(); !label.IsEmpty() {
		span.Start = label.Start
	}
	return span
}

func compareStarts(a, b store.Span) int { return cmp.Compare(a.Start, b.Start) }

func holds(outer, inner store.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

// firstFrom returns the index of the first of the sorted spans that starts at offset or later.
func firstFrom(spans []store.Span, offset int) int {
	return sort.Search(len(spans), func(i int) bool { return int(spans[i].Start) >= offset })
}

// startingIn returns those of the sorted spans that start between two offsets.
func startingIn(spans []store.Span, from, to uint32) []store.Span {
	spans = spans[firstFrom(spans, int(from)):]
	return spans[:firstFrom(spans, int(to))]
}
