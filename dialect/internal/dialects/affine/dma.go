package affine

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A dma is affine.dma_start or affine.dma_wait. Its operands are a memref with its indices for
// each of the maps, then the number of elements, then perhaps a stride and the number of elements in each.
type dma struct {
	maps    []string
	strided bool
}

func (d dma) hooks() syntax.Op {
	return syntax.Op{Parse: d.parse, Print: d.print, Verify: d.verify, Fits: d.fits}
}

func (d dma) parse(r *syntax.Reader, s *syntax.State) {
	var memrefs []int
	for _, name := range d.maps {
		memrefs = append(memrefs, readSubscripted(r, s, name))
		r.Expect(",")
	}
	s.AddAs(r.Ctx.Index, r.Operand())
	if r.AcceptByte(',') {
		s.AddAs(r.Ctx.Index, r.Operands()...)
	}
	for i, memref := range memrefs {
		if i == 0 {
			r.Expect(":")
		} else {
			r.Expect(",")
		}
		s.Operands[memref].Type = readMemRefType(r)
	}
}

// split returns the memref and indices for each map, and the operands after them.
func (d dma) split(op store.Op) (subscripted []store.Range, counts store.Range) {
	counts = op.Operands()
	for _, name := range d.maps {
		length := min(1+op.Attr(name).Map.Inputs(), counts.Len())
		subscripted, counts = append(subscripted, counts.Slice(0, length)), counts.From(length)
	}
	return subscripted, counts
}

func (d dma) print(w *syntax.Writer, op store.Op) {
	subscripted, counts := d.split(op)
	for i, name := range d.maps {
		writeSubscripted(w, op.Attr(name), subscripted[i])
		w.Byte(',')
	}
	w.Byte(' ')
	w.Values(counts)
	w.Text(" : ")
	w.List(len(subscripted), func(i int) { w.Type(subscripted[i].At(0).Type()) })
}

func (d dma) fits(op store.Op) bool {
	subscripted, _ := d.split(op)
	for i, name := range d.maps {
		if !readsBack(op.Attr(name).Map, subscripted[i].From(1)) {
			return false
		}
	}
	return len(op.Attrs().Entries) == len(d.maps)
}

func (d dma) verify(op store.Op) error {
	subscripted, counts := d.split(op)
	if counts.Len() != 1 && (!d.strided || counts.Len() != 3) {
		return fmt.Errorf("expected the number of elements after the tag, and in a start perhaps two operands for a stride, but found %d operands", counts.Len())
	}
	for _, operands := range subscripted {
		if t := operands.At(0).Type(); t.Kind != store.MemRefType || t.Unranked {
			return fmt.Errorf("expected a memref ahead of the indices, but found '%s'", t)
		}
		if err := cmp.Or(checkAllIndices(operands.From(1)), checkDims(op, operands.From(1))); err != nil {
			return err
		}
	}
	return checkAllIndices(counts)
}
