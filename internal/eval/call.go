package eval

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Call is one run of one op.
type Call struct {
	*Machine
	Args []Value
	node *node
}

// Module returns the module that the op was copied from.
func (c *Call) Module() *store.Module { return c.program.module }

// SpendOnAttrs accounts for a value that is handed on as an attribute, and may be read through one for each element.
func (c *Call) SpendOnAttrs(v Value) {
	if v.Elem != nil {
		c.spend(int64(v.Stored()), stepsPerBigInt)
	}
}

// Store returns the context of the op's types and attributes.
func (c *Call) Store() *store.Context { return c.node.attrs.Context() }

// Attrs returns the dictionary of the op's attributes and properties.
func (c *Call) Attrs() *store.Attr { return c.node.attrs }

// Attr returns the attribute with that name, or nil.
func (c *Call) Attr(name string) *store.Attr { return c.node.attrs.Get(name) }

// IsSet reports whether the op has a unit attribute, or a boolean one that is true.
func (c *Call) IsSet(name string) bool { return c.Attr(name) != nil && c.Attr(name) != c.Store().False }

// List returns the integers of an attribute, and none if the op does not have it.
func (c *Call) List(name string) []int64 {
	c.Reserve(int64(c.Attr(name).Len()))
	return c.Attr(name).IntValues()
}

// ListOr is like List for one that has count integers, which are all the default if it is left out.
func (c *Call) ListOr(name string, count int, byDefault int64) []int64 {
	list := c.List(name)
	if len(list) == 0 {
		return slices.Repeat([]int64{byDefault}, count)
	}
	c.Require(len(list) == count)
	return list
}

// Group returns the operands in the group with that name.
func (c *Call) Group(name string) []Value {
	groups := c.node.name.Def.Operands
	i := slices.IndexFunc(groups, func(g ods.Group) bool { return g.Name == name })
	c.Support(i >= 0)
	from, to := store.GroupBounds(groups, i, len(c.Args), c.Attr(ods.OperandSegmentSizes))
	return c.Args[from:to:to]
}

// ArgType returns the type of operand i.
func (c *Call) ArgType(i int) *store.Type { return c.program.Types[c.node.operands[i]] }

// NumResults returns the number of results.
func (c *Call) NumResults() int { return len(c.node.results) }

// Type returns the type of result i.
func (c *Call) Type(i int) *store.Type { return c.program.Types[c.node.results[i]] }

// Elem returns the element type of the first result.
func (c *Call) Elem() *store.Type {
	c.Support(IsNumeric(c.Type(0)))
	return c.Type(0).ElemOrSelf()
}

// Shape returns the shape of the first result's type, with the given sizes for its dynamic ones.
func (c *Call) Shape(dynamic ...Value) []int64 {
	c.Support(!c.Type(0).Unranked)
	return c.Mixed(c.Type(0).Shape, dynamic)
}

// Mixed returns a list with the given values for its dynamic entries.
func (c *Call) Mixed(static []int64, dynamic []Value) []int64 {
	list := slices.Clone(static)
	for i := range list {
		if list[i] == store.Dynamic {
			c.Support(len(dynamic) > 0)
			list[i], dynamic = c.Int(dynamic[0]), dynamic[1:]
		}
	}
	return list
}

// Ints returns the elements of integer values, one value after another. One that is beyond an int64 gives the nearest.
func (c *Call) Ints(values ...Value) (ints []int64) {
	for _, v := range values {
		c.Support(v.Elem != nil && v.Elem.IsIntOrIndex() && !v.IsWide())
		c.Require(!v.HasPoison())
		c.Reserve(v.Len())
		run := make([]int64, v.Len())
		v.ReadInts(0, run, packed.SignOf(v.Elem))
		for i := range run {
			if run[i] < 0 && v.Elem.Sign == store.Unsigned {
				run[i] = math.MaxInt64
			}
		}
		ints = append(ints, run...)
	}
	return ints
}

// Int returns the one element of an integer value.
func (c *Call) Int(v Value) int64 {
	c.Require(v.Len() == 1)
	return c.Ints(v)[0]
}

// New returns a value with room for each element, for the caller to fill in.
func (c *Call) New(elem *store.Type, shape ...int64) Value {
	c.checkShape(shape)
	c.reserveElements(elem, packed.Count(shape))
	return Value{Tensor: packed.New(elem, shape)}
}

func (c *Call) reserveElements(elem *store.Type, count int64) {
	const usualSize = 16
	c.Reserve(packed.Count([]int64{count, int64(elem.StorageSize()+usualSize-1) / usualSize}))
}

// FromInts returns a value of an integer type with those elements, wrapped to its width.
func (c *Call) FromInts(elem *store.Type, shape []int64, ints ...int64) Value {
	v := c.New(c.Store().I64, shape...)
	v.WriteInts(0, ints)
	return c.Convert(v, elem, packed.Signed, packed.Signed)
}

// Number returns the scalar of any type that is nearest to value.
func (c *Call) Number(elem *store.Type, value float64) Value {
	v := c.New(c.Store().F64)
	v.WriteFloats(0, []float64{value}, nil)
	return c.Cast(v, elem)
}

// Undefined returns a value that is poison throughout.
func (c *Call) Undefined(elem *store.Type, shape []int64) Value {
	return c.Fill(Value{Tensor: packed.New(elem, nil), Poison: []byte{1}}, shape)
}
