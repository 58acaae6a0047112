package linalg

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A loopNest says how a named op indexes its operands. Each letter is a loop.
type loopNest struct {
	order string
	axes  []string // for each operand, a letter for each axis
	// windows lists the axes of the first operand that a window slides along. The capital letter is the loop inside the window.
	windows string
}

// contraction takes the loops and the axes of the operands, as in "mk: mk,k,m".
func contraction(spec string) *loopNest {
	order, axes, _ := strings.Cut(spec, ": ")
	return &loopNest{order: order, axes: strings.Split(axes, ",")}
}

func contractionNamed(name string) *loopNest {
	switch name {
	case "dot":
		return contraction("k: k,k,")
	case "matvec":
		return contraction("mk: mk,k,m")
	case "vecmat":
		return contraction("nk: k,kn,n")
	case "batch_matvec":
		return contraction("bmk: bmk,bk,bm")
	case "batch_vecmat":
		return contraction("bnk: bk,bkn,bn")
	case "quantized_matmul":
		return contraction("mnk: mk,kn,mn")
	case "quantized_batch_matmul":
		return contraction("bmnk: bmk,bkn,bmn")
	case "mmt4d":
		return contraction("MNKmnk: MKmk,NKnk,MNmn")
	case "batch_mmt4d":
		return contraction("bMNKmnk: bMKmk,bNKnk,bMNmn")
	}
	return nil
}

const spatialAxes = "dhw"

// sliding takes layouts such as "nhwc". The loops of the result come first, then those that only the window has.
func sliding(image, window, result string) *loopNest {
	nest := &loopNest{order: result, windows: spatialAxesOf(image)}
	for _, axis := range nest.windows {
		window = strings.Replace(window, string(axis), strings.ToUpper(string(axis)), 1)
	}
	for _, axis := range window {
		if !strings.ContainsRune(result, axis) {
			nest.order += string(axis)
		}
	}
	nest.axes = []string{image, window, result}
	return nest
}

func spatialAxesOf(layout string) string { return strings.Trim(layout, "ncg") }

func pooling(layout string) *loopNest { return sliding(layout, spatialAxesOf(layout), layout) }

// convolution takes the words of a name such as depthwise_conv_2d_nhwc_hwcm.
func convolution(words []string) *loopNest {
	if len(words) == 2 {
		layout := spatialAxes['3'-words[1][0]:]
		return sliding(layout, layout, layout)
	}
	if words[0] != "depthwise" {
		return sliding(words[2], words[3], strings.Replace(words[2], "c", "f", 1))
	}
	image, filter := words[3], words[4]
	multiplier := strings.Repeat("m", strings.Count(filter, "m"))
	nest := sliding(image, filter, image+multiplier)
	// Wherever the channel lies, its loop comes after the result's spatial ones, and in three dimensions last of all.
	if inner := multiplier + strings.ToUpper(nest.windows); nest.windows == spatialAxes {
		nest.order = "n" + nest.windows + inner + "c"
	} else {
		nest.order = "n" + nest.windows + "c" + inner
	}
	return nest
}

// maps returns the array of the op's indexing maps.
func (l *loopNest) maps(op store.Op) *store.Attr {
	loop := func(letter rune) *affine.Expr { return affine.DimAt(strings.IndexRune(l.order, letter)) }
	scaled := func(letter rune, attr string, window int) *affine.Expr {
		if factors := op.Attr(attr); factors.IsKind(store.DenseAttr) && op.Def().Attr(attr) != nil && window < factors.Len() {
			return affine.Binary(affine.Mul, loop(letter), affine.Const(factors.IntAt(window)))
		}
		return loop(letter)
	}
	maps := make([]*store.Attr, len(l.axes))
	for i, axes := range l.axes {
		results := make([]*affine.Expr, len(axes))
		for axis, letter := range axes {
			if window := strings.IndexRune(l.windows, letter); i == 0 && window >= 0 {
				results[axis] = affine.Binary(affine.Add, scaled(letter, "strides", window), scaled(letter-'a'+'A', "dilations", window))
			} else {
				results[axis] = loop(letter)
			}
		}
		maps[i] = op.Context().AffineMap(&affine.Map{Dims: len(l.order), Results: results})
	}
	return op.Context().Array(maps...)
}
