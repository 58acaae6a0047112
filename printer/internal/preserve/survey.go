package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (p *plan) surveyRegions(op store.Op, outer site) {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b.Exists(); b = b.Next() {
			p.surveyBlock(b, outer, op == p.m.Top && op.Has(store.Implicit))
		}
	}
}

func (p *plan) surveyBlock(b store.Block, outer site, isTop bool) {
	if b.IsTaken() {
		outer.displaced = true
		if body := b.Body(); b.HasText() {
			// The brace or colon is included, to tell the block from an op that fills it.
			p.elsewhere = append(p.elsewhere, store.Span{Start: body.Start - 1, End: p.textEnd(b)})
			p.aliases.noteText(b.Label())
			p.aliases.noteText(body)
		}
	}
	if outer.displaced {
		p.suspect.displace(b.Args())
	}
	if isLarge(b) && !outer.displaced {
		p.surveyInParallel(b, isTop)
	} else {
		p.surveyOps(b.First(), store.Op{}, newPlacer(b), outer, isTop)
	}
}

// surveyOps surveys the ops of a block from first up to end, which may be none.
func (p *plan) surveyOps(first, end store.Op, placer placer, outer site, isTop bool) {
	hasText := placer.body != store.Span{} || isTop
	for op := first; op != end; op = op.Next() {
		here, inPlace := outer, isResident(op)
		if hasText {
			here.at, inPlace = placer.place(op)
		}
		if isTop {
			p.aliases.enter(op, here.at)
		}
		if here.displaced || needsSurvey(op) {
			p.surveyOp(op, here, inPlace)
		}
	}
}

func needsSurvey(op store.Op) bool {
	return op.Has(store.Edited) || op.Has(store.Implicit) && !isImplied(op)
}

// surveyOp notes what an op's edits mean for other text. isRoutine must be false wherever there is any such thing.
func (p *plan) surveyOp(op store.Op, here site, inPlace bool) {
	if !inPlace {
		p.aliases.noteText(op.Span())
		switch {
		case op.Has(store.Fresh):
			p.suspect.displace(op.Results())
			if op.Has(store.Replacement) {
				p.carried[op.Span().End], p.alsoGone = true, append(p.alsoGone, op.Span())
			}
		case op.Has(store.Moved) && !op.Has(store.Implicit):
			p.carry(op.Span())
			here.displaced = true
		}
	}
	if here.displaced {
		p.suspect.displace(op.Results())
	}
	if here.displaced || op.Has(store.Fresh|store.OperandsChanged|store.Moved|store.Implicit) {
		p.surveyOperands(op, here)
	}
	if op.Has(store.Opaque) {
		p.surveyOpaque(op, here)
	}
	if op.NumRegions() > 0 {
		if op.Has(store.OperandsChanged | store.Outdated) {
			p.unshadow(op)
		}
		p.surveyRegions(op, here)
	}
}

func (p *plan) surveyOperands(op store.Op, here site) {
	for i := range op.NumOperands() {
		switch v := op.Operand(i); {
		case v.NameAt() == 0:
			if isUnsettled(v, here.at) {
				p.mark(v.Definer(), holdsRenamed) // the source left its results unnamed
			}
		case here.displaced || isUnsettled(v, here.at):
			p.suspect.watch(v)
		}
	}
}

// surveyOpaque keeps the names that an opaque op binds apart from those that edits have brought near it.
func (p *plan) surveyOpaque(op store.Op, here site) {
	bound := map[string]bool{}
	for name := range render.BoundNames(op) {
		if bound[name] = true; here.displaced {
			p.suspect.bind(name)
		}
	}
	for _, v := range op.Operands().All() {
		if bound[render.SourceName(v)] {
			p.rename(v)
		}
	}
}

// unshadow gives names of their own to the block arguments that the op's syntax names after its operands.
func (p *plan) unshadow(op store.Op) {
	if op.Has(store.Fresh | store.WrittenGeneric) {
		return
	}
	for region := range op.Regions() {
		if region.IsEmpty() || region.Entry().NumArgs() == 0 {
			continue
		}
		for i := range op.NumOperands() {
			if args := region.Entry().Args(); op.Use(i).At() == args.At(0).NameAt() {
				p.mark(op, usesRenamed)
				for _, arg := range args.All() {
					p.rename(arg)
				}
			}
		}
	}
}

// A site is where an op ends up.
type site struct {
	at uint32
	// displaced is set inside text that has moved, where offsets say nothing about what comes first.
	displaced bool
}
