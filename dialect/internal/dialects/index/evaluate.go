package index

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

const signed, unsigned = packed.Signed, packed.Unsigned

// Evaluators says what the dialect's ops mean. index.sizeof has none, since the target chooses it.
func Evaluators() common.Evaluators {
	return common.Evaluators{
		"add": binary(signed, eval.Add), "sub": binary(signed, eval.Sub), "mul": binary(signed, eval.Mul),
		"and": binary(signed, eval.And), "or": binary(signed, eval.Or), "xor": binary(signed, eval.Xor),
		"divs": binary(signed, eval.Div), "divu": binary(unsigned, eval.Div), "rems": binary(signed, eval.Rem), "remu": binary(unsigned, eval.Rem),
		"ceildivs": binary(signed, eval.CeilDiv), "ceildivu": binary(unsigned, eval.CeilDiv), "floordivs": binary(signed, eval.FloorDiv),
		"maxs": binary(signed, eval.Max), "maxu": binary(unsigned, eval.Max), "mins": binary(signed, eval.Min), "minu": binary(unsigned, eval.Min),
		"shl": binary(unsigned, eval.ShiftLeft), "shrs": binary(signed, eval.ShiftRight), "shru": binary(unsigned, eval.ShiftRight),
		"casts": cast(signed), "castu": cast(unsigned),
		"cmp": portable(func(c *eval.Call, _ *store.Type, args []eval.Value) eval.Value {
			return common.CompareInts(c, c.Attr("pred").Elems[0].Int, args[0], args[1])
		}),
	}
}

func binary(sign packed.Sign, f eval.Function) eval.Evaluator {
	return portable(func(c *eval.Call, elem *store.Type, args []eval.Value) eval.Value {
		if elem.Kind != store.IndexType {
			return c.ApplyAs(sign, f.Failing(eval.Poison), args...)
		}
		return c.ApplyAs(sign, f, args...)
	})
}

func cast(sign packed.Sign) eval.Evaluator {
	return portable(func(c *eval.Call, elem *store.Type, args []eval.Value) eval.Value {
		return c.Convert(args[0], elem, sign, sign)
	})
}

// portable leaves a result unspecified unless it is the same whether an index has 64 bits or 32.
func portable(run func(c *eval.Call, elem *store.Type, args []eval.Value) eval.Value) eval.Evaluator {
	return eval.Elementwise(func(c *eval.Call) eval.Value {
		wide := run(c, c.Elem(), c.Args)
		if c.IsLenient {
			return wide
		}
		narrow := func(v eval.Value) eval.Value {
			if v.Elem.Kind == store.IndexType {
				return c.Cast(v, c.Store().I32)
			}
			return v
		}
		wanted := narrow(wide)
		found := run(c, wanted.Elem, mapped.Slice(c.Args, narrow))
		return c.Mark(c.AlsoPoison(wide, found), c.Differ(found, wanted), eval.Unspecified)
	})
}
