package stablehlo

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
)

func dot(c *eval.Call) eval.Value {
	return hlo.Dot(c, c.Args[0], c.Args[1], hlo.DotDims{LHSContract: []int64{int64(len(c.Args[0].Shape) - 1)}, RHSContract: []int64{0}})
}

func dotGeneral(c *eval.Call) eval.Value {
	c.Support(c.Attr("algorithm") == nil) // which asks for roundings of its own
	return hlo.Dot(c, c.Args[0], c.Args[1], hlo.DotDimsOf(c.Attr("dot_dimension_numbers")))
}

// einsum takes a formula such as "ab,bc->ac", in which no term has a letter twice. With one operand, the other is a 1.
func einsum(c *eval.Call) eval.Value {
	terms, wanted, _ := strings.Cut(c.Attr("einsum_config").Text, "->")
	left, right, _ := strings.Cut(terms, ",")
	lhs, rhs := c.Args[0], c.Number(c.Args[0].Elem, 1)
	if len(c.Args) > 1 {
		rhs = c.Args[1]
	}
	c.Support(len(left) == len(lhs.Shape) && len(right) == len(rhs.Shape) && !strings.Contains(terms, "."))
	if len(c.Args) == 1 && len(wanted) == len(left) {
		return c.Transpose(lhs, placesIn(left, wanted))
	}
	// A dimension that is summed must be in both operands.
	extend := func(v eval.Value, letters string, other eval.Value, others string) (eval.Value, string) {
		shape := slices.Clone(v.Shape)
		for i := range len(others) {
			if !strings.Contains(letters+wanted, others[i:i+1]) {
				letters, shape = letters+others[i:i+1], append(shape, other.Shape[i])
			}
		}
		return c.Broadcast(v, shape, hlo.Range(0, len(v.Shape))), letters
	}
	rhs, right = extend(rhs, right, lhs, left)
	lhs, left = extend(lhs, left, rhs, right)
	shared := keep(left, right, true)
	batch, summed := keep(shared, wanted, true), keep(shared, wanted, false)
	product := hlo.Dot(c, lhs, rhs, hlo.DotDims{
		LHSBatch: placesIn(left, batch), RHSBatch: placesIn(right, batch), LHSContract: placesIn(left, summed), RHSContract: placesIn(right, summed),
	})
	return c.Transpose(product, placesIn(batch+keep(left, right, false)+keep(right, left, false), wanted))
}

// keep returns the letters that are among others, or those that are not.
func keep(letters, others string, among bool) string {
	return string(slices.DeleteFunc([]byte(letters), func(letter byte) bool { return strings.IndexByte(others, letter) >= 0 != among }))
}

func placesIn(term, letters string) (places []int64) {
	for _, letter := range []byte(letters) {
		places = append(places, int64(strings.IndexByte(term, letter)))
	}
	return places
}

// convolve copies each window of each group to a row of a matrix, and multiplies that by the kernel.
func convolve(c *eval.Call, padding []int64) eval.Value {
	numbers := c.Attr("dimension_numbers").Elems
	dim := func(i int) []int64 { return []int64{numbers[i].Int} }
	input := c.Transpose(c.Args[0], dim(0), numbers[2].IntValues(), dim(1))  // batch, space, features
	kernel := c.Transpose(c.Args[1], dim(4), numbers[5].IntValues(), dim(3)) // outputs, space, features
	last := len(input.Shape) - 1
	c.Require(len(kernel.Shape) == len(input.Shape))
	for i, isReversed := range c.ListOr("window_reversal", last-1, 0) {
		if isReversed != 0 {
			kernel = c.Reverse(kernel, []int64{int64(1 + i)})
		}
	}
	featureGroups, batchGroups := c.Attr("feature_group_count").Int, c.Attr("batch_group_count").Int
	c.Require(min(featureGroups, batchGroups) == 1)
	groups, batch, features, outputs := featureGroups*batchGroups, input.Shape[0]/batchGroups, kernel.Shape[last], kernel.Shape[0]
	c.Require(batch*batchGroups == input.Shape[0] && input.Shape[last]%featureGroups == 0 && input.Shape[last]/featureGroups == features && outputs%groups == 0)

	w := windowsOf(c, kernel.Shape[1:last], padding, "lhs_dilation", "rhs_dilation")
	inSpace := func(amounts []int64) []int64 { return slices.Concat([]int64{0}, amounts, []int64{0}) }
	input = c.Pad(input, c.Number(input.Elem, 0), inSpace(w.low), inSpace(w.high), inSpace(w.interior))
	whole := eval.Whole(input.Shape)
	firsts, window := w.over(whole.Dims(hlo.Range(1, last)))
	groupStride := features
	if batchGroups > 1 {
		groupStride = batch * whole.Strides[0]
	}
	rows := c.Read(input, eval.View{
		Shape:   slices.Concat([]int64{groups, batch}, firsts.Shape, window.Shape, []int64{features}),
		Strides: slices.Concat([]int64{groupStride, whole.Strides[0]}, firsts.Strides, window.Strides, []int64{1}),
	})
	places, terms := append([]int64{batch}, firsts.Shape...), packed.Count(kernel.Shape[1:])
	product := c.MatMul(c.Reshape(rows, groups, packed.Count(places), terms), c.Reshape(kernel, groups, outputs/groups, terms), c.Elem())
	return c.Place(c.Reshape(c.Transpose(product, []int64{1, 0, 2}), append(places, outputs)...), dim(6), numbers[8].IntValues(), dim(7))
}
