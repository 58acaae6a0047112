package eval

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// move gives the elements of v, and the marks of those that are poison, a new shape. A splat stays one.
func (c *Call) move(v Value, shape []int64, rearrange func(packed.Tensor) packed.Tensor) Value {
	c.Support(v.Elem != nil)
	c.checkShape(shape)
	if packed.Count(shape) == 0 {
		return Value{Tensor: packed.Tensor{Elem: v.Elem, Shape: shape}}
	}
	if len(v.Poison) > 1 {
		v.Poison = rearrange(v.mask()).Data
	}
	if !v.IsSplat() {
		v.Data = rearrange(v.Tensor).Data
	}
	v.Shape = shape
	return v
}

// Read returns the elements of a view, which must lie inside v.
func (c *Call) Read(v Value, view View) Value {
	return c.move(v, view.Shape, func(source packed.Tensor) packed.Tensor {
		if axes := axesOf(Whole(view.Shape), view); len(axes) == 1 && axes[0].from == 1 {
			size := source.Elem.StorageSize()
			source.Data = source.Data[int(view.Offset)*size:][:axes[0].size*size]
			return source
		}
		target := c.New(source.Elem, view.Shape...).Tensor
		copyView(target, Whole(view.Shape), source, view)
		return target
	})
}

// Take returns the elements at the positions, in that shape.
func (c *Call) Take(v Value, positions []int64, shape ...int64) Value {
	return c.move(v, shape, func(source packed.Tensor) packed.Tensor {
		target := c.New(source.Elem, shape...).Tensor
		for i, position := range positions {
			copy(target.Bytes(i), source.Bytes(int(position)))
		}
		return target
	})
}

// At returns the element at a position.
func (c *Call) At(v Value, position int64) Value { return c.Read(v, View{Offset: position}) }

// Row returns the part of v that has that first index.
func (c *Call) Row(v Value, i int64) Value {
	row := Whole(v.Shape[1:])
	row.Offset = i * row.Len()
	return c.Read(v, row)
}

// Reshape returns the same elements in another shape.
func (c *Call) Reshape(v Value, shape ...int64) Value {
	c.checkShape(shape)
	c.Require(packed.Count(shape) == v.Len())
	v.Shape = shape
	return v
}

// Transpose returns the value whose dimensions are the listed ones of v.
func (c *Call) Transpose(v Value, dims ...[]int64) Value {
	c.Require(len(c.Others(len(v.Shape), dims...)) == 0)
	return c.Read(v, Whole(v.Shape).Dims(slices.Concat(dims...)))
}

// Place is the inverse of Transpose: each dimension of v becomes the listed one.
func (c *Call) Place(v Value, dims ...[]int64) Value {
	c.Require(len(c.Others(len(v.Shape), dims...)) == 0)
	inverse := make([]int64, len(v.Shape))
	for i, dim := range slices.Concat(dims...) {
		inverse[dim] = int64(i)
	}
	return c.Transpose(v, inverse)
}

// Broadcast repeats v to fill a shape. Its dimensions become the listed ones, and must have their sizes or 1.
func (c *Call) Broadcast(v Value, shape, dims []int64) Value {
	c.Others(len(shape), dims)
	c.Require(len(dims) == len(v.Shape))
	view := View{Shape: shape, Strides: make([]int64, len(shape))}
	for i, stride := range Whole(v.Shape).Strides {
		if v.Shape[i] != 1 {
			c.Require(v.Shape[i] == shape[dims[i]])
			view.Strides[dims[i]] = stride
		}
	}
	return c.Read(v, view)
}

// Fill repeats a scalar to fill a shape. A value that has the shape stays as it is.
func (c *Call) Fill(v Value, shape []int64) Value {
	if slices.Equal(v.Shape, shape) {
		return v
	}
	return c.Broadcast(v, shape, nil)
}

// Iota returns the value each of whose elements is its own index in that dimension.
func (c *Call) Iota(shape []int64, dim int64) Value {
	c.Others(len(shape), []int64{dim})
	c.checkShape(shape)
	line := Whole([]int64{min(shape[dim], packed.Count(shape))})
	if line.Len() == 0 {
		return c.New(c.Store().I64, shape...)
	}
	return c.Broadcast(c.FromInts(c.Store().I64, line.Shape, c.Positions(line)...), shape, []int64{dim})
}

