// Package parts takes any type or attribute apart and builds it again, whether it is builtin, defined in a .td file, or
// known only as text.
//
// Every part is an attribute: a type is a type attribute, a list is an array, and an enum is its integer. The parts of an
// array are its elements, and those of a dictionary its entries. Numbers and strings have none.
package parts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Part is one parameter of a type or attribute.
type Part struct {
	Name  string      // empty if it has only a position
	Value *store.Attr // nil if it is left out
}

// Values returns the values of the parts in a new slice, which may be changed and given to BuildType or BuildAttr.
func Values(all []Part) []*store.Attr {
	return mapped.Slice(all, func(p Part) *store.Attr { return p.Value })
}

// Index returns the position of the part with that name, in camelCase or in snake_case, or -1.
func Index(all []Part, name string) int {
	if i := slices.IndexFunc(all, func(p Part) bool { return p.Name == name && name != "" }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(p Part) bool { return p.Name != "" && fold(p.Name) == fold(name) })
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// A Reader reads and builds the types and attributes of one module, for one goroutine.
type Reader struct {
	ctx   *store.Context
	items map[string]*store.Attr // what each text inside an undefined type or attribute reads as
}

// NewReader returns a reader for the context of a module.
func NewReader(ctx *store.Context) *Reader { return &Reader{ctx: ctx, items: map[string]*store.Attr{}} }

// OfType returns the parts of a type.
func (r *Reader) OfType(t *store.Type) []Part {
	switch t.Kind {
	case store.DialectType:
		return definedParts(t.Context(), t.Def(), paramsOf(t))
	case store.OpaqueType:
		return r.textParts(t.Text)
	}
	return builtinTypeParts(t)
}

// OfAttr returns the parts of an attribute.
func (r *Reader) OfAttr(a *store.Attr) []Part {
	switch a.Kind {
	case store.DialectAttr:
		return definedParts(a.Context(), a.Def(), a.Elems)
	case store.OpaqueAttr:
		return r.textParts(a.Text)
	}
	return builtinAttrParts(a)
}

// BuildType returns a type like t, with a value for each part that OfType gives. An error says why they make no such type.
func (r *Reader) BuildType(t *store.Type, values []*store.Attr) (*store.Type, error) {
	if slices.Equal(values, Values(r.OfType(t))) {
		return t, nil
	}
	switch t.Kind {
	case store.DialectType:
		return r.buildDefinedType(t, values)
	case store.OpaqueType:
		text, err := r.buildText(t.Text, values)
		if err != nil {
			return nil, err
		}
		return r.ParseType(fmt.Sprintf("!%s<%s>", t.Name, text))
	}
	return buildBuiltinType(t, values)
}

// BuildAttr is like BuildType, for an attribute.
func (r *Reader) BuildAttr(a *store.Attr, values []*store.Attr) (*store.Attr, error) {
	if slices.Equal(values, Values(r.OfAttr(a))) {
		return a, nil
	}
	switch a.Kind {
	case store.DialectAttr:
		return r.buildDefinedAttr(a, values)
	case store.OpaqueAttr:
		text, err := r.buildText(a.Text, values)
		if err != nil {
			return nil, err
		}
		return r.ParseAttr(fmt.Sprintf("#%s<%s> : %s", a.Name, text, a.Type))
	}
	return buildBuiltinAttr(a, values)
}
