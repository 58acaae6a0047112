package mlirbc

import (
	"math"
	"math/big"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// builtinAttr returns nil for an unknown code.
func (d decoder) builtinAttr(code uint64) *store.Attr {
	ctx := d.ctx
	switch code {
	case arrayCode:
		return ctx.Array(d.attrList()...)
	case dictCode:
		return d.dict()
	case stringCode:
		return ctx.String(d.str())
	case typedStringCode:
		return ctx.Attr(&store.Attr{Kind: store.StringAttr, Text: d.str(), Type: d.typ()})
	case flatSymbolCode:
		return ctx.SymbolRef(d.stringAttr())
	case symbolCode:
		return ctx.SymbolRef(d.stringAttr(), listOf(d.cursor, d.flatSymbol)...)
	case typeAttrCode:
		return ctx.TypeAttr(d.typ())
	case unitCode:
		return ctx.Unit
	case integerCode:
		return d.integer(d.typ())
	case floatCode:
		return d.float(d.typ())
	case denseResourceCode:
		return d.denseResource()
	case denseArrayCode:
		return d.denseArray()
	case denseCode:
		return d.dense()
	case denseStringsCode:
		return d.denseStrings()
	case sparseCode:
		a, err := builtin.Sparse(d.typ(), d.attr(), d.attr())
		d.check(err)
		d.spend(a.Elems[0].Data.Len() + len(a.Type.Shape))
		if a.Elems[0].Splat { // text repeats it for each value
			d.spendOn(a.Elems[0].Len())
		}
		return a
	case distinctCode:
		return d.m.Binary.NewDistinct(d.attr())
	}
	return d.builtinLocation(code)
}

func (d decoder) builtinLocation(code uint64) *store.Attr {
	switch code {
	case unknownLocCode:
		return d.ctx.Attr(&store.Attr{Kind: store.UnknownLoc})
	case fileLocCode:
		return d.fileLoc(d.stringAttr(), 2)
	case fileRangeLocCode:
		return d.fileLoc(d.stringAttr(), d.uint())
	case nameLocCode:
		return d.ctx.Attr(&store.Attr{Kind: store.NameLoc, Text: d.stringAttr(), Elems: []*store.Attr{d.location()}})
	case callSiteLocCode:
		return d.ctx.Attr(&store.Attr{Kind: store.CallSiteLoc, Elems: []*store.Attr{d.location(), d.location()}})
	case fusedLocCode, fusedLocWithMetadataCode:
		locs := listOf(d.cursor, d.location)
		for _, loc := range locs {
			d.spendOn(len(loc.Elems)) // a fused one is opened
		}
		if code == fusedLocCode {
			return builtin.FusedLoc(d.ctx, nil, locs...)
		}
		return builtin.FusedLoc(d.ctx, d.attr(), locs...)
	}
	return nil
}

// fileLoc reads as many of line, column, end line and end column as count says. Three leave out the end line.
func (d decoder) fileLoc(file string, count uint64) *store.Attr {
	var at [4]int64
	for i := range at[:d.checkIndex(count, len(at)+1, "part of a position")] {
		at[i] = int64(d.checkIndex(d.uint(), math.MaxUint32+1, "line or column"))
	}
	if count == 3 {
		at[3] = at[2]
		at[2] = at[0]
	}
	positions := at[:]
	if count < 3 || at[0] == at[2] && at[1] == at[3] {
		positions = at[:2]
	}
	return d.ctx.Attr(&store.Attr{Kind: store.FileLoc, Text: file, Ints: positions})
}

func (d decoder) dict() *store.Attr {
	entries := listOf(d.cursor, func() store.NamedAttr { return store.NamedAttr{Name: d.stringAttr(), Value: d.attr()} })
	dict := d.ctx.Dict(entries)
	if len(dict.Entries) < len(entries) || dict.Get("") != nil {
		d.damagedf("a dictionary has an empty or repeated name")
	}
	return dict
}

func (d decoder) flatSymbol() *store.Attr {
	a := d.attrOfKind(store.SymbolRefAttr, "a symbol")
	if len(a.Elems) > 0 {
		d.damagedf("expected a symbol that is not nested, but found %s", a.Brief())
	}
	return a
}

// number reads the bits of an integer or float of that width. They are in wide if there are more than 64.
func (d decoder) number(width int) (narrow uint64, wide *big.Int) {
	switch {
	case width <= 8:
		return uint64(d.byte()), nil
	case width <= 64:
		return uint64(d.int()), nil
	}
	d.spend(width / 8)
	words := d.intList()
	bytes := make([]byte, 0, 8*len(words))
	for _, word := range words {
		bytes = appendWord(bytes, uint64(word))
	}
	slices.Reverse(bytes)
	return 0, new(big.Int).SetBytes(bytes)
}

func (d decoder) integer(t *store.Type) *store.Attr {
	if !t.IsIntOrIndex() {
		d.damagedf("expected the type of an integer, but found %s", t.Brief())
	}
	narrow, wide := d.number(t.BitWidth())
	if wide != nil {
		return d.ctx.BigInt(t, wide)
	}
	return d.ctx.Int(t, int64(narrow))
}

func (d decoder) float(t *store.Type) *store.Attr {
	if t.Kind != store.FloatType {
		d.damagedf("expected the type of a float, but found %s", t.Brief())
	}
	narrow, wide := d.number(t.BitWidth())
	switch {
	case wide == nil:
		return d.ctx.FloatBits(t, narrow&(1<<t.Width-1))
	case wide.BitLen() > t.BitWidth():
		d.damagedf("a float has more bits than %s", t)
	}
	return d.ctx.Attr(&store.Attr{Kind: store.FloatAttr, Type: t, Big: wide})
}

func (d decoder) denseResource() *store.Attr {
	t := d.typ()
	key, isBlob := d.blobKeys[d.uint()]
	if !t.IsShaped() || !isBlob {
		d.damagedf("expected a shaped type and a builtin resource")
	}
	d.spend(len(key))
	return d.ctx.Attr(&store.Attr{Kind: store.DenseResourceAttr, Type: t, Text: key})
}

func (d decoder) denseArray() *store.Attr {
	elem, count := d.typ(), d.uint()
	a, err := builtin.DenseArrayOfBytes(elem, d.blob())
	d.check(err)
	if uint64(a.Len()) != count {
		d.damagedf("an array of %d elements has the data of %d", count, a.Len())
	}
	return a
}

func (d decoder) dense() *store.Attr {
	a, err := builtin.DenseOfBytes(d.shapedType(), d.blob())
	d.check(err)
	return a
}

func (d decoder) shapedType() *store.Type {
	t := d.typ()
	d.spend(len(t.Shape))
	return t
}

func (d decoder) denseStrings() *store.Attr {
	t, count := d.shapedType(), 1
	if !t.HasStaticShape() || t.Elem.StorageSize() > 0 {
		d.damagedf("expected a type for strings, but found %s", t.Brief())
	}
	if isSplat := d.uint() != 0; !isSplat {
		count = d.checkCount(uint64(t.NumElements()))
	}
	texts := make([]*store.Attr, count)
	for i := range texts {
		texts[i] = d.ctx.String(d.str())
	}
	a, err := builtin.Dense(t, texts)
	d.check(err)
	return a
}

// builtinType returns nil for an unknown code.
func (d decoder) builtinType(code uint64) *store.Type {
	var t store.Type
	switch code {
	case integerTypeCode:
		both := d.uint()
		t.Kind = store.IntegerType
		t.Width = uint32(min(both>>2, math.MaxUint32))
		t.Sign = store.Signedness(d.checkIndex(both&3, int(store.Unsigned)+1, "signedness"))
	case indexCode:
		return d.ctx.Index
	case noneCode:
		return d.ctx.None
	case functionCode:
		return d.ctx.FunctionType(d.typeList(), d.typeList())
	case tupleCode:
		t = store.Type{Kind: store.TupleType, Inputs: d.typeList()}
	case complexCode:
		t = store.Type{Kind: store.ComplexType, Elem: d.typ()}
	case tensorCode:
		t = store.Type{Kind: store.TensorType, Shape: d.intList(), Elem: d.typ()}
	case encodedTensorCode:
		t = store.Type{Kind: store.TensorType, Encoding: d.attr(), Shape: d.intList(), Elem: d.typ()}
	case unrankedTensorCode:
		t = store.Type{Kind: store.TensorType, Unranked: true, Elem: d.typ()}
	case memrefCode:
		t = store.Type{Kind: store.MemRefType, Shape: d.intList(), Elem: d.typ(), Layout: d.attr()}
	case memrefInSpaceCode:
		t = store.Type{Kind: store.MemRefType, MemorySpace: d.attr(), Shape: d.intList(), Elem: d.typ(), Layout: d.attr()}
	case unrankedMemrefCode:
		t = store.Type{Kind: store.MemRefType, Unranked: true, Elem: d.typ()}
	case unrankedMemrefInSpaceCode:
		t = store.Type{Kind: store.MemRefType, Unranked: true, MemorySpace: d.attr(), Elem: d.typ()}
	case vectorCode:
		t = store.Type{Kind: store.VectorType, Shape: d.intList(), Elem: d.typ()}
	case scalableVectorCode:
		t = store.Type{Kind: store.VectorType, Scalable: listOf(d.cursor, d.bool), Shape: d.intList(), Elem: d.typ()}
		if len(t.Scalable) != len(t.Shape) {
			d.damagedf("a vector has %d sizes and %d flags for them", len(t.Shape), len(t.Scalable))
		}
	default:
		if code >= uint64(len(floatNames)) {
			return nil
		}
		return builtin.FloatType(d.ctx, floatNames[code])
	}
	return d.checkedType(&t)
}

func (d decoder) checkedType(t *store.Type) *store.Type {
	d.check(builtin.CheckType(t))
	builtin.DropMemRefDefaults(t)
	return d.ctx.Type(t)
}
