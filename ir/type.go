package ir

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Type is a handle to a type. Equal types of one module are equal handles, and parser.Type makes one from text.
// A method that does not apply to the type's kind returns a zero value.
type Type store.TypeHandle

func wrapType(t *store.Type) Type { return Type(t.Handle()) }

func (t Type) inside() *store.Type {
	mustExist(t.IsValid(), "type")
	return store.TypeHandle(t).Type()
}

// TypeKind tells the builtin types apart.
type TypeKind int

// The kinds of type. Later releases may add more.
const (
	// UnknownType is the kind of an opaque op's result that no known op uses.
	UnknownType TypeKind = iota
	IntegerType
	IndexType
	FloatType
	NoneType
	ComplexType
	TupleType
	FunctionType
	VectorType
	TensorType
	MemRefType
	// DialectType is the kind of any type that is written with a "!".
	DialectType
)

// Dynamic is the size of a dimension that is written "?".
const Dynamic = -1

// IsValid reports whether t is not the zero handle.
func (t Type) IsValid() bool { return t != Type{} }

// Kind returns the type's kind.
func (t Type) Kind() TypeKind {
	return [...]TypeKind{
		store.UnknownType: UnknownType, store.IntegerType: IntegerType, store.IndexType: IndexType, store.FloatType: FloatType,
		store.NoneType: NoneType, store.ComplexType: ComplexType, store.TupleType: TupleType, store.FunctionType: FunctionType,
		store.VectorType: VectorType, store.TensorType: TensorType, store.MemRefType: MemRefType,
		store.DialectType: DialectType, store.OpaqueType: DialectType,
	}[t.inside().Kind]
}

// String returns the type in MLIR's syntax, with no aliases.
func (t Type) String() string { return store.TypeHandle(t).Type().String() }

// Width returns the bits of an integer or float type.
func (t Type) Width() int { return int(t.inside().Width) }

// IsSigned reports whether t is an integer type such as si8.
func (t Type) IsSigned() bool { return t.inside().Sign == store.Signed }

// IsUnsigned reports whether t is an integer type such as ui8.
func (t Type) IsUnsigned() bool { return t.inside().Sign == store.Unsigned }

// Shape returns the sizes of a vector, or of a ranked tensor or memref, and reports whether t is one.
func (t Type) Shape() (sizes []int64, ranked bool) {
	return mapped.Slice(t.inside().Shape, func(size int64) int64 { return max(size, Dynamic) }), t.inside().HasRank()
}

// Scalable reports, for each dimension of a vector, whether it is scalable. It is nil if none is.
func (t Type) Scalable() []bool { return slices.Clone(t.inside().Scalable) }

// Elem returns the element type of a vector, tensor, memref or complex type.
func (t Type) Elem() Type { return wrapType(t.inside().Elem) }

// Encoding returns the encoding of a tensor.
func (t Type) Encoding() Attr { return wrapAttr(t.inside().Encoding) }

// Layout returns the layout of a memref, and none for the identity.
func (t Type) Layout() Attr { return wrapAttr(t.inside().Layout) }

// MemorySpace returns the memory space of a memref, and none for the default.
func (t Type) MemorySpace() Attr { return wrapAttr(t.inside().MemorySpace) }

// Inputs returns the input types of a function type, or the members of a tuple.
func (t Type) Inputs() []Type { return mapped.Slice(t.inside().Inputs, wrapType) }

// Results returns the result types of a function type.
func (t Type) Results() []Type { return mapped.Slice(t.inside().Results, wrapType) }

// Name returns the dialect and the mnemonic of a dialect's type, such as "llvm.ptr".
func (t Type) Name() string {
	if t.Kind() != DialectType {
		return ""
	}
	return parts.TypeName(t.inside())
}

// Param returns the parameter of a dialect's type that its definition gives that name.
func (t Type) Param(name string) Attr { return wrapAttr(t.inside().Param(name)) }
