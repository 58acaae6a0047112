package stablehlo

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// An indexing holds the dimension numbers of a gather or a scatter, which have the same six parameters.
type indexing struct {
	windowDims                    []int64 // of the result or the updates
	collapsed, batching, indexMap []int64 // of the operand
	indicesBatching               []int64
	vectorDim                     int64
}

func indexingOf(numbers *store.Attr) indexing {
	list := func(i int) []int64 { return numbers.Elems[i].IntValues() }
	return indexing{
		windowDims: list(0), collapsed: list(1), batching: list(2), indicesBatching: list(3), indexMap: list(4), vectorDim: numbers.Elems[5].Int,
	}
}

// starts returns the shape of the indices without their vectors, and for each place there the indices of an operand of that shape.
func (x indexing) starts(c *eval.Call, indices eval.Value, operand []int64) (batch []int64, starts [][]int64) {
	if x.vectorDim == int64(len(indices.Shape)) {
		indices = c.Reshape(indices, append(slices.Clone(indices.Shape), 1)...)
	}
	c.Others(len(operand), x.indexMap, x.batching)
	c.Others(len(indices.Shape), x.indicesBatching, []int64{x.vectorDim})
	c.Require(indices.Shape[x.vectorDim] == int64(len(x.indexMap)))
	c.Require(slices.Equal(eval.Pick(indices.Shape, x.indicesBatching), eval.Pick(operand, x.batching)))
	batchDims := c.Others(len(indices.Shape), []int64{x.vectorDim})
	batch = eval.Pick(indices.Shape, batchDims)
	c.Reserve(packed.Count(append(slices.Clone(batch), int64(len(operand)+1))))
	vectors, places := c.Ints(c.Transpose(indices, batchDims, []int64{x.vectorDim})), eval.Whole(batch)
	for i := range places.Len() {
		start := make([]int64, len(operand))
		for j, dim := range x.indexMap {
			start[dim] = vectors[int(i)*len(x.indexMap)+j]
		}
		for j, dim := range x.batching {
			own := slices.Index(batchDims, x.indicesBatching[j])
			start[dim] = i / places.Strides[own] % batch[own]
		}
		starts = append(starts, start)
	}
	c.Require(!c.IsSet("indices_are_sorted") || x.areSorted(starts))
	return batch, starts
}

// areSorted compares only starts of one batch, and by the order of their vectors.
func (x indexing) areSorted(starts [][]int64) bool {
	for i := 1; i < len(starts); i++ {
		a, b := starts[i-1], starts[i]
		if slices.Equal(eval.Pick(a, x.batching), eval.Pick(b, x.batching)) && slices.Compare(eval.Pick(a, x.indexMap), eval.Pick(b, x.indexMap)) > 0 {
			return false
		}
	}
	return true
}

func gather(c *eval.Call, sizes []int64) eval.Value {
	operand, x := c.Args[0], indexingOf(c.Attr("dimension_numbers"))
	batch, starts := x.starts(c, c.Args[1], operand.Shape)
	kept := c.Others(len(operand.Shape), x.collapsed, x.batching)
	c.Require(len(sizes) == len(operand.Shape) && len(x.windowDims) == len(kept))
	window := c.Window(operand.Shape, make([]int64, len(sizes)), sizes, nil)
	shape := slices.Concat(batch, window.Dims(kept).Shape)
	c.Require(window.Len() == window.Dims(kept).Len() || packed.Count(shape) == 0)

	var positions []int64
	if !operand.IsSplat() || operand.HasPoison() {
		c.Reserve(packed.Count(shape))
		offsets := c.Positions(window)
		for _, start := range starts {
			var first int64
			for dim, index := range start {
				first += max(0, min(index, operand.Shape[dim]-sizes[dim])) * window.Strides[dim]
			}
			for _, offset := range offsets {
				positions = append(positions, first+offset)
			}
		}
	}
	return c.Place(c.Take(operand, positions, shape...), c.Others(len(shape), x.windowDims), x.windowDims)
}

