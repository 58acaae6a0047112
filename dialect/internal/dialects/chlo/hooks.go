// Package chlo holds what the chlo dialect keeps in code and not in its definitions.
package chlo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	raggedDot := hlo.Fields{Name: "chlo.ragged_dot"}
	return &syntax.Dialect{OpsLike: opHooks, Attrs: map[string]syntax.Attr{raggedDot.Name: raggedDot.Hooks()}, VerifiesBySignature: true}
}

func opHooks(def *ods.Op) syntax.Op {
	switch name := strings.TrimPrefix(def.Name, "chlo."); name {
	case "is_inf", "is_neg_inf", "is_pos_inf":
		return hlo.Mapping(hlo.Boolean)
	case "constant":
		return hlo.Constant()
	case "constant_like":
		return hlo.Rule(constantLikeType).Hooks()
	case "top_k":
		return hlo.Inferring(topKTypes)
	case "scan":
		return syntax.Op{Parse: parseScan, Print: printScan, Verify: verifyScan, Names: nameScan}
	case "ragged_dot":
		return common.Verified(verifyRaggedDot)
	case "broadcast_compare":
		return broadcasting(hlo.Boolean)
	case "broadcast_complex":
		return broadcasting(hlo.Complex)
	default:
		if strings.HasPrefix(name, "broadcast_") {
			return broadcasting(func(elem *store.Type) *store.Type { return elem })
		}
	}
	if def.HasTrait("Elementwise") {
		return hlo.Uniform()
	}
	return syntax.Op{}
}

func constantLikeType(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
	value := attrs.Get("value")
	if value.Kind == store.IntegerAttr || value.Kind == store.FloatAttr || value.Type != nil && value.Type.Kind == store.ComplexType {
		return operands[0].WithElem(value.Type), nil
	}
	return operands[0], nil
}

func topKTypes(ctx *store.Context, operands []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	values, k := operands[0], attrs.Get("k").Int
	if last := len(values.Shape) - 1; !values.Unranked {
		if last < 0 || k < 0 || values.Shape[last] != store.Dynamic && values.Shape[last] < k {
			return nil, fmt.Errorf("expected a last dimension that holds %d elements, but found '%s'", k, values)
		}
		values = hlo.Tensor(append(slices.Clone(values.Shape[:last]), k), values.Elem)
	}
	return []*store.Type{values, values.WithElem(ctx.I32)}, nil
}

// broadcasting returns the hooks of an op whose result has the shape that its operands broadcast to.
// convert gives its element type from that of the last operand.
func broadcasting(convert func(elem *store.Type) *store.Type) syntax.Op {
	return hlo.Rule(func(operands []*store.Type, attrs *store.Attr) (*store.Type, error) {
		elem := convert(operands[len(operands)-1].Elem)
		var shape []int64
		for i, t := range operands {
			if t.Unranked {
				return t.WithElem(elem), nil
			}
			var places []int64
			if i > 0 {
				places = common.Ints(attrs.Get("broadcast_dimensions"))
			}
			var ok bool
			shape, ok = broadcast(shape, t.Shape, places)
			if !ok {
				return nil, fmt.Errorf("expected operands that broadcast to one shape, but found '%s' and '%s'", operands[0], t)
			}
		}
		return hlo.Tensor(shape, elem), nil
	}).Hooks()
}

// broadcast joins two shapes. places says where the sizes of the shorter go, which by default is at the end.
func broadcast(long, short, places []int64) (shape []int64, ok bool) {
	if len(long) < len(short) {
		long, short = short, long
	}
	shape = slices.Clone(long)
	for i, size := range short {
		place := int64(len(long) - len(short) + i)
		if len(places) == len(short) && len(short) < len(long) {
			place = places[i]
		}
		switch {
		case place < 0 || place >= int64(len(shape)):
			return nil, false
		case size == 1:
		case shape[place] == 1 || shape[place] == store.Dynamic:
			shape[place] = size
		case !common.CompatibleSizes(size, shape[place]):
			return nil, false
		}
	}
	return shape, true
}

func verifyRaggedDot(op store.Op) error {
	lhs, rhs, sizes, numbers := op.Operand(0).Type(), op.Operand(1).Type(), op.Operand(2).Type(), op.Attr("ragged_dot_dimension_numbers")
	if lhs.Unranked || rhs.Unranked || sizes.Unranked {
		return nil
	}
	if len(sizes.Shape) == 0 {
		return fmt.Errorf("expected a list of the groups' sizes, but found '%s'", sizes)
	}
	ragged, grouped := numbers.Param("lhs_ragged_dimensions").IntValues(), numbers.Param("rhs_group_dimensions").IntValues()
	shape, err := hlo.DotShape(lhs, rhs, numbers, grouped...)
	if err := cmp.Or(err, common.CheckCount("ragged dimensions", len(ragged), 1), hlo.CheckDims("the ragged one", ragged, lhs)); err != nil {
		return err
	}
	groups := sizes.Shape[len(sizes.Shape)-1]
	if len(grouped) > 0 && !common.CompatibleSizes(rhs.Shape[grouped[0]], groups) {
		return fmt.Errorf("expected a size for each of the groups in dimension %d of '%s', but found '%s'", grouped[0], rhs, sizes)
	}
	if slices.Contains(numbers.Param("lhs_contracting_dimensions").IntValues(), ragged[0]) { // each group has a product of its own
		shape = slices.Insert(shape, 0, groups)
	}
	return common.CheckShape("the result", op.Result(0).Type(), shape...)
}
