package builtin

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// CheckType says why the fields of t make no valid type, if they do not. t need not be interned.
//
// Which of a dialect's types may be elements is decided in its C++, so all of them are taken.
func CheckType(t *store.Type) error {
	if t.Kind == store.IntegerType && t.Width > MaxIntegerWidth {
		return fmt.Errorf("an integer type is at most %d bits wide", MaxIntegerWidth)
	}
	if !t.IsShaped() && t.Kind != store.ComplexType {
		return nil
	}
	if err := checkElement(t.Kind, t.Elem); err != nil {
		return err
	}
	for _, size := range t.Shape {
		switch {
		case t.Kind == store.VectorType && size == store.Dynamic:
			return errors.New("expected the sizes of a vector to be static, but found '?'")
		case t.Kind == store.VectorType && size <= 0:
			return fmt.Errorf("expected the sizes of a vector to be positive, but found %d", size)
		case size < 0 && size != store.Dynamic:
			return fmt.Errorf("expected a size that is not negative, but found %d", size)
		}
	}
	switch {
	case t.Unranked && t.Kind == store.VectorType:
		return errors.New("a vector cannot be unranked")
	case t.Unranked && t.Encoding != nil:
		return errors.New("an unranked tensor cannot have an encoding")
	case t.Unranked && t.Layout != nil:
		return errors.New("an unranked memref cannot have a layout")
	case t.Layout.IsKind(store.AffineMapAttr) && t.Layout.Map.Dims != len(t.Shape):
		return fmt.Errorf("expected a layout with %d dimensions, the rank of the memref, but found %d", len(t.Shape), t.Layout.Map.Dims)
	case t.Layout.IsKind(store.StridedLayoutAttr) && len(t.Layout.Ints) != len(t.Shape):
		return fmt.Errorf("expected %d strides, the rank of the memref, but found %d", len(t.Shape), len(t.Layout.Ints))
	case t.Layout != nil && !isLayout(t.Layout) && !isDialectAttr(t.Layout):
		return fmt.Errorf("expected a layout, but found '%s'", t.Layout.Brief())
	case t.MemorySpace != nil && !isMemorySpace(t.MemorySpace):
		return fmt.Errorf("expected an integer, a string, a dictionary or a dialect's attribute as the memory space, but found '%s'", t.MemorySpace)
	}
	return nil
}

func checkElement(container store.TypeKind, elem *store.Type) error {
	var fits bool
	switch elem.Kind {
	case store.IntegerType, store.FloatType:
		fits = true
	case store.IndexType, store.DialectType, store.OpaqueType:
		fits = container != store.ComplexType
	case store.ComplexType, store.VectorType:
		fits = container == store.TensorType || container == store.MemRefType
	case store.MemRefType:
		fits = container == store.MemRefType
	}
	if fits {
		return nil
	}
	return fmt.Errorf("'%s' is not a valid element type of a %s", elem, keywordOf(container))
}

func isDialectAttr(a *store.Attr) bool {
	return a.Kind == store.DialectAttr || a.Kind == store.OpaqueAttr
}

func isLayout(a *store.Attr) bool {
	return a.Kind == store.AffineMapAttr || a.Kind == store.StridedLayoutAttr
}

func isMemorySpace(a *store.Attr) bool {
	return a.Kind == store.IntegerAttr || a.Kind == store.StringAttr || a.Kind == store.DictAttr || isDialectAttr(a)
}
