package store

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// AttrKind says which fields of an Attr are in use.
type AttrKind uint8

// The kinds of attribute, with their fields.
const (
	UnitAttr          AttrKind = iota
	IntegerAttr                // Type; Int, or Big if it does not fit. Signless values are signed, but an i1 is 0 or 1.
	FloatAttr                  // Type; its bits in Int, or in Big if the type is wider than 64
	StringAttr                 // Text; Type, which is none unless written
	TypeAttr                   // Value
	ArrayAttr                  // Elems
	DictAttr                   // Entries, sorted by name
	SymbolRefAttr              // Text; Elems, the nested references
	AffineMapAttr              // Map
	IntegerSetAttr             // Map
	StridedLayoutAttr          // Ints, the strides; Int, the offset
	DenseArrayAttr             // Value, the element type; Data
	DenseAttr                  // Type; Data, which holds one element if Splat
	DenseStringsAttr           // Type; Elems, just one if Splat
	DenseResourceAttr          // Type; Text, the key
	SparseAttr                 // Type; Elems, the indices and the values
	DistinctAttr               // Int, its number in the source; Elems, the attribute it refers to
	DialectAttr                // Name, as in "arith.fastmath"; Elems, the parameters; Type if it has one
	OpaqueAttr                 // Name, of the dialect; Text, as in "fastmath<none>"; Type, which is none unless written
	UnknownLoc
	FileLoc     // Text; Ints: line and column, then end line and end column for a range
	NameLoc     // Text; Elems, the child
	CallSiteLoc // Elems: callee and caller
	FusedLoc    // Elems: the metadata or nil, then the locations
)

// An Attr is interned: it never changes, and equal attributes of one context are the same pointer.
type Attr struct {
	Kind      AttrKind
	Splat     bool
	isWeak    bool // see weakAttrs
	isSettled bool // see settleAttrs
	id        uint32

	Type  *Type // nil for an attribute with no type
	Value *Type
	Int   int64
	Big   *big.Int

	Name, Text string
	Ints       []int64
	Elems      []*Attr
	Entries    []NamedAttr
	Map        *affine.Map
	Data       *Data

	ctx       *Context
	extent    Extent
	keptAlias *string // a string would put every Attr in a larger size class
}

// Attr returns the interned attribute with the exported fields of a. It keeps none of a's slices.
// The fields must be in normal form, which the constructors for integers, dictionaries and dense elements see to.
func (c *Context) Attr(a *Attr) *Attr {
	hash := a.hash()
	if found := c.attrs.find(hash, a.sameFields); found != nil {
		return found
	}
	return c.addAttr(hash, a)
}

func (c *Context) addAttr(hash uint64, fields *Attr) *Attr {
	a := c.copyAttr(fields) // outside the lock, since new memory may take long to come
	c.attrs.writing.Lock()
	defer c.attrs.writing.Unlock()
	if found := cmp.Or(c.attrs.find(hash, fields.sameFields), c.weak.find(hash, fields)); found != nil {
		return found
	}
	if a.Kind == DistinctAttr {
		c.distinct = append(c.distinct, a)
	}
	if !c.weak.allows(a) {
		c.addWeak(hash, a)
		return a
	}
	a.id = c.attrs.newID()
	c.attrs.insert(hash, a.id, a)
	return a
}

func (c *Context) copyAttr(a *Attr) *Attr {
	kept := *a
	kept.ctx, kept.isWeak, kept.isSettled, kept.keptAlias = c, false, false, nil
	kept.Ints, kept.Elems, kept.Entries = slices.Clone(a.Ints), slices.Clone(a.Elems), slices.Clone(a.Entries)
	kept.measure()
	return &kept
}

// hashHead is the hash of an attribute that has no other fields.
func hashHead(kind AttrKind, t, value *Type, number int64) hasher {
	return hasher(kind).pair(t.ID(), value.ID()).word(uint64(number))
}

