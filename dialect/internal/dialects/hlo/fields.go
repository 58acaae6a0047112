// Package hlo holds what the StableHLO, CHLO and Shardy dialects share.
package hlo

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ReadDims reads integers between two brackets such as "[]", as an array<i64>. A dynamic one is "?".
func ReadDims(r *syntax.Reader, brackets string) *store.Attr {
	var dims []int64
	r.Delimited(brackets, func() {
		if r.Accept("?") {
			dims = append(dims, store.Dynamic)
		} else {
			dims = append(dims, r.Int())
		}
	})
	return r.Ctx.IntArray(r.Ctx.I64, dims...)
}

// WriteDims writes what ReadDims reads.
func WriteDims(w *syntax.Writer, brackets string, dims *store.Attr) {
	w.Byte(brackets[0])
	w.List(dims.Len(), func(i int) {
		if dim := dims.IntAt(i); dim == store.Dynamic {
			w.Byte('?')
		} else {
			w.Int(dim)
		}
	})
	w.Byte(brackets[1])
}

// Fields is the syntax of an attribute that is written "<name = value, ...>". The fields come in any order, and one
// that is zero or empty may be left out.
type Fields struct {
	Name string
	// ShowsZeros makes the printer write every field.
	ShowsZeros bool
}

// Hooks returns the attribute's syntax.
func (f Fields) Hooks() syntax.Attr {
	return syntax.Attr{
		Parse: func(r *syntax.Reader, _ *store.Type) *store.Attr {
			r.Expect("<")
			return f.ReadRest(r)
		},
		Print: func(w *syntax.Writer, a *store.Attr) {
			w.Byte('<')
			f.WriteRest(w, a)
		},
	}
}

// params are always the built-in ones, since a project's own .td files name them otherwise than their syntax does.
func (f Fields) params() []ods.Param { return ods.Builtin().Attr(f.Name).Params }

// ReadRest reads what follows the "<".
func (f Fields) ReadRest(r *syntax.Reader) *store.Attr {
	params := f.params()
	values := make([]*store.Attr, len(params))
	for !r.At(">") {
		at, name := r.Pos(), r.PeekKeyword()
		i := slices.IndexFunc(params, func(p ods.Param) bool { return p.Name == name })
		if i < 0 {
			r.Expected("one of '" + strings.Join(paramNames(params), "', '") + "'")
		} else if values[i] != nil {
			r.FailAtf(at, "'%s' is given twice", name)
		}
		r.Expect(name, "=")
		values[i] = readField(r, &params[i])
		if !r.Accept(",") {
			break
		}
	}
	for i := range params {
		if values[i] == nil {
			values[i] = zeroField(r.Ctx, &params[i])
			if values[i] == nil {
				r.Expected("the field '" + params[i].Name + "'")
			}
		}
	}
	r.Expect(">")
	return r.Ctx.DialectAttr(f.Name, values...)
}

// WriteRest writes what ReadRest reads.
func (f Fields) WriteRest(w *syntax.Writer, a *store.Attr) {
	params, separator := f.params(), ""
	for i, value := range a.Elems {
		if !f.ShowsZeros && value == zeroField(w.Ctx, &params[i]) {
			continue
		}
		w.Text(separator, params[i].Name, " = ")
		separator = ", "
		if value.Kind == store.DenseArrayAttr {
			WriteDims(w, "[]", value)
		} else {
			w.AttrEliding(value, syntax.ElideAlways)
		}
	}
	w.Byte('>')
}

func paramNames(params []ods.Param) (names []string) {
	for _, param := range params {
		names = append(names, param.Name)
	}
	return names
}

func holdsDims(param *ods.Param) bool {
	return param.Kind == ods.ParamAttr && !strings.Contains(param.Class, ".")
}

func readField(r *syntax.Reader, param *ods.Param) *store.Attr {
	switch {
	case holdsDims(param):
		return ReadDims(r, "[]")
	case param.Kind == ods.ParamInt:
		return r.Ctx.Int(r.Ctx.I64, r.Int())
	case param.Kind == ods.ParamFloat:
		return builtin.ReadFloat(r, r.Ctx.F64)
	}
	return ReadAttrOf(r, param.Class)
}

// zeroField returns nil for a field that must be written.
func zeroField(ctx *store.Context, param *ods.Param) *store.Attr {
	switch {
	case holdsDims(param):
		return ctx.IntArray(ctx.I64)
	case param.Kind == ods.ParamInt:
		return ctx.Int(ctx.I64, 0)
	case param.Kind == ods.ParamFloat:
		return ctx.Float64(0)
	}
	return nil
}

// ReadAttrOf reads the dialect attribute of that name, in full or without its name.
func ReadAttrOf(r *syntax.Reader, name string) *store.Attr {
	at := r.Pos()
	a := r.StrippedAttr(name)
	if !a.Is(name) {
		r.FailAtf(at, "expected a #%s, but found %s", name, a)
	}
	return a
}
