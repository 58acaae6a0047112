package builtin

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ReadDimensions reads sizes such as "4x?x8". With trailingX each size is followed by an x, as ahead of an element type.
// There may be none.
func ReadDimensions(r *syntax.Reader, allowDynamic, trailingX bool) []int64 {
	var shape []int64
	for more := atDimension(r); more; {
		if shape == nil {
			shape = make([]int64, 0, 4)
		}
		shape = append(shape, readDimension(r, allowDynamic))
		if trailingX {
			expectX(r)
			more = atDimension(r)
		} else {
			more = r.AcceptByte('x')
		}
	}
	return shape
}

func atDimension(r *syntax.Reader) bool { return ascii.IsDigit(r.Peek()) || r.Peek() == '?' }

// readDimension takes no hex, so that 0xf32 is a size and an element type.
func readDimension(r *syntax.Reader, allowDynamic bool) int64 {
	if allowDynamic && r.AcceptByte('?') {
		return store.Dynamic
	}
	end := digitsEnd(r.Text(), r.Pos())
	if end == r.Pos() {
		r.Expected("a static size")
	}
	size, err := strconv.ParseInt(r.Text()[r.Pos():end], 10, 64)
	if err != nil {
		r.Expected("a size that fits in 63 bits")
	}
	r.Seek(end)
	return size
}

func digitsEnd(text string, offset int) int {
	for offset < len(text) && ascii.IsDigit(text[offset]) {
		offset++
	}
	return offset
}

func expectX(r *syntax.Reader) {
	if !r.AcceptByte('x') {
		r.Expected("'x' after the size")
	}
}

func readVectorDimensions(r *syntax.Reader) (shape []int64, scalable []bool) {
	for atDimension(r) || r.Peek() == '[' {
		scales := r.AcceptByte('[')
		shape = append(shape, readDimension(r, false))
		scalable = append(scalable, scales)
		if scales {
			r.Expect("]")
		}
		expectX(r)
	}
	return shape, scalable
}

// WriteDimensions writes sizes such as "4x?x8", with no x after the last.
func WriteDimensions(w *syntax.Writer, shape []int64) {
	for i, size := range shape {
		if i > 0 {
			w.Byte('x')
		}
		writeSize(w, size)
	}
}

func writeSize(w *syntax.Writer, size int64) {
	if size == store.Dynamic {
		w.Byte('?')
	} else {
		w.Int(size)
	}
}
