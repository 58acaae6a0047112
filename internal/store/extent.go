package store

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// Types and attributes form a graph, and a source shares their parts through aliases. Written out as a tree, the debug
// information of a real program would never end. So a large type or attribute keeps the alias that the source gave it,
// and is always written under that name.

// mostPartsSpelled is the size of the largest type or attribute that is written out in place of its alias.
const mostPartsSpelled = 1 << 10

// An Extent measures a type or attribute.
type Extent struct {
	// Nodes and Depth measure its text, in which a kept alias is one node. Nodes saturates.
	Nodes, Depth uint32
	// FullDepth is the depth of the graph, through the kept aliases too.
	FullDepth uint32
	// HasAlias is set if its text holds a kept alias.
	HasAlias bool
}

func (e *Extent) include(part Extent) {
	e.Nodes = uint32(min(uint64(e.Nodes)+uint64(part.Nodes), math.MaxUint32))
	e.Depth = max(e.Depth, part.Depth+1)
	e.FullDepth = max(e.FullDepth, part.FullDepth+1)
	e.HasAlias = e.HasAlias || part.HasAlias
}

func (e *Extent) includeTypes(types ...*Type) {
	for _, t := range types {
		if t != nil {
			e.include(t.extent)
		}
	}
}

func (e *Extent) includeAttrs(attrs ...*Attr) {
	for _, a := range attrs {
		if a != nil {
			e.include(a.extent)
		}
	}
}

func (a *Attr) measure() {
	a.extent = Extent{Nodes: 1}
	a.extent.includeTypes(a.Type, a.Value)
	a.extent.includeAttrs(a.Elems...)
	for _, entry := range a.Entries {
		a.extent.includeAttrs(entry.Value)
	}
}

func (t *Type) measure() {
	t.extent = Extent{Nodes: 1}
	t.extent.includeTypes(t.Elem)
	t.extent.includeTypes(t.Inputs...)
	t.extent.includeTypes(t.Results...)
	t.extent.includeAttrs(t.Encoding, t.Layout, t.MemorySpace)
	t.extent.includeAttrs(t.Params...)
}

// Unsettled runs read, which interns what some aliases stand for ahead of their AddAlias. Until then a large one has no
// name to be written under, so String is brief.
func (c *Context) Unsettled(read func()) {
	c.isUnsettled = true
	defer func() { c.isUnsettled = false }()
	read()
}

func (e Extent) mayHoldAlias() bool { return e.Nodes > mostPartsSpelled || e.HasAlias }

// settleAttrs measures attributes once more, since their parts may have got their aliases after they were interned.
func settleAttrs(attrs ...*Attr) {
	for _, a := range attrs {
		if a == nil || a.isSettled || !a.extent.mayHoldAlias() {
			continue
		}
		a.isSettled = true
		settleTypes(a.Type, a.Value)
		settleAttrs(a.Elems...)
		for _, entry := range a.Entries {
			settleAttrs(entry.Value)
		}
		a.measure()
	}
}

func settleTypes(types ...*Type) {
	for _, t := range types {
		if t == nil || t.isSettled || t.Identified || !t.extent.mayHoldAlias() {
			continue
		}
		t.isSettled = true
		settleTypes(t.Elem)
		settleTypes(t.Inputs...)
		settleTypes(t.Results...)
		settleAttrs(t.Encoding, t.Layout, t.MemorySpace)
		settleAttrs(t.Params...)
		t.measure()
	}
}

// Extent returns the size of what the alias stands for. That of an identified type takes in its body.
func (a Alias) Extent() Extent {
	if a.Attr != nil {
		return a.Attr.extent
	}
	extent := a.Type.extent
	if body, ok := a.Type.Body(); ok && extent.Nodes == 1 && !extent.HasAlias {
		extent.includeAttrs(body.Params...)
	}
	return extent
}

// IsLarge reports whether the alias stands for too much to be written out at each use. A location with a kept alias in it
// counts as large too: that alias may be defined below the op, and MLIR allows such a name only as a whole location.
func (a Alias) IsLarge() bool {
	extent := a.Extent()
	return extent.Nodes > mostPartsSpelled || extent.HasAlias && a.Attr != nil && a.Attr.IsLocation()
}

// AddAlias appends a definition to Aliases. If it is large, or is of an identified type, it changes what it names, so
// no other goroutine may be using the context.
func (m *Module) AddAlias(a Alias) {
	m.Aliases = append(grow.Doubled(m.Aliases), a)
	settleTypes(a.Type)
	settleAttrs(a.Attr)
	extent := a.Extent()
	if !a.IsLarge() {
		if a.Type != nil && a.Type.Identified {
			a.Type.extent = extent
		}
		return
	}
	kept := Extent{Nodes: 1, FullDepth: extent.FullDepth, HasAlias: true}
	if a.Type != nil {
		a.Type.keptAlias, a.Type.extent = a.Name, kept
	} else {
		a.Attr.keptAlias, a.Attr.extent = new(a.Name), kept
	}
}

// EraseAliases removes the definitions that isUnused names. Something else in the module must have been edited.
func (e *Editor) EraseAliases(isUnused map[string]bool) {
	e.m.Aliases = slices.DeleteFunc(e.m.Aliases, func(a Alias) bool {
		if isUnused[a.Name] {
			e.noteVacated(a.Span)
			put(&e.m.erasedAliases, a.Name, true)
		}
		return isUnused[a.Name]
	})
}

// IsErasedAlias reports whether EraseAliases has removed the definition of a name. Alias still finds what it stood for.
func (m *Module) IsErasedAlias(name string) bool { return m.erasedAliases[name] }

// KeptAlias returns the source's alias, with its !, for a type that is too large to be written out. It is "" for any other.
func (t *Type) KeptAlias() string { return t.keptAlias }

// KeptAlias is like that of a Type.
func (a *Attr) KeptAlias() string {
	if a.keptAlias == nil {
		return ""
	}
	return *a.keptAlias
}
