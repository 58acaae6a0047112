package render

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An alias is a type or attribute that the output holds, whether or not it ends up with a name.
type alias struct {
	subject
	stem string // what its name is made from, or ""
	// names holds the source's names for it that opaque text uses, or else the one that is made from stem.
	names []string
	// depth is 0 if nothing in it has a name, and else more than that of its parts. Definitions are in order of depth.
	depth int
	// deferred is set if only the locations of ops refer to it, so that it is defined after them.
	deferred bool
	parts    []*alias
}

// A subject is either a type or an attribute.
type subject struct {
	typ  *store.Type
	attr *store.Attr
}

// A collector finds the types and attributes of a module in the order in which the ops' syntax comes to them.
type collector struct {
	Spelling
	Mute
	*layout
	stems  aliasStems
	pinned map[string]store.Alias
	pins   map[subject][]string

	types, attrs store.SideTable[*alias]
	named        []*alias
	within       *alias // whose parts are being visited
	deferring    bool
	// pending holds the latest attributes of the op at hand. Those of a block argument get no aliases, unless they are large.
	pending []mention

	// settledTypes and settledAttrs hold what isSettledType and isSettledAttr have found to be so.
	settledTypes, settledAttrs store.SideTable[bool]
}

type mention struct {
	subject
	elision syntax.Elision
}

// collectAliases returns the aliases that a module is written with, in the order of their definitions.
func collectAliases(shared *layout, pinned map[string]store.Alias) []*alias {
	c := &collector{layout: shared, stems: aliasStems{}, pinned: pinned, pins: map[subject][]string{}}
	c.Start(shared.m.Context, c)
	c.showsImplied = shared.implied
	for _, source := range shared.m.Aliases {
		if _, ok := pinned[source.Name]; ok {
			key := subject{source.Type, source.Attr}
			c.pins[key] = append(c.pins[key], source.Name)
		}
	}
	c.NestedOp(shared.m.Top)
	for _, text := range otherSpellings(shared.m) {
		c.opaque(text)
	}

	sortAliases(c.named)
	counts := map[string]int{}
	taken := make(map[string]bool, len(c.named))
	for name := range pinned {
		taken[name] = true
	}
	for _, a := range c.named {
		for len(a.names) == 0 {
			if name := a.numbered(counts[a.stem]); !taken[name] {
				a.names, taken[name] = []string{name}, true
			}
			counts[a.stem]++
		}
	}
	return c.named
}

// sortAliases orders them by depth, sigil and stem, and otherwise keeps their order. Most have all three in common with many.
func sortAliases(aliases []*alias) {
	type key struct {
		depth       int
		sigil, stem string
	}
	groups := map[key][]*alias{}
	for _, a := range aliases {
		k := key{a.depth, a.sigil(), a.stem}
		groups[k] = append(groups[k], a)
	}
	compare := func(a, b key) int {
		return cmp.Or(a.depth-b.depth, strings.Compare(a.sigil, b.sigil), strings.Compare(a.stem, b.stem))
	}
	for _, k := range slices.SortedFunc(maps.Keys(groups), compare) {
		aliases = aliases[copy(aliases, groups[k]):]
	}
}

func (s subject) sigil() string {
	if s.typ != nil {
		return "!"
	}
	return "#"
}

func (a *alias) numbered(number int) string {
	name := a.sigil() + a.stem
	if number == 0 {
		return name
	}
	if ascii.IsDigit(name[len(name)-1]) {
		name += "_"
	}
	return name + strconv.Itoa(number)
}

func (c *collector) NestedOp(op store.Op) {
	c.visitPending()
	if c.DebugInfo && !holdsLoc(op) {
		c.deferring = true
		c.NestedLoc(LocationOf(op))
		c.deferring = false
	}
	switch {
	case op.Has(store.Opaque):
		for _, piece := range opaqueText(op) {
			c.opaque(c.m.Place(piece).Text())
		}
		for _, region := range op.RegionsInText() {
			c.Region(region, 0)
		}
	case c.addsNothing(op):
	case !c.Options.Generic && c.HasCustomForm(op):
		c.Custom(op, "")
	default:
		for region := range op.Regions() {
			c.Region(region, 0)
		}
		c.W.FunctionalType(op.Operands(), op.Results())
		for _, entry := range c.genericAttrs(op).Entries {
			c.Attr(entry.Value)
		}
		if props := op.Props(); props != nil && props.Extent().HasAlias {
			c.Attr(props)
		}
	}
	c.visitPending()
	c.W.Buf = c.W.Buf[:0]
}

