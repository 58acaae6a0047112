package store

import "strings"

// An op whose location is an alias that the source defines below it keeps only the offset of that name, as opExtra.loc
// with locIsAlias set. A module that is printed with its source preserved never needs to know what the alias stands for.
const (
	locIsAlias = 1 << 31
	// LastLocAlias is the largest offset that SetLocAlias takes.
	LastLocAlias = locIsAlias - 1
)

// endsInLocAlias is set in opData.attrsOrExtra of an op that has no opExtra, and whose text ends in "loc(#name)" for
// such an alias. The text then gives both offsets. An opExtra for each op would be a third of the IR of an exported file.
const endsInLocAlias = 1 << 31

// locFields returns what opExtra.loc and opExtra.locStart hold, or would hold if the op had them.
func (o Op) locFields() (loc, start uint32) {
	if o.d.attrsOrExtra&endsInLocAlias != 0 {
		return o.lastLocAlias()
	}
	extra := o.extra()
	return extra.loc, extra.locStart
}

// lastLocAlias is locFields for an op whose text ends in "loc(#name)".
func (o Op) lastLocAlias() (loc, start uint32) {
	nameAt := uint32(strings.LastIndexByte(o.m.Text.Source.Text()[:o.d.span.End], '(') + 1)
	return nameAt | locIsAlias, nameAt - uint32(len("loc("))
}

// An AliasTable is what the parser keeps of the source's aliases.
type AliasTable interface {
	// Find is Module.Alias.
	Find(name string) Alias
	// ReadLocs adds the locations that the parser has left out of Module.Aliases.
	ReadLocs()
}

// SetAliasTable is for the parser.
func (m *Module) SetAliasTable(table AliasTable) { m.aliasTable = table }

// Alias returns the source's alias with that name, or the zero one. Like Aliases, it may lack a location until ReadLocs.
func (m *Module) Alias(name string) Alias {
	if m.aliasTable == nil {
		return Alias{}
	}
	return m.aliasTable.Find(name)
}

// ReadLocs makes Aliases and the context hold all the source's locations. Op.Loc does that too when it has to.
func (m *Module) ReadLocs() {
	if m.aliasTable != nil {
		m.readingLocs.Do(m.aliasTable.ReadLocs)
	}
}

// SetLocAlias is like SetLoc for an alias that is defined further on, and whose name starts at an offset.
func (e *Editor) SetLocAlias(op Op, nameAt, start uint32) {
	if !op.Has(hasExtra) && !e.m.NoShortcuts {
		if foundLoc, foundStart := op.lastLocAlias(); foundLoc == nameAt|locIsAlias && foundStart == start {
			op.d.attrsOrExtra |= endsInLocAlias
			return
		}
	}
	extra := e.extraOf(op)
	extra.loc, extra.locStart = nameAt|locIsAlias, start
}

// locID returns what opExtra.loc holds for an op with the location of o, which may be none.
func (o Op) locID() uint32 {
	if !o.Exists() {
		return 0
	}
	loc, _ := o.locFields()
	if loc == 0 && o.m.Binary != nil {
		return o.m.binaryLoc(o.d.span).KeptID()
	}
	return loc
}

// HasLoc reports whether Loc is not nil, and is faster.
func (o Op) HasLoc() bool {
	return o.Exists() && o.d.attrsOrExtra&endsInLocAlias != 0 || o.locID() != 0
}

// Loc returns the location that was written for the op, or nil if it is its Place.
func (o Op) Loc() *Attr {
	if name := o.LocAlias(); name != "" {
		o.m.ReadLocs()
		return o.m.Alias(name).Attr
	}
	return o.m.AttrWithID(o.locID())
}

// LocAlias returns the name, with its #, if the op's location was written as an alias that is defined below. It is "" otherwise.
func (o Op) LocAlias() string {
	loc, _ := o.locFields()
	if loc&locIsAlias == 0 {
		return ""
	}
	rest := o.m.Text.Source.Text()[loc&^locIsAlias:]
	return rest[:strings.IndexAny(rest, ")/ \t\r\n\x00")]
}
