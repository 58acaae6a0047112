package stablehlo

import (
	"bytes"
	"slices"
	"sort"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// promoted gives values of one shape the element types of a region's first arguments, which may be wider.
func promoted(c *eval.Call, region int, values []eval.Value) []eval.Value {
	c.Require(len(values) > 0)
	cast := make([]eval.Value, len(values))
	for i, v := range values {
		c.Require(slices.Equal(v.Shape, values[0].Shape))
		cast[i] = c.Cast(v, c.ArgElem(region, i))
	}
	return cast
}

func reducedOperands(c *eval.Call) (inputs, initial []eval.Value) {
	half := len(c.Args) / 2
	c.Require(len(c.Args) == 2*half)
	return promoted(c, 0, c.Args[:half]), promoted(c, 0, c.Args[half:])
}

func evaluateReduce(c *eval.Call) []eval.Value {
	inputs, initial := reducedOperands(c)
	shape, dims := inputs[0].Shape, slices.Sorted(slices.Values(c.List("dimensions")))
	kept := c.Others(len(shape), dims)
	rows := append([]int64{packed.Count(eval.Pick(shape, dims))}, eval.Pick(shape, kept)...)
	return c.Reduce(mapped.Slice(inputs, func(v eval.Value) eval.Value { return c.Reshape(c.Transpose(v, dims, kept), rows...) }), initial)
}

// Windows say how a window slides over a value, with an entry for each dimension.
type windows struct {
	sizes, strides, dilations []int64
	low, high, interior       []int64 // the padding of the value
}

// windowsOf reads the op's attributes. padding is a list of pairs, or empty.
func windowsOf(c *eval.Call, sizes, padding []int64, baseDilations, windowDilations string) windows {
	rank := len(sizes)
	w := windows{sizes: sizes, strides: c.ListOr("window_strides", rank, 1), dilations: c.ListOr(windowDilations, rank, 1)}
	if len(padding) == 0 {
		padding = make([]int64, 2*rank)
	}
	c.Require(len(padding) == 2*rank)
	for dim, dilation := range c.ListOr(baseDilations, rank, 1) {
		c.Require(min(sizes[dim], w.strides[dim], w.dilations[dim], dilation) > 0)
		w.low, w.high, w.interior = append(w.low, padding[2*dim]), append(w.high, padding[2*dim+1]), append(w.interior, dilation-1)
	}
	return w
}

// over returns the view of the first element of each window in a padded value, and that of the elements of the first window.
func (w windows) over(padded eval.View) (firsts, window eval.View) {
	for dim, size := range padded.Shape {
		var count int64
		if span := packed.Count([]int64{w.sizes[dim] - 1, w.dilations[dim]}); span < size {
			count = (size-1-span)/w.strides[dim] + 1
		}
		firsts.Shape, firsts.Strides = append(firsts.Shape, count), append(firsts.Strides, padded.Strides[dim]*w.strides[dim])
		window.Shape, window.Strides = append(window.Shape, w.sizes[dim]), append(window.Strides, padded.Strides[dim]*w.dilations[dim])
	}
	return firsts, window
}

func evaluateReduceWindow(c *eval.Call) []eval.Value {
	inputs, initial := reducedOperands(c)
	w := windowsOf(c, c.List("window_dimensions"), c.List("padding"), "base_dilations", "window_dilations")
	for i := range inputs {
		inputs[i] = c.Pad(inputs[i], initial[i], w.low, w.high, w.interior)
	}
	view, window := w.over(eval.Whole(inputs[0].Shape))
	offsets := c.Positions(window)
	return c.Accumulate(initial, view.Shape, int64(len(offsets)), func(i int64) []eval.Value {
		view.Offset = offsets[i]
		return mapped.Slice(inputs, func(v eval.Value) eval.Value { return c.Read(v, view) })
	})
}

func selectAndScatter(c *eval.Call) eval.Value {
	const none = -1
	operand, source, i64 := c.Args[0], promoted(c, 1, c.Args[1:2]), c.Store().I64
	w := windowsOf(c, c.ListOr("window_dimensions", len(operand.Shape), 1), c.List("padding"), "", "")
	places := c.FromInts(i64, operand.Shape, c.Positions(eval.Whole(operand.Shape))...)
	places = c.Pad(places, c.Number(i64, none), w.low, w.high, w.interior)
	view, window := w.over(eval.Whole(places.Shape))
	c.Require(slices.Equal(view.Shape, source[0].Shape))

	chosen := slices.Repeat([]int64{none}, len(c.Positions(view)))
	for _, offset := range c.Positions(window) {
		view.Offset = offset
		var contested, holders, challengers []int64
		for i, place := range c.Ints(c.Read(places, view)) {
			if chosen[i] == none {
				chosen[i] = place
			} else if place != none {
				contested, holders, challengers = append(contested, int64(i)), append(holders, chosen[i]), append(challengers, place)
			}
		}
		count := int64(len(contested))
		for i, keeps := range c.Ints(c.Each(0, 1, []int64{count}, c.Take(operand, holders, count), c.Take(operand, challengers, count))...) {
			if keeps == 0 {
				chosen[contested[i]] = challengers[i]
			}
		}
	}
	c.Require(!slices.Contains(chosen, none))
	return combineAt(c, 1, []eval.Value{c.Fill(promoted(c, 1, c.Args[2:])[0], operand.Shape)}, source, updatesTo(chosen))[0]
}

func evaluateSort(c *eval.Call) []eval.Value {
	c.Require(len(c.Args) > 0 && !slices.ContainsFunc(c.Args, func(v eval.Value) bool { return !slices.Equal(v.Shape, c.Args[0].Shape) }))
	shape, dim := c.Args[0].Shape, int64(-1)
	if given := c.Attr("dimension"); given != nil {
		dim = given.Int
	}
	if dim < 0 {
		dim += int64(len(shape))
	}
	others := c.Others(len(shape), []int64{dim})
	if c.Args[0].Len() == 0 || !slices.ContainsFunc(c.Args, func(v eval.Value) bool { return !v.IsSplat() || v.HasPoison() }) {
		return c.Args
	}
	view := eval.Whole(shape).Dims(append(others, dim))
	order := c.Positions(view)
	for line := range slices.Chunk(order, int(shape[dim])) {
		sortLine(c, line)
	}
	return mapped.Slice(c.Args, func(v eval.Value) eval.Value { return c.Place(c.Take(v, order, view.Shape...), others, []int64{dim}) })
}

// sortLine sorts the positions of the elements along one line.
func sortLine(c *eval.Call, line []int64) {
	isLess := func(a, b int64) bool {
		var args []eval.Value
		for _, v := range c.Args {
			args = append(args, c.At(v, a), c.At(v, b))
		}
		return slices.Equal(c.Ints(c.Region(0, args...)...), []int64{1})
	}
	if !c.IsSet("is_stable") && c.ChoosesOtherwise() {
		slices.Reverse(line)
	}
	// sort.SliceStable only ever asks whether one element is less, as the comparator answers.
	sort.SliceStable(line, func(i, j int) bool { return isLess(line[i], line[j]) })
	for i := 1; i < len(line) && !c.IsSet("is_stable") && !c.IsLenient; i++ {
		a, b := line[i-1], line[i]
		differ := slices.ContainsFunc(c.Args, func(v eval.Value) bool { return !bytes.Equal(v.Bytes(int(a)), v.Bytes(int(b))) })
		c.Require(!differ || isLess(a, b) && !isLess(b, a))
	}
}

// A batchNorm holds the operand that is normalized, and the dimension of its features.
type batchNorm struct {
	*eval.Call
	x       eval.Value
	feature []int64
}

func batchNormOf(c *eval.Call) batchNorm {
	return batchNorm{c, c.Args[0], []int64{c.Attr("feature_index").Int}}
}

// spread repeats a value for each feature over the shape of the operand.
func (n batchNorm) spread(v eval.Value) eval.Value { return n.Broadcast(v, n.x.Shape, n.feature) }

func (n batchNorm) sum(v eval.Value) eval.Value {
	rows := hlo.Grouped(n.Call, v, nil, n.feature, n.Others(len(v.Shape), n.feature))
	return n.Reshape(n.MatMul(rows, n.Fill(n.Number(v.Elem, 1), []int64{1, 1, rows.Shape[2]}), v.Elem), rows.Shape[1])
}

func (n batchNorm) count() eval.Value {
	return n.Number(n.x.Elem, float64(packed.Count(eval.Pick(n.x.Shape, n.Others(len(n.x.Shape), n.feature)))))
}

// center returns the operand less the mean, and the variance with epsilon added.
func (n batchNorm) center(mean, variance eval.Value) (centered, squaredDeviation eval.Value) {
	epsilon, _ := eval.ValueOf(n.Attr("epsilon"), n.Store().F32)
	return n.Apply(eval.Sub, n.x, n.spread(mean)), n.spread(n.Apply(eval.Add, variance, n.Cast(epsilon, variance.Elem)))
}

func (n batchNorm) apply(mean, variance eval.Value) eval.Value {
	centered, squared := n.center(mean, variance)
	normalized := n.Apply(eval.Div, centered, n.Apply(eval.Sqrt, squared))
	return n.Apply(eval.Add, n.Apply(eval.Mul, n.spread(n.Args[1]), normalized), n.spread(n.Args[2]))
}

func batchNormTraining(c *eval.Call) []eval.Value {
	n := batchNormOf(c)
	mean := c.Apply(eval.Div, n.sum(n.x), n.count())
	centered := c.Apply(eval.Sub, n.x, n.spread(mean))
	variance := c.Apply(eval.Div, n.sum(c.Apply(eval.Mul, centered, centered)), n.count())
	return []eval.Value{n.apply(mean, variance), mean, variance}
}

func batchNormGrad(c *eval.Call) []eval.Value {
	n, scale, grad := batchNormOf(c), c.Args[1], c.Args[4]
	centered, squared := n.center(c.Args[2], c.Args[3])
	deviation, total := c.Apply(eval.Sqrt, squared), n.sum(grad)
	throughMean := c.Apply(eval.Sub, c.Apply(eval.Mul, grad, n.count()), n.spread(total))
	throughVariance := c.Apply(eval.Div, c.Apply(eval.Mul, n.spread(n.sum(c.Apply(eval.Mul, grad, centered))), centered), squared)
	factor := c.Apply(eval.Div, c.Apply(eval.Div, n.spread(scale), deviation), n.count())
	return []eval.Value{
		c.Apply(eval.Mul, factor, c.Apply(eval.Sub, throughMean, throughVariance)),
		n.sum(c.Apply(eval.Mul, grad, c.Apply(eval.Div, centered, deviation))),
		total,
	}
}
