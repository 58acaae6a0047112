package linalg

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A formula gives the value that a hidden body yields. unsigned is what the op's cast attribute says.
type formula func(b *body, unsigned bool) scalar

// namedOpFor returns the body and the shapes of an op, which mostly follow from its name, or nil if it is no named op.
func namedOpFor(def *ods.Op) *namedOp {
	name := strings.TrimPrefix(def.Name, "linalg.")
	op := &namedOp{inputs: 2, formula: multiplyAdd, maps: def.Attr(indexingMaps), casts: def.Attr("cast") != nil}
	switch words := strings.Split(name, "_"); {
	case !def.SyntaxInCpp:
		return nil
	case name == "elementwise":
		op.hasKind = true
	case name == "copy":
		op.inputs, op.formula = 1, converted
	case name == "fill":
		op.inputs, op.formula = 1, firstArgument
	case name == "fill_rng_2d":
		op.inputs, op.formula, op.axes = 3, randomValue, []string{"", "", "", "mn"}
	case words[0] == "pooling":
		layout := axesOf(words[1])
		op.formula, op.axes = pooled(words[2:]), []string{layout, strings.Repeat(anySize, strings.Count(layout, anySize)), layout}
	case slices.Contains(words, "conv"):
		op.axes = convolutionAxes(words)
	case contractionAxes(name) != "":
		op.axes = strings.Split(contractionAxes(name), ",")
	case op.maps == nil:
		if name == "max" || name == "min" {
			name += "_signed"
		}
		if op.inputs, op.formula = functionNamed(name).arity, applied(name); op.inputs == 0 {
			return nil
		}
	}
	if strings.HasPrefix(name, "quantized_") || strings.HasSuffix(name, "_q") {
		op.inputs, op.formula, op.axes = 4, quantizedMultiplyAdd, slices.Insert(op.axes, 2, "", "")
	}
	return op
}

// anySize stands for an axis whose size need not be that of any other.
const anySize = "_"

func contractionAxes(name string) string {
	switch name {
	case "dot":
		return "k,k,"
	case "matvec":
		return "mk,k,m"
	case "vecmat":
		return "k,kn,n"
	case "batch_matvec":
		return "bmk,bk,bm"
	case "batch_vecmat":
		return "bk,bkn,bn"
	case "quantized_matmul":
		return "mk,kn,mn"
	case "quantized_batch_matmul":
		return "bmk,bkn,bmn"
	case "mmt4d":
		return "MKmk,NKnk,MNmn"
	case "batch_mmt4d":
		return "bMKmk,bNKnk,bMNmn"
	}
	return ""
}

// axesOf takes a layout such as "nhwc". Depth, height and width differ between an image, a window and the result.
func axesOf(layout string) string {
	return strings.NewReplacer("d", anySize, "h", anySize, "w", anySize).Replace(layout)
}

// convolutionAxes takes the words of a name such as depthwise_conv_2d_nhwc_hwcm.
func convolutionAxes(words []string) []string {
	layouts := words[slices.Index(words, "conv")+2:]
	if len(layouts) == 0 {
		return slices.Repeat([]string{strings.Repeat(anySize, int(words[1][0]-'0'))}, 3)
	}
	image, filter := axesOf(layouts[0]), axesOf(layouts[1])
	result := image
	switch {
	case strings.Contains(filter, "f"):
		result = strings.Replace(image, "c", "f", 1)
	case strings.Contains(filter, "m"):
		result += "m"
	}
	return []string{image, filter, result}
}

func firstArgument(*body, bool) scalar { return 0 }

func converted(b *body, unsigned bool) scalar { return b.cast(0, b.typeOf(b.output()), unsigned) }

func applied(name string) formula {
	return func(b *body, _ bool) scalar { return b.apply(name, []scalar{0, 1, 2}[:b.output()]...) }
}

func multiplyAdd(b *body, unsigned bool) scalar {
	t := b.typeOf(b.output())
	return b.apply("add", b.output(), b.apply("mul", b.cast(0, t, unsigned), b.cast(1, t, unsigned)))
}

// quantizedMultiplyAdd takes a zero point for each factor after the two factors.
func quantizedMultiplyAdd(b *body, _ bool) scalar {
	t := b.typeOf(b.output())
	centred := func(factor scalar) scalar {
		return b.apply("sub", b.cast(factor, t, false), b.cast(factor+2, t, false))
	}
	return b.apply("add", b.output(), b.apply("mul", centred(0), centred(1)))
}

// pooled takes the end of a name: sum, max or min, and perhaps unsigned.
func pooled(words []string) formula {
	name, unsigned := words[0]+"_signed", len(words) > 1
	switch {
	case unsigned:
		name = words[0] + "_unsigned"
	case words[0] == "sum":
		name = "add"
	}
	return func(b *body, _ bool) scalar { return b.apply(name, b.output(), converted(b, unsigned)) }
}

// randomValue takes a round of a linear congruential generator for each index, and scales that to a range.
func randomValue(b *body, _ bool) scalar {
	const least, most, seed = 0, 1, 2
	const multiplier, increment, scale = 1103515245, 12345, 2.3283064e-10
	ctx := b.ctx
	number := func(value int64, t *store.Type) scalar { return b.cast(b.constant(ctx.Int(ctx.I64, value)), t, false) }
	index := func(dim int64) scalar {
		return b.cast(b.addNullary("linalg.index", ctx.Index, "dim", ctx.Int(ctx.I64, dim)), ctx.I32, false)
	}
	round := func(index, state scalar) scalar {
		return b.apply("add", b.apply("mul", b.apply("add", index, state), number(multiplier, ctx.I32)), number(increment, ctx.I32))
	}
	random := b.apply("add", number(math.MaxInt32, ctx.F64), b.cast(round(index(1), round(index(0), seed)), ctx.F64, false))
	width := b.apply("mul", b.apply("sub", most, least), b.constant(ctx.Float64(scale)))
	return b.cast(b.apply("add", b.apply("mul", random, width), least), b.typeOf(b.output()), false)
}
