package affine

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// readSubscripted reads "%m[%i + 1]" and returns the position of the memref among the operands. Its type comes later.
func readSubscripted(r *syntax.Reader, s *syntax.State, name string) int {
	memref := len(s.Operands)
	s.Add(r.Operand())
	m, operands := builtin.ReadAffineOperands(r, "[]")
	s.Set(name, r.Ctx.AffineMap(m))
	s.Add(operands...)
	return memref
}

// writeSubscripted writes a space and what readSubscripted reads. The memref is the first of the operands.
func writeSubscripted(w *syntax.Writer, m *store.Attr, operands store.Range) {
	w.Byte(' ')
	w.Value(operands.At(0))
	w.Byte('[')
	builtin.WriteAffineOperands(w, m.Map, operands.From(1))
	w.Byte(']')
}

func checkSubscripted(op store.Op, m *store.Attr, operands store.Range) error {
	return cmp.Or(common.CheckIndices(operands.At(0).Type(), len(m.Map.Results)), checkDimsAndSymbols(op, m, operands.From(1)))
}

// readsBack reports whether expressions over values give this very map and these operands when they are read.
// Reading numbers the values as they first appear, and takes each just once. Upstream also refuses a second mention
// of an op with several results, as in [%p#0, %p#1].
func readsBack(m *affine.Map, operands store.Range) bool {
	var seen [affine.Symbol + 1]int
	values, groups := make([]uint32, 0, 16), make([]uint32, 0, 4)
	for input := range m.Mentions {
		position := int(input.Value)
		if position > seen[input.Kind] {
			return false
		}
		isFirst := position == seen[input.Kind]
		if input.Kind == affine.Symbol {
			position += m.Dims
		}
		value := operands.At(position)
		if isFirst {
			seen[input.Kind], values = seen[input.Kind]+1, append(values, value.ID())
		}
		if definer := value.Definer(); definer.Exists() && definer.NumResults() > 1 {
			groups = append(groups, definer.ID())
		}
	}
	return len(values) == m.Inputs() && areDistinct(values) && areDistinct(groups)
}

func areDistinct(ids []uint32) bool {
	slices.Sort(ids)
	return len(slices.Compact(ids)) == len(ids)
}

func readMemRefType(r *syntax.Reader) *store.Type {
	return r.TypeOfKind(store.MemRefType, "a memref type")
}

// An access is one of the four loads and stores.
type access struct{ stores, vector bool }

func (a access) hooks() syntax.Op {
	return syntax.Op{Parse: a.parse, Print: a.print, Verify: a.verify, Fits: a.fits}
}

// parts returns the value that is loaded or stored, and the memref with its indices.
func (a access) parts(op store.Op) (value store.Value, subscripted store.Range) {
	if a.stores {
		return op.Operand(0), op.Operands().From(1)
	}
	return op.Result(0), op.Operands()
}

func (a access) parse(r *syntax.Reader, s *syntax.State) {
	if a.stores {
		s.Add(r.Operand())
		r.Expect(",")
	}
	memref := readSubscripted(r, s, mapAttr)
	r.AttrDict(s)
	r.Expect(":")
	s.Operands[memref].Type = readMemRefType(r)
	t := s.Operands[memref].Type.Elem
	if a.vector {
		r.Expect(",")
		t = r.TypeOfKind(store.VectorType, "a vector type")
	}
	if a.stores {
		s.Operands[0].Type = t
	} else {
		s.AddResults(t)
	}
}

func (a access) print(w *syntax.Writer, op store.Op) {
	value, subscripted := a.parts(op)
	if a.stores {
		w.Byte(' ')
		w.Value(value)
		w.Byte(',')
	}
	writeSubscripted(w, op.Attr(mapAttr), subscripted)
	w.AttrDict(op, mapAttr)
	w.ColonType(subscripted.At(0).Type())
	if a.vector {
		w.Text(", ")
		w.Type(value.Type())
	}
}

func (a access) fits(op store.Op) bool {
	m := op.Attr(mapAttr).Map
	return readsBack(m, op.Operands().From(op.NumOperands()-m.Inputs()))
}

func (a access) verify(op store.Op) error {
	value, subscripted := a.parts(op)
	elem := value.Type()
	if a.vector {
		elem = elem.ElemOrSelf()
	}
	return cmp.Or(
		checkSubscripted(op, op.Attr(mapAttr), subscripted),
		common.CheckType("the element that is accessed", elem, subscripted.At(0).Type().Elem),
	)
}

const (
	isWrite      = "isWrite"
	localityHint = "localityHint"
	isDataCache  = "isDataCache"
)

func parsePrefetch(r *syntax.Reader, s *syntax.State) {
	memref := readSubscripted(r, s, mapAttr)
	common.ReadPrefetchHints(r, s)
	r.AttrDict(s)
	r.Expect(":")
	s.Operands[memref].Type = readMemRefType(r)
}

func printPrefetch(w *syntax.Writer, op store.Op) {
	writeSubscripted(w, op.Attr(mapAttr), op.Operands())
	w.Text(", ", [...]string{"read", "write"}[op.Attr(isWrite).Int], ", locality<")
	w.Int(op.Attr(localityHint).Int)
	w.Text(">, ", [...]string{"instr", "data"}[op.Attr(isDataCache).Int])
	w.AttrDict(op, mapAttr, isWrite, localityHint, isDataCache)
	w.ColonType(op.Operand(0).Type())
}

func verifyPrefetch(op store.Op) error {
	m, indices := op.Attr(mapAttr), op.Operands().From(1)
	return cmp.Or(common.CheckIndices(op.Operand(0).Type(), len(m.Map.Results)), checkInputs(m, indices), checkDims(op, indices))
}
