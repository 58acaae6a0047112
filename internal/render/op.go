package render

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// TopDialect is the default dialect outside any op.
const TopDialect = "builtin"

// Hooks returns the hooks of an op.
func (s *Spelling) Hooks(op store.Op) *syntax.Op { return s.ops.Of(op) }

// HasCustomForm reports whether the op has a custom syntax that can express it.
func (s *Spelling) HasCustomForm(op store.Op) bool {
	hooks := s.ops.Of(op)
	return hooks.Print != nil && op.Props() == nil && (hooks.Fits == nil || hooks.Fits(op))
}

// DialectInside returns the prefix that the ops directly inside op may leave out, if op is in custom syntax.
func DialectInside(op store.Op) string {
	if def := op.Def(); def != nil {
		return def.DefaultDialect
	}
	return ""
}

// Custom writes an op from its name on, in a place with that default dialect. The op must have a custom form.
func (s *Spelling) Custom(op store.Op, dialect string) {
	if s.hasOtherSpellings() {
		defer s.followSpellings(op)()
	}
	s.W.Buf = append(s.W.Buf, s.nameOf(op).in(dialect, false)...)
	s.ops.Of(op).Print(&s.W, op)
}

// Generic writes an op from its name on, in generic syntax.
func (s *Spelling) Generic(op store.Op) {
	if s.hasOtherSpellings() {
		defer s.followSpellings(op)()
	}
	w := &s.W
	name := op.Name()
	w.Text(s.nameOf(op).quoted)
	w.ValuesIn("()", op.Operands())
	if n := op.NumSuccessors(); n > 0 {
		w.Byte('[')
		w.List(n, func(i int) { w.Successor(op.Successor(i)) })
		w.Byte(']')
	}
	attrs := s.genericAttrs(op)
	written, asWritten := op.Written()
	if asWritten {
		s.properties(nil, written.Props)
	} else {
		s.properties(s.entriesOf(attrs, name, true), op.Props())
	}
	if n := op.NumRegions(); n > 0 {
		w.Text(" (")
		w.List(n, func(i int) { w.Region(op.Region(i), syntax.LabelEmptyEntry) })
		w.Byte(')')
	}
	discardable := attrs.Entries
	if !asWritten {
		discardable = s.entriesOf(attrs, name, false)
	}
	if len(discardable) > 0 {
		w.Byte(' ')
		w.Entries(discardable)
	}
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
}

// genericAttrs returns the dictionary that generic syntax shows.
func (s *Spelling) genericAttrs(op store.Op) *store.Attr {
	if written, ok := op.Written(); ok {
		return written.Attrs
	}
	if s.showsImplied {
		if shown := s.ops.Of(op).GenericAttrs; shown != nil {
			return shown(op)
		}
	}
	return op.Attrs()
}

func (s *Spelling) properties(entries []store.NamedAttr, props *store.Attr) {
	w := &s.W
	if len(entries) == 0 && props == nil {
		return
	}
	w.Text(" <")
	switch {
	case len(entries) == 0:
		w.Attr(props)
	case props == nil:
		w.Entries(entries)
	default:
		w.Attr(w.Ctx.Dict(slices.Concat(entries, props.Entries)))
	}
	w.Byte('>')
}

// entriesOf returns either the attributes that the op keeps as properties, or the others. They are good until the next call.
func (s *Spelling) entriesOf(attrs *store.Attr, name *store.OpName, properties bool) []store.NamedAttr {
	s.entries = s.entries[:0]
	for _, entry := range attrs.Entries {
		if isProperty(name, entry.Name) == properties {
			s.entries = append(s.entries, entry)
		}
	}
	return s.entries
}

func isProperty(op *store.OpName, name string) bool {
	if op.Def == nil || op.Traits.Has(ods.NoProperties) {
		return false
	}
	return op.Def.AttrIndex(name) >= 0 ||
		name == ods.OperandSegmentSizes && op.Traits.Has(ods.AttrSizedOperandSegments) ||
		name == ods.ResultSegmentSizes && op.Traits.Has(ods.AttrSizedResultSegments)
}

// Label writes a block's header, from ^ to the colon.
func (s *Spelling) Label(b store.Block) {
	w := &s.W
	w.Successor(b)
	n := b.NumArgs()
	for n > 0 && b.Arg(n-1).IsHeaderArg() {
		n--
	}
	if n > 0 {
		w.Byte('(')
		w.List(n, func(i int) { w.Argument(b.Arg(i), nil) })
		w.Byte(')')
	}
	w.Byte(':')
}

// ShowsLabel reports whether a block's header is written in a region of that style.
func ShowsLabel(b store.Block, style syntax.RegionStyle) bool {
	switch {
	case !b.IsEntry():
		return true
	case b.Parent().Exists() && b.Parent().Has(store.Opaque):
		return !b.Label().IsEmpty()
	case b.NumArgs() > 0:
		return style&syntax.HideEntryArgs == 0
	}
	// Without a label, an empty block reads back as none, unless the op's parser adds one.
	return !b.First().Exists() && (style&syntax.LabelEmptyEntry != 0 || !b.Parent().HasTrait(ods.SingleBlock))
}

// HiddenTerminator returns the op that a region of that style leaves out of the block, or none.
func HiddenTerminator(b store.Block, style syntax.RegionStyle) store.Op {
	if last := b.Last(); style&syntax.HideTerminators != 0 && b.IsEntry() && last.Exists() && last.HasTrait(ods.IsTerminator) {
		return last
	}
	return store.Op{}
}

// Mute is the part of a syntax.Speller that deals with layout, for a dry run: it does nothing.
type Mute struct{}

// Region does nothing.
func (Mute) Region(store.Region, syntax.RegionStyle) {}

// ArgLoc does nothing.
func (Mute) ArgLoc(store.Value) {}

// Shadow does nothing.
func (Mute) Shadow(store.Region, store.Range) {}

// NestedOp does nothing.
func (Mute) NestedOp(store.Op) {}

// Newline does nothing.
func (Mute) Newline() {}

// Indent does nothing.
func (Mute) Indent(int) {}
