package syntax

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// Type reads any type.
func (r *Reader) Type() *store.Type {
	t := r.OptionalType()
	if t == nil {
		r.Expected("a type")
	}
	return t
}

// ColonType reads ": type".
func (r *Reader) ColonType() *store.Type {
	r.Expect(":")
	return r.Type()
}

// TypeOfKind reads a type that must be of one kind, which what describes.
func (r *Reader) TypeOfKind(kind store.TypeKind, what string) *store.Type {
	at := r.Pos()
	t := r.Type()
	if t.Kind != kind {
		r.FailAtf(at, "expected %s, but found '%s'", what, t)
	}
	return t
}

// FunctionType reads "(inputs) -> results".
func (r *Reader) FunctionType() *store.Type {
	return r.TypeOfKind(store.FunctionType, "a function type")
}

// Types reads types separated by commas, at least one.
func (r *Reader) Types() []*store.Type { return r.moreTypes(r.Type()) }

// OptionalTypes reads types separated by commas, perhaps none.
func (r *Reader) OptionalTypes() []*store.Type {
	if first := r.OptionalType(); first != nil {
		return r.moreTypes(first)
	}
	return nil
}

func (r *Reader) moreTypes(first *store.Type) []*store.Type {
	start := len(r.types)
	r.types = append(r.types, first)
	for r.AcceptByte(',') {
		end := len(r.types)
		next := r.Type() // which may read lists of its own
		r.types = append(r.types[:end], next)
	}
	return r.types[start:len(r.types):len(r.types)]
}

// ParenTypes reads "(types)", perhaps with none.
func (r *Reader) ParenTypes() []*store.Type {
	r.Expect("(")
	if r.AcceptByte(')') {
		return nil
	}
	types := r.Types()
	r.Expect(")")
	return types
}

// ResultTypes reads one type, or "(types)".
func (r *Reader) ResultTypes() []*store.Type {
	if r.Peek() == '(' {
		return r.ParenTypes()
	}
	t := r.Type()
	r.types = append(r.types, t)
	return r.types[len(r.types)-1 : len(r.types) : len(r.types)]
}

// OptionalArrowTypes reads "->" and ResultTypes, if the arrow is there.
func (r *Reader) OptionalArrowTypes() []*store.Type {
	if r.Accept("->") {
		return r.ResultTypes()
	}
	return nil
}

// StrippedType reads a type in full, or else the body of the dialect type with that name.
func (r *Reader) StrippedType(name string) *store.Type {
	if r.Peek() == '!' {
		return r.Type()
	}
	return r.TypeBody(name)
}