// Window returns the view of so many elements in each dimension of a shape, from the starts on. Nil steps are all 1.
func (c *Call) Window(shape, starts, sizes, steps []int64) View {
	if steps == nil {
		steps = slices.Repeat([]int64{1}, len(shape))
	}
	c.Require(len(starts) == len(shape) && len(sizes) == len(shape) && len(steps) == len(shape))
	view := Whole(shape)
	view.Shape = sizes
	for dim, limit := range shape {
		start, size, step := starts[dim], sizes[dim], steps[dim]
		c.Require(size >= 0 && start >= 0 && start <= limit-min(size, 1))
		view.Offset += start * view.Strides[dim]
		if size > 1 {
			c.Require(-(start/(size-1)) <= step && step <= (limit-1-start)/(size-1))
			view.Strides[dim] *= step
		}
	}
	return view
}

// Slice returns the elements of a Window.
func (c *Call) Slice(v Value, starts, sizes, steps []int64) Value {
	return c.Read(v, c.Window(v.Shape, starts, sizes, steps))
}

// SliceDim returns so many of the indices of one dimension, from a start on.
func (c *Call) SliceDim(v Value, dim, start, size int64) Value {
	c.Others(len(v.Shape), []int64{dim})
	starts, sizes := make([]int64, len(v.Shape)), slices.Clone(v.Shape)
	starts[dim], sizes[dim] = start, size
	return c.Slice(v, starts, sizes, nil)
}

// Update returns v with the elements of part in a Window.
func (c *Call) Update(v, part Value, starts, steps []int64) Value {
	canvas := c.Canvas(v)
	canvas.Write(c.Window(v.Shape, starts, part.Shape, steps), part)
	return canvas.Value()
}

// Reverse turns the listed dimensions around.
func (c *Call) Reverse(v Value, dims []int64) Value {
	c.Others(len(v.Shape), dims)
	view := Whole(v.Shape)
	for _, dim := range dims {
		view.Offset += (v.Shape[dim] - 1) * view.Strides[dim]
		view.Strides[dim] = -view.Strides[dim]
	}
	return c.Read(v, view)
}

// Concat joins values along a dimension.
func (c *Call) Concat(dim int64, parts ...Value) Value {
	c.Require(len(parts) > 0)
	rank := len(parts[0].Shape)
	others := c.Others(rank, []int64{dim})
	shape, background := slices.Clone(parts[0].Shape), c.New(parts[0].Elem)
	shape[dim] = 0
	for _, part := range parts {
		c.Require(len(part.Shape) == rank && slices.Equal(Pick(part.Shape, others), Pick(shape, others)))
		shape[dim] += part.Shape[dim]
		c.Afford(shape[dim] < maxLen)
		if part.IsSplat() {
			background.Data = part.Data
		}
	}
	canvas, starts := c.Canvas(c.Fill(background, shape)), make([]int64, rank)
	for _, part := range parts {
		canvas.Write(c.Window(shape, starts, part.Shape, nil), part)
		starts[dim] += part.Shape[dim]
	}
	return canvas.Value()
}

// Pad puts a scalar between the elements of v, and then at the two ends of each dimension. A negative amount there cuts it.
func (c *Call) Pad(v, filler Value, low, high, interior []int64) Value {
	rank := len(v.Shape)
	c.Require(len(low) == rank && len(high) == rank && len(interior) == rank)
	shape, firsts, counts := make([]int64, rank), make([]int64, rank), make([]int64, rank)
	starts, steps := make([]int64, rank), make([]int64, rank)
	for dim, size := range v.Shape {
		const most = maxLen / 4
		c.Require(interior[dim] >= 0)
		c.Afford(min(low[dim], high[dim]) > -most && max(low[dim], high[dim]) < most && interior[dim] < most/max(size, 1))
		step := interior[dim] + 1
		shape[dim] = low[dim] + max(0, (size-1)*step+1) + high[dim]
		firsts[dim] = (max(0, -low[dim]) + step - 1) / step
		counts[dim] = max(0, size-firsts[dim]-(max(0, -high[dim])+step-1)/step)
		starts[dim], steps[dim] = low[dim]+firsts[dim]*step, step
	}
	padded := c.Broadcast(filler, shape, nil)
	if packed.Count(counts) == 0 {
		return padded
	}
	return c.Update(padded, c.Slice(v, firsts, counts, nil), starts, steps)
}
