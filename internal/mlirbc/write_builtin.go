package mlirbc

import (
	"math/big"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func (e encoder) attrCode(code uint64) { e.code(code, attrTwins) }
func (e encoder) typeCode(code uint64) { e.code(code, typeTwins) }

// code writes the code of a builtin type or attribute or, in the versioned form, that of its twin.
func (e encoder) code(code uint64, twins []twin) {
	if e.form == versionedForm {
		code = twins[slices.IndexFunc(twins, func(t twin) bool { return t.builtin == code })].vhlo
	}
	e.uint(code)
}

// builtinAttr writes nothing, and returns false, if a has only a text form.
func (e encoder) builtinAttr(a *store.Attr) bool {
	switch a.Kind {
	case store.UnitAttr:
		e.attrCode(unitCode)
	case store.IntegerAttr:
		e.attrCode(integerCode)
		e.number(a)
	case store.FloatAttr:
		e.attrCode(floatCode)
		e.number(a)
	case store.StringAttr:
		isTyped := a.Type != e.ctx.None
		e.attrCode(stringCode + bit(isTyped))
		e.str(a.Text)
		if isTyped {
			e.typ(a.Type)
		}
	case store.TypeAttr:
		e.attrCode(typeAttrCode)
		e.typ(a.Value)
	case store.ArrayAttr:
		e.attrCode(arrayCode)
		e.attrList(a.Elems)
	case store.DictAttr:
		e.dict(a)
	case store.SymbolRefAttr:
		isNested := len(a.Elems) > 0
		e.attrCode(flatSymbolCode + bit(isNested))
		e.stringAttr(a.Text)
		if isNested {
			e.attrList(a.Elems)
		}
	case store.DistinctAttr:
		e.text.DistinctNumber(a) // which claims it for this entry
		e.attrCode(distinctCode)
		e.attr(a.Elems[0])
	default:
		return e.elements(a) || e.location(a)
	}
	return true
}

func (e encoder) dict(a *store.Attr) {
	names, values := e, e
	if e.form == opDictForm {
		names.form = plainForm
		values.form = versionedForm
	}
	e.attrCode(dictCode)
	e.count(len(a.Entries))
	for _, entry := range a.Entries {
		names.stringAttr(entry.Name)
		values.attr(entry.Value)
	}
}

// number writes the type and the bits of an integer or float.
func (e encoder) number(a *store.Attr) {
	e.typ(a.Type)
	width := a.Type.BitWidth()
	if width > 64 {
		e.ints(wordsOf(a.BigValue(), width))
		return
	}
	bits := uint64(a.Int) & (1<<width - 1)
	if a.Big != nil {
		bits = a.Big.Uint64()
	}
	if width <= 8 {
		e.byte(byte(bits))
	} else {
		e.int(int64(bits))
	}
}

// wordsOf returns the words of value in two's complement, lowest first, without the zeros at the top.
func wordsOf(value *big.Int, width int) []int64 {
	if value.Sign() < 0 {
		value.Add(value, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	words := make([]int64, max(1, (value.BitLen()+63)/64))
	bytes := value.FillBytes(make([]byte, 8*len(words)))
	slices.Reverse(bytes)
	for i := range words {
		words[i] = int64(littleEndian(string(bytes[8*i:][:8])))
	}
	return words
}

func (e encoder) elements(a *store.Attr) bool {
	switch a.Kind {
	case store.DenseArrayAttr:
		e.attrCode(denseArrayCode)
		e.typ(a.Value)
		e.count(a.Len())
		e.blob(a.Data.Bytes())
	case store.DenseAttr:
		e.attrCode(denseCode)
		e.typ(a.Type)
		e.blob(builtin.BytesOfDense(a))
	case store.DenseStringsAttr:
		e.attrCode(denseStringsCode)
		e.typ(a.Type)
		e.uint(bit(a.Splat))
		for _, text := range a.Elems {
			e.str(text.Text)
		}
	case store.SparseAttr:
		e.attrCode(sparseCode)
		e.typ(a.Type)
		e.attr(a.Elems[0])
		e.attr(a.Elems[1])
	case store.DenseResourceAttr:
		e.attrCode(denseResourceCode)
		e.typ(a.Type)
		e.uint(e.blobHandle(a.Text))
	default:
		return false
	}
	return true
}

func (e encoder) location(a *store.Attr) bool {
	switch a.Kind {
	case store.UnknownLoc:
		e.attrCode(unknownLocCode)
	case store.FileLoc:
		e.fileLoc(a)
	case store.NameLoc:
		e.attrCode(nameLocCode)
		e.stringAttr(a.Text)
		e.attr(a.Elems[0])
	case store.CallSiteLoc:
		e.attrCode(callSiteLocCode)
		e.attr(a.Elems[0])
		e.attr(a.Elems[1])
	case store.FusedLoc:
		metadata := a.Elems[0]
		e.attrCode(fusedLocCode + bit(metadata != nil))
		e.attrList(a.Elems[1:])
		if metadata != nil {
			e.attr(metadata)
		}
	default:
		return false
	}
	return true
}

func (e encoder) fileLoc(a *store.Attr) {
	if isRange := len(a.Ints) > 2; isRange {
		e.attrCode(fileRangeLocCode)
		e.stringAttr(a.Text)
		e.count(len(a.Ints))
	} else {
		e.attrCode(fileLocCode)
		e.stringAttr(a.Text)
	}
	for _, position := range a.Ints {
		e.uint(uint64(position))
	}
}

// builtinType is like builtinAttr.
func (e encoder) builtinType(t *store.Type) bool {
	switch t.Kind {
	case store.IntegerType:
		e.typeCode(integerTypeCode)
		e.uint(uint64(t.Width)<<2 | uint64(t.Sign))
	case store.IndexType:
		e.typeCode(indexCode)
	case store.NoneType:
		e.typeCode(noneCode)
	case store.FloatType:
		code := slices.Index(floatNames[:firstLaterCode], t.Name)
		if code < 0 {
			return false
		}
		e.typeCode(uint64(code))
	case store.FunctionType:
		e.typeCode(functionCode)
		e.typeList(t.Inputs)
		e.typeList(t.Results)
	case store.TupleType:
		e.typeCode(tupleCode)
		e.typeList(t.Inputs)
	case store.ComplexType:
		e.typeCode(complexCode)
		e.typ(t.Elem)
	case store.VectorType:
		e.vector(t)
	case store.TensorType:
		if t.Unranked {
			e.shaped(unrankedTensorCode, nil, t)
		} else {
			e.shaped(tensorCode, t.Encoding, t)
		}
	case store.MemRefType:
		e.memref(t)
	default:
		return false
	}
	return true
}

// shaped writes a code, any shape and the element type. If lead is not nil, the code is the next one, and lead follows it.
func (e encoder) shaped(code uint64, lead *store.Attr, t *store.Type) {
	e.typeCode(code + bit(lead != nil))
	if lead != nil {
		e.attr(lead)
	}
	if !t.Unranked {
		e.ints(t.Shape)
	}
	e.typ(t.Elem)
}

func (e encoder) vector(t *store.Type) {
	if !t.IsScalable() {
		e.shaped(vectorCode, nil, t)
		return
	}
	e.typeCode(scalableVectorCode)
	e.count(len(t.Scalable))
	for _, isScalable := range t.Scalable {
		e.bool(isScalable)
	}
	e.ints(t.Shape)
	e.typ(t.Elem)
}

func (e encoder) memref(t *store.Type) {
	if t.Unranked {
		e.shaped(unrankedMemrefCode, t.MemorySpace, t)
		return
	}
	e.shaped(memrefCode, t.MemorySpace, t)
	if t.Layout != nil {
		e.attr(t.Layout)
	} else {
		e.attr(e.ctx.AffineMap(affine.Identity(len(t.Shape))))
	}
}
