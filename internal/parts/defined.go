package parts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// largestReread is the size above which a result is not printed to be checked: shared parts, as in debug information,
// can make its text far longer than the file.
const largestReread = 1 << 12

func paramsOf(t *store.Type) []*store.Attr {
	if t.Identified {
		body, _ := t.Body()
		return body.Params
	}
	return t.Params
}

// paramAt describes parameter i, which a dialect's own parser may have added to those of the definition.
func paramAt(def *ods.Def, i int) *ods.Param {
	if def == nil || i >= len(def.Params) {
		return &ods.Param{}
	}
	return &def.Params[i]
}

func definedParts(ctx *store.Context, def *ods.Def, stored []*store.Attr) []Part {
	all, shape := make([]Part, len(stored)), shapeIndex(def)
	for i, value := range stored {
		param := paramAt(def, i)
		switch {
		case value == nil && param.List:
			value = ctx.Array()
		case isPackedList(def, param, value):
			value = replaceSize(Ints(ctx, value.IntValues()), store.Dynamic, DynamicSize)
		case i == shape && value.IsKind(store.ArrayAttr):
			value = replaceSize(value, store.Dynamic, DynamicSize)
		}
		all[i] = Part{param.Name, value}
	}
	return all
}

// isPackedList reports whether a dense array is only how a dialect's parser stores a list of integers.
func isPackedList(def *ods.Def, param *ods.Param, value *store.Attr) bool {
	if !value.IsKind(store.DenseArrayAttr) || value.Value != value.Context().I64 {
		return false
	}
	return param.Kind != ods.ParamAttr || slices.Contains([]string{"stablehlo", "chlo"}, ods.DialectOf(def.Name))
}

func replaceSize(sizes *store.Attr, from, to int64) *store.Attr {
	ctx := sizes.Context()
	return ctx.Array(mapped.Slice(sizes.Elems, func(size *store.Attr) *store.Attr {
		if size.IsIntOf(ctx.I64) && size.Int == from {
			return ctx.Int(ctx.I64, to)
		}
		return size
	})...)
}

func (r *Reader) buildDefinedType(t *store.Type, values []*store.Attr) (*store.Type, error) {
	if t.Identified {
		return nil, fmt.Errorf("the %s named %q has one body in the whole module, so there is no copy with another", t.Name, t.Text)
	}
	params, err := r.encode(t.Def(), t.Params, values)
	if err != nil {
		return nil, err
	}
	built := r.ctx.DialectType(t.Name, params...)
	return reread(built, r.ParseType, r.OfType)
}

func (r *Reader) buildDefinedAttr(a *store.Attr, values []*store.Attr) (*store.Attr, error) {
	params, err := r.encode(a.Def(), a.Elems, values)
	if err != nil {
		return nil, err
	}
	built := store.Attr{Kind: store.DialectAttr, Name: a.Name, Elems: params, Type: a.Type}
	for i, old := range a.Elems {
		param := paramAt(a.Def(), i)
		if a.Type != nil && old.IsKind(store.TypeAttr) && params[i] != nil && (param.Kind == ods.ParamSelfType || param.Name == "type") {
			built.Type = params[i].Value
		}
	}
	return reread(r.ctx.Attr(&built), r.ParseAttr, r.OfAttr)
}

type typeOrAttr interface {
	*store.Type | *store.Attr
	String() string
	Extent() store.Extent
}

// reread has the dialect's own parser check a result, and returns it in the form that the parser gives.
func reread[T typeOrAttr](built T, parse func(string) (T, error), partsOf func(T) []Part) (T, error) {
	if built.Extent().Nodes > largestReread {
		return built, nil
	}
	// A dialect's printer relies on what its parser guarantees, and these parameters have not come through that yet.
	var text string
	if crash.Catch(func() { text = built.String() }) != nil {
		return nil, errors.New("its syntax cannot express these parameters")
	}
	read, err := parse(text)
	if err != nil {
		return nil, err
	}
	// The parser fills in the default of a parameter that is left out.
	same := func(given, found Part) bool { return given.Value == nil || given == found }
	if !slices.EqualFunc(partsOf(built), partsOf(read), same) {
		return nil, fmt.Errorf("its syntax cannot express these parameters: it would read back as %s", read)
	}
	return read, nil
}

