package hlo

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Compatible reports whether values of two types may be alike at run time. The dialects let the types of one op differ
// in how much they say of a shape, in their encodings, and in how their elements are quantized.
func Compatible(a, b *store.Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind == store.TupleType && b.Kind == store.TupleType:
		return slices.EqualFunc(a.Inputs, b.Inputs, Compatible)
	}
	return a.Kind == store.TensorType && b.Kind == store.TensorType && a.MayHaveShapeOf(b) && CompatibleElems(a, b)
}

// CompatibleElems is like Compatible, for the elements of two tensors.
func CompatibleElems(a, b *store.Type) bool {
	return a.Elem == b.Elem || IsQuantized(a) || IsQuantized(b)
}

// IsQuantized reports whether a tensor's elements have a dialect's type, which is taken to be a quantized one.
func IsQuantized(t *store.Type) bool {
	return t.Elem.Kind == store.DialectType || t.Elem.Kind == store.OpaqueType
}

// CheckCompatible checks that the values have types that are compatible with those wanted. what is singular.
func CheckCompatible(what string, values store.Range, wanted []*store.Type) error {
	if values.Len() != len(wanted) {
		return common.CheckCount(what+"s", values.Len(), len(wanted))
	}
	for i, value := range values.All() {
		if !common.SameType(value.Type(), wanted[i]) && !Compatible(value.Type(), wanted[i]) {
			return fmt.Errorf("expected %s %d to be compatible with '%s', but found '%s'", what, i, wanted[i], value.Type())
		}
	}
	return nil
}

// Tensor returns a ranked tensor type with no encoding.
func Tensor(shape []int64, elem *store.Type) *store.Type {
	return elem.Context().Shaped(store.TensorType, shape, elem)
}

// Refined returns the first of some compatible tensor types, with every size that any of them knows.
func Refined(types ...*store.Type) (*store.Type, error) {
	best := types[0]
	for _, t := range types[1:] {
		switch {
		case !Compatible(best, t):
			return nil, fmt.Errorf("expected operands of compatible types, but found '%s' and '%s'", best, t)
		case t == best || t.Unranked || best.HasStaticShape():
		case best.Unranked:
			best = t.WithElem(best.Elem)
		default:
			shape := slices.Clone(best.Shape)
			for i, size := range t.Shape {
				shape[i] = max(shape[i], size) // store.Dynamic is the least
			}
			if !slices.Equal(shape, best.Shape) {
				best = Tensor(shape, best.Elem)
			}
		}
	}
	return best, nil
}

// A Rule gives the type of an op's one result, or says why its operands and attributes do not go together.
type Rule func(operands []*store.Type, attrs *store.Attr) (*store.Type, error)

// Hooks returns the hooks that infer by the rule, and check a result against it.
func (rule Rule) Hooks() syntax.Op {
	return Inferring(func(_ *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
		t, err := rule(operands, attrs)
		return []*store.Type{t}, err
	})
}

// Inferring is like Rule.Hooks, for any number of results.
func Inferring(infer func(*store.Context, []*store.Type, *store.Attr) ([]*store.Type, error)) syntax.Op {
	return syntax.Op{Infer: infer, Verify: func(op store.Op) error {
		types, err := infer(op.Context(), op.Operands().Types(), op.Attrs())
		if err != nil {
			return err
		}
		return CheckCompatible("result", op.Results(), types)
	}}
}

// Uniform returns the hooks of an op whose operands and result are all compatible.
func Uniform() syntax.Op {
	hooks := Mapping(func(elem *store.Type) *store.Type { return elem })
	verify := hooks.Verify
	hooks.Verify = func(op store.Op) error {
		for i := range op.NumOperands() {
			if op.Operand(i).TypeID() != op.Result(0).TypeID() {
				return verify(op)
			}
		}
		return nil
	}
	return hooks
}

// Mapping returns the hooks of an elementwise op that turns the element type of its operands into another.
func Mapping(convert func(elem *store.Type) *store.Type) syntax.Op {
	return Rule(func(operands []*store.Type, _ *store.Attr) (*store.Type, error) {
		t, err := Refined(operands...)
		if err != nil {
			return nil, err
		}
		return t.WithElem(convert(t.Elem)), nil
	}).Hooks()
}

// Boolean gives the element type of a test.
func Boolean(elem *store.Type) *store.Type { return elem.Context().I1 }

// Complex gives the type of a complex number with such parts.
func Complex(part *store.Type) *store.Type {
	return part.Context().Type(&store.Type{Kind: store.ComplexType, Elem: part})
}

// Real gives the type of the parts of a complex number, and leaves any other type as it is.
func Real(elem *store.Type) *store.Type {
	if elem.Kind == store.ComplexType {
		return elem.Elem
	}
	return elem
}

// CheckDims checks that dims holds dimensions of t, and none twice. what names the list.
func CheckDims(what string, dims []int64, t *store.Type) error {
	seen := make([]bool, len(t.Shape))
	for _, dim := range dims {
		switch {
		case t.Unranked:
		case dim < 0 || dim >= int64(len(seen)):
			return fmt.Errorf("expected %s to be dimensions of '%s', but found %d", what, t, dim)
		case seen[dim]:
			return fmt.Errorf("expected %s to differ, but found %d twice", what, dim)
		default:
			seen[dim] = true
		}
	}
	return nil
}
