package ir

import (
	"cmp"
	"iter"
	"math/big"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// An Attr is a handle to an attribute. Equal attributes of one module are equal handles, and parser.Attr makes one from
// text. The methods that return a second, boolean result may be called on the zero handle, and then report false.
type Attr store.AttrHandle

func wrapAttr(a *store.Attr) Attr { return Attr(a.Handle()) }

func (a Attr) orNil() *store.Attr { return store.AttrHandle(a).Attr() }

func (a Attr) inside() *store.Attr {
	mustExist(a.IsValid(), "attribute")
	return a.orNil()
}

// readable returns the dense elements of a dense_resource that has its data, and any other attribute itself.
func (a Attr) readable() *store.Attr { return cmp.Or(a.inside().AsDense(), a.inside()) }

// AttrKind tells the builtin attributes apart.
type AttrKind int

// The kinds of attribute. Later releases may add more.
const (
	// OtherAttr is the kind of the attributes that only String and Type can read, such as sparse elements.
	OtherAttr AttrKind = iota
	UnitAttr
	IntegerAttr
	FloatAttr
	StringAttr
	TypeAttr
	ArrayAttr
	DictionaryAttr
	SymbolRefAttr
	AffineMapAttr
	IntegerSetAttr
	DenseArrayAttr
	// DenseElementsAttr is also the kind of a dense_resource, unless its data was elided.
	DenseElementsAttr
	LocationAttr
	// DialectAttr is the kind of any attribute that is written with a "#".
	DialectAttr
)

// IsValid reports whether a is not the zero handle.
func (a Attr) IsValid() bool { return a != Attr{} }

// Kind returns the attribute's kind.
func (a Attr) Kind() AttrKind {
	if a.inside().IsLocation() {
		return LocationAttr
	}
	return [...]AttrKind{
		store.UnitAttr: UnitAttr, store.IntegerAttr: IntegerAttr, store.FloatAttr: FloatAttr, store.StringAttr: StringAttr,
		store.TypeAttr: TypeAttr, store.ArrayAttr: ArrayAttr, store.DictAttr: DictionaryAttr, store.SymbolRefAttr: SymbolRefAttr,
		store.AffineMapAttr: AffineMapAttr, store.IntegerSetAttr: IntegerSetAttr, store.DenseArrayAttr: DenseArrayAttr,
		store.DenseAttr: DenseElementsAttr, store.DenseStringsAttr: DenseElementsAttr,
		store.DialectAttr: DialectAttr, store.OpaqueAttr: DialectAttr,
	}[a.readable().Kind]
}

// String returns the attribute in MLIR's syntax, with no aliases.
func (a Attr) String() string { return a.orNil().String() }

// Type returns the type of a number, a string or elements, and none for an attribute that has no type.
func (a Attr) Type() Type { return wrapType(a.inside().Type) }

// Int returns an integer that fits in an int64. A signless one is read as signed, but true is 1.
func (a Attr) Int() (int64, bool) {
	if inside := a.orNil(); inside.IsKind(store.IntegerAttr) && inside.Big == nil {
		return inside.Int, true
	}
	return 0, false
}

// BigInt is like Int, for an integer of any size.
func (a Attr) BigInt() (*big.Int, bool) {
	if !a.orNil().IsKind(store.IntegerAttr) {
		return nil, false
	}
	return a.inside().BigValue(), true
}

// Float returns a float, rounded if its type is wider than f64.
func (a Attr) Float() (float64, bool) {
	if !a.orNil().IsKind(store.FloatAttr) {
		return 0, false
	}
	return builtin.FloatValue(a.inside()), true
}

// Text returns the bytes of a string.
func (a Attr) Text() (string, bool) {
	if !a.orNil().IsKind(store.StringAttr) {
		return "", false
	}
	return a.inside().Text, true
}

// AsType returns the type that a type attribute holds.
func (a Attr) AsType() (Type, bool) {
	if !a.orNil().IsKind(store.TypeAttr) {
		return Type{}, false
	}
	return wrapType(a.inside().Value), true
}

// Symbol returns the names in a symbol reference: "a" and "b" for @a::@b.
func (a Attr) Symbol() ([]string, bool) {
	if !a.orNil().IsKind(store.SymbolRefAttr) {
		return nil, false
	}
	nested := mapped.Slice(a.inside().Elems, func(ref *store.Attr) string { return ref.Text })
	return append([]string{a.inside().Text}, nested...), true
}

// Enum returns the case of a dialect's enum attribute: "parallel" for #linalg.iterator_type<parallel>.
func (a Attr) Enum() (string, bool) {
	inside := a.orNil()
	if !inside.IsKind(store.DialectAttr) || inside.Def() == nil || len(inside.Elems) != 1 {
		return "", false
	}
	param := inside.Def().Params[0]
	if param.Kind != ods.ParamEnum || param.List || inside.Elems[0] == nil {
		return "", false
	}
	return param.Enum.Text(uint64(inside.Elems[0].Int))
}

// Len returns the number of elements of an array, a dense array or dense elements, and otherwise 0.
func (a Attr) Len() int {
	if kind := a.Kind(); kind != ArrayAttr && kind != DenseArrayAttr && kind != DenseElementsAttr {
		return 0
	}
	return a.readable().Len()
}

// At returns element i, which is below Len, in row-major order. A complex number is an array of its two parts.
func (a Attr) At(i int) Attr {
	if i < 0 || i >= a.Len() {
		panic("ir: element index out of range")
	}
	return wrapAttr(builtin.Element(a.readable(), i))
}

// Elems yields each element, as At gives it.
func (a Attr) Elems() iter.Seq[Attr] {
	return func(yield func(Attr) bool) {
		for i := range a.Len() {
			if !yield(a.At(i)) {
				return
			}
		}
	}
}

// IsSplat reports whether a is dense elements that are all the same.
func (a Attr) IsSplat() bool { return a.readable().Splat }

// Entries yields the entries of a dictionary, sorted by name.
func (a Attr) Entries() iter.Seq2[string, Attr] {
	return func(yield func(string, Attr) bool) {
		for _, entry := range a.inside().Entries {
			if !yield(strings.TrimSuffix(entry.Name, store.Shadowed), wrapAttr(entry.Value)) {
				return
			}
		}
	}
}

// Get returns an entry of a dictionary, or the parameter that a dialect attribute's definition gives that name, or none.
func (a Attr) Get(name string) Attr {
	if a.inside().Kind == store.DialectAttr {
		return wrapAttr(a.inside().Param(name))
	}
	return wrapAttr(a.inside().Get(name))
}

// Name returns the dialect and the mnemonic of a dialect's attribute, such as "arith.fastmath", and otherwise "".
func (a Attr) Name() string {
	if inside := a.inside(); inside.Kind == store.OpaqueAttr {
		return parts.AttrName(inside)
	}
	return a.inside().Name
}
