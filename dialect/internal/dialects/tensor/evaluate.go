package tensor

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// Evaluators says what the dialect's ops mean.
func Evaluators() common.Evaluators {
	evaluators := common.Evaluators{}
	for name, run := range map[string]func(*eval.Call) eval.Value{
		"cast":    func(c *eval.Call) eval.Value { return c.Args[0] },
		"bitcast": func(c *eval.Call) eval.Value { return c.Bitcast(c.Args[0], c.Elem()) },
		"rank":    func(c *eval.Call) eval.Value { return c.FromInts(c.Elem(), nil, int64(len(c.Args[0].Shape))) },
		"dim":     evaluateDim,

		"empty":         func(c *eval.Call) eval.Value { return c.Undefined(c.Elem(), c.Shape(c.Args...)) },
		"splat":         func(c *eval.Call) eval.Value { return c.Fill(c.Args[0], c.Shape(c.Args[1:]...)) },
		"generate":      func(c *eval.Call) eval.Value { return generate(c, c.Shape(c.Args...)) },
		"from_elements": evaluateFromElements,

		"reshape":        func(c *eval.Call) eval.Value { return c.Reshape(c.Args[0], c.Ints(c.Args[1])...) },
		"expand_shape":   evaluateExpand,
		"collapse_shape": func(c *eval.Call) eval.Value { return c.Reshape(c.Args[0], collapsed(c, c.Args[0].Shape)...) },
		"concat":         func(c *eval.Call) eval.Value { return c.Concat(c.Attr("dim").Int, c.Args...) },
		"pad":            evaluatePad,

		"extract":       func(c *eval.Call) eval.Value { return c.Read(c.Args[0], element(c, c.Args[0])) },
		"insert":        func(c *eval.Call) eval.Value { return overwrite(c, element(c, c.Args[1])) },
		"extract_slice": evaluateExtractSlice,
		"insert_slice":  func(c *eval.Call) eval.Value { return overwrite(c, slice(c, c.Args[1])) },
		"gather":        func(c *eval.Call) eval.Value { return takeSlices(c, c.Args[0], "gather_dims") },
		"scatter":       evaluateScatter,
	} {
		evaluators[name] = eval.Op(run)
	}
	return evaluators
}

func evaluateDim(c *eval.Call) eval.Value {
	shape, dim := c.Args[0].Shape, c.Int(c.Args[1])
	c.Require(0 <= dim && dim < int64(len(shape)))
	return c.FromInts(c.Elem(), nil, shape[dim])
}

// generate runs the op's region on the indices of each element.
func generate(c *eval.Call, shape []int64) eval.Value {
	indices := make([]eval.Value, len(shape))
	for dim := range shape {
		indices[dim] = c.New(c.Store().Index)
		if c.UsesArg(0, dim) {
			indices[dim] = c.Bitcast(c.Iota(shape, int64(dim)), c.Store().Index)
		}
	}
	return c.Each(0, 1, shape, indices...)[0]
}

func evaluateFromElements(c *eval.Call) eval.Value {
	if len(c.Args) == 0 {
		return c.New(c.Elem(), c.Shape()...)
	}
	return c.Reshape(c.Concat(0, mapped.Slice(c.Args, func(v eval.Value) eval.Value { return c.Reshape(v, 1) })...), c.Shape()...)
}

// collapsed returns the product of the sizes in each of the op's groups.
func collapsed(c *eval.Call, shape []int64) (sizes []int64) {
	for _, group := range c.Attr("reassociation").Elems {
		dims := group.IntValues()
		c.Others(len(shape), dims)
		sizes = append(sizes, packed.Count(eval.Pick(shape, dims)))
	}
	return sizes
}

func evaluateExpand(c *eval.Call) eval.Value {
	result := c.Reshape(c.Args[0], mixed(c, "output_shape")...)
	c.Require(slices.Equal(collapsed(c, result.Shape), c.Args[0].Shape))
	return result
}

func mixed(c *eval.Call, name string) []int64 { return c.Mixed(c.List("static_"+name), c.Group(name)) }

