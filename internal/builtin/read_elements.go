package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxElementWidth caps the integers of dense data, where a literal of one digit takes the full width of its type.
const maxElementWidth = 4096

func checkElementWidth(elem *store.Type) error {
	if width := codecFor(elem).width; width > maxElementWidth {
		return fmt.Errorf("dense elements may be %d bits wide, but these have %d", maxElementWidth, width)
	}
	return nil
}

func checkArrayElement(elem *store.Type) error {
	if elem.Kind != store.IntegerType && elem.Kind != store.FloatType || elem.Width == 0 || elem.Width != 1 && elem.Width%8 != 0 {
		return fmt.Errorf("expected i1, or an integer or float type of whole bytes, for a dense array, but found '%s'", elem)
	}
	return checkElementWidth(elem)
}

func readDenseArray(r *syntax.Reader) *store.Attr {
	r.Expect("<")
	at := r.Pos()
	elem := r.Type()
	if err := checkArrayElement(elem); err != nil {
		r.FailAtf(at, "%v", err)
	}
	var data []byte
	if r.AcceptByte(':') {
		codec := codecFor(elem)
		data = make([]byte, 0, 48)
		r.List(func() {
			if codec.isBool() && r.AtNumber() {
				r.Expected("'true' or 'false'")
			}
			data = codec.read(r, data, true)
		})
	}
	r.Expect(">")
	return r.Ctx.Attr(&store.Attr{Kind: store.DenseArrayAttr, Value: elem, Data: store.RawData(data)})
}

// readShapedType reads ": type" unless the place implies it. A dialect's type is shaped if it has an element type.
func readShapedType(r *syntax.Reader, t *store.Type) *store.Type {
	at := r.Pos()
	if t == nil {
		r.Expect(":")
		at = r.Pos()
		t = r.Type()
	}
	if t.Elem == nil || t.Kind == store.ComplexType {
		r.FailAtf(at, "expected a tensor, vector or memref type for elements, but found '%s'", t)
	}
	return t
}

func checkElementsType(t *store.Type) error {
	if t.Elem == nil || t.Kind == store.ComplexType || t.Unranked || slices.Contains(t.Shape, store.Dynamic) {
		return fmt.Errorf("expected a type with a static shape for elements, but found '%s'", t)
	}
	return checkElementWidth(t.Elem)
}

// A literal is the text of elements. Their type comes after it, so it is first skipped and later read.
type literal struct {
	at  int
	hex string // the digits, with their 0x, if it is a string of those
}

// skipLiteral moves to the first comma or > that is outside brackets, strings and comments.
func skipLiteral(r *syntax.Reader) literal {
	text, l := r.Text(), literal{at: r.Pos()}
	if strings.HasPrefix(r.Rest(), `"0x`) {
		if end := HexEnd(text, l.at+len(`"0x`)); end < len(text) && text[end] == '"' {
			l.hex = text[l.at+1 : end]
			r.Seek(end + 1)
			return l
		}
	}
	depth := 0
	for at := l.at; at < len(text); at++ {
		switch c := text[at]; c {
		case '[', '(':
			depth++
		case ']', ')':
			depth--
		case '"':
			at = r.StringEnd(at) - 1
		case '/':
			at = syntax.LineEnd(text, at)
		case ',', '>', ':', '{', '}', '%':
			if c != ',' || depth <= 0 {
				r.Seek(at)
				return l
			}
		}
	}
	r.FailAtf(l.at, "expected '>' after these elements, but found the end of the file")
	return l
}

// readElementsType reads what follows the literals.
func readElementsType(r *syntax.Reader, t *store.Type) *store.Type {
	r.Expect(">")
	at := r.Pos()
	t = readShapedType(r, t)
	if err := checkElementsType(t); err != nil {
		r.FailAtf(at, "%v", err)
	}
	return t
}

func readDense(r *syntax.Reader, t *store.Type) *store.Attr {
	r.Expect("<")
	l := skipLiteral(r)
	t = readElementsType(r, t)
	end := r.End()
	elements := readLiteral(r, l, t.Elem, ">")
	r.Seek(end)
	return elements.as(t)
}

// An elementsReader holds what a literal spells.
type elementsReader struct {
	*syntax.Reader
	literal
	elem  *store.Type
	codec scalarCodec

	shape   []int64 // empty for a splat
	rank    int     // the depth of the elements, once one has been seen
	count   int
	data    []byte
	strings []*store.Attr
}

