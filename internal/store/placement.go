package store

import "math"

// A Point is a place between ops: before the op Before of Block, or at the block's end if that is none.
type Point struct {
	Block  Block
	Before Op
	anchor uint32
}

// Before returns the point just ahead of op.
func Before(op Op) Point { return Point{op.Block(), op, op.Anchor()} }

// After returns the point just behind op. In the text, that is above the comments of the next op.
func After(op Op) Point {
	switch next := op.Next(); {
	case !next.Exists():
		return End(op.Block())
	case op.Anchor() == op.d.span.Start && !op.Has(Moved|Implicit) && (!op.Has(Fresh) || op.Has(Heir)):
		return Point{op.Block(), next, op.d.span.End}
	default:
		return Point{op.Block(), next, op.Anchor()}
	}
}

// End returns the point behind the last op of a block.
func End(b Block) Point { return Point{Block: b, anchor: b.d.body.End} }

// Skip returns the same place, in terms of the op after Before. Call it just before that op is erased or moved.
func (p Point) Skip() Point { return Point{p.Block, p.Before.Next(), p.anchor} }

// Insert puts an op that is in no block at the point.
func (e *Editor) Insert(op Op, at Point) {
	d, block := op.d, at.Block.d
	d.block, d.prev, d.next = at.Block.id, block.last, at.Before.id
	e.setAnchor(op, at.anchor)
	if at.Before.Exists() {
		d.prev, at.Before.d.prev = at.Before.d.prev, op.id
	} else {
		block.last = op.id
	}
	if d.prev != 0 {
		e.m.ops.at(d.prev).next = op.id
	} else {
		block.first = op.id
	}
	if order := e.orderAtEnd(d); order != 0 {
		d.order = order
	} else {
		op.number()
	}
	e.touch(op, 0)
	if e.Listener != nil {
		e.Listener.Inserted(op)
	}
}

// Append creates an op at the end of a block.
func (e *Editor) Append(b Block, s *OpState) Op {
	op := e.Create(s)
	e.Insert(op, End(b))
	return op
}

// Move takes an op, with its regions, to a point that is not inside it.
func (e *Editor) Move(op Op, to Point) {
	if to.Before == op {
		return
	}
	e.vacate(op)
	op.unlink()
	if !e.reading {
		op.d.flags |= Moved
		e.rearranged = true
	}
	e.Insert(op, to)
}

func (o Op) unlink() {
	d := o.d
	if d.block == 0 {
		return
	}
	block := o.m.blocks.at(d.block)
	if d.prev != 0 {
		o.m.ops.at(d.prev).next = d.next
	} else {
		block.first = d.next
	}
	if d.next != 0 {
		o.m.ops.at(d.next).prev = d.prev
	} else {
		block.last = d.prev
	}
	d.block, d.prev, d.next = 0, 0, 0
}

// orderStride leaves room for eight halvings between neighbours, and for sixteen million ops in a block.
const orderStride = 1 << 8

// orderAtEnd returns the order for an op that has been appended to a block with room left, and otherwise 0.
func (e *Editor) orderAtEnd(d *opData) uint32 {
	if d.next == 0 && d.prev != 0 {
		if last := e.m.ops.at(d.prev).order; last < math.MaxUint32/2 {
			return last + orderStride
		}
	}
	return 0
}

// number gives a newly linked op an order between its neighbours'. Where there is no room, it spreads out a window of
// ops around it. A larger window must be sparser, which keeps the amortized cost logarithmic.
func (o Op) number() {
	first, last, count := o, o, uint64(1)
	for {
		low, high := uint64(0), uint64(math.MaxUint32)
		if first.d.prev != 0 {
			low = uint64(o.m.ops.at(first.d.prev).order)
		}
		if last.d.next != 0 {
			high = uint64(o.m.ops.at(last.d.next).order)
		}
		step := (high - low) / (count + 1)
		if step*step >= count || first.d.prev == 0 && last.d.next == 0 {
			if last.d.next == 0 {
				step = min(step, max(orderStride, count))
			}
			for op := first; count > 0; count-- {
				low += step
				op.d.order = uint32(low)
				op = op.Next()
			}
			return
		}
		for range count {
			if first.d.prev != 0 {
				first, count = first.Prev(), count+1
			}
			if last.d.next != 0 {
				last, count = last.Next(), count+1
			}
		}
	}
}
