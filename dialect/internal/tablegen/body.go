package tablegen

import (
	"maps"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

type class struct {
	name string
	span diag.Span
	typ  valueType
	body *body
	// instance is shared by the anonymous instances of the class.
	instance *body
	// defs holds the records that inherit from it.
	defs []*Record
}

func (c *class) instanceBody(at place, work *budget) *body {
	if c.instance == nil {
		c.instance = newBody(&scope{})
		c.instance.inherit(parent{place: at, class: c}, work)
	}
	return c.instance
}

// A body is a class or a def with its inheritance flattened.
type body struct {
	// bases starts with the body itself. The bases of each parent follow, in one piece.
	bases  []base
	supers []*class
	// superSet is made for a body with too many supers to search.
	superSet map[*class]bool
	fields   []field
	// index finds a field by name. It belongs to a parent until ownsIndex is set.
	index     map[string]int
	ownsIndex bool
	checks    []check
}

// A base is one use of a class in a body, which gets a frame in each record.
type base struct {
	scope  *scope
	args   []expr // by parameter; nil stands for the default
	caller int    // the base in which args are evaluated
}

type field struct {
	*declaration
	init expr // nil if unset
	base int  // in which init is evaluated
}

type declaration struct {
	name string
	typ  *valueType
	at   place
	// mayBeStuck is set by the keyword `field`.
	mayBeStuck bool
}

// A check is an `assert` or `dump` in a body.
type check struct {
	statement
	base int
}

// A parent is a class with its arguments.
type parent struct {
	place
	class *class
	args  []expr
}

// An override is a `let`.
type override struct {
	place
	name  string
	bits  []piece
	value expr
}

func newBody(own *scope) *body { return &body{bases: []base{{scope: own}}} }

func (b *body) scope() *scope { return b.bases[0].scope }

func (b *body) isEmpty() bool {
	return len(b.bases) == 1 && len(b.fields) == 0 && len(b.scope().variables) == 0
}

func (b *body) clone() *body {
	return &body{
		bases: slices.Clip(b.bases), supers: slices.Clip(b.supers), superSet: maps.Clone(b.superSet),
		fields: slices.Clone(b.fields), index: b.index, checks: slices.Clip(b.checks),
	}
}

func (b *body) inherits(c *class) bool {
	if b.superSet != nil {
		return b.superSet[c]
	}
	return slices.Contains(b.supers, c)
}

func (b *body) addSuper(c *class) {
	const searchable = 32
	b.supers = append(b.supers, c)
	if b.superSet != nil {
		b.superSet[c] = true
	} else if len(b.supers) > searchable {
		b.superSet = map[*class]bool{}
		for _, super := range b.supers {
			b.superSet[super] = true
		}
	}
}

func (b *body) inherit(p parent, work *budget) {
	from, offset := p.class.body, len(b.bases)
	if from == b {
		fail(p.span(), "'%s' cannot inherit from itself", p.class.name)
	}
	if b.inherits(p.class) {
		fail(p.span(), "this already inherits from '%s'", p.class.name)
	}
	work.spend(p.span(), 2*len(from.bases)+len(from.fields)+len(from.checks), valueCost)

	b.supers = slices.Grow(b.supers, len(from.supers)+1)
	for _, super := range from.supers {
		b.addSuper(super)
	}
	b.addSuper(p.class)

	b.bases = append(b.bases, from.bases...)
	for i := offset; i < len(b.bases); i++ {
		b.bases[i].caller += offset
	}
	b.bases[offset].args, b.bases[offset].caller = p.args, 0

	isFirst := len(b.fields) == 0
	if isFirst {
		b.index, b.ownsIndex = from.index, false
	}
	b.fields = slices.Grow(b.fields, len(from.fields))
	for _, inherited := range from.fields {
		inherited.base += offset
		if isFirst {
			b.fields = append(b.fields, inherited)
		} else {
			b.declare(inherited)
		}
	}
	for _, c := range from.checks {
		b.checks = append(b.checks, check{c.statement, c.base + offset})
	}
}

// declare adds a field and returns its position. A field that exists keeps its type and takes the new value.
func (b *body) declare(f field) int {
	if i, exists := b.index[f.name]; exists {
		b.fields[i].init, b.fields[i].base = f.init, f.base
		return i
	}
	if !b.ownsIndex {
		b.index, b.ownsIndex = maps.Clone(b.index), true
		if b.index == nil {
			b.index = map[string]int{}
		}
	}
	b.index[f.name] = len(b.fields)
	b.fields = append(b.fields, f)
	return len(b.fields) - 1
}

func (b *body) override(o override) {
	i, exists := b.index[o.name]
	if !exists {
		fail(o.span(), "there is no field '%s' to set%s", o.name, phrase.Hint(o.name, slices.Sorted(maps.Keys(b.index))))
	}
	f := &b.fields[i]
	value := o.value
	if o.bits != nil {
		if f.typ.kind != Bits {
			fail(o.span(), "only a field of type bits can be set in part, but '%s' is of type %s", o.name, f.typ)
		}
		value = &bitsUpdate{override: o, previous: *f}
	}
	f.init, f.base = value, 0
}