func readLiteral(r *syntax.Reader, l literal, elem *store.Type, follower string) *elementsReader {
	e := &elementsReader{Reader: r, literal: l, elem: elem, codec: codecFor(elem), rank: -1}
	if !isNumeric(elem) {
		e.hex = ""
	}
	if e.hex != "" {
		return e
	}
	r.Seek(l.at)
	if r.Peek() == '"' && isNumeric(elem) {
		r.Failf("expected numbers, or a string of hex digits that starts with 0x, for elements of the type '%s'", elem)
	}
	if r.Peek() != '>' {
		e.item(0)
	}
	r.Expect(follower)
	return e
}

func (e *elementsReader) item(depth int) {
	const ragged = "the lists of these elements are not all of one shape"
	at := e.Pos()
	if e.Peek() != '[' {
		if len(e.shape) != depth {
			e.Failf(ragged)
		}
		e.rank = depth
		e.element()
		return
	}
	if depth == e.rank {
		e.Failf(ragged)
	}
	first := depth == len(e.shape)
	if first {
		e.shape = append(e.shape, 0)
	}
	length := int64(0)
	e.Nest()
	e.Delimited("[]", func() {
		e.item(depth + 1)
		length++
	})
	e.Unnest()
	if !first && e.shape[depth] != length {
		e.FailAtf(at, "expected a list of %d, like those before it, but found one of %d", e.shape[depth], length)
	}
	e.shape[depth] = length
}

func (e *elementsReader) element() {
	e.count++
	switch {
	case !isNumeric(e.elem):
		e.strings = append(e.strings, e.Ctx.String(e.Quoted()))
	case e.elem.Kind == store.ComplexType:
		e.Expect("(")
		e.data = e.codec.read(e.Reader, e.data, false)
		e.Expect(",")
		e.data = e.codec.read(e.Reader, e.data, false)
		e.Expect(")")
	default:
		e.data = e.codec.read(e.Reader, e.data, false)
	}
}

// as returns the elements with the type t, and fails unless they have its shape.
func (e *elementsReader) as(t *store.Type) *store.Attr {
	switch {
	case e.hex != "":
		digits := e.hex[len("0x"):]
		data, err := hexElements(digits, t)
		if err != nil {
			e.FailAtf(e.at, "%v", err)
		}
		dense := e.Ctx.Dense(t, data)
		if hasBytePerBool(digits, t) {
			e.Ctx.BytePerBool.Store(dense, nil)
		}
		return dense
	case len(e.shape) > 0 && !slices.Equal(e.shape, t.Shape):
		e.FailAtf(e.at, "expected elements in the shape %v of the type '%s', but found the shape %v", t.Shape, t, e.shape)
	case e.count == 0 && t.NumElements() > 0:
		e.FailAtf(e.at, "expected the elements of '%s', but found none", t)
	case !isNumeric(e.elem):
		return denseStrings(t, e.strings)
	}
	return e.Ctx.Dense(t, store.RawData(e.data))
}

func readSparse(r *syntax.Reader, t *store.Type) *store.Attr {
	ctx := r.Ctx
	r.Expect("<")
	indicesText := skipLiteral(r)
	valuesText, follower := indicesText, ">"
	if r.Pos() > indicesText.at {
		r.Expect(",")
		valuesText = skipLiteral(r)
		follower = ","
	}
	t = readElementsType(r, t)
	end, rank := r.End(), int64(len(t.Shape))
	indicesText.hex = ""
	indices := readLiteral(r, indicesText, ctx.I64, follower)
	values := readLiteral(r, valuesText, t.Elem, ">")
	r.Seek(end)

	indicesShape, valuesShape := indices.shape, values.shape
	if len(indicesShape) == 0 {
		indicesShape = []int64{int64(indices.count), rank}
	}
	if len(valuesShape) == 0 {
		valuesShape = indicesShape[:1]
	}
	if err := checkSparseShapes(t, indicesShape, valuesShape); err != nil {
		r.FailAtf(indices.at, "%v", err)
	}
	positions := indices.as(ctx.Shaped(store.TensorType, indicesShape, ctx.I64))
	sparse, err := Sparse(t, positions, values.as(ctx.Shaped(store.TensorType, valuesShape, t.Elem)))
	if err != nil {
		r.FailAtf(indices.at, "%v", err)
	}
	return sparse
}
