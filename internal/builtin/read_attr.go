package builtin

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ReadAttr reads a builtin attribute, or returns nil if none starts here.
// With a type, a number, string or elements takes that type and no ": type" is read.
func ReadAttr(r *syntax.Reader, t *store.Type) *store.Attr {
	switch c := r.Peek(); {
	case r.AtNumber():
		return readNumber(r, t)
	case c == '"':
		text := r.Quoted()
		return r.Ctx.Attr(&store.Attr{Kind: store.StringAttr, Text: text, Type: typeOr(r, t, r.Ctx.None)})
	case c == '[':
		elems := make([]*store.Attr, 0, 8)
		r.Delimited("[]", func() { elems = append(elems, r.Attr()) })
		return r.Ctx.Array(elems...)
	case c == '{':
		return r.OptionalDict()
	case c == '@':
		return readSymbolRef(r)
	}
	if a := readKeywordAttr(r, t); a != nil {
		return a
	}
	if value := r.OptionalType(); value != nil {
		return r.Ctx.TypeAttr(value)
	}
	return nil
}

func readKeywordAttr(r *syntax.Reader, t *store.Type) *store.Attr {
	back := r.End()
	switch r.OptionalKeyword() {
	case "":
		return nil
	case "true":
		return r.Ctx.True
	case "false":
		return r.Ctx.False
	case "unit":
		return r.Ctx.Unit
	case "array":
		return readDenseArray(r)
	case "dense":
		return readDense(r, t)
	case "sparse":
		return readSparse(r, t)
	case "dense_resource":
		return readDenseResource(r, t)
	case "affine_map":
		return readAffineAttr(r, store.AffineMapAttr)
	case "affine_set":
		return readAffineAttr(r, store.IntegerSetAttr)
	case "strided":
		return readStrided(r)
	case "distinct":
		return readDistinct(r)
	case "loc":
		r.Expect("(")
		loc := ReadLoc(r)
		r.Expect(")")
		return loc
	}
	r.Seek(back)
	return nil
}

// typeOr returns the type that the place implies, or else reads ": type", or else returns the default.
func typeOr(r *syntax.Reader, implied, otherwise *store.Type) *store.Type {
	switch {
	case implied != nil:
		return implied
	case r.AcceptByte(':'):
		return r.Type()
	}
	return otherwise
}

func readSymbolRef(r *syntax.Reader) *store.Attr {
	root := r.SymbolName()
	var nested []*store.Attr
	for {
		back := r.End()
		if !r.AcceptByte(':') || r.Peek() != ':' {
			r.Seek(back)
			return r.Ctx.SymbolRef(root, nested...)
		}
		r.Expect(":")
		nested = append(nested, r.Ctx.SymbolRef(r.SymbolName()))
	}
}

func readStrided(r *syntax.Reader) *store.Attr {
	value := func() int64 {
		if r.AcceptByte('?') {
			return store.Dynamic
		}
		at := r.Pos()
		n := r.Int()
		if n == store.Dynamic {
			r.FailAtf(at, "expected a stride or offset above %d", n)
		}
		return n
	}
	layout := store.Attr{Kind: store.StridedLayoutAttr}
	r.Expect("<")
	r.Delimited("[]", func() { layout.Ints = append(layout.Ints, value()) })
	if r.AcceptByte(',') {
		r.Expect("offset", ":")
		layout.Int = value()
	}
	r.Expect(">")
	return r.Ctx.Attr(&layout)
}

func readDistinct(r *syntax.Reader) *store.Attr {
	r.Expect("[")
	at := r.Pos()
	number := r.Uint()
	r.Expect("]", "<")
	referenced := r.Ctx.Unit
	if r.Peek() != '>' {
		referenced = r.Attr()
	}
	r.Expect(">")
	return r.Distinct(int64(number), referenced, at)
}

func readDenseResource(r *syntax.Reader, t *store.Type) *store.Attr {
	r.Expect("<")
	key := r.KeywordOrQuoted()
	r.Expect(">")
	return r.Ctx.Attr(&store.Attr{Kind: store.DenseResourceAttr, Text: key, Type: readShapedType(r, t)})
}