func (a *Attr) hash() uint64 {
	h := hashHead(a.Kind, a.Type, a.Value, a.Int).text(a.Name).text(a.Text).ints(a.Ints).attrs(a.Elems)
	for _, entry := range a.Entries {
		h = h.text(entry.Name).word(uint64(entry.Value.id))
	}
	if a.Big != nil {
		for _, word := range a.Big.Bits() {
			h = h.word(uint64(word))
		}
	}
	if a.Map != nil {
		h = h.pair(uint32(a.Map.Dims), uint32(a.Map.Symbols))
		for _, result := range a.Map.Results {
			h = h.affine(result)
		}
	}
	if a.Data != nil {
		h = a.Data.hash(h)
	}
	return uint64(h)
}

func (a *Attr) sameFields(o *Attr) bool {
	return a.Kind == o.Kind && a.Splat == o.Splat && a.Type == o.Type && a.Value == o.Value && a.Int == o.Int &&
		a.Name == o.Name && a.Text == o.Text &&
		slices.Equal(a.Ints, o.Ints) && slices.Equal(a.Elems, o.Elems) && slices.Equal(a.Entries, o.Entries) &&
		(a.Big == o.Big || a.Big != nil && o.Big != nil && a.Big.Cmp(o.Big) == 0) &&
		a.Map.Equal(o.Map) && a.Data.equal(o.Data)
}

// Attrs yields every attribute interned so far, in no fixed order.
func (c *Context) Attrs(yield func(*Attr) bool) {
	for _, a := range c.liveWeak() {
		if !yield(a) {
			return
		}
	}
	c.attrs.all(yield)
}

// DistinctAttrs returns the distinct attributes interned so far, in that order.
func (c *Context) DistinctAttrs() []*Attr {
	c.attrs.writing.Lock()
	defer c.attrs.writing.Unlock()
	return c.distinct
}

// Int returns value as an integer of type t, wrapped to its width.
func (c *Context) Int(t *Type, value int64) *Attr {
	if t.Sign == Unsigned && t.Width >= 64 && value < 0 {
		return c.BigInt(t, big.NewInt(value))
	}
	// Integers are looked up most often, and their fields lie in the first of the three cache lines that sameFields reads.
	value = t.wrap(value)
	isSame := func(a *Attr) bool { return a.Kind == IntegerAttr && a.Type == t && a.Int == value && a.Big == nil }
	if found := c.attrs.find(uint64(hashHead(IntegerAttr, t, nil, value)), isSame); found != nil {
		return found
	}
	return c.Attr(&Attr{Kind: IntegerAttr, Type: t, Int: value})
}

// wrap cuts value to the type's width, and extends it to 64 bits again as the type reads it.
func (t *Type) wrap(value int64) int64 {
	spare := max(0, 64-t.BitWidth())
	if t.readsUnsigned() {
		return int64(uint64(value) << spare >> spare)
	}
	return value << spare >> spare
}

// BigInt returns value as an integer of type t, wrapped to its width.
func (c *Context) BigInt(t *Type, value *big.Int) *Attr {
	width := t.BitWidth()
	wrapped := new(big.Int).Set(value)
	if value.BitLen() >= width || value.Sign() < 0 && t.readsUnsigned() {
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
		wrapped.And(wrapped, new(big.Int).Sub(modulus, big.NewInt(1)))
		if !t.readsUnsigned() && width > 0 && wrapped.Bit(width-1) == 1 {
			wrapped.Sub(wrapped, modulus)
		}
	}
	if wrapped.IsInt64() {
		return c.Attr(&Attr{Kind: IntegerAttr, Type: t, Int: wrapped.Int64()})
	}
	return c.Attr(&Attr{Kind: IntegerAttr, Type: t, Big: wrapped})
}

func (t *Type) readsUnsigned() bool { return t.Sign == Unsigned || t.Sign == Signless && t.Width == 1 }

