package sparsetensor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	encodingAttr = "sparse_tensor.encoding"
	sliceAttr    = "sparse_tensor.slice"

	// dynamicBound stands for a "?" in a slice.
	dynamicBound = -1
)

// The places of an encoding's parameters.
const (
	levelTypes = iota // strings, as they are written
	dimToLevel        // nil in a storage specifier, where it is written as the identity
	_                 // the inverse map, which is never written and so is not kept
	positionWidth
	coordinateWidth
	explicitValue
	implicitValue
	dimSlices
	numParams
)

func defaultParams(ctx *store.Context) []*store.Attr {
	params := make([]*store.Attr, numParams)
	params[positionWidth], params[coordinateWidth] = ctx.Int(ctx.I64, 0), ctx.Int(ctx.I64, 0)
	return params
}

func parseEncoding(r *syntax.Reader, _ *store.Type) *store.Attr {
	params := defaultParams(r.Ctx)
	at := r.Pos()
	r.Expect("<", "{")
	for more := true; more && r.Peek() != '}'; more = r.AcceptByte(',') {
		key := r.OneOf("map", "posWidth", "crdWidth", "explicitVal", "implicitVal")
		r.Expect("=")
		switch param := positionWidth + key - 1; {
		case key == 0:
			readMap(r, params)
		case param < explicitValue:
			params[param] = readWidth(r)
		default:
			params[param] = r.Attr()
		}
	}
	r.Expect("}", ">")
	if params[levelTypes].Len() == 0 {
		r.FailAtf(at, "expected a 'map' with at least one level")
	}
	return r.Ctx.DialectAttr(encodingAttr, params...)
}

func readWidth(r *syntax.Reader) *store.Attr {
	at := r.Pos()
	width := r.Attr()
	if width.Kind != store.IntegerAttr || !slices.Contains([]int64{0, 8, 16, 32, 64}, width.Int) {
		r.FailAtf(at, "expected a width of 0, 8, 16, 32 or 64, but found '%s'", width)
	}
	return r.Ctx.Int(r.Ctx.I64, width.Int)
}

// A scope holds the variables that expressions may use.
type scope struct {
	names  []string
	inputs []*affine.Expr
}

func (s *scope) declare(r *syntax.Reader, input *affine.Expr) {
	const mostVariables = 1000
	if name := r.PeekKeyword(); slices.Contains(s.names, name) {
		r.Failf("the variable '%s' is declared twice", name)
	} else if len(s.names) == mostVariables {
		r.Failf("this map has more than %d variables, which is the limit", mostVariables)
	}
	s.names, s.inputs = append(s.names, r.Keyword()), append(s.inputs, input)
}

// readMap reads "[symbols] {levels} (dimensions) -> (expression : type, ...)", of which the first two lists are optional.
func readMap(r *syntax.Reader, params []*store.Attr) {
	var m affine.Map
	var byDims scope
	r.OptionalDelimited("[]", func() {
		byDims.declare(r, affine.SymbolAt(m.Symbols))
		m.Symbols++
	})
	byLevels := scope{slices.Clone(byDims.names), slices.Clone(byDims.inputs)}
	r.OptionalDelimited("{}", func() { byLevels.declare(r, affine.DimAt(len(byLevels.names)-m.Symbols)) })
	declared := byLevels.names[m.Symbols:]

	var parts, types []*store.Attr
	isSliced := false
	r.Delimited("()", func() {
		byDims.declare(r, affine.DimAt(m.Dims))
		m.Dims++
		if r.AcceptByte('=') {
			builtin.ReadAffineExpr(r, byLevels.names, byLevels.inputs)
		}
		part := newSlice(r.Ctx, 0, dynamicBound, 1)
		if at := r.Pos(); r.AcceptByte(':') {
			part, isSliced = r.Attr(), true
			if !part.Is(sliceAttr) {
				r.FailAtf(at, "expected '#sparse_tensor<slice(...)>', but found '%s'", part)
			}
		}
		parts = append(parts, part)
	})
	r.Expect("->")
	at := r.Pos()
	r.Delimited("()", func() {
		if len(types) < len(declared) {
			r.Expect(declared[len(types)], "=")
		}
		m.Results = append(m.Results, builtin.ReadAffineExpr(r, byDims.names, byDims.inputs))
		r.Expect(":")
		types = append(types, r.Ctx.String(readLevelType(r)))
	})
	if len(declared) > 0 && len(declared) != len(types) {
		r.FailAtf(at, "expected the %d levels that are declared, but found %d", len(declared), len(types))
	}
	if !isSliced {
		parts = nil
	}
	params[levelTypes], params[dimToLevel], params[dimSlices] = r.Ctx.Array(types...), r.Ctx.AffineMap(&m), r.Ctx.Array(parts...)
}

