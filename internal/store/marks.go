package store

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// Flags tell how an op relates to its text.
type Flags uint16

// The parser sets the first few flags, and edits the next.
const (
	// Opaque marks an op in custom syntax that is unknown, or that does not fit its definition. Only its text, its uses,
	// its results and the ops in its regions are known, and its name has no definition.
	Opaque Flags = 1 << iota
	// Implicit marks an op that the source implies and does not spell: a terminator, a hidden body or the top module.
	Implicit
	// Unspliceable marks an op whose operands are not one to one with the names in its text.
	Unspliceable
	// WrittenGeneric marks an op that the source has in generic syntax.
	WrittenGeneric

	// Fresh marks an op that an edit created. Its span is that of the op which gave rise to it.
	Fresh
	// Replacement marks a fresh op that replaced another, and so has that op's span, location and result names.
	Replacement
	// Moved marks an op that has left its place in the source.
	Moved
	// OperandsChanged marks an op with an operand that is now another value.
	OperandsChanged
	// Outdated marks an op whose own text is no longer true: an attribute, an operand's type or its list of blocks changed.
	Outdated
	// Renamed marks an op whose text, or that of the op which it replaced, has another name.
	Renamed
	// ChangedInside marks an op with an edit somewhere in its regions.
	ChangedInside
	// LostHiddenOp marks an op from which an op has gone that was in a block with no text.
	LostHiddenOp

	erased
	hasExtra         // see opData.attrsOrExtra
	replaced         // a Replacement has taken its span
	allMayBeIsolated // see Op.MayBeIsolated

	// Edited holds the flags that make an op differ from its text.
	Edited = Fresh | Moved | OperandsChanged | Outdated | Renamed | ChangedInside
)

// Has reports whether the op has any of the flags.
func (o Op) Has(flags Flags) bool { return o.d.flags&flags != 0 }

// Set gives the op the flags, and does nothing else.
func (o Op) Set(flags Flags) { o.d.flags |= flags }

// Clear takes the flags away.
func (o Op) Clear(flags Flags) { o.d.flags &^= flags }

// Span returns the op's text, from its first result name to the end of its location.
func (o Op) Span() Span { return o.d.span }

// LocSpan returns the loc(...) at the end of Span, and is empty if there is none.
func (o Op) LocSpan() Span {
	if _, start := o.locFields(); start != 0 {
		return Span{start, o.d.span.End}
	}
	return Span{o.d.span.End, o.d.span.End}
}

// Anchor returns the offset in the source at which the op is to be printed. For an op that is where it was parsed, that is
// its own start. For a new or moved op, it is the start of the op that it was put before, or the end of the op that it
// was put after. It is 0 in a block that has no text.
func (o Op) Anchor() uint32 {
	if o.Has(hasExtra) {
		return o.extra().anchor
	}
	return o.d.span.Start
}

func (e *Editor) setAnchor(op Op, anchor uint32) {
	if anchor != op.d.span.Start || op.Has(hasExtra) {
		e.extraOf(op).anchor = anchor
	}
}

// NameAt returns the offset just after the % of the value's name in the source, or 0 if it has none.
// The results of a group such as %r:2 share one offset.
func (v Value) NameAt() uint32 { return v.d.nameAt }

// Label returns the block's header, from ^ to the colon, and is empty if the source has none.
func (b Block) Label() Span { return b.d.label }

// Body returns the text from the end of the block's label, or of the opening brace, to the end of its last op as parsed.
// It is the zero Span for a block that is not in the source.
func (b Block) Body() Span { return b.d.body }

// HasText reports whether the block has a Body.
func (b Block) HasText() bool { return b.d.body != Span{} }

// IsTaken reports whether the block has left the region that the source has it in.
func (b Block) IsTaken() bool { return b.d.taken }

// Span returns the region's text with its braces, and is empty if the source has none.
// The region of an Implicit top module spans the whole text.
func (r Region) Span() Span { return r.d.span }

