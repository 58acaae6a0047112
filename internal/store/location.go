package store

import (
	"strings"
	"sync"
)

// An op whose location is an alias that the source defines below it keeps only the offset of that name, as opExtra.loc
// with locIsAlias set. A module that is printed with its source preserved never needs to know what the alias stands for.
const (
	locIsAlias = 1 << 31
	// LastLocAlias is the largest offset that SetLocAlias takes.
	LastLocAlias = locIsAlias - 1
)

// SetLocReader says how to read the location aliases that the parser has left out of Aliases. read adds them there, and
// returns a function that finds one by its name.
func (m *Module) SetLocReader(read func() func(name string) *Attr) { m.readLocs = sync.OnceValue(read) }

// ReadLocs makes Aliases and the context hold all the source's locations. Op.Loc does that too when it has to.
func (m *Module) ReadLocs() {
	if m.readLocs != nil {
		m.readLocs()
	}
}

// SetLocAlias is like SetLoc for an alias that is defined further on, and whose name starts at an offset.
func (e *Editor) SetLocAlias(op Op, nameAt, start uint32) {
	extra := e.extraOf(op)
	extra.loc, extra.locStart = nameAt|locIsAlias, start
}

// locID returns what opExtra.loc holds for an op with the location of o, which may be none.
func (o Op) locID() uint32 {
	if !o.Exists() {
		return 0
	}
	loc := o.extra().loc
	if loc == 0 && o.m.Binary != nil {
		return o.m.binaryLoc(o.d.span).keptID()
	}
	return loc
}

// HasLoc reports whether Loc is not nil, and is faster.
func (o Op) HasLoc() bool { return o.locID() != 0 }

// Loc returns the location that was written for the op, or nil if it is its Place.
func (o Op) Loc() *Attr {
	if name := o.LocAlias(); name != "" {
		return o.m.readLocs()(name)
	}
	return o.m.attr(o.locID())
}

// LocAlias returns the name, with its #, if the op's location was written as an alias that is defined below. It is "" otherwise.
func (o Op) LocAlias() string {
	loc := o.extra().loc
	if loc&locIsAlias == 0 {
		return ""
	}
	rest := o.m.Text.Source.Text()[loc&^locIsAlias:]
	return rest[:strings.IndexAny(rest, ")/ \t\r\n\x00")]
}
