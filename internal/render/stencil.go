package render

import (
	"bytes"
	"math/bits"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Most ops differ from an earlier one only in their operands. This file writes them from that one's text, and so spares
// them their syntax hooks.

// A stencil is the text that follows the name of any op with its key, with holes for the operands.
type stencil struct {
	key stencilKey
	// aliases is the table that the text was written with.
	aliases *Aliases
	text    []byte
	holes   []hole
	generic bool
}

// A stencilKey takes 64 bytes, which are quicker to compare than fewer.
type stencilKey struct {
	store.Signature
	// syntax is 0 for an op with no definition in generic syntax, whose name makes no difference.
	// Otherwise it tells the name, and whether generic syntax is certain.
	syntax uint32
}

// A hole is where in a stencil's text an operand goes.
type hole struct{ at, operand uint16 }

// longestStencil keeps large attributes out of the stencils, and lets their text be sent on as it is written.
const longestStencil = 1 << 10

// A tracing notes where the values are in the text of the op at hand.
type tracing struct {
	active bool
	start  int
	values []tracedValue
}

type tracedValue struct {
	value      store.Value
	start, end int
}

// A spelledName holds the ways to write an op's name.
type spelledName struct {
	*store.OpName
	quoted string
	// short is for a place where the op's dialect is the default.
	short     string
	hasSyntax bool
	// fits is the op's Fits hook, if that must be asked about each op.
	fits func(store.Op) bool
}

func (s *Spelling) nameOf(op store.Op) *spelledName {
	spelled := s.opNames.At(op.NameID())
	if spelled.OpName == nil {
		*spelled = spellName(op.Name(), s.ops.Of(op))
	}
	return spelled
}

func spellName(name *store.OpName, hooks *syntax.Op) spelledName {
	spelled := spelledName{OpName: name, quoted: syntax.Quote(name.Text), short: name.Text}
	spelled.hasSyntax = name.Def != nil || hooks.Print != nil
	if strings.Count(name.Text, ".") == 1 {
		spelled.short = strings.TrimPrefix(name.Text, name.Dialect+".")
	}
	if !hooks.FitsBySignature {
		spelled.fits = hooks.Fits
	}
	return spelled
}

func (n *spelledName) in(dialect string, generic bool) string {
	switch {
	case generic:
		return n.quoted
	case n.Dialect == dialect:
		return n.short
	}
	return n.Text
}

// stencilFor fills in the op's key and returns the stencil that it belongs in, or nil if the op is not plain.
func (s *Spelling) stencilFor(op store.Op, name *spelledName, generic bool, key *stencilKey) *stencil {
	hash := op.Signature(&key.Signature)
	if hash == 0 || op.NumSuccessors() > 0 || s.once || s.W.Ctx.NoShortcuts || s.hasOtherSpellings() || isAsWritten(op) {
		return nil
	}
	if name.hasSyntax {
		if key.syntax = 2*op.NameID() + 2; generic || name.fits != nil && !name.fits(op) {
			key.syntax++
		}
	}
	if s.stencils == nil {
		const sourcePerStencil, most = 1 << 10, 1 << 11
		text := op.Module().Text
		s.stencils = make([]stencil, min(8<<bits.Len(uint((text.End-text.Start)/sourcePerStencil)), most))
	}
	return &s.stencils[store.Slot(hash, key.syntax, len(s.stencils))]
}

func isAsWritten(op store.Op) bool {
	_, asWritten := op.Written()
	return asWritten
}

// Plain writes an op from its name on, in a place with that default dialect, and reports true. It does neither for an op
// that has no store.Signature. The syntax is the custom one if there is one that fits, unless generic is set.
func (s *Spelling) Plain(op store.Op, dialect string, generic bool) bool {
	var key stencilKey
	name := s.nameOf(op)
	known := s.stencilFor(op, name, generic, &key)
	if known == nil {
		return false
	}
	if known.key != key || known.aliases != s.Aliases {
		s.trace(op, dialect, generic, known, key)
		return true
	}
	buf, from := append(s.W.Buf, name.in(dialect, known.generic)...), uint16(0)
	for _, h := range known.holes {
		buf = append(buf, known.text[from:h.at]...)
		buf = s.Names.AppendValue(buf, op.Use(int(h.operand)).Value())
		from = h.at
	}
	s.W.Buf = append(buf, known.text[from:]...)
	return true
}

// trace writes a plain op with its hooks, and cuts a stencil from the text if it can.
func (s *Spelling) trace(op store.Op, dialect string, generic bool, into *stencil, key stencilKey) {
	generic = generic || !s.HasCustomForm(op)
	start := len(s.W.Buf) + len(s.nameOf(op).in(dialect, generic))
	s.tracing = tracing{active: true, start: start, values: s.tracing.values[:0]}
	if generic {
		s.Generic(op)
	} else {
		s.Custom(op, dialect)
	}
	isWhole, buf := s.tracing.active, s.W.Buf
	s.tracing.active = false
	// What follows a line end depends on the op's place.
	if !isWhole || len(buf)-start > longestStencil || bytes.IndexByte(buf[start:], '\n') >= 0 {
		return
	}
	*into = stencil{aliases: s.Aliases, text: into.text[:0], holes: into.holes[:0], generic: generic}
	for _, traced := range s.tracing.values {
		operand := 0
		for operand < op.NumOperands() && op.Operand(operand) != traced.value {
			operand++
		}
		if operand == op.NumOperands() {
			return
		}
		into.text, start = append(into.text, buf[start:traced.start]...), traced.end
		into.holes = append(into.holes, hole{uint16(len(into.text)), uint16(operand)})
	}
	into.key, into.text = key, append(into.text, buf[start:]...)
}

// Value writes a value's name.
func (s *Spelling) Value(v store.Value) {
	if s.Names == nil {
		return
	}
	start := len(s.W.Buf)
	if s.W.Buf = s.Names.AppendValue(s.W.Buf, v); s.tracing.active {
		s.tracing.values = append(s.tracing.values, tracedValue{v, start, len(s.W.Buf)})
	}
}
