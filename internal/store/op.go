package store

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// opData is the record of an op. Here and in the other records, an id of 0 means none.
type opData struct {
	name uint32 // in Context.names
	// block holds the op between prev and next. All three are 0 while the op is in no block.
	block, prev, next uint32
	// The operands are numOperands adjacent records of Module.uses, and the results are adjacent in Module.values.
	operands, numOperands uint32
	results, numResults   uint32
	// attrsOrExtra is the id of the op's dictionary or, with hasExtra, of the opExtra that holds it. See endsInLocAlias too.
	attrsOrExtra uint32
	span         Span   // see Op.Span
	order        uint32 // greater than that of prev, so that IsBefore takes constant time
	flags        Flags
	// generation rises when the record is freed, so that old handles know that their op was erased.
	generation uint16
}

// opExtra holds what most ops lack.
type opExtra struct {
	attrs  uint32 // a dictionary; never 0
	props  uint32 // see Op.Props
	anchor uint32 // see Op.Anchor
	// The ids of the regions are adjacent in Module.lists, and so are those of the successors.
	regions, numRegions       uint32
	successors, numSuccessors uint32
	// operandOffsets is the first of adjacent records in Module.lists, which hold Use.At for each operand.
	// It is 0 if Use.At can find the offsets in the op's text.
	operandOffsets uint32
	loc            uint32 // see Op.Loc and locIsAlias
	locStart       uint32 // the offset of loc(...) in the source, or 0
}

// An Op is a handle to an operation.
type Op struct {
	m          *Module
	d          *opData
	id         uint32
	generation uint16
}

// Op returns the op with that ID, or none for 0.
func (m *Module) Op(id uint32) Op {
	if id == 0 {
		return Op{}
	}
	d := m.ops.at(id)
	return Op{m, d, id, d.generation}
}

// Exists reports whether o is not the zero handle.
func (o Op) Exists() bool { return o.d != nil }

// Erased reports whether the op has been erased.
func (o Op) Erased() bool { return o.d.generation != o.generation || o.Has(erased) }

// ID returns a number to index side tables with. An erased op's ID is given out again.
func (o Op) ID() uint32 { return o.id }

// Module returns the module that holds the op.
func (o Op) Module() *Module { return o.m }

// Context returns the context of the op's types and attributes.
func (o Op) Context() *Context { return o.m.Context }

// Name returns the op's name.
func (o Op) Name() *OpName { return *o.m.names.at(o.d.name) }

// NameID returns Name().ID() without a look-up.
func (o Op) NameID() uint32 { return o.d.name }

// Is reports whether o exists, has that name, and is what any definition of that name says.
func (o Op) Is(name string) bool { return o.IsNamed(name) && !o.Name().IsUnregistered }

// IsNamed reports whether o exists and has that name, even if it does not fit the definition.
func (o Op) IsNamed(name string) bool { return o.Exists() && o.Name().Text == name }

// Def returns the op's definition, or nil if it is opaque or not registered.
func (o Op) Def() *ods.Op { return o.Name().Def }

// HasTrait reports whether the op is known to have any of the traits.
func (o Op) HasTrait(traits ods.Traits) bool { return o.Name().Traits.Has(traits) }

// Place returns the op's text or, for a new op, that of the op which gave rise to it.
func (o Op) Place() diag.Span { return o.m.Place(o.d.span) }

// Block returns the block that holds the op, or none.
func (o Op) Block() Block { return o.m.Block(o.d.block) }

// Parent returns the op around o, or none.
func (o Op) Parent() Op {
	if o.d.block == 0 {
		return Op{}
	}
	return o.Block().Parent()
}

// Next returns the following op of the block, or none.
func (o Op) Next() Op { return o.m.Op(o.d.next) }

// Prev returns the preceding op of the block, or none.
func (o Op) Prev() Op { return o.m.Op(o.d.prev) }

// IsBefore reports whether o comes ahead of another op of its block.
func (o Op) IsBefore(other Op) bool { return o.d.order < other.d.order }

// Contains reports whether other is o or is nested in it.
func (o Op) Contains(other Op) bool {
	for other.Exists() && other != o {
		other = other.Parent()
	}
	return other.Exists()
}

// NumOperands returns the number of operands.
func (o Op) NumOperands() int { return int(o.d.numOperands) }

// Operand returns operand i.
func (o Op) Operand(i int) Value {
	id := o.m.uses.at(item(o.d.operands, o.d.numOperands, i)).value
	return Value{o.m, o.m.values.at(id), id}
}

