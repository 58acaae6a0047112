package render

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Spelling is the part of a syntax.Speller that does not depend on layout. A speller embeds it.
type Spelling struct {
	W syntax.Writer
	// Names is nil in a dry run.
	Names Names
	// Aliases is nil if everything is spelled out but what keeps its alias.
	Aliases *Aliases
	// Numbering gives the numbers of distinct attributes. By default they count from 0 as they are written.
	Numbering func(*store.Attr) int
	// written holds how the text of the op at hand spells the types and attributes of dialects; see followSpellings.
	written map[string][]string
	// Drain is called where a part of W.Buf may be sent on. It may be nil.
	Drain func()
	// LineEnd gives the line end to write inside a type or attribute of unknown syntax. It may be nil.
	LineEnd func() string

	ops        syntax.HookCache
	opNames    store.SideTable[spelledName]
	stencils   []stencil
	tracing    tracing
	types      store.SideTable[spelledType]
	symbols    map[string]*symbol
	distinct   map[*store.Attr]int
	genericOps map[store.Op]bool // see isGeneric
	held       int               // counts the callers that will look at what they have written
	once       bool              // set if too little is written for the text of types and ops to be worth keeping
	entries    []store.NamedAttr
	// showsImplied is set if generic syntax adds the attributes that an op only implies.
	showsImplied bool
}

// Names gives values and blocks their names.
type Names interface {
	AppendLabel(buf []byte, b store.Block) []byte
	// AppendValue appends the name under which a value is used.
	AppendValue(buf []byte, v store.Value) []byte
}

// Aliases holds the names, with their ! or #, that stand for types and attributes.
type Aliases struct {
	Types map[*store.Type]string
	Attrs map[*store.Attr]string
	// IsComplete is set if the output defines no other aliases, not even those that the source's large parts keep.
	IsComplete bool
	// attrsByID takes the place of Attrs in a complete table, which may hold a location for each op.
	attrsByID []string
}

func (t *Aliases) setByID(a *store.Attr, name string) {
	for int(a.ID()) >= len(t.attrsByID) {
		t.attrsByID = append(t.attrsByID, "")
	}
	t.attrsByID[a.ID()] = name
}

// OfAttr returns the name that stands for an attribute, or "". The table may be nil.
func (t *Aliases) OfAttr(a *store.Attr) string {
	switch {
	case t == nil:
		return a.KeptAlias()
	case !t.IsComplete:
		return cmp.Or(t.Attrs[a], a.KeptAlias())
	case int(a.ID()) < len(t.attrsByID):
		return t.attrsByID[a.ID()]
	}
	return ""
}

// NewAliases returns an empty table.
func NewAliases() *Aliases {
	return &Aliases{Types: map[*store.Type]string{}, Attrs: map[*store.Attr]string{}}
}

// A spelledType is the text of a type under one table of aliases.
type spelledType struct {
	text    string
	aliases *Aliases
}

// Start ties the spelling to the speller that embeds it.
func (s *Spelling) Start(ctx *store.Context, speller syntax.Speller) {
	s.W.Ctx, s.W.Speller = ctx, speller
}

// Flush lets the text so far be sent on.
func (s *Spelling) Flush() {
	if s.tracing.active && len(s.W.Buf)-s.tracing.start <= longestStencil {
		return
	}
	if s.tracing.active = false; s.held == 0 && s.Drain != nil {
		s.Drain()
	}
}

func (s *Spelling) typeAlias(t *store.Type) bool {
	name := t.KeptAlias()
	if s.Aliases != nil && (s.Aliases.Types[t] != "" || s.Aliases.IsComplete) {
		name = s.Aliases.Types[t]
	}
	s.W.Text(name)
	return name != ""
}

func (s *Spelling) attrAlias(a *store.Attr) bool {
	name := s.Aliases.OfAttr(a)
	s.W.Text(name)
	return name != ""
}

// Type writes a type, or its alias.
func (s *Spelling) Type(t *store.Type) {
	const largestKept = 64
	w := &s.W
	// An identified type is spelled differently inside itself.
	keep := !s.once && !s.hasOtherSpellings() && !w.InsideIdentified() && t.Extent().Nodes <= largestKept
	if keep {
		if known := s.types.At(t.ID()); known.text != "" && known.aliases == s.Aliases {
			w.Buf = append(w.Buf, known.text...)
			return
		}
	}
	start := len(w.Buf)
	if s.typeAlias(t) {
		if keep {
			*s.types.At(t.ID()) = spelledType{string(w.Buf[start:]), s.Aliases}
		}
		return
	}
	if !keep {
		s.spellType(t)
		s.Flush()
		return
	}
	s.held++
	s.spellType(t)
	s.held--
	*s.types.At(t.ID()) = spelledType{string(w.Buf[start:]), s.Aliases}
}

func (s *Spelling) spellType(t *store.Type) {
	switch t.Kind {
	case store.DialectType:
		sym := s.typeSymbol(t)
		start := s.openSymbol('!', sym.dialect, sym.mnemonic)
		s.TypeBody(t)
		s.closeSymbol(start)
	case store.OpaqueType:
		s.opaqueSymbol('!', t.Name, t.Text)
	case store.UnknownType:
		s.W.Text(unknownType)
	default:
		builtin.WriteType(&s.W, t)
	}
}

// Attr writes an attribute with its type, or its alias.
func (s *Spelling) Attr(a *store.Attr) { s.W.AttrEliding(a, syntax.ElideNever) }

// AttrEliding is like Attr, and may leave out the type.
func (s *Spelling) AttrEliding(a *store.Attr, elision syntax.Elision) {
	if !s.attrAlias(a) {
		s.spellAttr(a, elision)
	}
}

func (s *Spelling) spellAttr(a *store.Attr, elision syntax.Elision) {
	switch a.Kind {
	case store.DialectAttr:
		sym := s.attrSymbol(a)
		start := s.openSymbol('#', sym.dialect, sym.mnemonic)
		s.AttrBody(a)
		s.closeSymbol(start)
	case store.OpaqueAttr:
		s.opaqueSymbol('#', a.Name, a.Text)
	default:
		builtin.WriteAttr(&s.W, a, elision)
		return
	}
	if a.Type != nil && a.Type.Kind != store.NoneType && elision != syntax.ElideAlways {
		s.W.ColonType(a.Type)
	}
}

// NestedLoc writes a location inside loc(...), or its alias.
func (s *Spelling) NestedLoc(loc *store.Attr) {
	if !s.attrAlias(loc) {
		builtin.WriteLoc(&s.W, loc)
	}
}

// TrailingLoc writes a space and loc(...), spelled out at the outermost level unless it keeps its alias.
func (s *Spelling) TrailingLoc(loc *store.Attr) {
	s.W.Text(" loc(")
	if loc.KeptAlias() != "" && (s.Aliases == nil || !s.Aliases.IsComplete) {
		s.W.Text(loc.KeptAlias())
	} else {
		builtin.WriteLoc(&s.W, loc)
	}
	s.W.Byte(')')
}

// UseResource does nothing.
func (s *Spelling) UseResource(_, _ string) {}