// readLevelType returns the one spelling of a level's format and properties.
func readLevelType(r *syntax.Reader) string {
	formats := []string{"dense", "batch", "compressed", "loose_compressed", "singleton", "structured"}
	text := formats[r.OneOf(formats...)]
	if at := r.Pos(); text == "structured" {
		r.Expect("[")
		kept := r.Uint()
		r.Expect(",")
		block := r.Uint()
		r.Expect("]")
		if kept > block {
			r.FailAtf(at, "expected [n, m] with n at most m")
		}
		text += fmt.Sprintf("[%d, %d]", kept, block)
	}
	properties, given := []string{"nonunique", "nonordered", "soa"}, map[string]bool{}
	r.OptionalDelimited("()", func() { given[properties[r.OneOf(properties...)]] = true })
	if len(given) > 0 {
		text += "(" + strings.Join(slices.DeleteFunc(properties, func(p string) bool { return !given[p] }), ", ") + ")"
	}
	return text
}

func printEncoding(w *syntax.Writer, a *store.Attr) {
	m, parts := affine.Identity(a.Elems[levelTypes].Len()), a.Elems[dimSlices].Elems
	if given := a.Elems[dimToLevel]; given != nil {
		m = given.Map
	}
	exprs := affine.Printer{Buf: &w.Buf}
	w.Text("<{ map = ")
	if m.Symbols > 0 {
		w.Byte('[')
		w.List(m.Symbols, func(i int) { exprs.Expr(affine.SymbolAt(i)) })
		w.Byte(']')
	}
	w.Byte('(')
	w.List(m.Dims, func(i int) {
		exprs.Expr(affine.DimAt(i))
		if i < len(parts) {
			w.Text(" : ")
			w.Attr(parts[i])
		}
	})
	w.Text(") -> (")
	w.List(len(m.Results), func(i int) {
		exprs.Expr(m.Results[i])
		w.Text(" : ", a.Elems[levelTypes].Elems[i].Text)
	})
	w.Byte(')')
	for i, key := range []string{"posWidth", "crdWidth"} {
		if width := a.Elems[positionWidth+i].Int; width != 0 {
			w.Text(", ", key, " = ")
			w.Int(width)
		}
	}
	for i, key := range []string{"explicitVal", "implicitVal"} {
		if value := a.Elems[explicitValue+i]; value != nil {
			w.Text(", ", key, " = ")
			w.Attr(value)
		}
	}
	w.Text(" }>")
}

func newSlice(ctx *store.Context, bounds ...int64) *store.Attr {
	return ctx.DialectAttr(sliceAttr, common.IntList(ctx.I64, bounds...).Elems...)
}

func parseSlice(r *syntax.Reader, _ *store.Type) *store.Attr {
	var bounds []int64
	at := r.Pos()
	r.Delimited("()", func() {
		bound := int64(dynamicBound)
		if at := r.Pos(); !r.AcceptByte('?') {
			bound = r.Int()
			if bound < 0 || bound == 0 && len(bounds) > 0 {
				r.FailAtf(at, "expected '?' or a positive number, but found %d", bound)
			}
		}
		bounds = append(bounds, bound)
	})
	if len(bounds) != 3 {
		r.FailAtf(at, "expected an offset, a size and a stride")
	}
	return newSlice(r.Ctx, bounds...)
}

func printSlice(w *syntax.Writer, a *store.Attr) {
	w.Byte('(')
	w.List(len(a.Elems), func(i int) {
		if bound := a.Elems[i].Int; bound == dynamicBound {
			w.Byte('?')
		} else {
			w.Int(bound)
		}
	})
	w.Byte(')')
}
