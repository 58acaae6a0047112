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

// A stencil is the text that follows the name of any op with its key, with holes for the operands and successors.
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

// A hole is where in a stencil's text an operand or a successor goes.
type hole struct {
	at, index   uint16
	isSuccessor bool
}

// longestStencil keeps large attributes out of the stencils, and lets their text be sent on as it is written.
const longestStencil = 1 << 10

// A tracing notes where the names of values and blocks are in the text of the op at hand.
type tracing struct {
	active bool
	start  int
	names  []tracedName
}

// A tracedName has either a value or a block.
type tracedName struct {
	value      store.Value
	block      store.Block
	start, end int
}

// holeIn returns the hole for the name in op's stencil, less its place. There is none unless just one can be meant.
func (n tracedName) holeIn(op store.Op) (h hole, ok bool) {
	for i := range op.NumOperands() {
		if op.Operand(i) == n.value { // the key tells which others are the same
			return hole{index: uint16(i)}, true
		}
	}
	count := 0
	for i := range op.NumSuccessors() {
		if op.Successor(i) == n.block {
			h = hole{index: uint16(i), isSuccessor: true}
			count++
		}
	}
	return h, count == 1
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
	if hash == 0 || s.once || s.W.Ctx.NoShortcuts || s.hasOtherSpellings() || isAsWritten(op) {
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
		if h.isSuccessor {
			buf = s.Names.AppendLabel(buf, op.Successor(int(h.index)))
		} else {
			buf = s.Names.AppendValue(buf, op.Operand(int(h.index)))
		}
		from = h.at
	}
	s.W.Buf = append(buf, known.text[from:]...)
	return true
}

// trace writes a plain op with its hooks, and cuts a stencil from the text if it can.
func (s *Spelling) trace(op store.Op, dialect string, generic bool, into *stencil, key stencilKey) {
	generic = generic || !s.HasCustomForm(op)
	start := len(s.W.Buf) + len(s.nameOf(op).in(dialect, generic))
	s.tracing = tracing{active: true, start: start, names: s.tracing.names[:0]}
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
	for _, name := range s.tracing.names {
		h, ok := name.holeIn(op)
		if !ok {
			return
		}
		into.text = append(into.text, buf[start:name.start]...)
		h.at = uint16(len(into.text))
		into.holes = append(into.holes, h)
		start = name.end
	}
	into.key, into.text = key, append(into.text, buf[start:]...)
}

// Value writes a value's name.
func (s *Spelling) Value(v store.Value) {
	if start := len(s.W.Buf); s.Names != nil {
		s.W.Buf = s.Names.AppendValue(s.W.Buf, v)
		s.traceName(tracedName{value: v, start: start})
	}
}

// Successor writes a block's label.
func (s *Spelling) Successor(b store.Block) {
	if start := len(s.W.Buf); s.Names != nil {
		s.W.Buf = s.Names.AppendLabel(s.W.Buf, b)
		s.traceName(tracedName{block: b, start: start})
	}
}

func (s *Spelling) traceName(name tracedName) {
	if s.tracing.active {
		name.end = len(s.W.Buf)
		s.tracing.names = append(s.tracing.names, name)
	}
}
