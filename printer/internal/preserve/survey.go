package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file goes through the edited ops, and notes in the plan what each means for other text.

// A site is where an op ends up.
type site struct {
	at uint32
	// inMovedText is set where offsets say nothing about what comes first.
	inMovedText bool
	// opaqueStart is where the innermost opaque op around it starts. Its regions may hide the names from above there.
	opaqueStart uint32
}

func (p *plan) surveyRegions(op store.Op, outer site) {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b.Exists(); b = b.Next() {
			p.surveyBlock(b, outer, op == p.m.Top && op.Has(store.Implicit))
		}
	}
}

// surveyBlock surveys a block's ops. isTop is set for the block of a module that the source only implies.
func (p *plan) surveyBlock(b store.Block, here site, isTop bool) {
	if b.IsTaken() {
		here.inMovedText = true
		if b.HasText() {
			p.elsewhere = append(p.elsewhere, p.textOf(b))
			p.aliases.noteText(p.textOf(b))
		}
	}
	if here.inMovedText || !b.HasText() && b.Parent().Has(store.Fresh) {
		p.risks.noteMoved(b.Args())
	}
	placer := newPlacer(b)
	for op := b.First(); op.Exists(); op = op.Next() {
		inPlace := isUnmoved(op)
		if b.HasText() || isTop {
			here.at, inPlace = placer.place(op)
		}
		if isTop {
			p.aliases.enter(op, here.at)
		}
		if here.inMovedText || op.Has(store.Edited) || op.Has(store.Implicit) && !isImplied(op) {
			p.surveyOp(op, here, inPlace)
		}
	}
}

func (p *plan) surveyOp(op store.Op, here site, inPlace bool) {
	if !inPlace {
		p.aliases.noteText(op.Span())
		switch {
		case op.Has(store.Replacement):
			p.risks.noteMoved(op.Results())
			p.takenAway[op.Span()] = commentTaken
			p.gone = append(p.gone, op.Span())
		case hasText(op):
			p.noteMoved(op.Span())
			here.inMovedText = true
		}
	}
	if here.inMovedText || op.Has(store.Fresh) && !op.Has(store.Replacement) {
		p.risks.noteMoved(op.Results())
	}
	if here.inMovedText || op.Has(store.Fresh|store.OperandsChanged|store.Moved|store.Implicit) {
		p.surveyOperands(op, here)
	}
	if op.Has(store.Opaque) {
		p.surveyOpaque(op, here)
		here.opaqueStart = op.Span().Start
	}
	if op.NumRegions() > 0 {
		if op.Has(store.OperandsChanged | store.Outdated) {
			p.renameShadowingArgs(op)
		}
		p.surveyRegions(op, here)
	}
}

func (p *plan) surveyOperands(op store.Op, here site) {
	for i := range op.NumOperands() {
		v := op.Operand(i)
		definer := v.Definer()
		switch {
		case v.NameAt() == 0:
			if definer.Exists() && !definer.Has(store.Fresh) {
				p.mark(definer, holdsRenamed) // the source left its results unnamed
			}
		case !here.isSureToSee(v):
			p.risks.raise(firstOfGroup(v), usedAhead)
		}
	}
}

// isSureToSee reports whether the source defines a named value above the site, with no opaque op between that may hide it.
func (s site) isSureToSee(v store.Value) bool {
	definedAt := v.NameAt()
	if definer := v.Definer(); definer.Exists() {
		definedAt = max(definedAt, definer.Span().End)
	}
	return !s.inMovedText && s.opaqueStart <= v.NameAt() && definedAt <= s.at
}

// surveyOpaque keeps the names that an opaque op binds apart from those that edits have brought near it.
func (p *plan) surveyOpaque(op store.Op, here site) {
	bound := map[string]bool{}
	for name := range render.BoundNames(op) {
		bound[name] = true
		if here.inMovedText {
			p.risks.names[name] = true
			p.risks.movedBindings[name] = true
		}
	}
	for _, v := range op.Operands().All() {
		if bound[render.SourceName(v)] {
			p.rename(v)
		}
	}
}

// renameShadowingArgs gives names of their own to block arguments that the source names after the op's operands, as
// that of emitc.expression does.
func (p *plan) renameShadowingArgs(op store.Op) {
	if op.Has(store.Fresh | store.WrittenGeneric | store.Opaque) {
		return
	}
	for region := range op.Regions() {
		if region.IsEmpty() || region.Entry().NumArgs() == 0 {
			continue
		}
		args := region.Entry().Args()
		for i := range op.NumOperands() {
			if at := op.Use(i).At(); at == 0 || at != args.At(0).NameAt() {
				continue
			}
			p.mark(op, usesRenamed)
			for _, arg := range args.All() {
				p.rename(arg)
			}
		}
	}
}
