package stdlib

import (
	"math"
	"math/big"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// apply takes two numbers, two sequences of one size, or one of each. The result is of the sort of the first sequence.
func (op operator) apply(c *native.Call) bool {
	a, b := c.Attr(0), c.Attr(1)
	if isNumber(a) && isNumber(b) {
		return op.applyToNumbers(c, a, b)
	}
	x, ok := operandOf(c, a)
	y, alsoOK := operandOf(c, b)
	if !ok || !alsoOK {
		return false
	}
	model, count := a, x.Len()
	if isNumber(a) {
		model, count = b, y.Len()
	} else if !isNumber(b) && y.Len() != count {
		return c.Failf("expected two sequences of one size, but they have %d and %d elements", count, y.Len())
	}
	xs, ok := packed.Of(x)
	ys, alsoOK := packed.Of(y)
	if ok && alsoOK && xs.Elem == ys.Elem {
		return op.applyToPacked(c, xs, ys, model, count)
	}
	if !fitsInMemory(c, count) {
		return false
	}
	results := make([]*store.Attr, count)
	for i := range results {
		results[i] = op.compute(c, elementOrSelf(x, i), elementOrSelf(y, i))
		if results[i] == nil {
			return false
		}
	}
	if model.Kind == store.ArrayAttr || model.Kind == store.DenseArrayAttr {
		return returnLike(c, model, results)
	}
	dense, err := builtin.Dense(model.Type, results)
	return c.Check(err) && c.ReturnAttr(dense)
}

func operandOf(c *native.Call, a *store.Attr) (*store.Attr, bool) {
	if isNumber(a) {
		return a, true
	}
	if a.Kind != store.ArrayAttr && a.ElemType() == nil {
		return nil, wanted(c, "a number or a sequence of numbers", a)
	}
	return sequenceOf(c, a)
}

func elementOrSelf(a *store.Attr, i int) *store.Attr {
	if isNumber(a) {
		return a
	}
	return builtin.Element(a, i)
}

// compute returns nil if the call fails.
func (op operator) compute(c *native.Call, a, b *store.Attr) *store.Attr {
	if !op.applyToNumbers(c, a, b) {
		return nil
	}
	return c.Result(0).Attr
}

// applyToPacked makes no attribute of an ordinary element, since a model's weights have millions.
func (op operator) applyToPacked(c *native.Call, xs, ys packed.Tensor, model *store.Attr, count int) bool {
	shape := []int64{int64(count)}
	zs := packed.NewSplat(xs.Elem, shape)
	if model.Kind == store.DenseArrayAttr || !xs.IsSplat() || !ys.IsSplat() {
		zs = packed.New(xs.Elem, shape)
	}
	applyToRun := op.applyToIntegerRun
	if !xs.Elem.IsIntOrIndex() {
		applyToRun = op.applyToFloatRun
	}
	for from := 0; from < zs.Stored(); from += packed.RunLen {
		for _, i := range applyToRun(xs, ys, zs, from, min(from+packed.RunLen, zs.Stored())) {
			z, ok := packed.Of(op.compute(c, xs.Element(i), ys.Element(i)))
			if !ok {
				return false
			}
			copy(zs.Bytes(i), z.Data)
		}
	}
	if model.Kind == store.DenseArrayAttr {
		return c.ReturnAttr(c.Context().Attr(&store.Attr{Kind: store.DenseArrayAttr, Value: zs.Elem, Data: store.RawData(zs.Data)}))
	}
	return c.ReturnAttr(zs.Attr(model.Type, c.Attr(0), c.Attr(1)))
}

// applyToIntegerRun fills a stretch of zs, and returns the positions that it leaves to applyToNumbers.
func (op operator) applyToIntegerRun(xs, ys, zs packed.Tensor, from, to int) (left []int) {
	sign, width := packed.SignOf(zs.Elem), zs.Elem.BitWidth()
	var x, y, z big.Int
	for i := from; i < to; i++ {
		xs.ReadBigInt(&x, i, sign)
		ys.ReadBigInt(&y, i, sign)
		if width > maxComputedWidth || !op.integer(&z, &x, &y) || !packed.Fits(&z, width, sign) {
			left = append(left, i)
			continue
		}
		zs.SetBigInt(i, &z)
	}
	return left
}

// applyToFloatRun is like applyToIntegerRun. It leaves all that may overflow, underflow or be invalid.
func (op operator) applyToFloatRun(xs, ys, zs packed.Tensor, from, to int) (left []int) {
	least := leastNormal(zs.Elem)
	if least == 0 {
		return []int{from} // on which applyToNumbers refuses the type
	}
	x, y := make([]float64, to-from), make([]float64, to-from)
	xs.ReadFloats(from, x)
	ys.ReadFloats(from, y)
	for i := range x {
		z := op.Real(x[i], y[i])
		if !isFinite(z) || math.Abs(z) < least && x[i] != 0 && y[i] != 0 {
			left = append(left, from+i)
		}
		x[i] = z
	}
	zs.WriteFloats(from, x, func(i int) { left = append(left, i) })
	return left
}

// reduce returns the native that combines the numbers of a sequence from left to right. With none it gives the identity.
func (op operator) reduce(identity int64) function {
	return func(c *native.Call) bool {
		xs, ok := sequenceOf(c, c.Attr(0))
		if !ok || !fitsInMemory(c, xs.Len()) {
			return false
		}
		if ctx := c.Context(); xs.Len() == 0 {
			return c.ReturnAttr(adapt(ctx.Int(ctx.I64, identity), xs))
		}
		total := builtin.Element(xs, 0)
		if !isNumber(total) {
			return wanted(c, "a number", total)
		}
		for i := 1; i < xs.Len() && total != nil; i++ {
			total = op.compute(c, total, builtin.Element(xs, i))
		}
		return total != nil && c.ReturnAttr(total)
	}
}

// accumulate returns the results of combining the first 0, 1, 2 and so on of a list, starting from zero.
func (op operator) accumulate(c *native.Call) bool {
	xs, ok := listOf(c, c.Attr(0))
	if !ok {
		return false
	}
	ctx := c.Context()
	sums := append(make([]*store.Attr, 0, len(xs)+1), adapt(ctx.Int(ctx.I64, 0), c.Attr(0)))
	for i, x := range xs {
		sum := op.compute(c, sums[i], x)
		if sum == nil {
			return false
		}
		sums = append(sums, sum)
	}
	return returnLike(c, c.Attr(0), sums)
}
