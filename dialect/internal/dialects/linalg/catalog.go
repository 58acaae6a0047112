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
	op.contracts = def.HasTrait("ContractionOpInterface")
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
		op.inputs, op.formula, op.nest = 3, randomValue, contraction("mn: ,,,mn")
	case words[0] == "pooling":
		op.formula, op.nest = pooled(words[2:]), pooling(words[1])
	case slices.Contains(words, "conv"):
		op.nest = convolution(words)
	case contractionNamed(name) != nil:
		op.nest = contractionNamed(name)
	case op.maps == nil:
		if name == "max" || name == "min" {
			name += "_signed"
		}
		op.inputs, op.formula = functionNamed(name).arity, applied(name)
		if op.inputs == 0 {
			return nil
		}
	}
	if strings.HasPrefix(name, "quantized_") || strings.HasSuffix(name, "_q") {
		op.inputs, op.formula, op.nest.axes = 4, quantizedMultiplyAdd, slices.Insert(op.nest.axes, 2, "", "")
	}
	return op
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