// Bool returns true or false.
func (c *Context) Bool(value bool) *Attr {
	if value {
		return c.True
	}
	return c.False
}

// FloatBits returns the float with those bits, of a type that is at most 64 bits wide.
func (c *Context) FloatBits(t *Type, bits uint64) *Attr {
	return c.Attr(&Attr{Kind: FloatAttr, Type: t, Int: int64(bits)})
}

// Float64 returns an f64.
func (c *Context) Float64(value float64) *Attr { return c.FloatBits(c.F64, math.Float64bits(value)) }

// String returns a string of type none.
func (c *Context) String(text string) *Attr {
	return c.Attr(&Attr{Kind: StringAttr, Text: text, Type: c.None})
}

// TypeAttr returns the attribute that holds t.
func (c *Context) TypeAttr(t *Type) *Attr { return c.Attr(&Attr{Kind: TypeAttr, Value: t}) }

// Array returns [elems].
func (c *Context) Array(elems ...*Attr) *Attr { return c.Attr(&Attr{Kind: ArrayAttr, Elems: elems}) }

// SymbolRef returns @root::@nested...
func (c *Context) SymbolRef(root string, nested ...*Attr) *Attr {
	return c.Attr(&Attr{Kind: SymbolRefAttr, Text: root, Elems: nested})
}

// AffineMap returns the attribute that holds m, which must not change afterwards.
func (c *Context) AffineMap(m *affine.Map) *Attr { return c.Attr(&Attr{Kind: AffineMapAttr, Map: m}) }

// DialectAttr returns a dialect's attribute, such as "arith.fastmath", that has no type.
func (c *Context) DialectAttr(name string, params ...*Attr) *Attr {
	return c.Attr(&Attr{Kind: DialectAttr, Name: name, Elems: params})
}

// ID returns a small number that is unique in the context, and 0 for nil. It varies between runs.
func (a *Attr) ID() uint32 {
	if a == nil {
		return 0
	}
	return a.id
}

// AttrWithID returns the attribute that has a KeptID, or nil for 0.
func (c *Context) AttrWithID(id uint32) *Attr {
	if id == 0 {
		return nil
	}
	return *c.attrs.byID.at(id)
}

// Context returns the context that interned the attribute.
func (a *Attr) Context() *Context { return a.ctx }

// Extent returns how large the attribute is when written out.
func (a *Attr) Extent() Extent { return a.extent }

// String returns the attribute in MLIR's syntax.
func (a *Attr) String() string {
	if a == nil {
		return "no attribute"
	}
	if a.ctx.isUnsettled && a.extent.Nodes > mostPartsSpelled {
		return a.Brief()
	}
	return a.ctx.Dialects.AttrString(a)
}

// IsKind reports whether a is there and of that kind.
func (a *Attr) IsKind(kind AttrKind) bool { return a != nil && a.Kind == kind }

// IsIntOf reports whether a is there and an integer of that type.
func (a *Attr) IsIntOf(t *Type) bool { return a.IsKind(IntegerAttr) && a.Type == t }

// Is reports whether a is the dialect attribute of that name. a may be nil.
func (a *Attr) Is(name string) bool { return a.IsKind(DialectAttr) && a.Name == name }

// IsLocation reports whether a is one of the kinds of location.
func (a *Attr) IsLocation() bool { return a.Kind >= UnknownLoc }

// Def returns the definition of a dialect attribute, or nil.
func (a *Attr) Def() *ods.Def {
	if a.Kind != DialectAttr {
		return nil
	}
	return a.ctx.Defs().Attr(a.Name)
}

// Param returns the parameter that the attribute's definition gives that name, or nil.
func (a *Attr) Param(name string) *Attr { return paramNamed(a.Def(), a.Elems, name) }

// BigValue returns a copy of an integer's value.
func (a *Attr) BigValue() *big.Int {
	if a.Big != nil {
		return new(big.Int).Set(a.Big)
	}
	return big.NewInt(a.Int)
}
