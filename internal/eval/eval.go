// Package eval computes what ops give on known operands.
//
// Ops are copied into a Program, which stays good when the IR changes, and a Machine runs that under a budget. Each dialect
// says what its ops mean with the kernels here, which are the methods of Call and work on whole packed tensors.
// A kernel that cannot go on does not return: it unwinds to Machine.Run, which gives the reason.
package eval

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// The reasons why a run gives no values, apart from being cancelled.
var (
	ErrUndefined = errors.New("the result is undefined")
	ErrUnknown   = errors.New("the evaluator does not know the result for these types or attributes")
	ErrTooLarge  = errors.New("it is too large for the evaluator's budget")
)

// A Value is a scalar, a vector or a tensor, or else a tuple. It never changes.
type Value struct {
	packed.Tensor
	// Poison has a 1 for each element that has no value. It has one entry if that goes for all, and may be nil if it goes for none.
	Poison []byte
	// Tuple holds the members of a value whose Elem is nil.
	Tuple []Value
}

// IsPoison reports whether element i has no value.
func (v Value) IsPoison(i int) bool {
	return len(v.Poison) > 0 && v.Poison[min(i, len(v.Poison)-1)] != 0
}

// HasPoison reports whether any element has no value.
func (v Value) HasPoison() bool {
	return slices.Contains(v.Poison, 1) || slices.ContainsFunc(v.Tuple, Value.HasPoison)
}

// mask returns Poison as a tensor.
func (v Value) mask() packed.Tensor {
	mask := packed.Tensor{Elem: v.Elem.Context().I1, Shape: v.Shape, Data: v.Poison}
	if len(mask.Data) == 0 {
		return packed.NewSplat(mask.Elem, v.Shape)
	}
	return mask
}

// isUniform reports whether the first element stands for them all.
func (v Value) isUniform() bool { return v.IsSplat() && len(v.Poison) <= 1 }

// Fits reports whether a value of the type t could be v.
func (v Value) Fits(t *store.Type) bool {
	if v.Elem == nil {
		return t.Kind == store.TupleType && slices.EqualFunc(v.Tuple, t.Inputs, Value.Fits)
	}
	return v.Elem == t.ElemOrSelf() && (t.Unranked || slices.EqualFunc(v.Shape, t.Shape, func(size, wanted int64) bool {
		return size == wanted || wanted == store.Dynamic
	}))
}

// StaticType returns t with the sizes of v.
func (v Value) StaticType(t *store.Type) *store.Type {
	if t.Kind != store.TensorType || t.HasStaticShape() {
		return t
	}
	return t.Context().Shaped(t.Kind, v.Shape, v.Elem)
}

// AsAttr returns a value of the type t as a number, dense elements or an array. See packed.Tensor.Attr for the sources.
func (v Value) AsAttr(t *store.Type, sources ...*store.Attr) *store.Attr {
	if v.Elem != nil {
		return v.Attr(v.StaticType(t), sources...)
	}
	members := make([]*store.Attr, len(v.Tuple))
	for i, member := range v.Tuple {
		members[i] = member.AsAttr(t.Inputs[i], sources...)
	}
	return t.Context().Array(members...)
}

// ValueOf returns the value that an attribute gives to the type t, and false if it gives none.
func ValueOf(a *store.Attr, t *store.Type) (Value, bool) {
	if a == nil || !IsNumeric(t) {
		return Value{}, false
	}
	tensor, ok := packed.Of(a)
	if a.Kind == store.SparseAttr {
		tensor, ok = packed.OfSparse(a)
	}
	if parts := a.Elems; t.Kind == store.ComplexType && len(parts) == 2 && parts[0].Type == t.Elem && parts[1].Type == t.Elem {
		re, hasReal := packed.Of(parts[0])
		im, hasImag := packed.Of(parts[1])
		tensor, ok = packed.Tensor{Elem: t, Data: slices.Concat(re.Data, im.Data)}, hasReal && hasImag
	}
	v := Value{Tensor: tensor}
	return v, ok && v.Fits(t) && v.Len() < maxLen
}

// IsNumeric reports whether t is a number, or a vector or tensor of numbers.
func IsNumeric(t *store.Type) bool {
	return t.Kind != store.MemRefType && packed.IsElem(t.ElemOrSelf())
}

// maxLen is above the number of elements of any value, even a splat, so that no position overflows.
const maxLen = 1 << 62

// An Evaluator says what an op means.
type Evaluator struct {
	Run func(*Call) []Value
	// IsElementwise is set if each element of the results follows from those at its place in the operands, whatever the shapes
	// in the op's types. Such an op can be run on many inputs at once.
	IsElementwise bool
	// IsForeign is set for an embedding program's evaluator, which needs no definition and sees every property.
	IsForeign bool
}

// Op returns the evaluator of an op with one result.
func Op(run func(*Call) Value) Evaluator {
	return Evaluator{Run: func(c *Call) []Value { return []Value{run(c)} }}
}

// Elementwise returns the evaluator of an elementwise op with one result.
func Elementwise(run func(*Call) Value) Evaluator {
	e := Op(run)
	e.IsElementwise = true
	return e
}

// Dialects is what the dialects of a store.Context know of evaluation.
type Dialects interface {
	// Evaluator has no Run if the op has no evaluator.
	Evaluator(op string) Evaluator
	// ConstantOp returns the name of the op that stands for a known result of that op and type, or "".
	ConstantOp(op *store.OpName, t *store.Type) string
}

// DialectsOf returns the dialects that a context was made with.
func DialectsOf(ctx *store.Context) Dialects { return ctx.Dialects.(Dialects) }
