package mlirbc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// This file reads and writes the attributes of dialects, field by field, as their layouts say.

// dialectAttr returns nil for an unknown code.
func (d decoder) dialectAttr(layouts []layout, code uint64) *store.Attr {
	if code >= uint64(len(layouts)) || layouts[code].name == "" {
		return nil
	}
	l := layouts[code]
	def := d.ctx.Defs().Attr(l.name)
	if def == nil || len(def.Params) < len(l.fields) {
		failf("the definition of '#%s' does not fit its encoding; %s", l.name, getText)
	}
	params := make([]*store.Attr, len(def.Params))
	for i := range params {
		param := &def.Params[i]
		if i < len(l.fields) {
			params[i] = d.field(l.fields[i], param)
		}
		if params[i] == nil || param.List && params[i].IsKind(store.ArrayAttr) && params[i].Len() == 0 {
			params[i] = emptyParam(d.ctx, param)
		}
		if !d.fits(param, params[i]) {
			d.damagedf("the parameter '%s' of '#%s' cannot be %s", param.Name, l.name, params[i].Brief())
		}
	}
	return d.ctx.DialectAttr(l.name, params...)
}

// emptyParam returns what a parameter holds if text leaves it out. That may be nil.
func emptyParam(ctx *store.Context, param *ods.Param) *store.Attr {
	switch {
	case param.List && !param.Optional:
		return ctx.Array()
	case param.Kind == ods.ParamEnum && !param.Optional && param.Default == nil:
		return ctx.Int(ctx.I64, 0)
	}
	return constraint.ParamDefault(ctx, param)
}

// field returns a parameter as the store holds it, or nil if it is absent.
func (d decoder) field(f field, param *ods.Param) *store.Attr {
	ctx := d.ctx
	unsigned := func() *store.Attr { return ctx.Int(ctx.I64, int64(d.uint())) }
	switch f {
	case attrIfTrue, uintsIfAny, attrsIfAny:
		if !d.bool() {
			return nil
		}
	case attrIfOne:
		if d.uint() == 0 {
			return nil
		}
	}
	switch f {
	case uintField:
		return unsigned()
	case uintOrNone:
		if value, isPresent := d.flagged(); isPresent {
			return ctx.Int(ctx.I64, int64(value))
		}
		return nil
	case intField:
		return ctx.Int(ctx.I64, d.int())
	case boolField:
		return ctx.Bool(d.bool())
	case floatField:
		return d.float(ctx.F64)
	case stringField:
		return ctx.String(d.str())
	case typeField:
		return ctx.TypeAttr(d.typ())
	case attrOrNone:
		return d.optionalAttr()
	case intsField:
		if param.List {
			return ctx.Array(mapped.Slice(d.intList(), func(n int64) *store.Attr { return ctx.Int(ctx.I64, n) })...)
		}
		return ctx.IntArray(ctx.I64, d.intList()...)
	case uintsIfAny:
		return ctx.Array(listOf(d.cursor, unsigned)...)
	case attrsField:
		return ctx.Array(d.attrList()...)
	case attrsIfAny:
		items := listOf(d.cursor, d.optionalAttr)
		if slices.Contains(items, nil) {
			d.damagedf("an item of the list '%s' is missing", param.Name)
		}
		return ctx.Array(items...)
	}
	a := d.attr()
	if f == symbolOrAttr && a.Kind == store.StringAttr {
		d.spend(len(a.Text))
		return ctx.SymbolRef(a.Text)
	}
	return a
}

// fits reports whether a dialect's printer can rely on the value of a parameter.
func (d decoder) fits(param *ods.Param, value *store.Attr) bool {
	switch {
	case value == nil:
		return param.Optional
	case !param.List:
		return itemFits(param, value)
	case value.Kind != store.ArrayAttr:
		return false
	}
	d.spend(len(value.Elems))
	for _, item := range value.Elems {
		if !itemFits(param, item) {
			return false
		}
	}
	return true
}

func itemFits(param *ods.Param, item *store.Attr) bool {
	switch param.Kind {
	case ods.ParamInt:
		return item.Kind == store.IntegerAttr
	case ods.ParamUnsigned:
		return item.Kind == store.IntegerAttr && (param.Bits == 0 || uint64(item.Int)>>param.Bits == 0)
	case ods.ParamEnum:
		_, isCase := param.Enum.Text(uint64(item.Int))
		return isCase
	case ods.ParamString:
		return item.Kind == store.StringAttr
	case ods.ParamAttr:
		return item.Is(param.Class) || constraint.OnAttr(constraint.IsA(param.Class), item) != constraint.False
	}
	return true
}

// dialectAttr writes nothing, and returns false, unless one of the layouts can hold all of a.
func (e encoder) dialectAttr(layouts []layout, a *store.Attr) bool {
	for code, l := range layouts {
		if l.name == a.Name && holds(l, a) {
			e.count(code)
			for i, f := range l.fields {
				e.field(f, a.Elems[i])
			}
			return true
		}
	}
	return false
}

func holds(l layout, a *store.Attr) bool {
	def := a.Def()
	if def == nil || len(def.Params) != len(a.Elems) || len(a.Elems) < len(l.fields) {
		return false
	}
	for i, param := range a.Elems {
		if i >= len(l.fields) && param != emptyParam(a.Context(), &def.Params[i]) {
			return false
		}
		if i < len(l.fields) && param == nil && !l.fields[i].mayBeAbsent() {
			return false
		}
	}
	return true
}

// field is the reverse of decoder.field.
func (e encoder) field(f field, value *store.Attr) {
	isPresent := value != nil && (value.Len() > 0 || f != uintsIfAny && f != attrsIfAny)
	switch f {
	case attrIfTrue, uintsIfAny, attrsIfAny:
		e.bool(isPresent)
	case attrIfOne:
		e.uint(bit(isPresent))
	case attrOrNone, uintOrNone, intsField, attrsField:
		if !isPresent {
			e.uint(0)
		}
	}
	if !isPresent {
		return
	}
	switch f {
	case uintField:
		e.uint(uint64(value.Int))
	case uintOrNone:
		e.flagged(uint64(value.Int), true)
	case intField, floatField:
		e.int(value.Int)
	case boolField:
		e.bool(value.Int != 0)
	case stringField:
		e.str(value.Text)
	case typeField:
		e.typ(value.Value)
	case attrOrNone:
		e.optionalAttr(value)
	case intsField:
		e.ints(value.IntValues())
	case uintsIfAny:
		e.count(value.Len())
		for _, item := range value.Elems {
			e.uint(uint64(item.Int))
		}
	case attrsField:
		e.attrList(value.Elems)
	case attrsIfAny:
		e.count(value.Len())
		for _, item := range value.Elems {
			e.optionalAttr(item)
		}
	case symbolOrAttr:
		if value.Kind == store.SymbolRefAttr && len(value.Elems) == 0 {
			value = e.ctx.String(value.Text)
		}
		e.attr(value)
	default:
		e.attr(value)
	}
}
