package syntax

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A State collects the parts of an op while its custom syntax is read.
// The parser then resolves the operands, and fills in default attributes and implicit terminators.
type State struct {
	Name *store.OpName
	At   int // of the op's name
	// NumNames is how many results the text names, or 0 if it names none.
	NumNames int

	Operands   []Operand
	Types      []*store.Type // of the results
	Attrs      []store.NamedAttr
	Props      *store.Attr // see store.Op.Props
	Regions    []store.Region
	Successors []store.Block
}

// Reset empties the state and keeps its memory.
func (s *State) Reset(name *store.OpName, at int) {
	s.Name, s.At, s.NumNames, s.Props = name, at, 0, nil
	s.Operands, s.Types, s.Attrs = s.Operands[:0], s.Types[:0], s.Attrs[:0]
	s.Regions, s.Successors = s.Regions[:0], s.Successors[:0]
}

// Add appends operands that already have their types.
func (s *State) Add(operands ...Operand) { s.Operands = append(s.Operands, operands...) }

// AddAs appends operands that are all of type t.
func (s *State) AddAs(t *store.Type, operands ...Operand) {
	for _, operand := range operands {
		operand.Type = t
		s.Operands = append(s.Operands, operand)
	}
}

// AddResults appends result types.
func (s *State) AddResults(types ...*store.Type) { s.Types = append(s.Types, types...) }

// AddRegion appends a region.
func (s *State) AddRegion(r store.Region) { s.Regions = append(s.Regions, r) }

// Set gives the op an attribute, in place of any that it has with that name. A nil value removes it.
func (s *State) Set(name string, value *store.Attr) {
	s.Attrs = append(s.Attrs, store.NamedAttr{Name: name, Value: value})
}

// Get returns an attribute that has been read or set, or nil.
func (s *State) Get(name string) *store.Attr { return store.Find(s.Attrs, name) }

// SetSegments records how many operands each group of the op holds.
func (r *Reader) SetSegments(s *State, sizes ...int) {
	values := make([]int64, 0, 8)
	for _, size := range sizes {
		values = append(values, int64(size))
	}
	s.Set(ods.OperandSegmentSizes, r.Ctx.IntArray(r.Ctx.I32, values...))
}

// AttrDict reads the op's "{...}", if that is next.
func (r *Reader) AttrDict(s *State) {
	if r.AtBrace() {
		r.attrEntries(s)
	}
}

// AttrDictWithKeyword reads the op's "attributes {...}", if that is next.
func (r *Reader) AttrDictWithKeyword(s *State) {
	if r.Accept("attributes") {
		r.attrEntries(s)
	}
}

// attrEntries lets the dictionary repeat what the op's syntax has set, but not contradict it.
func (r *Reader) attrEntries(s *State) {
	at, known := r.Pos(), len(s.Attrs)
	if !r.AtBrace() {
		r.Expected("'{'")
	}
	s.Attrs = append(s.Attrs, r.OptionalDict().Entries...)
	for i := known; i < len(s.Attrs); i++ {
		entry := &s.Attrs[i]
		if def := s.Name.Def; def != nil {
			entry.Name = DiscardableName(def, entry.Name)
		}
		if earlier := store.Find(s.Attrs[:known], entry.Name); earlier != nil && earlier != entry.Value {
			r.FailAtf(at, "the attribute '%s' is given twice, as %s and as %s", entry.Name, earlier, entry.Value)
		}
	}
}

// DiscardableName returns the name under which an op keeps an entry of its attribute dictionary.
func DiscardableName(def *ods.Op, name string) string {
	if attr := def.Attr(name); attr != nil && attr.Property {
		return name + store.Shadowed
	}
	return name
}
