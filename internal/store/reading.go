package store

import (
	"cmp"
	"slices"
)

// This file holds what only a parser does: tying records to their text.

// A Mention is the name of a value in the text of an op.
type Mention struct {
	Value uint32 // its ID
	At    uint32 // see Use.At
}

// AppendParsed creates an op at the end of a block, and ties it to its text. The state's own operands and span are not used.
func (e *Editor) AppendParsed(b Block, s *OpState, operands []Mention, text Span, flags Flags) Op {
	op := e.newOp(s, text, flags)
	e.setMentions(op, operands)
	op.link(b, Op{})
	return op
}

func (e *Editor) setMentions(op Op, operands []Mention) {
	first := e.uses.take(&e.m.uses, uint32(len(operands)))
	op.d.operands, op.d.numOperands = first, uint32(len(operands))
	for i, operand := range operands {
		e.m.addUse(first+uint32(i), op.id, operand.Value, e.m.values.at(operand.Value))
	}
	e.keepOffsets(op, operands)
}

// SetLoc gives an op its location, whose loc(...) starts at an offset.
func (e *Editor) SetLoc(op Op, loc *Attr, start uint32) {
	extra := e.extraOf(op)
	extra.loc, extra.locStart = loc.KeptID(), start
}

// SetNameAt sets what NameAt returns.
func (v Value) SetNameAt(offset uint32) { v.d.nameAt = offset }

// SetText sets what Label and Body return.
func (b Block) SetText(label, body Span) { b.d.label, b.d.body = label, body }

// SetSpan sets what Span returns.
func (r Region) SetSpan(span Span) { r.d.span = span }

// SetType settles the type of a placeholder, or of an opaque op's result.
func (v Value) SetType(t *Type) { v.d.typ = t.id }

// NewPlaceholder returns a value to stand for one that is defined further on.
func (e *Editor) NewPlaceholder(t *Type) Value { return e.m.Value(e.newValues([]*Type{t}, 0)) }

// IsPlaceholder reports whether the value came from NewPlaceholder.
func (v Value) IsPlaceholder() bool { return v.d.owner == 0 }

// AppendOps moves the ops of from, a block that a parser filled on its own, to the end of to.
func (e *Editor) AppendOps(to, from Block) {
	for op := range from.Ops() {
		op.link(to, Op{})
	}
	from.d.first, from.d.last, from.d.numOps = 0, 0, 0
}

// AppendUses is like ReplaceUses, but keeps the order of the uses, which all become newer than those that to has.
func (e *Editor) AppendUses(from, to Value) {
	oldest := from.FirstUse()
	for use := oldest; use.Exists(); use = use.Next() {
		use.d.value, oldest = to.id, use
	}
	if !oldest.Exists() {
		return
	}
	oldest.d.next = to.d.firstUse
	if to.IsUsed() {
		to.FirstUse().d.prev = oldest.id
	}
	to.d.firstUse, from.d.firstUse = from.d.firstUse, 0
	to.d.numUses, from.d.numUses = to.d.numUses+from.d.numUses, 0
}

// Detach takes the top op out of the block that a parser read it into.
func (e *Editor) Detach(op Op) { op.unlink() }

// AddMentions gives an opaque op more operands, and keeps them all in the order of the text.
func (e *Editor) AddMentions(op Op, more []Mention) {
	all := slices.Clone(more)
	for i := range op.NumOperands() {
		all = append(all, Mention{op.Operand(i).id, op.Use(i).At()})
	}
	slices.SortFunc(all, func(a, b Mention) int { return cmp.Compare(a.At, b.At) })
	e.ReplaceMentions(op, all)
}

// ReplaceMentions gives an opaque op other operands.
func (e *Editor) ReplaceMentions(op Op, operands []Mention) {
	for i := range op.NumOperands() {
		op.Use(i).unlink()
	}
	e.setMentions(op, operands)
}
