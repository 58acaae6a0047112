package eval

import (
	"slices"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// A View picks elements out of a value: the one with some indices is at the offset, plus each index times its stride.
type View struct {
	Shape, Strides []int64
	Offset         int64
}

// Whole returns the view of all the elements of a value with that shape.
func Whole(shape []int64) View {
	strides, stride := make([]int64, len(shape)), int64(1)
	for i, size := range slices.Backward(shape) {
		strides[i] = stride
		stride *= max(size, 1)
	}
	return View{Shape: shape, Strides: strides}
}

// Len returns the number of elements.
func (v View) Len() int64 { return packed.Count(v.Shape) }

// Dims returns the view that has just those dimensions, in that order.
func (v View) Dims(dims []int64) View {
	return View{Pick(v.Shape, dims), Pick(v.Strides, dims), v.Offset}
}

// Pick returns the entries of a list at the positions.
func Pick(list, positions []int64) []int64 {
	picked := make([]int64, len(positions))
	for i, position := range positions {
		picked[i] = list[position]
	}
	return picked
}

// Others returns the dimensions below rank that are in none of the lists. It requires that those have no other, and none twice.
func (c *Call) Others(rank int, lists ...[]int64) (others []int64) {
	isListed := make([]bool, rank)
	for _, dim := range slices.Concat(lists...) {
		c.Require(0 <= dim && dim < int64(rank) && !isListed[dim])
		isListed[dim] = true
	}
	for dim := range rank {
		if !isListed[dim] {
			others = append(others, int64(dim))
		}
	}
	return others
}

// Positions returns where each element of the view is, in row-major order.
func (c *Call) Positions(v View) []int64 {
	c.Reserve(v.Len())
	if v.Len() == 0 {
		return nil
	}
	positions := append(make([]int64, 0, v.Len()), v.Offset)
	for dim, size := range slices.Backward(v.Shape) {
		inner := positions
		for i := int64(1); i < size; i++ {
			for _, position := range inner {
				positions = append(positions, position+i*v.Strides[dim])
			}
		}
	}
	return positions
}

// An axis is one dimension of a copy, with its strides on the two sides.
type axis struct{ size, to, from int }

// axesOf returns as few axes as can describe a copy between two views of one shape, and at least one.
func axesOf(to, from View) []axis {
	axes := []axis{{1, 1, 1}}
	for dim, size := range to.Shape {
		next, last := axis{int(size), int(to.Strides[dim]), int(from.Strides[dim])}, &axes[len(axes)-1]
		switch {
		case size == 1:
		case last.size == 1 || last.to == next.to*next.size && last.from == next.from*next.size:
			*last = axis{last.size * next.size, next.to, next.from}
		default:
			axes = append(axes, next)
		}
	}
	return axes
}

// copyView copies between two views of one shape, which is not empty. The source may be a splat.
func copyView(target packed.Tensor, to View, source packed.Tensor, from View) {
	if source.IsSplat() {
		from = View{Shape: from.Shape, Strides: make([]int64, len(from.Shape))}
	}
	axes, t, f := axesOf(to, from), int(to.Offset), int(from.Offset)
	switch size := target.Elem.StorageSize(); size {
	case 1:
		copyTiles(target.Data, source.Data, axes, t, f)
	case 2:
		copyTiles(elements[[2]byte](target), elements[[2]byte](source), axes, t, f)
	case 4:
		copyTiles(elements[[4]byte](target), elements[[4]byte](source), axes, t, f)
	case 8:
		copyTiles(elements[[8]byte](target), elements[[8]byte](source), axes, t, f)
	default:
		for i := range axes {
			axes[i].to *= size
			axes[i].from *= size
		}
		copyTiles(target.Data, source.Data, append(axes, axis{size, 1, 1}), t*size, f*size)
	}
}

type element interface {
	byte | [2]byte | [4]byte | [8]byte
}

func elements[T element](t packed.Tensor) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(t.Data))), t.Stored())
}

// copyTiles halves a copy that jumps about until both its sides fit in the processor's cache.
func copyTiles[T element](target, source []T, axes []axis, to, from int) {
	const tile = 1024
	count, longest := 1, &axes[0]
	for i := range axes {
		count *= axes[i].size
		if axes[i].size > longest.size {
			longest = &axes[i]
		}
	}
	if last := axes[len(axes)-1]; count <= tile || last.to == 1 && (last.from == 0 || last.from == 1) {
		copyAxes(target, source, axes, to, from)
		return
	}
	size := longest.size
	half := size / 2
	longest.size = half
	copyTiles(target, source, axes, to, from)
	longest.size = size - half
	copyTiles(target, source, axes, to+half*longest.to, from+half*longest.from)
	longest.size = size
}

func copyAxes[T element](target, source []T, axes []axis, to, from int) {
	switch a := axes[0]; {
	case len(axes) > 1:
		for i := range a.size {
			copyAxes(target, source, axes[1:], to+i*a.to, from+i*a.from)
		}
	case a.to == 1 && a.from == 1:
		copy(target[to:to+a.size], source[from:])
	default:
		for i := range a.size {
			target[to+i*a.to] = source[from+i*a.from]
		}
	}
}
