// Package builtin reads and writes the builtin types and attributes, and takes their numbers and elements apart.
// Whatever starts with ! or # is left to the parser and the printers, which it reaches through a Reader or Writer.
package builtin

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// MaxIntegerWidth is the width of the widest integer type.
const MaxIntegerWidth = 1<<24 - 1

// ReadType reads a builtin type, or returns nil if none starts here.
func ReadType(r *syntax.Reader) *store.Type {
	if r.Peek() == '(' {
		return readFunctionType(r)
	}
	at, word := r.Pos(), r.PeekKeyword()
	var t store.Type
	switch word {
	case "":
		return nil
	case "tensor":
		t.Kind = store.TensorType
	case "memref":
		t.Kind = store.MemRefType
	case "vector":
		t.Kind = store.VectorType
	case "complex":
		t.Kind = store.ComplexType
	case "tuple":
		t.Kind = store.TupleType
	default:
		scalar := scalarType(r, word)
		if scalar != nil {
			r.Seek(at + len(word))
		}
		return scalar
	}
	r.Seek(at + len(word))
	r.Expect("<")
	switch t.Kind {
	case store.ComplexType:
		t.Elem = readElementType(r, t.Kind)
	case store.TupleType:
		if r.Peek() != '>' {
			t.Inputs = r.Types()
		}
	case store.VectorType:
		t.Shape, t.Scalable = readVectorDimensions(r)
		t.Elem = readElementType(r, t.Kind)
	default:
		readTensorOrMemRef(r, &t)
	}
	r.Expect(">")
	if err := CheckType(&t); err != nil {
		r.FailAtf(at, "%v", err)
	}
	return r.Ctx.Type(&t)
}

func readFunctionType(r *syntax.Reader) *store.Type {
	inputs := r.ParenTypes()
	r.Expect("->")
	return r.Ctx.FunctionType(inputs, r.ResultTypes())
}

func scalarType(r *syntax.Reader, word string) *store.Type {
	switch word {
	case "i1":
		return r.Ctx.I1
	case "i32":
		return r.Ctx.I32
	case "i64":
		return r.Ctx.I64
	case "f32":
		return r.Ctx.F32
	case "index":
		return r.Ctx.Index
	case "none":
		return r.Ctx.None
	}
	sign, rest := store.Signless, word
	switch word[0] {
	case 'f', 'b', 't':
		return FloatType(r.Ctx, word)
	case 's':
		sign, rest = store.Signed, word[1:]
	case 'u':
		sign, rest = store.Unsigned, word[1:]
	}
	if len(rest) < 2 || rest[0] != 'i' || digitsEnd(rest, 1) < len(rest) {
		return nil
	}
	width, err := strconv.Atoi(rest[1:])
	if err != nil || width > MaxIntegerWidth {
		r.Failf("an integer type is at most %d bits wide", MaxIntegerWidth)
	}
	return r.Ctx.IntTypeWithSign(width, sign)
}

func readElementType(r *syntax.Reader, container store.TypeKind) *store.Type {
	at := r.Pos()
	elem := r.Type()
	if err := checkElement(container, elem); err != nil {
		r.FailAtf(at, "%v", err)
	}
	return elem
}

func readTensorOrMemRef(r *syntax.Reader, t *store.Type) {
	t.Unranked = r.AcceptByte('*')
	if t.Unranked {
		expectX(r)
	} else {
		t.Shape = ReadDimensions(r, true, true)
	}
	t.Elem = readElementType(r, t.Kind)
	if t.Kind == store.TensorType {
		if r.AcceptByte(',') {
			t.Encoding = r.OptionalAttr(nil)
		}
		return
	}
	for r.AcceptByte(',') {
		at := r.Pos()
		a := r.Attr()
		if t.MemorySpace != nil {
			// Whether a dialect's attribute is a layout shows only in that another follows it.
			if t.Layout != nil || !isDialectAttr(t.MemorySpace) || isLayout(a) {
				r.FailAtf(at, "expected the memory space to come last in a memref, but found '%s' after it", a)
			}
			t.Layout = t.MemorySpace
		}
		if isLayout(a) {
			t.Layout = a
		} else {
			t.MemorySpace = a
		}
	}
	DropMemRefDefaults(t)
}

// DropMemRefDefaults removes an identity layout and the memory space 0 from a type that is not yet interned.
func DropMemRefDefaults(t *store.Type) {
	if t.Layout.IsKind(store.AffineMapAttr) && t.Layout.Map.IsIdentity() && !t.Unranked && t.Layout.Map.Dims == len(t.Shape) {
		t.Layout = nil
	}
	if space := t.MemorySpace; space.IsKind(store.IntegerAttr) && space.Big == nil && space.Int == 0 {
		t.MemorySpace = nil
	}
}
