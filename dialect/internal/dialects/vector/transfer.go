package vector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	permutationMap = "permutation_map"
	inBounds       = "in_bounds"
)

func parseRead(r *syntax.Reader, s *syntax.State) {
	common.ReadSubscripted(r, s)
	indices := len(s.Operands) - 1
	r.Expect(",")
	padding, mask := r.Operand(), readOptionalMask(r)
	r.AttrDict(s)
	r.Expect(":")
	base := readBaseType(r)
	r.Expect(",")
	vector := readVectorType(r)
	s.Operands[0].Type = base
	s.AddAs(base.Elem, padding)
	completeTransfer(r, s, base, vector, mask)
	s.AddResults(vector)
	r.SetSegments(s, 1, indices, 1, len(mask))
}

func parseWrite(r *syntax.Reader, s *syntax.State) {
	s.Add(r.Operand())
	r.Expect(",")
	common.ReadSubscripted(r, s)
	indices, mask := len(s.Operands)-2, readOptionalMask(r)
	r.AttrDict(s)
	r.Expect(":")
	vector := readVectorType(r)
	r.Expect(",")
	base := readBaseType(r)
	s.Operands[0].Type, s.Operands[1].Type = vector, base
	completeTransfer(r, s, base, vector, mask)
	if base.Kind == store.TensorType {
		s.AddResults(base)
	}
	r.SetSegments(s, 1, 1, indices, len(mask))
}

func readOptionalMask(r *syntax.Reader) []syntax.Operand {
	if r.AcceptByte(',') {
		return r.OneOperand()
	}
	return nil
}

func readBaseType(r *syntax.Reader) *store.Type {
	at, t := r.Pos(), r.Type()
	if !isBase(t) {
		r.FailAtf(at, "expected a ranked memref or tensor type, but found '%s'", t)
	}
	return t
}

func isBase(t *store.Type) bool { return t.HasRank() && t.Kind != store.VectorType }

// transferRank returns how many dimensions of the vector run along the base, whose elements may be vectors themselves.
func transferRank(base, vector *store.Type) int {
	if base.Elem.Kind == store.VectorType {
		return len(vector.Shape) - len(base.Elem.Shape)
	}
	return len(vector.Shape)
}

// completeTransfer adds the attributes that the text may leave out, and the mask, whose type follows from them.
func completeTransfer(r *syntax.Reader, s *syntax.State, base, vector *store.Type, mask []syntax.Operand) {
	permutation := s.Get(permutationMap)
	if permutation == nil {
		permutation = r.Ctx.AffineMap(defaultMap(r, s, base, vector))
		s.Set(permutationMap, permutation)
	}
	if permutation.Kind != store.AffineMapAttr {
		r.FailAtf(s.At, "expected an affine map in 'permutation_map', but found %s", permutation)
	}
	if s.Get(inBounds) == nil {
		s.Set(inBounds, r.Ctx.Array(slices.Repeat([]*store.Attr{r.Ctx.False}, len(permutation.Map.Results))...))
	}
	if mask != nil {
		if err := checkMap(permutation, base, vector); err != nil {
			r.FailAtf(s.At, "%v", err)
		}
		s.AddAs(maskType(permutation.Map, vector), mask...)
	}
}

func defaultMap(r *syntax.Reader, s *syntax.State, base, vector *store.Type) *affine.Map {
	rank := transferRank(base, vector)
	if rank < 0 || rank > len(base.Shape) {
		r.FailAtf(s.At, "expected a 'permutation_map', since the dimensions of '%s' are not the last ones of '%s'", vector, base)
	}
	identity := affine.Identity(len(base.Shape))
	return &affine.Map{Dims: identity.Dims, Results: identity.Results[identity.Dims-rank:]}
}

func isMinorIdentity(m *affine.Map) bool {
	for i, result := range m.Results {
		if result.Kind != affine.Dim || result.Value != int64(m.Dims-len(m.Results)+i) {
			return false
		}
	}
	return true
}

// maskType returns a vector of i1 with the dimensions that are not broadcast, in the order that they have in the base.
func maskType(m *affine.Map, vector *store.Type) *store.Type {
	dims := make([]dim, m.Dims)
	for i, result := range m.Results {
		if result.Kind == affine.Dim {
			dims[result.Value] = dimAt(vector, i)
		}
	}
	dims = slices.DeleteFunc(dims, func(d dim) bool { return d.size == 0 })
	if len(dims) == 0 {
		dims = []dim{{size: 1}}
	}
	return vectorOf(dims, vector.Context().I1)
}

