package store

import (
	"cmp"
	"slices"
)

// This file holds what only a parser does: tying records to their text.

// SetText ties an op that a parser has just placed to its text. locStart is where its loc(...) starts, or 0.
func (e *Editor) SetText(op Op, flags Flags, locStart uint32) {
	op.d.flags, op.d.anchor = flags, op.d.span.Start
	if locStart != 0 {
		e.extraOf(op).locStart = locStart
	}
}

// SetLoc gives an op its location.
func (e *Editor) SetLoc(op Op, loc *Attr) { e.extraOf(op).loc = loc.ID() }

// SetNameAt sets what NameAt returns.
func (v Value) SetNameAt(offset uint32) { v.d.nameAt = offset }

// SetAt sets what At returns.
func (u Use) SetAt(offset uint32) { u.d.at = offset }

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
		anchor := op.d.anchor
		e.Move(op, End(to))
		op.d.anchor = anchor
	}
}

// Detach takes the top op out of the block that a parser read it into.
func (e *Editor) Detach(op Op) { op.unlink() }

// A Mention is the name of a value, at an offset as Use.At gives it, in the text of an opaque op.
type Mention struct {
	Value Value
	At    uint32
}

// AddMentions gives an opaque op more operands, and keeps them all in the order of the text.
func (e *Editor) AddMentions(op Op, more []Mention) {
	all := slices.Clone(more)
	for i := range op.NumOperands() {
		all = append(all, Mention{op.Operand(i), op.Use(i).At()})
		op.Use(i).unlink()
	}
	slices.SortFunc(all, func(a, b Mention) int { return cmp.Compare(a.At, b.At) })
	op.d.numOperands = uint32(len(all))
	op.d.operands = e.uses.take(&e.m.uses, op.d.numOperands)
	for i, mention := range all {
		*op.Use(i).d = useData{op: op.id, at: mention.At}
		op.Use(i).link(mention.Value)
	}
}