func (c *collector) Region(region store.Region, style syntax.RegionStyle) {
	for b := range region.Blocks() {
		if ShowsLabel(b, style) {
			c.Label(b)
		}
		for op, end := b.First(), HiddenTerminator(b, style); op != end; op = op.Next() {
			c.NestedOp(op)
		}
	}
}

func (c *collector) ArgLoc(arg store.Value) {
	c.pending = slices.DeleteFunc(c.pending, func(m mention) bool { return !m.attr.Extent().HasAlias })
	c.visitPending()
	if c.DebugInfo {
		c.NestedLoc(LocationOfArg(arg))
	}
}

func (c *collector) opaque(text string) {
	if len(c.pinned) == 0 {
		return
	}
	for _, name := range syntax.Mentions(text, "#!") {
		if source, ok := c.pinned[name]; ok {
			c.visit(subject{source.Type, source.Attr}, syntax.ElideNever)
		}
	}
}

func (c *collector) Type(t *store.Type) {
	c.visitPending()
	c.visit(subject{typ: t}, syntax.ElideNever)
}

func (c *collector) AttrEliding(a *store.Attr, elision syntax.Elision) {
	if c.within == nil {
		c.pending = append(c.pending, mention{subject{attr: a}, elision})
	} else {
		c.visit(subject{attr: a}, elision)
	}
}

func (c *collector) StrippedType(t *store.Type) { c.Type(t) }
func (c *collector) StrippedAttr(a *store.Attr) { c.Attr(a) }
func (c *collector) NestedLoc(loc *store.Attr)  { c.visit(subject{attr: loc}, syntax.ElideNever) }

func (c *collector) visitPending() {
	if c.within == nil {
		for _, p := range c.pending {
			c.visit(p.subject, p.elision)
		}
		c.pending = c.pending[:0]
	}
}

func (c *collector) visit(s subject, elision syntax.Elision) {
	slot := c.attrs.At(s.attr.ID())
	if s.typ != nil {
		slot = c.types.At(s.typ.ID())
	}
	a := *slot
	if a == nil {
		a = &alias{subject: s, names: c.pins[s], deferred: c.deferring}
		*slot = a
		c.explore(a, elision)
	} else if !c.deferring {
		a.require()
	}
	if whole := c.within; whole != nil && a.depth > 0 {
		whole.depth = max(whole.depth, a.depth+1)
		if whole.deferred {
			whole.parts = append(whole.parts, a)
		}
	}
}

// require has the alias and its parts defined ahead of the ops.
func (a *alias) require() {
	if a.deferred {
		a.deferred = false
		for _, part := range a.parts {
			part.require()
		}
	}
}

func (c *collector) explore(a *alias, elision syntax.Elision) {
	if a.typ != nil {
		a.stem = c.stems.ofType(a.typ)
	} else {
		a.stem = c.stems.ofAttr(a.attr)
	}
	if a.stem != "" {
		a.stem = sanitize(a.stem, "$_-")
	}
	if a.stem != "" || len(a.names) > 0 {
		a.depth = 1
		c.named = append(c.named, a)
	}

	outer, written := c.within, len(c.W.Buf)
	c.within = a
	switch t, attr := a.typ, a.attr; {
	case t != nil:
		if t.Kind == store.OpaqueType {
			c.opaque(t.Text)
		}
		c.spellType(t)
	case attr.Kind == store.DenseAttr || attr.Kind == store.DenseStringsAttr || attr.Kind == store.SparseAttr:
		c.Type(attr.Type)
	case attr.Kind != store.DenseArrayAttr && attr.Map == nil:
		if attr.Kind == store.OpaqueAttr {
			c.opaque(attr.Text)
		}
		c.spellAttr(attr, elision)
	}
	c.within, c.W.Buf = outer, c.W.Buf[:written]
}

// defineAliases writes either the definitions that go ahead of the ops, or the deferred ones.
func (r *renderer) defineAliases(aliases []*alias, deferred bool) {
	if len(aliases) == 0 {
		return
	}
	if !deferred {
		r.Aliases = NewAliases()
		r.Aliases.IsComplete = true
		for _, a := range aliases {
			if a.attr != nil && a.stem != "" {
				r.Aliases.setByID(a.attr, a.names[0])
			}
		}
	}
	w := &r.W
	for _, a := range aliases {
		if a.deferred != deferred {
			continue
		}
		for _, name := range a.names {
			w.Text(name, " = ")
			if a.typ != nil {
				r.spellType(a.typ)
			} else {
				r.spellAttr(a.attr, syntax.ElideNever)
			}
			w.Byte('\n')
			r.Flush()
		}
		// A type may hold itself, so its alias counts only from here on.
		if a.typ != nil && a.stem != "" {
			r.Aliases.Types[a.typ] = a.names[0]
			*r.types.At(a.typ.ID()) = spelledType{}
		}
	}
}
