package stablehlo

import (
	"bytes"
	"math"
	"math/big"
	"math/cmplx"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Evaluators says what the dialect's ops mean. optimization_barrier has none, since it is there to stop folding.
func Evaluators() common.Evaluators {
	evaluators := common.Evaluators{
		"if":     {Run: func(c *eval.Call) []eval.Value { return c.Region(int(1 - c.Int(c.Args[0]))) }},
		"case":   {Run: evaluateCase},
		"while":  {Run: evaluateWhile},
		"reduce": {Run: evaluateReduce}, "reduce_window": {Run: evaluateReduceWindow},
		"scatter": {Run: evaluateScatter}, "sort": {Run: evaluateSort},
		"batch_norm_training": {Run: batchNormTraining}, "batch_norm_grad": {Run: batchNormGrad},
	}
	for name, run := range shapeOps() {
		evaluators[name] = eval.Op(run)
	}
	for name, run := range elementwiseOps() {
		evaluators[name] = eval.Elementwise(run)
	}
	return evaluators
}

func elementwiseOps() map[string]func(*eval.Call) eval.Value {
	ops := hlo.Binaries()
	for name, f := range map[string]eval.Function{
		"ceil": eval.Ceil, "floor": eval.Floor, "round_nearest_afz": eval.RoundAway, "round_nearest_even": eval.RoundToEven, "not": eval.Not,
		"sqrt": eval.Sqrt, "rsqrt": eval.Rsqrt, "cbrt": eval.Cbrt, "sine": eval.Sin, "cosine": eval.Cos, "tan": eval.Tan, "tanh": eval.Tanh,
		"exponential": eval.Exp, "exponential_minus_one": eval.Expm1, "log": eval.Log, "log_plus_one": eval.Log1p,
		"logistic": eval.Unary(logistic, func(z complex128) complex128 { return 1 / (1 + cmplx.Exp(-z)) }),
	} {
		ops[name] = common.Applying(f)
	}
	for name, kernel := range map[string]func(*eval.Call, eval.Value) eval.Value{
		"abs": (*eval.Call).Abs, "negate": (*eval.Call).Neg, "real": (*eval.Call).Real, "imag": (*eval.Call).Imag,
		"is_finite": (*eval.Call).IsFinite, "sign": sign, "reduce_precision": reducePrecision,
	} {
		ops[name] = common.OfOperand(kernel)
	}
	ops["count_leading_zeros"] = common.ApplyingAs(packed.Unsigned, eval.LeadingZeros)
	ops["popcnt"] = common.ApplyingAs(packed.Unsigned, eval.Ones)
	ops["convert"] = func(c *eval.Call) eval.Value { return c.Cast(c.Args[0], c.Elem()) }
	ops["select"] = func(c *eval.Call) eval.Value { return c.Select(c.Args[0], c.Args[1], c.Args[2]) }
	ops["clamp"] = func(c *eval.Call) eval.Value { return hlo.Min(c, hlo.Max(c, c.Args[1], c.Args[0]), c.Args[2]) }
	return ops
}

func shapeOps() map[string]func(*eval.Call) eval.Value {
	return map[string]func(*eval.Call) eval.Value{
		"iota":            func(c *eval.Call) eval.Value { return iotaOf(c, c.Shape()) },
		"dynamic_iota":    func(c *eval.Call) eval.Value { return iotaOf(c, c.Ints(c.Args[0])) },
		"reshape":         func(c *eval.Call) eval.Value { return c.Reshape(c.Args[0], c.Shape()...) },
		"dynamic_reshape": func(c *eval.Call) eval.Value { return c.Reshape(c.Args[0], c.Ints(c.Args[1])...) },
		"transpose":       func(c *eval.Call) eval.Value { return c.Transpose(c.Args[0], c.List("permutation")) },
		"reverse":         func(c *eval.Call) eval.Value { return c.Reverse(c.Args[0], c.List("dimensions")) },
		"concatenate":     func(c *eval.Call) eval.Value { return c.Concat(c.Attr("dimension").Int, c.Args...) },
		"bitcast_convert": bitcastConvert,

		"broadcast": broadcast,
		"broadcast_in_dim": func(c *eval.Call) eval.Value {
			return c.Broadcast(c.Args[0], c.Shape(), c.List("broadcast_dimensions"))
		},
		"dynamic_broadcast_in_dim": func(c *eval.Call) eval.Value {
			return c.Broadcast(c.Args[0], c.Ints(c.Args[1]), c.List("broadcast_dimensions"))
		},
		"pad": func(c *eval.Call) eval.Value {
			return c.Pad(c.Args[0], c.Args[1], c.List("edge_padding_low"), c.List("edge_padding_high"), c.List("interior_padding"))
		},
		"dynamic_pad": func(c *eval.Call) eval.Value {
			return c.Pad(c.Args[0], c.Args[1], c.Ints(c.Args[2]), c.Ints(c.Args[3]), c.Ints(c.Args[4]))
		},
		"slice": func(c *eval.Call) eval.Value {
			return slice(c, c.List("start_indices"), c.List("limit_indices"), c.List("strides"))
		},
		"real_dynamic_slice": func(c *eval.Call) eval.Value {
			return slice(c, c.Ints(c.Args[1]), c.Ints(c.Args[2]), c.Ints(c.Args[3]))
		},
		"dynamic_slice": func(c *eval.Call) eval.Value {
			return c.Slice(c.Args[0], clampedStarts(c, c.Args[1:], c.List("slice_sizes")), c.List("slice_sizes"), nil)
		},
		"dynamic_update_slice": func(c *eval.Call) eval.Value {
			return c.Update(c.Args[0], c.Args[1], clampedStarts(c, c.Args[2:], c.Args[1].Shape), nil)
		},
		"get_dimension_size": dimensionSize,
		"set_dimension_size": func(c *eval.Call) eval.Value {
			return c.SliceDim(c.Args[0], c.Attr("dimension").Int, 0, c.Int(c.Args[1]))
		},

		"gather":             func(c *eval.Call) eval.Value { return gather(c, c.List("slice_sizes")) },
		"dynamic_gather":     func(c *eval.Call) eval.Value { return gather(c, c.Ints(c.Args[2])) },
		"torch_index_select": indexSelect,
		"select_and_scatter": selectAndScatter,
		"map":                evaluateMap,

		"dot": dot, "dot_general": dotGeneral, "einsum": einsum, "unary_einsum": einsum,
		"convolution":          func(c *eval.Call) eval.Value { return convolve(c, c.List("padding")) },
		"dynamic_conv":         func(c *eval.Call) eval.Value { return convolve(c, c.Ints(c.Args[2])) },
		"batch_norm_inference": func(c *eval.Call) eval.Value { return batchNormOf(c).apply(c.Args[3], c.Args[4]) },

		"tuple":             func(c *eval.Call) eval.Value { return eval.Value{Tuple: c.Args} },
		"get_tuple_element": func(c *eval.Call) eval.Value { return c.Args[0].Tuple[c.Attr("index").Int] },
	}
}

func logistic(x float64) float64 {
	if x < 0 {
		return math.Exp(x) / (1 + math.Exp(x))
	}
	return 1 / (1 + math.Exp(-x))
}

func sign(c *eval.Call, x eval.Value) eval.Value {
	if x.Elem.Kind == store.FloatType && x.Format().HasSign() {
		return c.Select(c.Compare(x, eval.Less|eval.Greater, c.New(x.Elem)), c.CopySign(c.Number(x.Elem, 1), x), x)
	}
	return c.Apply(eval.Function{
		Int: func(z, x, _ *big.Int, _ int) bool {
			z.SetInt64(int64(x.Sign()))
			return true
		},
		Complex: func(z, _ complex128) complex128 {
			if z == 0 {
				return 0
			}
			return complex(real(z)/cmplx.Abs(z), imag(z)/cmplx.Abs(z))
		},
	}, x)
}

func reducePrecision(c *eval.Call, x eval.Value) eval.Value {
	c.Support(x.Elem.Kind == store.FloatType && !x.IsWide() && x.Format().HasInfinity())
	exponentBits, fractionBits := x.Format().Fields()
	keptExponent, keptFraction := int(c.Attr("exponent_bits").Int), int(c.Attr("mantissa_bits").Int)
	c.Require(keptExponent >= 1 && keptFraction >= 0)
	sign, bias := int64(1)<<(x.Elem.Width-1), int64(1)<<(exponentBits-1)-1
	round := func(bits, _ int64) int64 {
		size := bits &^ sign
		if dropped := fractionBits - keptFraction; dropped > 0 {
			size = (size + 1<<(dropped-1) - 1 + size>>dropped&1) >> dropped << dropped
		}
		if keptExponent < exponentBits {
			switch exponent, largest := size>>fractionBits-bias, int64(1)<<(keptExponent-1)-1; {
			case exponent > largest:
				size = (2*bias + 1) << fractionBits
			case exponent <= -largest:
				size = 0
			}
		}
		return bits&sign | size
	}
	result := c.Select(c.IsNaN(x), x, c.Bitcast(c.ApplyAs(packed.Unsigned, eval.Function{Wrapping: round}, c.Bits(x)), x.Elem))
	if keptFraction == 0 {
		// Such a format has no NaN, and some implementations give an infinity for it.
		return c.Mark(result, c.IsNaN(x), eval.Unspecified)
	}
	return result
}

func iotaOf(c *eval.Call, shape []int64) eval.Value {
	dim := c.Attr("iota_dimension").Int
	c.Others(len(shape), []int64{dim})
	if slices.Contains(shape, 0) {
		return c.New(c.Elem(), shape...)
	}
	return c.Broadcast(c.Cast(c.Iota(shape[dim:dim+1], 0), c.Elem()), shape, []int64{dim})
}

// bitcastConvert takes whole bytes to be little-endian, as on every target of XLA. No such rule holds for narrower elements.
func bitcastConvert(c *eval.Call) eval.Value {
	x, to := c.Args[0], c.Elem()
	if to.BitWidth() == x.Elem.BitWidth() && to.StorageSize() == x.Elem.StorageSize() {
		return c.Bitcast(x, to)
	}
	fromSize, toSize := int64(x.Elem.StorageSize()), int64(to.StorageSize())
	c.Support(x.Elem.BitWidth()%8 == 0 && to.BitWidth()%8 == 0 && max(fromSize, toSize)%min(fromSize, toSize) == 0 && !x.HasPoison())
	shape := append(slices.Clone(x.Shape), fromSize/toSize)
	if toSize > fromSize {
		c.Require(len(x.Shape) > 0 && x.Shape[len(x.Shape)-1] == toSize/fromSize)
		shape = x.Shape[:len(x.Shape)-1]
	}
	if x.IsSplat() {
		// The result is a splat too, unless an element is cut into parts that differ.
		data := bytes.Repeat(x.Data, int(max(1, toSize/fromSize)))
		if bytes.HasPrefix(data, data[toSize:]) {
			return c.Fill(eval.Value{Tensor: packed.Tensor{Elem: to, Data: data[:toSize]}}, shape)
		}
	}
	result := c.New(to, shape...)
	copy(result.Data, x.Expanded().Data)
	return result
}

func broadcast(c *eval.Call) eval.Value {
	x, added := c.Args[0], c.List("broadcast_sizes")
	return c.Broadcast(x, slices.Concat(added, x.Shape), hlo.Range(len(added), len(added)+len(x.Shape)))
}

func slice(c *eval.Call, starts, limits, steps []int64) eval.Value {
	shape := c.Args[0].Shape
	c.Require(len(starts) == len(shape) && len(limits) == len(shape) && len(steps) == len(shape))
	sizes := make([]int64, len(shape))
	for dim := range shape {
		c.Require(0 <= starts[dim] && starts[dim] <= limits[dim] && limits[dim] <= shape[dim] && steps[dim] > 0)
		if limits[dim] > starts[dim] {
			sizes[dim] = 1 + (limits[dim]-starts[dim]-1)/steps[dim]
		}
	}
	return c.Slice(c.Args[0], starts, sizes, steps)
}

// clampedStarts returns the nearest indices from which a part with those sizes lies inside the first operand.
func clampedStarts(c *eval.Call, indices []eval.Value, sizes []int64) []int64 {
	starts, shape := c.Ints(indices...), c.Args[0].Shape
	c.Require(len(starts) == len(shape) && len(sizes) == len(shape))
	for dim := range starts {
		starts[dim] = max(0, min(starts[dim], shape[dim]-sizes[dim]))
	}
	return starts
}

func dimensionSize(c *eval.Call) eval.Value {
	shape, dim := c.Args[0].Shape, c.Attr("dimension").Int
	c.Require(0 <= dim && dim < int64(len(shape)) && shape[dim] <= math.MaxInt32)
	return c.FromInts(c.Elem(), nil, shape[dim])
}

func evaluateCase(c *eval.Call) []eval.Value {
	c.Require(c.NumRegions() > 0)
	if index := c.Int(c.Args[0]); 0 <= index && index < int64(c.NumRegions()) {
		return c.Region(int(index))
	}
	return c.Region(c.NumRegions() - 1)
}

func evaluateWhile(c *eval.Call) []eval.Value {
	carried := c.Args
	for slices.Equal(c.Ints(c.Region(0, carried...)...), []int64{1}) {
		carried = c.Region(1, carried...)
	}
	return carried
}

func evaluateMap(c *eval.Call) eval.Value {
	c.Require(len(c.Args) > 0)
	return c.Each(0, 1, c.Args[0].Shape, c.Args...)[0]
}
