package ods

import (
	"slices"
	"strings"
)

// DialectOf returns the dialect in the name of an op, type or attribute.
func DialectOf(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}

// OperandIndex returns the place of the named group in Operands, or -1.
func (o *Op) OperandIndex(name string) int { return groupIndex(o.Operands, name) }

// ResultIndex returns the place of the named group in Results, or -1.
func (o *Op) ResultIndex(name string) int { return groupIndex(o.Results, name) }

func groupIndex(groups []Group, name string) int {
	return slices.IndexFunc(groups, func(g Group) bool { return g.Name == name })
}

// AttrIndex returns the place of the named attribute in Attrs, or -1.
func (o *Op) AttrIndex(name string) int {
	for i := range o.Attrs {
		if o.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// Attr returns the named inherent attribute, or nil.
func (o *Op) Attr(name string) *Attribute {
	if i := o.AttrIndex(name); i >= 0 {
		return &o.Attrs[i]
	}
	return nil
}

// RegionIndex returns the place of the named region in Regions, or -1.
func (o *Op) RegionIndex(name string) int {
	return slices.IndexFunc(o.Regions, func(r Region) bool { return r.Name == name })
}

// SuccessorIndex returns the place of the named successor in Successors, or -1.
func (o *Op) SuccessorIndex(name string) int {
	return slices.IndexFunc(o.Successors, func(s Successor) bool { return s.Name == name })
}

// HasTrait reports whether the op has the native trait or interface of that unqualified C++ name.
func (o *Op) HasTrait(name string) bool { return slices.Contains(o.TraitNames, name) }

// HasTrait reports whether the type or attribute has the trait or interface of that unqualified C++ name.
func (d *Def) HasTrait(name string) bool { return slices.Contains(d.TraitNames, name) }

// ParamIndex returns the place of the named parameter in Params, or -1.
func (d *Def) ParamIndex(name string) int {
	for i := range d.Params {
		if d.Params[i].Name == name {
			return i
		}
	}
	return -1
}

// IsGetter reports whether method is the C++ getter of the member name, as getElementType is of element_type.
func IsGetter(method, name string) bool {
	rest, ok := strings.CutPrefix(method, "get")
	for i := 0; ok && i < len(name); i++ {
		if name[i] != '_' {
			ok = rest != "" && rest[0]|0x20 == name[i]|0x20
			rest = rest[min(1, len(rest)):]
		}
	}
	return ok && rest == "" && name != ""
}