// indexSelect takes, in each batch, the slices at the given indices of one dimension.
func indexSelect(c *eval.Call) eval.Value {
	operand, indices := c.Args[0], c.Args[1]
	dim, batchDims := int(c.Attr("dim").Int), int(c.Attr("batch_dims").Int)
	c.Support(0 <= batchDims && batchDims <= dim && dim < len(operand.Shape) && batchDims <= len(indices.Shape))
	c.Require(slices.Equal(operand.Shape[:batchDims], indices.Shape[:batchDims]))
	shape := slices.Concat(operand.Shape[:dim], indices.Shape[batchDims:], operand.Shape[dim+1:])
	places := slices.Concat(hlo.Range(0, batchDims), hlo.Range(dim, dim+len(indices.Shape)-batchDims))
	chosen, strides := c.Ints(c.Broadcast(indices, shape, places)), eval.Whole(operand.Shape).Strides
	positions := c.Positions(eval.View{Shape: shape, Strides: slices.Concat(strides[:dim], make([]int64, len(indices.Shape)-batchDims), strides[dim+1:])})
	for i, index := range chosen {
		c.Require(0 <= index && index < operand.Shape[dim])
		positions[i] += index * strides[dim]
	}
	return c.Take(operand, positions, shape...)
}

// An update combines the element at one position of the updates with that at another of the inputs.
type update struct{ from, to int64 }

func updatesTo(targets []int64) []update {
	updates := make([]update, len(targets))
	for i, target := range targets {
		updates[i] = update{int64(i), target}
	}
	return updates
}

func evaluateScatter(c *eval.Call) []eval.Value {
	count := len(c.Args) / 2
	c.Require(len(c.Args) == 2*count+1)
	inputs, sources := promoted(c, 0, c.Args[:count]), promoted(c, 0, c.Args[count+1:])
	updates := scatterUpdates(c, inputs[0].Shape, c.Args[count], sources[0].Shape)
	results := combineAt(c, 0, inputs, sources, updates)
	if len(inRounds(updates)) <= 1 {
		return results
	}
	c.Require(!c.IsSet("unique_indices"))
	if c.IsAssociative(0) {
		return results
	}
	// The order of the updates to one element is the implementation's choice.
	slices.Reverse(updates)
	for i, other := range combineAt(c, 0, inputs, sources, updates) {
		results[i] = c.Either(results[i], other)
	}
	return results
}

func scatterUpdates(c *eval.Call, shape []int64, indices eval.Value, sourceShape []int64) (updates []update) {
	x := indexingOf(c.Attr("scatter_dimension_numbers"))
	batch, starts := x.starts(c, indices, shape)
	kept, batchDims := c.Others(len(shape), x.collapsed, x.batching), c.Others(len(sourceShape), x.windowDims)
	c.Require(len(x.windowDims) == len(kept) && slices.Equal(eval.Pick(sourceShape, batchDims), batch))
	window := eval.Whole(shape)
	window.Shape = slices.Repeat([]int64{1}, len(shape))
	for i, dim := range kept {
		window.Shape[dim] = sourceShape[x.windowDims[i]]
	}
	offsets, sources := c.Positions(window), c.Positions(eval.Whole(sourceShape).Dims(slices.Concat(batchDims, x.windowDims)))
	for i, start := range starts {
		var first int64
		isInside, isOutside := true, len(offsets) == 0
		for dim, index := range start {
			first += index * window.Strides[dim]
			isInside = isInside && 0 <= index && index <= shape[dim]-window.Shape[dim]
			isOutside = isOutside || index >= shape[dim] || index <= -window.Shape[dim]
		}
		// Of a window that sticks out, the specification keeps the part inside, and XLA nothing.
		c.Support(isInside || isOutside)
		for j := 0; isInside && j < len(offsets); j++ {
			updates = append(updates, update{sources[i*len(offsets)+j], first + offsets[j]})
		}
	}
	return updates
}

// inRounds splits updates into lists that each reach an element once at most. Those to one element keep their order.
func inRounds(updates []update) (rounds [][]update) {
	seen := make(map[int64]int, len(updates))
	for _, u := range updates {
		round := seen[u.to]
		seen[u.to]++
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], u)
	}
	return rounds
}

// combineAt returns the inputs after the updates, which a region combines with them.
func combineAt(c *eval.Call, region int, inputs, sources []eval.Value, updates []update) []eval.Value {
	canvases := mapped.Slice(inputs, c.Canvas)
	for _, round := range inRounds(updates) {
		from, to := mapped.Slice(round, func(u update) int64 { return u.from }), mapped.Slice(round, func(u update) int64 { return u.to })
		shape := []int64{int64(len(round))}
		args := slices.Concat(
			mapped.Slice(canvases, func(p *eval.Canvas) eval.Value { return c.Take(p.Value(), to, shape...) }),
			mapped.Slice(sources, func(v eval.Value) eval.Value { return c.Take(v, from, shape...) }))
		for i, combined := range c.Each(region, len(inputs), shape, args...) {
			canvases[i].Put(to, combined)
		}
	}
	return mapped.Slice(canvases, (*eval.Canvas).Value)
}