// Vacated yields, in no fixed order, the spans of the source that must not be printed where they are: those of erased and
// moved ops, of erased blocks' labels and of erased aliases. One span may lie within another.
// A Replacement takes over the span of the op that it replaces, so that span is vacated only when the Replacement goes.
func (m *Module) Vacated(yield func(Span) bool) {
	for _, e := range m.editors {
		for _, piece := range e.vacated {
			for _, span := range piece {
				if !yield(span) {
					return
				}
			}
		}
	}
}

// IsRearranged reports whether an op or a block has been moved, or a block erased. If not, a use that has not been
// edited stands to its definition as it did in the source.
func (m *Module) IsRearranged() bool {
	return slices.ContainsFunc(m.editors, func(e *Editor) bool { return e.rearranged })
}

// HasEditedSymbols reports whether the top op, or an op directly in a symbol table, has been edited other than inside.
func (m *Module) HasEditedSymbols() bool {
	return m.Top.Has(Edited&^ChangedInside) || slices.ContainsFunc(m.editors, func(e *Editor) bool { return e.editedSymbols })
}

// touch records an edit to op, and marks the ops around it.
func (e *Editor) touch(op Op, flags Flags) {
	if !e.reading {
		op.d.flags |= flags
		e.recordOrigin(op)
		e.touchAround(op)
	}
}

func (e *Editor) recordOrigin(op Op) {
	if e.Origin.Step != 0 {
		*e.Origins.At(op) = e.Origin
	}
}

// touchAround marks the ops around op. Most edits are in the same block as the one before.
func (e *Editor) touchAround(op Op) {
	if op.d.block != e.lastEdited {
		if parent := op.Parent(); parent.Exists() {
			e.touchInside(parent)
			e.lastEdited = op.d.block
			e.editedSymbols = e.editedSymbols || parent.HasTrait(ods.SymbolTable)
		}
	}
}

// touchInside gives ChangedInside to op and the ops around it. Those outside the scope are shared, and wait for Close.
func (e *Editor) touchInside(op Op) {
	for !e.reading && op.Exists() && !op.Has(ChangedInside) {
		op.d.flags |= ChangedInside
		if op == e.scope {
			return
		}
		op = op.Parent()
	}
}

func (e *Editor) noteVacated(span Span) {
	const pieceSize = 1 << 10
	if n := len(e.vacated); n == 0 || len(e.vacated[n-1]) == pieceSize {
		e.vacated = append(e.vacated, make([]Span, 0, min(n, 1)*pieceSize)) // the first grows only as it needs to
	}
	last := &e.vacated[len(e.vacated)-1]
	*last = append(*last, span)
}

// ownsSpan reports whether the op's span is its own text, or the text of an op that it replaced.
func (o Op) ownsSpan() bool { return !o.Has(Implicit) && (!o.Has(Fresh) || o.Has(Replacement)) }

// vacate records that op is about to leave its block.
func (e *Editor) vacate(op Op) {
	if e.reading {
		return
	}
	if op.ownsSpan() && !op.Has(Moved|replaced) {
		e.noteVacated(op.d.span)
	}
	e.touchAround(op)
	isLast := op.d.next == 0
	if op.d.block == 0 || !isLast && op.Block().HasText() || !op.Parent().Exists() {
		return
	}
	if isLast {
		e.recordOrigin(op.Parent()) // the block may have lost its terminator
	}
	if !op.Block().HasText() {
		op.Parent().Set(LostHiddenOp)
	}
}

// TakePlace gives the fresh op the place, location and result names of old, which it replaces.
func (e *Editor) TakePlace(op, old Op) {
	if !old.ownsSpan() {
		return
	}
	if op.Has(Moved) {
		e.noteVacated(old.d.span)
	}
	op.Set(Replacement)
	old.Set(replaced)
	anchor := op.Anchor()
	op.d.span = old.d.span
	e.setAnchor(op, anchor)
	if loc, start := old.locFields(); loc != 0 || op.Has(hasExtra) {
		to := e.extraOf(op)
		to.loc, to.locStart = loc, start
	}
	if op.d.numResults == old.d.numResults {
		for i := range op.NumResults() {
			op.Result(i).d.nameAt = old.Result(i).d.nameAt
		}
	}
}
