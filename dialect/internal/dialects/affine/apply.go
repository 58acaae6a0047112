package affine

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// readInputs reads "(%dims)[%symbols]" for the map or set a, and returns how many operands that adds.
func readInputs(r *syntax.Reader, s *syntax.State, a *store.Attr) int {
	at := r.Pos()
	dims := r.OperandsIn("()")
	var symbols []syntax.Operand
	if r.Peek() == '[' {
		symbols = r.OperandsIn("[]")
	}
	if len(dims) != a.Map.Dims || len(symbols) != a.Map.Symbols {
		r.FailAtf(at, "expected %d dimensions and %d symbols, but found %d and %d", a.Map.Dims, a.Map.Symbols, len(dims), len(symbols))
	}
	s.AddAs(r.Ctx.Index, dims...)
	s.AddAs(r.Ctx.Index, symbols...)
	return a.Map.Inputs()
}

// writeApplied writes a map or set with what readInputs reads.
func writeApplied(w *syntax.Writer, a *store.Attr, operands store.Range) {
	w.Attr(a)
	w.ValuesIn("()", operands.Slice(0, a.Map.Dims))
	if a.Map.Symbols > 0 {
		w.ValuesIn("[]", operands.From(a.Map.Dims))
	}
}

func checkInputs(a *store.Attr, operands store.Range) error {
	if operands.Len() != a.Map.Inputs() {
		return fmt.Errorf("expected %d operands for the dimensions and symbols of %s, but found %d", a.Map.Inputs(), a, operands.Len())
	}
	return checkAllIndices(operands)
}

func checkAllIndices(operands store.Range) error {
	for _, operand := range operands.All() {
		if t := operand.Type(); t.Kind != store.IndexType {
			return fmt.Errorf("expected an operand of type 'index', but found '%s'", t)
		}
	}
	return nil
}

func readAttrOfKind(r *syntax.Reader, kind store.AttrKind, what string) *store.Attr {
	at := r.Pos()
	a := r.Attr()
	if a.Kind != kind {
		r.FailAtf(at, "expected %s, but found '%s'", what, a)
	}
	return a
}

func parseApply(r *syntax.Reader, s *syntax.State) {
	m := readAttrOfKind(r, store.AffineMapAttr, "an affine map")
	s.Set(mapAttr, m)
	readInputs(r, s, m)
	r.AttrDict(s)
	s.AddResults(r.Ctx.Index)
}

func printApply(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	writeApplied(w, op.Attr(mapAttr), op.Operands())
	w.AttrDict(op, mapAttr)
}

func verifyApply(op store.Op) error {
	m := op.Attr(mapAttr)
	if err := cmp.Or(checkInputs(m, op.Operands()), common.CheckCount("results of the map", len(m.Map.Results), 1)); err != nil {
		return err
	}
	return checkNoDimAsSymbol(op, op.Operands().From(m.Map.Dims))
}

func verifyExtremum(op store.Op) error { return checkBound(op.Attr(mapAttr), op.Operands()) }

// checkBound checks a map of whose results the least or the greatest is taken.
func checkBound(m *store.Attr, operands store.Range) error {
	if len(m.Map.Results) == 0 {
		return fmt.Errorf("expected a map with at least one result, but found %s", m)
	}
	return checkInputs(m, operands)
}