func evaluatePad(c *eval.Call) eval.Value {
	source, low, high := c.Args[0], mixed(c, "low"), mixed(c, "high")
	c.Support(!c.IsSet("nofold"))
	c.Require(!slices.ContainsFunc(slices.Concat(low, high), func(amount int64) bool { return amount < 0 }))
	shape := c.Pad(c.Undefined(source.Elem, source.Shape), c.Undefined(source.Elem, nil), low, high, make([]int64, len(low))).Shape
	return c.Update(generate(c, shape), source, low, nil)
}

// element returns the view of the element of whole that the op's indices name.
func element(c *eval.Call, whole eval.Value) eval.View {
	return eval.View{Offset: c.Window(whole.Shape, c.Ints(c.Group("indices")...), slices.Repeat([]int64{1}, len(whole.Shape)), nil).Offset}
}

func slice(c *eval.Call, whole eval.Value) eval.View {
	return c.Window(whole.Shape, mixed(c, "offsets"), mixed(c, "sizes"), mixed(c, "strides"))
}

// withoutOnes drops the sizes of 1, which a slice's type may leave out.
func withoutOnes(sizes []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(sizes), func(size int64) bool { return size == 1 })
}

func evaluateExtractSlice(c *eval.Call) eval.Value {
	view, static := slice(c, c.Args[0]), c.List("static_sizes")
	var shape []int64
	for dim, size := range view.Shape {
		if wanted := c.Type(0).Shape[len(shape):]; static[dim] != 1 || len(wanted) > 0 && wanted[0] == 1 {
			c.Require(len(wanted) > 0)
			shape = append(shape, size)
		}
	}
	return c.Reshape(c.Read(c.Args[0], view), shape...)
}

// overwrite returns the second operand with the first in a view.
func overwrite(c *eval.Call, view eval.View) eval.Value {
	c.Require(slices.Equal(withoutOnes(c.Args[0].Shape), withoutOnes(view.Shape)))
	canvas := c.Canvas(c.Args[1])
	canvas.Write(view, c.Reshape(c.Args[0], view.Shape...))
	return canvas.Value()
}

// takeSlices returns the slices of whole that the last operand picks, in the dimensions that the attribute lists.
func takeSlices(c *eval.Call, whole eval.Value, dimsName string) eval.Value {
	positions, outer, kept := slicePositions(c, whole, dimsName)
	if len(c.Type(0).Shape) == len(outer)+len(whole.Shape) {
		kept = slices.Clone(whole.Shape)
		for _, dim := range c.List(dimsName) {
			kept[dim] = 1
		}
	}
	return c.Take(whole, positions, slices.Concat(outer, kept)...)
}

func slicePositions(c *eval.Call, whole eval.Value, dimsName string) (positions, outer, kept []int64) {
	indices, dims, all := c.Args[len(c.Args)-1], c.List(dimsName), eval.Whole(whole.Shape)
	rest := all.Dims(c.Others(len(whole.Shape), dims))
	picked := all.Dims(dims)
	for coordinates := range slices.Chunk(c.Ints(indices), len(dims)) {
		rest.Offset = 0
		for i, coordinate := range coordinates {
			c.Require(0 <= coordinate && coordinate < picked.Shape[i])
			rest.Offset += coordinate * picked.Strides[i]
		}
		positions = append(positions, c.Positions(rest)...)
		c.Afford(int64(len(positions)) <= c.MaxElements)
	}
	return positions, indices.Shape[:len(indices.Shape)-1], rest.Shape
}

func evaluateScatter(c *eval.Call) eval.Value {
	positions, _, _ := slicePositions(c, c.Args[1], "scatter_dims")
	c.Require(int64(len(positions)) == c.Args[0].Len() && len(slices.Compact(slices.Sorted(slices.Values(positions)))) == len(positions))
	canvas := c.Canvas(c.Args[1])
	canvas.Put(positions, c.Args[0])
	return canvas.Value()
}
