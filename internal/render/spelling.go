package render

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Spelling is the part of a syntax.Speller that does not depend on layout. A speller embeds it.
type Spelling struct {
	W syntax.Writer
	// Names is nil in a dry run.
	Names ValueNames
	// Aliases is nil if everything is spelled out.
	Aliases *Aliases
	// Numbering gives the numbers of distinct attributes. By default they count from 0 as they are written.
	Numbering func(*store.Attr) int
	// Drain is called where a part of W.Buf may be sent on. It may be nil.
	Drain func()
	// LineEnd gives the line end to write inside a type or attribute of unknown syntax. It may be nil.
	LineEnd func() string

	ops      syntax.HookCache
	opNames  store.SideTable[spelledName]
	stencils []stencil
	tracing  tracing
	types    store.SideTable[spelledType]
	symbols  map[string]*symbol
	distinct map[*store.Attr]int
	held     int  // counts the callers that will look at what they have written
	once     bool // set if too little is written for the text of types and ops to be worth keeping
	entries  []store.NamedAttr
	// showsImplied is set if generic syntax adds the attributes that an op only implies.
	showsImplied bool
}

// ValueNames gives values their names.
type ValueNames interface {
	// AppendValue appends the name under which a value is used.
	AppendValue(buf []byte, v store.Value) []byte
}

