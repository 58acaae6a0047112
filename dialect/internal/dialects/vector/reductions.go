package vector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	indexingMaps  = "indexing_maps"
	iteratorTypes = "iterator_types"
	combiningKind = "kind"
)

func parseContract(r *syntax.Reader, s *syntax.State) {
	at, traits := r.Pos(), r.Attr()
	if !traits.IsKind(store.DictAttr) {
		r.FailAtf(at, "expected a dictionary with 'indexing_maps' and 'iterator_types', but found %s", traits)
	}
	s.Attrs = append(s.Attrs, traits.Entries...)
	operands := r.Operands()
	r.AttrDict(s)
	r.Expect(":")
	lhs := r.Type()
	r.Expect(",")
	rhs := r.Type()
	var accumulator *store.Type
	if r.AcceptByte(',') {
		accumulator = r.Type()
	}
	r.Expect("into")
	result := r.Type()
	s.Add(r.SetTypes(operands, []*store.Type{lhs, rhs, cmp.Or(accumulator, result)})...)
	s.AddResults(result)

	written := s.Get(iteratorTypes)
	if !written.IsKind(store.ArrayAttr) {
		r.FailAtf(at, "expected an array in 'iterator_types'")
	}
	iterators := make([]*store.Attr, len(written.Elems))
	for i, name := range written.Elems {
		iterators[i] = common.EnumAttr(r.Ctx, "vector.iterator_type", name.Text)
		if iterators[i] == nil {
			r.FailAtf(at, `expected "parallel" or "reduction" in 'iterator_types', but found %s`, name)
		}
	}
	s.Set(iteratorTypes, r.Ctx.Array(iterators...))
}

func printContract(w *syntax.Writer, op store.Op) {
	names := make([]*store.Attr, op.Attr(iteratorTypes).Len())
	for i, iterator := range op.Attr(iteratorTypes).Elems {
		names[i] = w.Ctx.String(common.EnumText(iterator))
	}
	w.Byte(' ')
	w.Entries([]store.NamedAttr{
		{Name: indexingMaps, Value: op.Attr(indexingMaps)},
		{Name: iteratorTypes, Value: w.Ctx.Array(names...)},
		{Name: combiningKind, Value: cmp.Or(op.Attr(combiningKind), common.EnumAttr(w.Ctx, "vector.kind", "add"))},
	})
	w.Byte(' ')
	w.Values(op.Operands())
	w.AttrDict(op, indexingMaps, iteratorTypes, combiningKind)
	w.Text(" : ")
	w.TypesOf(op.Operands().Slice(0, 2))
	w.Text(" into ")
	w.Type(op.Result(0).Type())
}

func verifyContract(op store.Op) error {
	maps, result := op.Attr(indexingMaps).Elems, op.Result(0).Type()
	if err := cmp.Or(common.CheckCount("indexing maps", len(maps), op.NumOperands()), common.CheckType("the accumulator", op.Operand(2).Type(), result)); err != nil {
		return err
	}
	sizes := make([]int64, op.Attr(iteratorTypes).Len())
	for i, indexing := range maps {
		m, t := indexing.Map, op.Operand(i).Type()
		if indexing.Kind != store.AffineMapAttr || m.Dims != len(sizes) || m.Symbols > 0 || len(m.Results) != len(t.Shape) || !m.IsProjectedPermutation() {
			return fmt.Errorf("expected indexing map #%d to pick the dimensions of '%s' from %d iterators, but found %s", i, t, len(sizes), indexing)
		}
		for j, iterator := range m.Results {
			size := &sizes[iterator.Value]
			if *size != 0 && *size != t.Shape[j] {
				return fmt.Errorf("expected the size %d of iterator d%d in dimension %d of operand #%d, but found '%s'", *size, iterator.Value, j, i, t)
			}
			*size = t.Shape[j]
		}
	}
	return checkKind(op, result)
}

func checkKind(op store.Op, t *store.Type) error {
	return common.CheckCombines(common.EnumText(op.Attr(combiningKind)), t)
}

func parseOuterProduct(r *syntax.Reader, s *syntax.State) {
	at, operands := r.Pos(), r.Operands()
	if len(operands) != 2 && len(operands) != 3 {
		r.FailAtf(at, "expected two factors and perhaps an accumulator, but found %d operands", len(operands))
	}
	r.AttrDict(s)
	r.Expect(":")
	lhs := readVectorType(r)
	r.Expect(",")
	rhs := r.Type()
	result := outerProductType(lhs, rhs)
	s.Add(r.SetTypes(operands, []*store.Type{lhs, rhs, result}[:len(operands)])...)
	s.AddResults(result)
}

func outerProductType(lhs, rhs *store.Type) *store.Type {
	return vectorOf(append(dimsOf(lhs), dimsOf(rhs)...), lhs.Elem)
}

func printOuterProduct(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Values(op.Operands())
	if op.NumOperands() == 2 && common.EnumText(op.Attr(combiningKind)) == "add" {
		w.AttrDict(op, combiningKind)
	} else {
		w.AttrDict(op)
	}
	w.Text(" : ")
	w.TypesOf(op.Operands().Slice(0, 2))
}

func fitsOuterProduct(op store.Op) bool {
	return op.Result(0).Type() == outerProductType(op.Operand(0).Type(), op.Operand(1).Type())
}

func verifyOuterProduct(op store.Op) error {
	lhs, rhs, result := op.Operand(0).Type(), op.Operand(1).Type(), op.Result(0).Type()
	if len(lhs.Shape) != 1 || rhs.Kind == store.VectorType && len(rhs.Shape) != 1 {
		return fmt.Errorf("expected a 1-D vector times a 1-D vector or a scalar, but found '%s' and '%s'", lhs, rhs)
	}
	if lhs.IsScalable() && rhs.Kind == store.VectorType && !rhs.IsScalable() {
		return fmt.Errorf("expected a scalable second vector to go with '%s', but found '%s'", lhs, rhs)
	}
	return cmp.Or(
		common.CheckShape("the result", result, outerProductType(lhs, rhs).Shape...),
		common.CheckLike("accumulator", op.Operands().From(2), op.Results().Slice(0, op.NumOperands()-2), "the result"),
		checkKind(op, result))
}

func verifyReduction(op store.Op) error {
	if t := op.Operand(0).Type(); len(t.Shape) > 1 {
		return fmt.Errorf("expected a vector with at most one dimension, but found '%s'", t)
	}
	return checkKind(op, op.Result(0).Type())
}

func verifyMultiReduction(op store.Op) error {
	source, reduced := op.Operand(0).Type(), common.Ints(op.Attr("reduction_dims"))
	var kept []dim
	for i, d := range dimsOf(source) {
		if !slices.Contains(reduced, int64(i)) {
			kept = append(kept, d)
		}
	}
	return common.CheckType("the result", op.Result(0).Type(), vectorOrScalar(kept, source.Elem))
}

func verifyScan(op store.Op) error {
	source, initial, along := op.Operand(0).Type(), op.Operand(1).Type(), op.Attr("reduction_dim").Int
	if along < 0 || along >= int64(len(source.Shape)) {
		return fmt.Errorf("expected a dimension of '%s', but found %d", source, along)
	}
	if !slices.Equal(initial.Shape, slices.Concat(source.Shape[:along], source.Shape[along+1:])) {
		return fmt.Errorf("expected an initial value like '%s' without dimension %d, but found '%s'", source, along, initial)
	}
	return checkKind(op, source)
}
