package eval

import (
	"bytes"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

// A Canvas is a value that is being overwritten part by part. It is copied at the first write that changes it.
type Canvas struct {
	c          *Call
	data, mask layer
}

// A layer is the elements of a canvas, or the marks of those that are poison.
type layer struct {
	packed.Tensor
	isCopy bool
}

// Canvas returns one that starts as v.
func (c *Call) Canvas(v Value) *Canvas {
	return &Canvas{c, layer{Tensor: v.Tensor}, layer{Tensor: v.mask()}}
}

// Value returns the canvas as it is, until the next write.
func (p *Canvas) Value() Value {
	v := Value{Tensor: p.data.Tensor}
	if !p.mask.IsSplat() || p.mask.Data[0] != 0 {
		v.Poison = p.mask.Data
	}
	return v
}

// Write sets the elements of a view to those of part, which has its shape.
func (p *Canvas) Write(view View, part Value) {
	p.c.Require(slices.Equal(view.Shape, part.Shape))
	p.change(part, func(target, source packed.Tensor) { copyView(target, view, source, Whole(part.Shape)) })
}

// Put sets the elements at the positions to those of part.
func (p *Canvas) Put(positions []int64, part Value) {
	p.change(part, func(target, source packed.Tensor) {
		for i, position := range positions {
			copy(target.Bytes(int(position)), source.Bytes(i))
		}
	})
}

func (p *Canvas) change(part Value, write func(target, source packed.Tensor)) {
	p.c.Support(part.Elem == p.data.Elem)
	if part.Len() > 0 {
		p.data.change(p.c, part.Tensor, write)
		p.mask.change(p.c, part.mask(), write)
	}
}

func (l *layer) change(c *Call, part packed.Tensor, write func(target, source packed.Tensor)) {
	if l.IsSplat() && bytes.Equal(l.Data, part.Data) {
		return
	}
	if part.IsSplat() && part.Len() == l.Len() {
		l.Data, l.isCopy = part.Data, false
		return
	}
	if !l.isCopy {
		whole := c.New(l.Elem, l.Shape...).Tensor
		copyView(whole, Whole(l.Shape), l.Tensor, Whole(l.Shape))
		l.Tensor, l.isCopy = whole, true
	}
	c.spend(part.Len(), stepsPerMove)
	write(l.Tensor, part)
}
