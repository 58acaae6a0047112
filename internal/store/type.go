package store

import (
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// TypeKind says which fields of a Type are in use.
type TypeKind uint8

// The kinds of type, with their fields.
const (
	UnknownType TypeKind = iota // see Context.Unknown
	IntegerType                 // Width, Sign
	IndexType
	FloatType // Name, as in "bf16"; Width
	NoneType
	ComplexType  // Elem
	TupleType    // Inputs
	FunctionType // Inputs, Results
	VectorType   // Shape, Scalable, Elem
	TensorType   // Shape or Unranked, Elem, Encoding
	MemRefType   // Shape or Unranked, Elem, Layout, MemorySpace
	DialectType  // Name, as in "llvm.ptr"; Params, or an identifier in Text and a Body
	OpaqueType   // Name, of the dialect; Text, as in "ptr<1>"
)

// Signedness is how an integer type reads its top bit.
type Signedness uint8

// The signedness of i8, si8 and ui8.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// Dynamic stands for a size, stride or offset that is written "?".
const Dynamic = math.MinInt64

// A Type is interned: it never changes, and equal types of one context are the same pointer.
type Type struct {
	Kind     TypeKind
	Sign     Signedness
	Unranked bool
	// Identified marks a DialectType that is known by its identifier alone, and so may refer to itself.
	Identified bool
	Width      uint32

	Shape                         []int64
	Scalable                      []bool // nil unless some dimension is
	Elem                          *Type
	Encoding, Layout, MemorySpace *Attr // nil by default; the identity layout and space 0 are nil too
	Inputs, Results               []*Type

	Name, Text string
	Params     []*Attr

	ctx       *Context
	id        uint32
	extent    Extent
	isSettled bool // see settleTypes
	keptAlias string
}

// Type returns the interned type with the exported fields of t. It keeps none of t's slices.
func (c *Context) Type(t *Type) *Type {
	hash := t.hash()
	if found := c.types.find(hash, t.sameFields); found != nil {
		return found
	}
	return c.addType(hash, t)
}

func (c *Context) addType(hash uint64, fields *Type) *Type {
	c.types.writing.Lock()
	defer c.types.writing.Unlock()
	if found := c.types.find(hash, fields.sameFields); found != nil {
		return found // another worker came first
	}
	t := *fields
	t.ctx, t.id, t.isSettled, t.keptAlias = c, c.types.newID(), false, ""
	t.Shape, t.Scalable, t.Params = slices.Clone(t.Shape), slices.Clone(t.Scalable), slices.Clone(t.Params)
	t.Inputs, t.Results = slices.Clone(t.Inputs), slices.Clone(t.Results)
	if !t.IsScalable() {
		t.Scalable = nil
	}
	t.measure()
	c.types.insert(hash, t.id, &t)
	return &t
}

// TypeWithID returns the type that has that ID, which must not be 0.
func (c *Context) TypeWithID(id uint32) *Type { return *c.types.byID.at(id) }

func (t *Type) hash() uint64 {
	h := hasher(t.Kind).pair(t.Width, uint32(t.Sign)).ints(t.Shape)
	h = h.pair(t.Elem.ID(), t.Encoding.ID()).pair(t.Layout.ID(), t.MemorySpace.ID())
	h = h.types(t.Inputs).word(0).types(t.Results)
	return uint64(h.text(t.Name).text(t.Text).attrs(t.Params))
}

func (t *Type) sameFields(o *Type) bool {
	return t.Kind == o.Kind && t.Sign == o.Sign && t.Unranked == o.Unranked && t.Identified == o.Identified && t.Width == o.Width &&
		t.Elem == o.Elem && t.Encoding == o.Encoding && t.Layout == o.Layout && t.MemorySpace == o.MemorySpace &&
		t.Name == o.Name && t.Text == o.Text && slices.Equal(t.Shape, o.Shape) && slices.Equal(t.Params, o.Params) &&
		slices.Equal(t.Inputs, o.Inputs) && slices.Equal(t.Results, o.Results) &&
		(slices.Equal(t.Scalable, o.Scalable) || !t.IsScalable() && !o.IsScalable())
}

// Types yields every type interned so far, in no fixed order.
func (c *Context) Types(yield func(*Type) bool) { c.types.all(yield) }

// IntType returns the signless integer type of that width.
func (c *Context) IntType(width int) *Type { return c.IntTypeWithSign(width, Signless) }

// IntTypeWithSign returns an integer type.
func (c *Context) IntTypeWithSign(width int, sign Signedness) *Type {
	return c.Type(&Type{Kind: IntegerType, Width: uint32(width), Sign: sign})
}

// FloatType returns the float type with that spelling and width.
func (c *Context) FloatType(name string, width int) *Type {
	return c.Type(&Type{Kind: FloatType, Name: name, Width: uint32(width)})
}

// FunctionType returns (inputs) -> (results).
func (c *Context) FunctionType(inputs, results []*Type) *Type {
	return c.Type(&Type{Kind: FunctionType, Inputs: inputs, Results: results})
}

// Shaped returns a ranked vector, tensor or memref type with nothing but a shape and an element type.
func (c *Context) Shaped(kind TypeKind, shape []int64, elem *Type) *Type {
	return c.Type(&Type{Kind: kind, Shape: shape, Elem: elem})
}

// DialectType returns a dialect's type, such as "llvm.ptr".
func (c *Context) DialectType(name string, params ...*Attr) *Type {
	return c.Type(&Type{Kind: DialectType, Name: name, Params: params})
}

// ID returns a small number that is unique in the context, and 0 for nil. It varies between runs.
func (t *Type) ID() uint32 {
	if t == nil {
		return 0
	}
	return t.id
}

// Context returns the context that interned the type.
func (t *Type) Context() *Context { return t.ctx }

// Extent returns how large the type is when written out.
func (t *Type) Extent() Extent { return t.extent }

// String returns the type in MLIR's syntax.
func (t *Type) String() string {
	if t == nil {
		return "no type"
	}
	if t.ctx.isUnsettled && t.extent.Nodes > mostPartsSpelled {
		return t.Brief()
	}
	return t.ctx.Dialects.TypeString(t)
}

// Is reports whether t is the dialect type of that name. t may be nil.
func (t *Type) Is(name string) bool { return t != nil && t.Kind == DialectType && t.Name == name }

// Def returns the definition of a dialect type, or nil.
func (t *Type) Def() *ods.Def {
	if t.Kind != DialectType {
		return nil
	}
	return t.ctx.Defs().Type(t.Name)
}

// Param returns the parameter that the type's definition gives that name, or nil.
func (t *Type) Param(name string) *Attr { return paramNamed(t.Def(), t.Params, name) }

func paramNamed(def *ods.Def, params []*Attr, name string) *Attr {
	if def != nil {
		for i := range min(len(def.Params), len(params)) {
			if def.Params[i].Name == name {
				return params[i]
			}
		}
	}
	return nil
}

// IsIntOrIndex reports whether t is an integer type or index.
func (t *Type) IsIntOrIndex() bool { return t.Kind == IntegerType || t.Kind == IndexType }

// BitWidth returns the width of an integer or float type, and 64 for index.
func (t *Type) BitWidth() int {
	if t.Kind == IndexType {
		return 64
	}
	return int(t.Width)
}

// IsShaped reports whether t is a vector, tensor or memref type.
func (t *Type) IsShaped() bool { return t.Kind >= VectorType && t.Kind <= MemRefType }

// HasRank reports whether t has a Shape.
func (t *Type) HasRank() bool { return t.IsShaped() && !t.Unranked }

// HasStaticShape reports whether t has a Shape with no dynamic size.
func (t *Type) HasStaticShape() bool { return t.HasRank() && !slices.Contains(t.Shape, Dynamic) }

// MayHaveShapeOf reports whether two types can have one shape at run time, or both have none.
func (t *Type) MayHaveShapeOf(o *Type) bool {
	if !t.HasRank() || !o.HasRank() {
		return t.IsShaped() == o.IsShaped()
	}
	return slices.EqualFunc(t.Shape, o.Shape, func(a, b int64) bool { return a == b || a == Dynamic || b == Dynamic })
}

// IsScalable reports whether some dimension of a vector is scalable.
func (t *Type) IsScalable() bool { return slices.Contains(t.Scalable, true) }

// NumElements returns the product of a static shape. It saturates.
func (t *Type) NumElements() int64 {
	if slices.Contains(t.Shape, 0) {
		return 0
	}
	count := int64(1)
	for _, size := range t.Shape {
		if count > math.MaxInt64/size {
			return math.MaxInt64
		}
		count *= size
	}
	return count
}

// ElemOrSelf returns the element type of a shaped type, and any other type itself.
func (t *Type) ElemOrSelf() *Type {
	if t.IsShaped() {
		return t.Elem
	}
	return t
}

// WithElem returns a shaped type with another element type, and for any other type elem itself.
func (t *Type) WithElem(elem *Type) *Type {
	if !t.IsShaped() {
		return elem
	}
	changed := *t
	changed.Elem = elem
	return t.ctx.Type(&changed)
}

// WithShape returns a shaped type with another shape. A change of rank drops the scalable flags and the layout.
func (t *Type) WithShape(shape []int64) *Type {
	changed := *t
	changed.Shape, changed.Unranked = shape, false
	if len(shape) != len(t.Shape) {
		changed.Scalable, changed.Layout = nil, nil
	}
	return t.ctx.Type(&changed)
}
