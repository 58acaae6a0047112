package store

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Binary is what a module that was read from a binary file keeps in place of text.
// Its spans nest as those of generic text would, but count ops and not bytes: see AddPlace.
type Binary struct {
	// Producer names what wrote the file.
	Producer string
	// ArtifactVersion is the vhlo.Version of a portable artifact, and otherwise 0.
	ArtifactVersion int
	// Dialects holds those that the file mentions, and DialectVersions the bytes that some give as their version.
	Dialects        []string
	DialectVersions map[string]string

	// Export is the whole of a file from jax.export, in its first module. Gradient is its next module, or nil.
	Export   string
	Gradient *Module
	// Signature is the type that the export gives the module's main function.
	Signature *Attr

	places      []binaryPlace
	numDistinct int64
}

// A Location is that of an op in a binary file. Most are a position that no other op has, and making an attribute of
// each would take a third of the time to read and write the file.
type Location struct {
	// Attr is the location or, if Line is not 0, the name of the file as a string.
	Attr         *Attr
	Line, Column uint32
}

// A binaryPlace holds a Location, and the name of the op's function, which may be 0. It has IDs for the attributes.
type binaryPlace struct{ attr, line, column, function uint32 }

// offsetsPerOp is about as many bytes as an op has in text, so that work is shared out by spans as it is there.
const offsetsPerOp = 32

// MaxBinaryOps is how many ops those spans can count.
const MaxBinaryOps = math.MaxUint32/offsetsPerOp - 1

// AddPlace returns the span for an op with that location, in the function of that name or, with nil, in none.
func (b *Binary) AddPlace(loc Location, function *Attr) Span {
	b.places = append(b.places, binaryPlace{loc.Attr.ID(), loc.Line, loc.Column, function.ID()})
	return Span{uint32(len(b.places)) * offsetsPerOp, b.End()}
}

// End returns where the span of the latest op ends.
func (b *Binary) End() uint32 { return uint32(len(b.places)+1)*offsetsPerOp - 1 }

// CloseSpan extends the span of a decoded op, and those of its regions, over the ops that were read since.
func (b *Binary) CloseSpan(op Op) {
	op.d.span.End = b.End()
	for region := range op.Regions() {
		region.SetSpan(op.d.span)
	}
}

func (b *Binary) placeOf(s Span) binaryPlace {
	if s.Start < offsetsPerOp {
		return binaryPlace{}
	}
	return b.places[s.Start/offsetsPerOp-1]
}

// ExpectOps makes room for the places of about so many ops.
func (b *Binary) ExpectOps(count int) { b.places = slices.Grow(b.places, count) }

// Position returns the op's location if that is a position in a binary file, which has no attribute yet.
func (o Op) Position() (Location, bool) {
	if o.m.Binary == nil || o.extra().loc != 0 {
		return Location{}, false
	}
	place := o.m.Binary.placeOf(o.d.span)
	return Location{o.m.AttrWithID(place.attr), place.line, place.column}, place.line != 0
}

// binaryLoc returns the location that a binary file has for a span, or nil.
func (m *Module) binaryLoc(s Span) *Attr {
	place := m.Binary.placeOf(s)
	if place.line == 0 {
		return m.AttrWithID(place.attr)
	}
	return m.Attr(&Attr{Kind: FileLoc, Text: m.AttrWithID(place.attr).Text, Ints: []int64{int64(place.line), int64(place.column)}})
}

// NewDistinct returns a distinct attribute that differs from all the others in the file.
func (b *Binary) NewDistinct(referenced *Attr) *Attr {
	b.numDistinct++
	return referenced.ctx.Attr(&Attr{Kind: DistinctAttr, Int: b.numDistinct - 1, Elems: []*Attr{referenced}})
}

// AppendDecoded creates an op of a binary file at the end of a block.
func (e *Editor) AppendDecoded(b Block, s *OpState) Op {
	op := e.Create(s)
	op.Clear(Implicit)
	op.link(b, Op{})
	return op
}

// WithGradients yields the module and then, if it is from an export, each of its gradients.
func (m *Module) WithGradients() iter.Seq[*Module] {
	return func(yield func(*Module) bool) {
		for next := m; next != nil && yield(next) && next.Binary != nil; {
			next = next.Binary.Gradient
		}
	}
}

// binaryPlace points to an op's own location if it has one, and names its function.
func (m *Module) binaryPlace(s Span) diag.Span {
	place, file := m.Binary.placeOf(s), m.Text.Source.Name()
	position, description := diag.Position{File: file}, ""
	if function := m.AttrWithID(place.function); function != nil {
		description = "  in " + m.SymbolRef(function.Text).Brief()
	}
	if loc := firstFileLoc(m.binaryLoc(s)); loc != nil {
		if description == "" {
			description = "  in " + file
		} else {
			description += " of " + file
		}
		position = diag.Position{File: loc.Text, Line: int(loc.Ints[0]), Column: int(loc.Ints[1])}
		if !utf8.ValidString(loc.Text) || strings.ContainsFunc(loc.Text, unicode.IsControl) {
			position.File = strconv.Quote(loc.Text)
		}
	}
	return diag.At(position, description)
}

// firstFileLoc returns the innermost place in a file that a location names, or nil. loc may be nil.
func firstFileLoc(loc *Attr) *Attr {
	const mostVisited = 1000 // locations share their parts, so they may be too many to visit
	stack := []*Attr{loc}
	for visited := 0; len(stack) > 0 && visited < mostVisited; visited++ {
		loc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if loc.IsKind(FileLoc) && loc.Ints[0] > 0 {
			return loc
		}
		if loc != nil && loc.IsLocation() {
			for _, part := range slices.Backward(loc.Elems[:min(len(loc.Elems), mostVisited)]) {
				stack = append(stack, part)
			}
		}
	}
	return nil
}
