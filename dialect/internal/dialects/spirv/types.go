package spirv

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The parameters of these types are declared in spirv.td.
const (
	arrayType        = "spirv.array"
	runtimeArrayType = "spirv.rtarray"
	pointerType      = "spirv.ptr"
	matrixType       = "spirv.matrix"
	cooperativeType  = "spirv.coopmatrix"
	tensorType       = "spirv.arm.tensor"
	structType       = "spirv.struct"

	scopeAttr     = "spirv.scope"
	matrixUseAttr = "spirv.coop_matrix_use_khr"
)

// readUnsigned reads a number of 32 bits, and returns it as a parameter.
func readUnsigned(r *syntax.Reader) *store.Attr {
	at := r.Pos()
	value := r.Uint()
	if value > math.MaxUint32 {
		r.FailAtf(at, "expected an integer that fits in 32 bits")
	}
	return r.Ctx.Int(r.Ctx.I64, int64(value))
}

// readSizes reads so many positive sizes, each with an x after it.
func readSizes(r *syntax.Reader, count int, wanted string) []int64 {
	at := r.Pos()
	sizes := builtin.ReadDimensions(r, false, true)
	if len(sizes) != count || slices.Contains(sizes, 0) {
		r.FailAtf(at, "expected %s", wanted)
	}
	return sizes
}

func readElement(r *syntax.Reader) *store.Attr {
	at := r.Pos()
	t := r.Type()
	isScalar := t.Kind == store.IntegerType || t.Kind == store.FloatType
	isVector := t.Kind == store.VectorType && len(t.Shape) == 1
	if isOwn := t.Kind == store.DialectType && ods.DialectOf(t.Name) == "spirv"; !isScalar && !isVector && !isOwn {
		r.FailAtf(at, "expected a scalar, a vector or a SPIR-V type, but found '%s'", t)
	}
	return r.Ctx.TypeAttr(t)
}

// readStride reads the end of an array type. No stride is 0.
func readStride(r *syntax.Reader) *store.Attr {
	stride := r.Ctx.Int(r.Ctx.I64, 0)
	if r.AcceptByte(',') {
		r.Expect("stride", "=")
		at := r.Pos()
		stride = readUnsigned(r)
		if stride.Int == 0 {
			r.FailAtf(at, "expected a stride above 0")
		}
	}
	r.Expect(">")
	return stride
}

func parseArrayType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	count := readSizes(r, 1, "one length above 0, as in '4 x'")[0]
	return r.Ctx.DialectType(arrayType, r.Ctx.Int(r.Ctx.I64, count), readElement(r), readStride(r))
}

func parseRuntimeArrayType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	return r.Ctx.DialectType(runtimeArrayType, readElement(r), readStride(r))
}

func printArrayType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	if count := t.Param("numElements"); count != nil {
		w.Int(count.Int)
		w.Text(" x ")
	}
	w.Type(t.Param("elementType").Value)
	if stride := t.Param("arrayStride").Int; stride != 0 {
		w.Text(", stride=")
		w.Int(stride)
	}
	w.Byte('>')
}

func parseMatrixType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at := r.Pos()
	columns := readSizes(r, 1, "the number of columns, as in '4 x'")[0]
	column := r.TypeOfKind(store.VectorType, "a vector type")
	if columns < 2 || columns > 4 || len(column.Shape) != 1 || column.Elem.Kind != store.FloatType {
		r.FailAtf(at, "expected 2, 3 or 4 columns that are vectors of floats, but found %d of '%s'", columns, column)
	}
	r.Expect(">")
	return r.Ctx.DialectType(matrixType, r.Ctx.Int(r.Ctx.I64, columns), r.Ctx.TypeAttr(column))
}

func printMatrixType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	w.Int(t.Param("numColumns").Int)
	w.Text(" x ")
	w.Type(t.Param("columnType").Value)
	w.Byte('>')
}

// shaped returns a type that also has a Shape and an Elem, so that dense elements may be of it.
func shaped(ctx *store.Context, name string, shape []int64, elem *store.Attr, params ...*store.Attr) *store.Type {
	return ctx.Type(&store.Type{Kind: store.DialectType, Name: name, Params: params, Shape: shape, Unranked: len(shape) == 0, Elem: elem.Value})
}

func writeShaped(w *syntax.Writer, t *store.Type) {
	if t.Unranked {
		w.Byte('*')
	}
	builtin.WriteDimensions(w, t.Shape)
	w.Byte('x')
	w.Type(t.Elem)
}

func parseCooperativeType(r *syntax.Reader) *store.Type {
	ctx := r.Ctx
	r.Expect("<")
	shape := readSizes(r, 2, "the rows and the columns, as in '8x16x'")
	elem := readElement(r)
	r.Expect(",")
	scope := readCase(r, scopeAttr)
	r.Expect(",")
	use := readCase(r, matrixUseAttr)
	r.Expect(">")
	return shaped(ctx, cooperativeType, shape, elem, ctx.Int(ctx.I64, shape[0]), ctx.Int(ctx.I64, shape[1]), elem, scope, use)
}

func printCooperativeType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	writeShaped(w, t)
	w.Text(", ", caseText(scopeAttr, t.Param("scope")), ", ", caseText(matrixUseAttr, t.Param("use")), ">")
}

func parseTensorType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	var shape []int64
	if at := r.Pos(); r.AcceptByte('*') {
		if !r.AcceptByte('x') {
			r.Expected("'x'")
		}
	} else {
		shape = builtin.ReadDimensions(r, true, true)
		if len(shape) == 0 || slices.Contains(shape, 0) {
			r.FailAtf(at, "expected '*' or sizes above 0")
		}
	}
	elem := readElement(r)
	r.Expect(">")
	return shaped(r.Ctx, tensorType, shape, elem, common.IntList(r.Ctx.I64, shape...), elem)
}

func printTensorType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	writeShaped(w, t)
	w.Byte('>')
}