func printRead(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	writeTransfer(w, op, op.Operands())
	w.ColonType(op.Operand(0).Type())
	w.Text(", ")
	w.Type(op.Result(0).Type())
}

func printWrite(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Value(op.Operand(0))
	w.Text(", ")
	writeTransfer(w, op, op.Operands().From(1))
	w.Text(" : ")
	w.TypesOf(op.Operands().Slice(0, 2))
}

// writeTransfer writes the operands from the base on, and the attributes that differ from the defaults.
func writeTransfer(w *syntax.Writer, op store.Op, operands store.Range) {
	subscripted := 1 + len(operands.At(0).Type().Shape)
	common.WriteSubscripted(w, operands.Slice(0, subscripted))
	for _, operand := range operands.From(subscripted).All() {
		w.Text(", ")
		w.Value(operand)
	}
	elided := append(make([]string, 0, 3), ods.OperandSegmentSizes)
	if isMinorIdentity(op.Attr(permutationMap).Map) {
		elided = append(elided, permutationMap)
	}
	if !slices.Contains(op.Attr(inBounds).Elems, w.Ctx.True) {
		elided = append(elided, inBounds)
	}
	w.AttrDict(op, elided...)
}

func verifyRead(op store.Op) error {
	base := op.Operand(0).Type()
	if err := checkTransfer(op, base, op.Result(0).Type()); err != nil {
		return err
	}
	return common.CheckType("the padding", op.OperandGroup(2).At(0).Type(), base.Elem)
}

func verifyWrite(op store.Op) error {
	base := op.Operand(1).Type()
	if err := checkTransfer(op, base, op.Operand(0).Type()); err != nil {
		return err
	}
	if slices.ContainsFunc(op.Attr(permutationMap).Map.Results, func(e *affine.Expr) bool { return e.Kind != affine.Dim }) {
		return fmt.Errorf("expected no broadcast in the map of a write, but found %s", op.Attr(permutationMap))
	}
	if base.Kind == store.TensorType || op.NumResults() > 0 {
		return common.CheckLike("result", op.Results(), op.OperandGroup(1), "the tensor that is written")
	}
	return nil
}

func checkTransfer(op store.Op, base, vector *store.Type) error {
	if !isBase(base) {
		return fmt.Errorf("expected a ranked memref or tensor, but found '%s'", base)
	}
	permutation := op.Attr(permutationMap)
	err := cmp.Or(
		common.CheckIndices(base, op.Group("indices").Len()), checkMap(permutation, base, vector), checkWholeElements(base, vector),
		common.CheckCount("flags in 'in_bounds'", op.Attr(inBounds).Len(), len(permutation.Map.Results)))
	if mask := op.Group("mask"); err == nil && mask.Len() > 0 {
		return common.CheckType("the mask", mask.At(0).Type(), maskType(permutation.Map, vector))
	}
	return err
}

func checkMap(permutation *store.Attr, base, vector *store.Type) error {
	m := permutation.Map
	if m.Symbols > 0 || m.Dims != len(base.Shape) || len(m.Results) != transferRank(base, vector) {
		return fmt.Errorf("expected a map from the dimensions of '%s' to those of '%s', but found %s", base, vector, permutation)
	}
	seen := slices.Grow(make([]bool, 0, 16), m.Dims)[:m.Dims] // on the stack for any usual rank
	for _, result := range m.Results {
		switch {
		case result.Kind == affine.Constant && result.Value == 0:
		case result.Kind == affine.Dim && !seen[result.Value]:
			seen[result.Value] = true
		default:
			return fmt.Errorf("expected only distinct dimensions and 0 as the map's results, but found %s", permutation)
		}
	}
	return nil
}

// checkWholeElements checks that the vector's last dimension covers a whole number of the base's elements.
func checkWholeElements(base, vector *store.Type) error {
	lastBits := func(t *store.Type) int64 {
		return int64(t.ElemOrSelf().BitWidth()) * max(common.SizeAt(t, len(t.Shape)-1), 1)
	}
	if unit := lastBits(base.Elem); unit > 0 && lastBits(vector)%unit != 0 {
		return fmt.Errorf("expected the last dimension of '%s' to hold a whole number of '%s'", vector, base.Elem)
	}
	return nil
}