// Use returns the use that is operand i.
func (o Op) Use(i int) Use {
	id := item(o.d.operands, o.d.numOperands, i)
	return Use{o.m, o.m.uses.at(id), id}
}

// Operands returns all the operands.
func (o Op) Operands() Range { return Range{o.m, o.d.operands, o.d.numOperands, true} }

// NumResults returns the number of results.
func (o Op) NumResults() int { return int(o.d.numResults) }

// Result returns result i.
func (o Op) Result(i int) Value {
	id := item(o.d.results, o.d.numResults, i)
	return Value{o.m, o.m.values.at(id), id}
}

// Results returns all the results.
func (o Op) Results() Range { return Range{o.m, o.d.results, o.d.numResults, false} }

// IsUsed reports whether any result has a use.
func (o Op) IsUsed() bool {
	for i := range o.d.numResults {
		if o.m.values.at(o.d.results+i).firstUse != 0 {
			return true
		}
	}
	return false
}

// Attrs returns the dictionary of the op's attributes. For a registered op it holds the inherent ones too.
func (o Op) Attrs() *Attr { return *o.m.attrs.byID.at(o.attrsID()) }

func (o Op) attrsID() uint32 {
	if o.Has(hasExtra) {
		return o.m.extras.at(o.d.attrsOrExtra).attrs
	}
	return o.d.attrsOrExtra &^ endsInLocAlias
}

// AllAttrs returns the dictionary of the op's attributes and properties together.
func (o Op) AllAttrs() *Attr {
	if props := o.Props(); props != nil {
		return o.m.Dict(slices.Concat(o.Attrs().Entries, props.Entries))
	}
	return o.Attrs()
}

// Attr returns the property or attribute with that name, or nil.
func (o Op) Attr(name string) *Attr {
	if o.extra().props != 0 {
		if found := o.Props().Get(name); found != nil {
			return found
		}
	}
	return o.Attrs().Get(name)
}

// Props returns what was written between < and > and is not among Attrs, or nil.
// That is all of it for an op that is not registered, and otherwise the entries that its definition lacks.
func (o Op) Props() *Attr { return o.m.AttrWithID(o.extra().props) }

// HasUnknownProps reports whether the op has properties that no definition explains.
func (o Op) HasUnknownProps() bool { return o.Props() != nil && len(o.Props().Entries) > 0 }

var noExtra opExtra

func (o Op) extra() *opExtra {
	if o.d.flags&hasExtra == 0 {
		return &noExtra
	}
	return o.m.extras.at(o.d.attrsOrExtra)
}

// NumRegions returns the number of regions.
func (o Op) NumRegions() int { return int(o.extra().numRegions) }

// Region returns region i.
func (o Op) Region(i int) Region {
	extra := o.extra()
	return o.m.region(*o.m.lists.at(item(extra.regions, extra.numRegions, i)))
}

// Regions yields the regions in order.
func (o Op) Regions() iter.Seq[Region] {
	return func(yield func(Region) bool) {
		for i := range o.NumRegions() {
			if !yield(o.Region(i)) {
				return
			}
		}
	}
}

// NumSuccessors returns the number of successors.
func (o Op) NumSuccessors() int { return int(o.extra().numSuccessors) }

// Successor returns successor i.
func (o Op) Successor(i int) Block {
	extra := o.extra()
	return o.m.Block(*o.m.lists.at(item(extra.successors, extra.numSuccessors, i)))
}

// Walk yields o and then the ops nested in it, in text order.
func (o Op) Walk() iter.Seq[Op] { return func(yield func(Op) bool) { o.walk(yield) } }

func (o Op) walk(yield func(Op) bool) bool {
	if !yield(o) {
		return false
	}
	if o.Erased() {
		return true
	}
	for i := range o.NumRegions() {
		for block := range o.Region(i).Blocks() {
			for op := range block.Ops() {
				if !op.walk(yield) {
					return false
				}
			}
		}
	}
	return true
}

// FollowsOperands reports whether each operand is an argument of the op's block or the result of an earlier op there.
func (o Op) FollowsOperands() bool {
	d, m := o.d, o.m
	for i := range d.numOperands {
		owner := m.values.at(m.uses.at(d.operands + i).value).owner
		if owner&argumentBit != 0 {
			if owner != d.block|argumentBit {
				return false
			}
		} else if definer := m.ops.at(owner); definer.block != d.block || definer.order >= d.order {
			return false
		}
	}
	return true
}