// encode turns parts into what the store holds for a definition's parameters, which now are old.
func (r *Reader) encode(def *ods.Def, old, values []*store.Attr) ([]*store.Attr, error) {
	ctx, params := r.ctx, slices.Clone(old)
	for i, part := range definedParts(ctx, def, old) {
		if part.Value == values[i] {
			continue
		}
		d := &decoder{ctx: ctx}
		params[i] = d.param(paramAt(def, i), old[i], values[i])
		if d.err != nil {
			return nil, fmt.Errorf("for the parameter '%s', %w", part.Name, d.err)
		}
		if i == shapeIndex(def) && params[i].IsKind(store.ArrayAttr) && writesQuestionMarks(def) {
			params[i] = replaceSize(params[i], DynamicSize, store.Dynamic)
		}
	}
	return params, nil
}

// writesQuestionMarks reports whether a shape has a syntax of its own. A plain list of integers says -1.
func writesQuestionMarks(def *ods.Def) bool {
	return len(def.Formats) == 0 || slices.ContainsFunc(def.Formats, func(format string) bool { return strings.Contains(format, "custom<") })
}

func (d *decoder) param(param *ods.Param, old, value *store.Attr) *store.Attr {
	switch {
	case value == nil && param.Optional:
		return constraint.ParamDefault(d.ctx, param)
	case old.IsKind(store.DenseArrayAttr) && old.Value == d.ctx.I64 && (param.Kind != ods.ParamAttr || param.Class == "DenseI64ArrayAttr"):
		if param.Name == "bounds" {
			return d.ctx.IntArray(d.ctx.I64, list(d, value, d.size)...)
		}
		return d.ctx.IntArray(d.ctx.I64, list(d, value, d.integer)...)
	case param.Kind == ods.ParamOther:
		if !areAlike(old, value) {
			d.expected("something of the same sort as "+old.Brief(), value)
		}
		return value
	case !param.List:
		return d.item(param, d.present(value))
	}
	items := list(d, value, func(item *store.Attr) *store.Attr { return d.item(param, item) })
	if d.err != nil || len(items) == 0 && param.Optional && param.Default == nil {
		return nil
	}
	return d.ctx.Array(items...)
}

func (d *decoder) item(param *ods.Param, a *store.Attr) *store.Attr {
	switch param.Kind {
	case ods.ParamInt, ods.ParamUnsigned:
		return d.ctx.Int(d.ctx.I64, d.integer(a))
	case ods.ParamBool:
		return d.ctx.Bool(d.boolean(a))
	case ods.ParamString:
		return d.ctx.String(d.text(a))
	case ods.ParamEnum:
		return d.enum(param.Enum, a)
	case ods.ParamFloat:
		if a.Kind == store.FloatAttr {
			return d.ctx.Float64(builtin.FloatValue(a))
		}
		return d.ctx.Float64(float64(d.integer(a)))
	case ods.ParamType, ods.ParamSelfType:
		if constraint.OnType(constraint.IsA(param.Class), d.typ(a)) == constraint.False {
			d.expected(param.CppType, a)
		}
	case ods.ParamAttr:
		if constraint.OnAttr(constraint.IsA(param.Class), a) == constraint.False {
			d.expected(param.CppType, a)
		}
	}
	return a
}

// enum takes a case by its number or by its text.
func (d *decoder) enum(enum *ods.Enum, a *store.Attr) *store.Attr {
	value, ok := uint64(a.Int), false
	switch a.Kind {
	case store.StringAttr:
		value, ok = enum.Value(a.Text)
	case store.IntegerAttr:
		_, ok = enum.Text(value)
	}
	if !ok {
		d.expected("the number of a case, or one of "+strings.Join(mapped.Slice(enum.Texts(), syntax.Quote), ", "), a)
	}
	return d.ctx.Int(d.ctx.I64, int64(value))
}

// areAlike reports whether code that prints one attribute can print the other.
func areAlike(old, a *store.Attr) bool {
	switch {
	case old == a:
		return true
	case old == nil || a == nil || old.Kind != a.Kind || old.Name != a.Name:
		return false
	case old.Kind != store.ArrayAttr:
		return old.Type == a.Type && old.ElemType() == a.ElemType()
	case slices.EqualFunc(old.Elems, a.Elems, areAlike):
		return true
	}
	// A list of another length must be of one sort throughout.
	isUnlike := func(elem *store.Attr) bool { return !areAlike(old.Elems[0], elem) }
	return len(old.Elems) > 0 && !slices.ContainsFunc(slices.Concat(old.Elems, a.Elems), isUnlike)
}
