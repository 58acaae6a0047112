package preserve

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// isResident reports whether the op is where its own text is.
func isResident(op store.Op) bool { return !op.Has(store.Fresh | store.Moved | store.Implicit) }

// A placer tells where in a block's text each of its ops goes. It is asked about them in order.
type placer struct {
	body store.Span
	// floor is the end of what has been placed, and ceiling the start of the next resident, once that was needed.
	floor, ceiling uint32
}

func newPlacer(b store.Block) placer { return placer{body: b.Body(), floor: b.Body().Start} }

// pass is place for a resident.
func (p *placer) pass(resident store.Op) { p.floor = resident.Span().End }

// place returns the op's offset, and whether it takes up its Span there: it is a resident, or the heir of one.
func (p *placer) place(op store.Op) (at uint32, inPlace bool) {
	span := op.Span()
	if isResident(op) {
		p.pass(op)
		return span.Start, true
	}
	at = max(p.floor, p.anchor(op))
	inPlace = op.Has(store.Replacement) && !op.Has(store.Moved) && at == span.Start
	if next := op.Next(); inPlace && next.Exists() {
		inPlace = p.anchor(next) >= span.End
	}
	if p.floor = at; inPlace {
		p.floor = span.End
	}
	return at, inPlace
}

// anchor returns the op's anchor. One that has none in this block goes just ahead of the next resident, or at the end.
func (p *placer) anchor(op store.Op) uint32 {
	if at := op.Anchor(); p.body.Start <= at && at <= p.body.End && (!op.Has(store.Implicit) || op.Has(store.Moved)) {
		return at
	}
	return p.nextResident(op)
}

// nextResident returns the start of the first resident from op on, or the end of the block.
func (p *placer) nextResident(op store.Op) uint32 {
	if p.ceiling < max(p.floor, 1) {
		for op.Exists() && !isResident(op) {
			op = op.Next()
		}
		if p.ceiling = p.body.End; op.Exists() {
			p.ceiling = op.Span().Start
		}
	}
	return p.ceiling
}
