package linalg

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	iteratorTypes = "iterator_types"
	iteratorType  = "linalg.iterator_type"
)

// isTrait reports whether an attribute is written in the dictionary ahead of the operands.
func isTrait(entry store.NamedAttr) bool {
	return entry.Name == indexingMaps || entry.Name == iteratorTypes || entry.Name == "doc" || entry.Name == "library_call"
}

func parseGeneric(r *syntax.Reader, s *syntax.State) {
	at := r.Pos()
	traits := r.Attr()
	if !traits.Get(iteratorTypes).IsKind(store.ArrayAttr) {
		r.FailAtf(at, "expected a dictionary with an array as '%s', but found %s", iteratorTypes, traits)
	}
	for _, entry := range traits.Entries {
		if entry.Name == iteratorTypes {
			entry.Value = iteratorsNamed(r, at, entry.Value)
		}
		s.Set(entry.Name, entry.Value)
	}
	inputs, outputs := readOperands(r, s)
	if r.Accept("attrs") {
		r.Expect("=")
		r.AttrDict(s)
	}
	r.SetSegments(s, inputs, outputs)
	s.AddRegion(r.Region(nil))
	s.AddResults(r.OptionalArrowTypes()...)
}

// iteratorsNamed turns the strings of an array into #linalg.iterator_type.
func iteratorsNamed(r *syntax.Reader, at int, names *store.Attr) *store.Attr {
	iterators := append(make([]*store.Attr, 0, 8), names.Elems...)
	for i, name := range iterators {
		if name.Kind == store.StringAttr {
			iterators[i] = common.EnumAttr(r.Ctx, iteratorType, name.Text)
		}
		if !iterators[i].Is(iteratorType) {
			r.FailAtf(at, `expected "parallel" or "reduction" as an iterator type, but found %s`, name)
		}
	}
	return r.Ctx.Array(iterators...)
}

// hasOperands tells that the region will not stand where upstream looks for a second dictionary.
func hasOperands(op store.Op) bool { return op.NumOperands() > 0 }

func printGeneric(w *syntax.Writer, op store.Op) {
	var traits, others []store.NamedAttr
	for _, entry := range op.Attrs().Entries {
		switch {
		case entry.Name == iteratorTypes:
			names := mapped.Slice(entry.Value.Elems, func(a *store.Attr) *store.Attr { return w.Ctx.String(common.EnumText(a)) })
			traits = append(traits, store.NamedAttr{Name: entry.Name, Value: w.Ctx.Array(names...)})
		case isTrait(entry):
			traits = append(traits, entry)
		case entry.Name != ods.OperandSegmentSizes:
			others = append(others, entry)
		}
	}
	w.Byte(' ')
	w.Attr(w.Ctx.Dict(traits)) // the source may have an alias for it
	writeOperands(w, op)
	w.OptionalEntries(" attrs =  ", others)
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.OptionalArrowTypes(op.Results().Types())
}

func verifyGeneric(op store.Op) error {
	maps, loops := op.Attr(indexingMaps), op.Attr(iteratorTypes).Len()
	if maps.Len() > 0 && maps.Elems[0].Map.Dims != loops {
		return fmt.Errorf("expected maps with a dimension for each of the %d iterator types, but found %s", loops, maps.Elems[0])
	}
	return cmp.Or(checkStructured(op), checkMaps(op, maps))
}

func verifyIndex(op store.Op) error {
	if parent := op.Parent(); parent.Exists() && parent.Def() != nil && !parent.Def().HasTrait("LinalgOp") {
		return fmt.Errorf("expected to be in the body of a linalg op, but found '%s' around it", parent.Name().Text)
	}
	if parent := op.Parent(); parent.Exists() && parent.Is("linalg.generic") {
		if dim, loops := op.Attr("dim").Int, parent.Attr(iteratorTypes).Len(); dim >= int64(loops) {
			return fmt.Errorf("expected one of the %d loops of the op around it, but found the dimension %d", loops, dim)
		}
	}
	return nil
}
