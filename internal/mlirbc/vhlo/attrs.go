package vhlo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// This file converts between the attributes of a StableHLO op and the fields of a VHLO one.

// ToStable turns the attributes of a VHLO op, its fields among them, into those of the op that it stands for.
// spend is told of the elements that this writes out, beforehand, since a splat may be of any length.
func (o *Op) ToStable(ctx *store.Context, given []store.NamedAttr, spend func(int)) ([]store.NamedAttr, error) {
	attrs := slices.DeleteFunc(slices.Clone(given), func(e store.NamedAttr) bool { return slices.Contains(o.Fields, e.Name) })
	params, isUnusual := map[*group][]store.NamedAttr{}, map[*group]bool{}
	for _, f := range o.fields {
		value := store.Find(given, f.name)
		if !o.has(f) {
			value = f.usual.make(ctx, nil)
		}
		if value == nil {
			return nil, fmt.Errorf("'%s' lacks its attribute '%s'", o.Name, f.name)
		}
		if f.form != same {
			spend(value.Len())
		}
		isUsual := f.usual.matches(value, given)
		// The one field that a second version dropped never had any effect.
		if f.only == 1 || isUsual && f.group == nil {
			continue
		}
		converted := f.form.toStable(value)
		switch {
		case converted == nil:
			return nil, fmt.Errorf("the attribute '%s' of '%s' cannot be %s", f.name, o.Name, value.Brief())
		case f.group == nil:
			attrs = append(attrs, store.NamedAttr{Name: f.name, Value: converted})
		default:
			params[f.group] = append(params[f.group], store.NamedAttr{Name: f.param, Value: converted})
			isUnusual[f.group] = isUnusual[f.group] || !isUsual
		}
	}
	for g, values := range params {
		if g.isOptional && !isUnusual[g] {
			continue
		}
		packed := g.pack(ctx, values)
		if packed == nil {
			return nil, fmt.Errorf("the attributes of '%s' make no #%s", o.Name, g.def)
		}
		attrs = append(attrs, store.NamedAttr{Name: g.attr, Value: packed})
	}
	return attrs, nil
}

// pack returns nil if a value does not fit its parameter. The one parameter that VHLO lacks, a collective's channel type, is 0.
func (g *group) pack(ctx *store.Context, values []store.NamedAttr) *store.Attr {
	def := ctx.Defs().Attr(g.def)
	if def == nil {
		return nil
	}
	params := make([]*store.Attr, len(def.Params))
	for i, param := range def.Params {
		value := store.Find(values, param.Name)
		if value == nil {
			value = ctx.Int(ctx.I64, 0)
		}
		switch {
		case param.Kind == ods.ParamInt && !param.List && value.IsIntOf(ctx.I64):
		case param.Kind == ods.ParamBool && value.IsIntOf(ctx.I1):
		case param.Kind == ods.ParamType && value.Kind == store.TypeAttr:
		case param.Kind == ods.ParamAttr && value.Kind == store.DenseArrayAttr && value.Value == ctx.I64:
		default:
			return nil
		}
		params[i] = value
	}
	return ctx.DialectAttr(g.def, params...)
}

// toStable returns nil if the value is not of the form.
func (f form) toStable(value *store.Attr) *store.Attr {
	ctx := value.Context()
	switch {
	case f == same || f == asAPIChoice:
		return value
	case f == asBool && value == ctx.True:
		return ctx.Unit
	case f == asString && value.Kind == store.StringAttr:
		return ctx.SymbolRef(value.Text)
	case f == asTensor && value.Kind == store.DenseAttr && (value.Type.Elem == ctx.I64 || value.Type.Elem == ctx.I1):
		return ctx.IntArray(value.Type.Elem, value.IntValues()...)
	case f == asStrings && value.Kind == store.ArrayAttr:
		return convertEach(value, asString.toStable)
	}
	return nil
}

// convertEach returns nil if convert does for any element.
func convertEach(array *store.Attr, convert func(*store.Attr) *store.Attr) *store.Attr {
	elems := mapped.Slice(array.Elems, convert)
	if slices.Contains(elems, nil) {
		return nil
	}
	return array.Context().Array(elems...)
}

// APIChoice is the name of the attribute that marks an integer as the API of a custom call, which has a code of its own.
const APIChoice = "vhlo.api_version"

// toVersioned is the reverse of toStable.
func (f form) toVersioned(value *store.Attr) *store.Attr {
	ctx := value.Context()
	switch {
	case f == same:
		return value
	case f == asAPIChoice && value.Kind == store.IntegerAttr && uint64(value.Int) <= typedFFI:
		return ctx.DialectAttr(APIChoice, value)
	case f == asBool:
		return ctx.True
	case f == asString && value.Kind == store.SymbolRefAttr && len(value.Elems) == 0:
		return ctx.String(value.Text)
	case f == asTensor && value.Kind == store.DenseArrayAttr:
		return tensor(value.Value, value.IntValues(), int64(value.Len()))
	case f == asStrings && value.Kind == store.ArrayAttr:
		return convertEach(value, asString.toVersioned)
	}
	return nil
}

// ToVersioned turns the dictionary of an op into the fields of o, in the order of Fields, and its other attributes.
func (o *Op) ToVersioned(attrs *store.Attr, target Version) (fields, others []store.NamedAttr, err error) {
	others = slices.Clone(attrs.Entries)
	for _, f := range o.fields {
		name := f.name
		if f.group != nil {
			name = f.group.attr
		}
		others = slices.DeleteFunc(others, func(e store.NamedAttr) bool { return e.Name == name && f.only != 1 })
		value := f.valueIn(attrs)
		switch {
		case value == nil:
			return nil, nil, fmt.Errorf("a portable artifact cannot hold '%s' with %s as its '%s'", o.StableName(), attrs.Get(name).Brief(), name)
		case o.has(f):
			fields = append(fields, store.NamedAttr{Name: f.name, Value: value})
		case f.only == 2 && !f.usual.matches(value, nil):
			return nil, nil, target.Lacks("'"+f.name+"' on '"+o.StableName()+"'", o.v2)
		}
	}
	slices.SortFunc(fields, func(a, b store.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	return fields, others, nil
}

// valueIn returns the field for an op with those attributes, or nil if they give it none.
func (f field) valueIn(attrs *store.Attr) *store.Attr {
	value := attrs.Get(f.name)
	if f.group != nil {
		value = attrs.Get(f.group.attr)
		if value.Is(f.group.def) {
			value = value.Param(f.param)
		} else if value != nil {
			return nil
		}
	}
	switch {
	case value != nil:
		return f.form.toVersioned(value)
	case f.usual == nil:
		return nil
	case f.form == asAPIChoice:
		return f.form.toVersioned(f.usual.make(attrs.Context(), attrs))
	}
	return f.usual.make(attrs.Context(), attrs)
}
