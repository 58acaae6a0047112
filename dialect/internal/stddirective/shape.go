package stddirective

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Sizes are an array of i64, as a List<int64_t> parameter is.
func isSizes(a *store.Attr) bool {
	return isArrayOf(a, func(size *store.Attr) bool {
		return size.IsIntOf(size.Context().I64) && (size.Int >= 0 || size.Int == store.Dynamic)
	})
}

// readDimensions reads the 4x?x of 4x?xf32, which is nothing for a rank of 0.
func readDimensions(r *syntax.Reader) *store.Attr {
	return common.IntList(r.Ctx.I64, builtin.ReadDimensions(r, true, true)...)
}

func writeDimensions(w *syntax.Writer, sizes *store.Attr) {
	for _, size := range sizes.Elems {
		writeSize(w, size)
		w.Byte('x')
	}
}

// readSizes reads [4,?], if a bracket is next.
func readSizes(r *syntax.Reader) *store.Attr {
	var sizes []int64
	found := r.OptionalDelimited("[]", func() {
		switch {
		case r.AcceptByte('?'):
			sizes = append(sizes, store.Dynamic)
		case ascii.IsDigit(r.Peek()):
			sizes = append(sizes, r.Int())
		default:
			r.Expected("a size or '?'")
		}
	})
	if !found {
		return nil
	}
	return common.IntList(r.Ctx.I64, sizes...)
}

func writeSizes(w *syntax.Writer, sizes *store.Attr) {
	w.Byte('[')
	for i, size := range sizes.Elems {
		if i > 0 {
			w.Byte(',')
		}
		writeSize(w, size)
	}
	w.Byte(']')
}

func writeSize(w *syntax.Writer, size *store.Attr) { builtin.WriteDimensions(w, []int64{size.Int}) }
