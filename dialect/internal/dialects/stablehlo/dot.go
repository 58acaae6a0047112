package stablehlo

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const precisionName = prefix + "precision"

// parseDotDims reads "batching_dims = [0] x [0], contracting_dims = [2] x [1]", of which the first part is optional.
func parseDotDims(r *syntax.Reader, args []*syntax.Slot) {
	none := r.Ctx.IntArray(r.Ctx.I64)
	lists := []*store.Attr{none, none, none, none}
	readPair := func(keyword string, pair []*store.Attr) {
		r.Expect(keyword, "=")
		pair[0] = readDims(r)
		r.Expect("x")
		pair[1] = readDims(r)
	}
	if r.At("batching_dims") {
		readPair("batching_dims", lists)
		r.Expect(",")
	}
	readPair("contracting_dims", lists[2:])
	args[0].Attr = r.Ctx.DialectAttr(dotName, lists...)
}

func printDotDims(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	lists := args[0].Attr.Elems
	writePair := func(keyword string, pair []*store.Attr) {
		w.Text(keyword, " = ")
		hlo.WriteDims(w, "[]", pair[0])
		w.Text(" x ")
		hlo.WriteDims(w, "[]", pair[1])
	}
	if lists[0].Len()+lists[1].Len() > 0 {
		writePair("batching_dims", lists)
		w.Text(", ")
	}
	writePair("contracting_dims", lists[2:])
}

// parseDotOptions reads ", precision = [...]" and, if there is a place for it, ", algorithm = <...>". Both are optional.
func parseDotOptions(r *syntax.Reader, args []*syntax.Slot) {
	takesAlgorithm := len(args) > 1
	if !r.Accept(",") {
		return
	}
	if !takesAlgorithm || !r.At("algorithm") {
		var levels []*store.Attr
		r.Expect("precision", "=")
		r.Delimited("[]", func() { levels = append(levels, hlo.ReadAttrOf(r, precisionName)) })
		args[0].Attr = r.Ctx.Array(levels...)
		if !takesAlgorithm || !r.Accept(",") {
			return
		}
	}
	r.Expect("algorithm", "=")
	args[1].Attr = hlo.ReadAttrOf(r, prefix+"dot_algorithm")
}

func printDotOptions(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if levels := args[0].Attr; levels != nil {
		w.Text(", precision = [")
		w.List(levels.Len(), func(i int) { w.Text(common.EnumText(levels.Elems[i])) })
		w.Byte(']')
	}
	if len(args) > 1 && args[1].Attr != nil {
		w.Text(", algorithm = ")
		w.StrippedAttr(args[1].Attr)
	}
}

func verifyPrecision(op store.Op) error {
	levels := op.Attr("precision_config")
	for i := range levels.Len() {
		if !levels.Elems[i].Is(precisionName) {
			return fmt.Errorf("expected a #stablehlo<precision ...> for each operand, but found %s", levels.Elems[i])
		}
	}
	return nil
}

func verifyDotGeneral(op store.Op) error {
	lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type()
	if err := verifyPrecision(op); err != nil || lhs.Unranked || rhs.Unranked {
		return err
	}
	shape, err := hlo.DotShape(lhs, rhs, op.Attr("dot_dimension_numbers"))
	if err != nil {
		return err
	}
	return hlo.CheckCompatible("result", op.Results(), []*store.Type{hlo.Tensor(shape, op.Result(0).Type().Elem)})
}

func verifyDot(op store.Op) error {
	lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type()
	if err := verifyPrecision(op); err != nil || lhs.Unranked || rhs.Unranked {
		return err
	}
	rows, columns := strings.Repeat("m", min(len(lhs.Shape)/2, 1)), strings.Repeat("n", min(len(rhs.Shape)/2, 1))
	return common.CheckAxes(op, rows+"k", "k"+columns, rows+columns)
}
