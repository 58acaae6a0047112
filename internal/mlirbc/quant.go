package mlirbc

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A quantized type is spelled out and then parsed, which checks it and brings it to the dialect's normal form.

// The codes of the quant dialect's types.
const (
	anyQuantCode = 1 + iota
	anyExpressedCode
	calibratedCode
	uniformCode
	perAxisCode
	perBlockCode
)

// signedStorage is the only flag of a quantized type.
const signedStorage = 1

// quantType returns nil for an unknown code.
func (d decoder) quantType(code uint64) *store.Type {
	var text string
	switch code {
	case anyQuantCode:
		text = "any<" + d.storage() + d.storageRange()
	case anyExpressedCode:
		storage, expressed := d.storage(), d.expressed()
		text = "any<" + storage + d.storageRange() + ":" + expressed
	case calibratedCode:
		text = fmt.Sprintf("calibrated<%s<%s:%s>", d.expressed(), d.scale(), d.scale())
	case uniformCode:
		storage, expressed, scale, zeroPoint := d.storage(), d.expressed(), d.scale(), d.int()
		text = fmt.Sprintf("uniform<%s%s:%s, %s:%d", storage, d.storageRange(), expressed, scale, zeroPoint)
	case perAxisCode:
		text = d.perAxis()
	case perBlockCode:
		text = d.perBlock()
	default:
		return nil
	}
	return parseEntry("!quant."+text+">", d.text.ParseType)
}

func (d decoder) storage() string {
	flags, t := d.uint(), d.typ()
	switch {
	case t.Kind != store.IntegerType || flags > signedStorage:
		failf("a type is quantized to %s, which is not known; %s", t.Brief(), getText)
	case t.Sign != store.Signless:
		return t.String()
	case flags == signedStorage:
		return fmt.Sprint("i", t.Width)
	}
	return fmt.Sprint("u", t.Width)
}

func (d decoder) storageRange() string { return fmt.Sprintf("<%d:%d>", d.int(), d.int()) }

func (d decoder) expressed() string {
	t := d.typ()
	if t.Kind != store.FloatType {
		d.damagedf("expected a float type, but found %s", t.Brief())
	}
	return t.Name
}

func (d decoder) scale() string { return fmt.Sprintf("0x%016X", uint64(d.int())) }

func (d decoder) perAxis() string {
	storage, expressed, axis, storageRange := d.storage(), d.expressed(), d.uint(), d.storageRange()
	scales, zeroPoints := listOf(d.cursor, d.scale), d.intList()
	if len(scales) != len(zeroPoints) {
		d.damagedf("a type has %d scales and %d zero points", len(scales), len(zeroPoints))
	}
	for i, zeroPoint := range zeroPoints {
		scales[i] += fmt.Sprint(":", zeroPoint)
	}
	return fmt.Sprintf("uniform<%s%s:%s:%d, {%s}", storage, storageRange, expressed, axis, strings.Join(scales, ","))
}

func (d decoder) perBlock() string {
	storage, expressed, storageRange := d.storage(), d.expressed(), d.storageRange()
	axes, sizes := d.intList(), d.intList()
	scales, zeroPoints := d.attrOfKind(store.DenseAttr, "scales"), d.attrOfKind(store.DenseAttr, "zero points")
	if len(axes) != len(sizes) || scales.Len() == 0 || scales.Len() != zeroPoints.Len() ||
		scales.Type.Elem.Kind != store.FloatType || zeroPoints.Type.Elem.Kind != store.IntegerType {
		d.damagedf("the blocks, scales and zero points of a type do not agree")
	}
	blocks := make([]string, len(axes))
	for i := range blocks {
		blocks[i] = fmt.Sprint(axes[i], ":", sizes[i])
	}

	var items []string
	for i := range scales.Len() {
		d.spend(referenceSize) // a splat may be of any length
		scale, _ := builtin.ConvertFloat(builtin.Element(scales, i), d.ctx.F64)
		items = append(items, fmt.Sprintf("0x%016X:%d", uint64(scale.Int), zeroPoints.IntAt(i)))
	}
	for axis := len(scales.Type.Shape) - 1; axis >= 0; axis-- {
		size := int(scales.Type.Shape[axis])
		for i := range len(items) / size {
			items[i] = "{" + strings.Join(items[i*size:][:size], ",") + "}"
			d.spend(len(items[i]))
		}
		items = items[:len(items)/size]
	}
	return fmt.Sprintf("uniform<%s%s:%s:{%s}, %s", storage, storageRange, expressed, strings.Join(blocks, ","), items[0])
}

// The places of the parameters of !quant.uniform in the store.
const (
	expressedParam = iota
	minimumParam
	maximumParam
	storageParam    // unsigned unless it is read as signed
	spelledOutParam // set if the storage type itself has a sign
	axisParam
	scalesParam // a scale and a zero point, or with an axis an array of those
)

func isPerTensor(t *store.Type) bool { return t.Is("quant.uniform") && t.Params[axisParam] == nil }

func isPerAxis(t *store.Type) bool {
	return t.Is("quant.uniform") && t.Params[axisParam].IsKind(store.IntegerAttr)
}

// quantized writes the fields of a type that is quantized per tensor or per axis.
func (e encoder) quantized(t *store.Type) {
	storage, scales := t.Params[storageParam].Value, t.Params[scalesParam].Elems
	e.uint(signedStorage * bit(storage.Sign != store.Unsigned))
	if t.Params[spelledOutParam] == nil {
		storage = e.ctx.IntType(storage.BitWidth())
	}
	e.typ(storage)
	e.typ(t.Params[expressedParam].Value)
	if isPerTensor(t) {
		e.int(scales[0].Int)
		e.int(scales[1].Int)
	} else {
		e.uint(uint64(t.Params[axisParam].Int))
	}
	e.int(t.Params[minimumParam].Int)
	e.int(t.Params[maximumParam].Int)
	if isPerAxis(t) {
		e.ints(mapped.Slice(scales, func(pair *store.Attr) int64 { return pair.Elems[0].Int }))
		e.ints(mapped.Slice(scales, func(pair *store.Attr) int64 { return pair.Elems[1].Int }))
	}
}
