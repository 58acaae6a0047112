package ir

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// NewInt returns value as an attribute of an integer or index type, wrapped to its width.
func (m *Module) NewInt(t Type, value int64) Attr {
	must(t.check(m.context()))
	if !t.inside().IsIntOrIndex() {
		panic("ir: NewInt needs an integer or index type")
	}
	return wrapAttr(m.inside().Int(t.inside(), value))
}

// NewFloat returns value as an attribute of a float type, rounded to nearest.
func (m *Module) NewFloat(t Type, value float64) Attr {
	must(t.check(m.context()))
	if t.Kind() != FloatType {
		panic("ir: NewFloat needs a float type")
	}
	return wrapAttr(builtin.Float(t.inside(), value))
}

// NewString returns the string attribute with those bytes.
func (m *Module) NewString(text string) Attr { return wrapAttr(m.inside().String(text)) }

// NewArray returns the array attribute with those elements.
func (m *Module) NewArray(elems ...Attr) Attr {
	must(checkAll(m.context(), elems...))
	return wrapAttr(m.inside().Array(mapped.Slice(elems, Attr.inside)...))
}

// NewDictionary returns the dictionary attribute with those entries. One whose value is the zero Attr is left out.
func (m *Module) NewDictionary(entries map[string]Attr) Attr {
	dictionary, err := newDictionary(m.context(), entries)
	must(err)
	return wrapAttr(dictionary)
}

func newDictionary(ctx *store.Context, entries map[string]Attr) (*store.Attr, error) {
	var named []store.NamedAttr
	for name, value := range entries {
		if err := checkEntry(ctx, name, value); err != nil {
			return nil, err
		}
		named = append(named, store.NamedAttr{Name: name, Value: value.orNil()})
	}
	return ctx.Dict(named), nil
}

func checkEntry(ctx *store.Context, name string, value Attr) error {
	switch {
	case !value.IsValid():
		return nil
	case name == "":
		return errors.New("the name of an attribute cannot be empty")
	}
	return value.check(ctx)
}

// NewDenseArray returns array<elem: elems>, for numbers of that type.
func (m *Module) NewDenseArray(elem Type, elems ...Attr) (Attr, error) {
	return m.newDense(builtin.DenseArray, elem, elems)
}

// NewDenseElements returns dense<elems> : t. It takes each element in row-major order, or one for them all.
func (m *Module) NewDenseElements(t Type, elems ...Attr) (Attr, error) {
	return m.newDense(builtin.Dense, t, elems)
}

func (m *Module) newDense(build func(*store.Type, []*store.Attr) (*store.Attr, error), t Type, elems []Attr) (Attr, error) {
	if err := cmp.Or(t.check(m.context()), checkAll(m.context(), elems...)); err != nil {
		return Attr{}, err
	}
	dense, err := build(t.inside(), mapped.Slice(elems, Attr.inside))
	return wrapAttr(dense), err
}

// NewTypeAttr returns the attribute that holds t.
func (m *Module) NewTypeAttr(t Type) Attr {
	must(t.check(m.context()))
	return wrapAttr(m.inside().TypeAttr(t.inside()))
}

// NewSymbolRef returns @name.
func (m *Module) NewSymbolRef(name string) Attr { return wrapAttr(m.inside().SymbolRef(name)) }

// NewFunctionType returns (inputs) -> (results).
func (m *Module) NewFunctionType(inputs, results []Type) Type {
	must(checkAll(m.context(), slices.Concat(inputs, results)...))
	return wrapType(m.inside().FunctionType(mapped.Slice(inputs, Type.inside), mapped.Slice(results, Type.inside)))
}

// NewShapedType returns a ranked TensorType, MemRefType or VectorType. A size may be Dynamic.
// Type.WithParams gives it an encoding, a layout or scalable dimensions.
func (m *Module) NewShapedType(kind TypeKind, sizes []int64, elem Type) (Type, error) {
	stored, isShaped := map[TypeKind]store.TypeKind{TensorType: store.TensorType, MemRefType: store.MemRefType, VectorType: store.VectorType}[kind]
	if !isShaped {
		return Type{}, fmt.Errorf("expected TensorType, MemRefType or VectorType, but found %s", kind)
	}
	if err := elem.check(m.context()); err != nil {
		return Type{}, err
	}
	return typeOrError(parts.NewReader(m.context()).WithShape(m.inside().Shaped(stored, nil, elem.inside()), parts.Ints(m.context(), sizes)))
}

func typeOrError(t *store.Type, err error) (Type, error) {
	if err != nil {
		return Type{}, err
	}
	return wrapType(t), nil
}
