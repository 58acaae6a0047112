package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// isUnmoved reports whether the op is where its own text is.
func isUnmoved(op store.Op) bool { return !op.Has(store.Fresh | store.Moved | store.Implicit) }

// A placer tells where in a block's text each of its ops goes. It is asked about them in order.
type placer struct {
	body store.Span
	// floor is the end of what has been placed.
	floor uint32
	// ceiling is the last result of nextUnmoved, which holds until floor passes it.
	ceiling uint32
}

func newPlacer(b store.Block) placer { return placer{body: b.Body(), floor: b.Body().Start} }

// place returns the op's offset, and whether it takes up its Span there: it is unmoved, or replaces an op that was.
func (p *placer) place(op store.Op) (at uint32, inPlace bool) {
	span := op.Span()
	if isUnmoved(op) {
		p.floor = span.End
		return span.Start, true
	}
	at = max(p.floor, p.anchor(op))
	inPlace = op.Has(store.Replacement) && !op.Has(store.Moved) && at == span.Start
	if next := op.Next(); inPlace && next.Exists() {
		inPlace = p.anchor(next) >= span.End
	}
	p.floor = at
	if inPlace {
		p.floor = span.End
	}
	return at, inPlace
}

// anchor returns the op's Anchor. An op that has none in this block goes just ahead of the next unmoved op.
func (p *placer) anchor(op store.Op) uint32 {
	if at := op.Anchor(); p.body.Start <= at && at <= p.body.End && (!op.Has(store.Implicit) || op.Has(store.Moved)) {
		return at
	}
	return p.nextUnmoved(op)
}

// nextUnmoved returns the start of the first unmoved op from op on, or the end of the block.
func (p *placer) nextUnmoved(op store.Op) uint32 {
	if p.ceiling != 0 && p.ceiling >= p.floor {
		return p.ceiling
	}
	for op.Exists() && !isUnmoved(op) {
		op = op.Next()
	}
	p.ceiling = p.body.End
	if op.Exists() {
		p.ceiling = op.Span().Start
	}
	return p.ceiling
}

// staysLast reports whether an unmoved op ends its block, as it does in the source.
func (p *placer) staysLast(op store.Op) bool {
	return op.Span().End == p.body.End && !op.Next().Exists()
}
