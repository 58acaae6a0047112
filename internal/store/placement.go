package store

import "math"

// A Point is a place between ops: before the op Before of Block, or at the block's end if that is none.
type Point struct {
	Block  Block
	Before Op
	anchor uint32 // the Op.Anchor of what is put there
}

// Before returns the point just ahead of op.
func Before(op Op) Point { return Point{op.Block(), op, op.Anchor()} }

// After returns the point just behind op. In the text, that is above the comments of the next op.
func After(op Op) Point {
	if !op.Next().Exists() {
		return End(op.Block())
	}
	anchor := op.Anchor()
	isInPlace := anchor == op.d.span.Start && op.ownsSpan() && !op.Has(Moved)
	if isInPlace {
		anchor = op.d.span.End
	}
	return Point{op.Block(), op.Next(), anchor}
}

// End returns the point behind the last op of a block.
func End(b Block) Point { return Point{Block: b, anchor: b.d.body.End} }

// Skip returns the same place, in terms of the op after Before. Call it just before that op is erased or moved.
func (p Point) Skip() Point { return Point{p.Block, p.Before.Next(), p.anchor} }

// Insert puts an op that is in no block at the point.
func (e *Editor) Insert(op Op, at Point) {
	e.setAnchor(op, at.anchor)
	op.link(at.Block, at.Before)
	at.Block.indexSymbol(op)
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

// link puts the op ahead of next in the block, or at its end if that is none.
func (o Op) link(b Block, next Op) {
	d := o.d
	d.block, d.next = b.id, next.id
	b.d.numOps++
	if next.Exists() {
		d.prev, next.d.prev = next.d.prev, o.id
	} else {
		d.prev, b.d.last = b.d.last, o.id
	}
	low := uint32(0)
	if d.prev != 0 {
		prev := o.m.ops.at(d.prev)
		prev.next = o.id
		low = prev.order
	} else {
		b.d.first = o.id
	}
	switch {
	case !next.Exists() && low < math.MaxUint32/2:
		d.order = low + orderStride
	case next.Exists() && next.d.order-low > 1:
		d.order = low + (next.d.order-low)/2
	default:
		o.renumber()
	}
}

func (o Op) unlink() {
	d := o.d
	if d.block == 0 {
		return
	}
	block := o.m.blocks.at(d.block)
	block.numOps--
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

// renumber makes room for the order of a newly linked op, by spreading out a window of ops around it.
// A larger window must be sparser, which keeps the amortized cost logarithmic.
func (o Op) renumber() {
	first, last := o, o
	count := uint64(1)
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
				first = first.Prev()
				count++
			}
			if last.d.next != 0 {
				last = last.Next()
				count++
			}
		}
	}
}