// Aliases holds the names, with their ! or #, that stand for types and attributes.
type Aliases struct {
	Types map[*store.Type]string
	Attrs map[*store.Attr]string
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

// A symbol is the syntax of a dialect's type or attribute.
type symbol struct {
	dialect, mnemonic string
	printType         func(*syntax.Writer, *store.Type)
	printAttr         func(*syntax.Writer, *store.Attr)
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
	if s.Aliases == nil {
		return false
	}
	name := s.Aliases.Types[t]
	s.W.Text(name)
	return name != ""
}

func (s *Spelling) attrAlias(a *store.Attr) bool {
	if s.Aliases == nil {
		return false
	}
	name := s.Aliases.Attrs[a]
	s.W.Text(name)
	return name != ""
}

// Type writes a type, or its alias.
func (s *Spelling) Type(t *store.Type) {
	const largestKept = 64
	w := &s.W
	// An identified type is spelled differently inside itself.
	keep := !s.once && !w.InsideIdentified() && t.Extent().Nodes <= largestKept
	if keep {
		if known := s.types.At(t.ID()); known.text != "" && known.aliases == s.Aliases {
			w.Buf = append(w.Buf, known.text...)
			return
		}
	}
	if s.typeAlias(t) {
		if keep {
			*s.types.At(t.ID()) = spelledType{s.Aliases.Types[t], s.Aliases}
		}
		return
	}
	if !keep {
		s.spellType(t)
		s.Flush()
		return
	}
	start := len(w.Buf)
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
		s.W.Text("<<unknown type>>")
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

// TrailingLoc writes a space and loc(...), spelled out at the outermost level.
func (s *Spelling) TrailingLoc(loc *store.Attr) {
	s.W.Text(" loc(")
	builtin.WriteLoc(&s.W, loc)
	s.W.Byte(')')
}

func (s *Spelling) opaqueSymbol(sigil byte, dialect, text string) {
	if s.LineEnd != nil {
		text = strings.ReplaceAll(text, "\n", s.LineEnd())
	}
	s.closeSymbol(s.openSymbol(sigil, dialect, text))
}

// openSymbol writes "!dialect.text" and returns where text starts.
func (s *Spelling) openSymbol(sigil byte, dialect, text string) int {
	s.held++
	s.W.Byte(sigil)
	s.W.Text(dialect, ".", text)
	return len(s.W.Buf) - len(text)
}

// closeSymbol turns "!dialect.text" into "!dialect<text>" unless text is a name, perhaps followed by <...>.
func (s *Spelling) closeSymbol(start int) {
	s.held--
	text := s.W.Buf[start:]
	end := slices.IndexFunc(text, func(c byte) bool { return c == '$' || !syntax.IsIdentifierPart(c) })
	startsWithLetter := len(text) > 0 && text[0] != '_' && syntax.IsIdentifierStart(text[0])
	if !startsWithLetter || end >= 0 && (text[end] != '<' || text[len(text)-1] != '>') {
		s.W.Buf[start-1] = '<'
		s.W.Byte('>')
	}
}

func (s *Spelling) symbol(name string, def func() *ods.Def) *symbol {
	sym := s.symbols[name]
	if sym == nil {
		if s.symbols == nil {
			s.symbols = map[string]*symbol{}
		}
		sym = &symbol{}
		sym.dialect, sym.mnemonic, _ = strings.Cut(name, ".")
		if def := def(); def != nil && def.NoMnemonic {
			sym.mnemonic = ""
		}
		dialects := syntax.DialectsOf(s.W.Ctx)
		if hooks := dialects.Type(name); hooks != nil {
			sym.printType = hooks.Print
		}
		if hooks := dialects.Attr(name); hooks != nil {
			sym.printAttr = hooks.Print
		}
		s.symbols[name] = sym
	}
	return sym
}

func (s *Spelling) typeSymbol(t *store.Type) *symbol { return s.symbol(t.Name, t.Def) }
func (s *Spelling) attrSymbol(a *store.Attr) *symbol { return s.symbol(a.Name, a.Def) }

// TypeBody writes what follows the mnemonic of a dialect's type.
func (s *Spelling) TypeBody(t *store.Type) {
	if write := s.typeSymbol(t).printType; write != nil {
		write(&s.W, t)
	}
}

// AttrBody writes what follows the mnemonic of a dialect's attribute.
func (s *Spelling) AttrBody(a *store.Attr) {
	if write := s.attrSymbol(a).printAttr; write != nil {
		write(&s.W, a)
	}
}

// StrippedType writes the alias of a dialect's type, or else its body, or if that is empty the whole type.
func (s *Spelling) StrippedType(t *store.Type) {
	if !s.typeAlias(t) && (t.Kind != store.DialectType || !s.writes(func() { s.TypeBody(t) })) {
		s.Type(t)
	}
}

// StrippedAttr is like StrippedType.
func (s *Spelling) StrippedAttr(a *store.Attr) {
	if !s.attrAlias(a) && (a.Kind != store.DialectAttr || !s.writes(func() { s.AttrBody(a) })) {
		s.Attr(a)
	}
}

// writes runs write and reports whether it wrote anything.
func (s *Spelling) writes(write func()) bool {
	start := len(s.W.Buf)
	s.held++
	write()
	s.held--
	return len(s.W.Buf) > start
}

// DistinctNumber returns the number under which a distinct attribute is written.
func (s *Spelling) DistinctNumber(a *store.Attr) int {
	if s.Numbering != nil {
		return s.Numbering(a)
	}
	number, ok := s.distinct[a]
	if !ok {
		if s.distinct == nil {
			s.distinct = map[*store.Attr]int{}
		}
		number = len(s.distinct)
		s.distinct[a] = number
	}
	return number
}

// SourceNumbering returns a Numbering under which the source's distinct attributes keep their numbers.
// One that came later and has the same number gets a free one.
func SourceNumbering(ctx *store.Context) func(*store.Attr) int {
	var owners map[int64]*store.Attr
	numbers := map[*store.Attr]int{}
	return func(a *store.Attr) int {
		if owners == nil {
			owners = map[int64]*store.Attr{}
			for other := range ctx.Attrs {
				if owner := owners[other.Int]; other.Kind == store.DistinctAttr && (owner == nil || other.ID() < owner.ID()) {
					owners[other.Int] = other
				}
			}
		}
		if a.Int >= 0 && owners[a.Int] == a {
			return int(a.Int)
		}
		if _, ok := numbers[a]; !ok {
			free := int64(len(numbers))
			for owners[free] != nil {
				free++
			}
			owners[free], numbers[a] = a, int(free)
		}
		return numbers[a]
	}
}

// UseResource does nothing.
func (s *Spelling) UseResource(_, _ string) {}
