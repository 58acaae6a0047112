// Package tensor holds what the tensor dialect keeps in code and not in its definitions.
package tensor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	named := common.Named
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"tensor.bitcast":               {Verify: verifyBitcast},
		"tensor.cast":                  {Verify: verifyCast, Names: named("cast")},
		"tensor.collapse_shape":        {Verify: common.VerifyCollapse, Names: named("collapsed")},
		"tensor.concat":                {Verify: verifyConcat, Names: named("concat")},
		"tensor.dim":                   {Names: named("dim")},
		"tensor.empty":                 {Verify: common.Sized(0)},
		"tensor.expand_shape":          {Verify: common.VerifyExpand, Names: named("expanded")},
		"tensor.extract":               {Verify: common.Indexed(0), Names: named("extracted")},
		"tensor.extract_slice":         {Verify: verifyExtractSlice, Names: named("extracted_slice")},
		"tensor.from_elements":         {Verify: verifyFromElements, Names: named("from_elements")},
		"tensor.gather":                {Verify: verifyGather, Names: named("gather")},
		"tensor.generate":              {Verify: verifyGenerate, Names: named("generated")},
		"tensor.insert":                {Verify: common.Indexed(1), Names: named("inserted")},
		"tensor.insert_slice":          {Verify: verifyInsertSlice, Names: named("inserted_slice")},
		"tensor.pad":                   {Verify: verifyPad, Names: named("padded")},
		"tensor.parallel_insert_slice": {Verify: verifyParallelInsert},
		"tensor.rank":                  {Names: named("rank")},
		"tensor.reshape":               {Verify: verifyReshape, Names: named("reshape")},
		"tensor.scatter":               {Verify: verifyScatter, Names: named("scatter")},
		"tensor.splat":                 {Verify: common.Sized(1), Names: named("splat")},
	}}
}

func verifyCast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from.Elem != to.Elem || !common.CompatibleShapes(from, to) {
		return common.CannotCast(from, to, "the element types, the ranks and the static sizes must agree")
	}
	return nil
}

func verifyBitcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if from.ElemOrSelf().Width != to.ElemOrSelf().Width || !common.CompatibleShapes(from, to) {
		return common.CannotCast(from, to, "the widths of the elements, the ranks and the static sizes must agree")
	}
	return nil
}

func verifyReshape(op store.Op) error {
	return cmp.Or(common.VerifyReshape(op), common.CheckSameCount(op.Operand(0).Type(), op.Result(0).Type()))
}

func verifyFromElements(op store.Op) error {
	return common.CheckCount("elements", op.NumOperands(), int(op.Result(0).Type().NumElements()))
}

func verifyExtractSlice(op store.Op) error {
	return common.SliceOf(op).Check(op, op.Operand(0).Type(), op.Result(0).Type())
}

func verifyInsertSlice(op store.Op) error {
	return common.SliceOf(op).Check(op, op.Operand(1).Type(), op.Operand(0).Type())
}

func verifyParallelInsert(op store.Op) error {
	if parent := op.Parent(); parent.Exists() && parent.Def() != nil && !parent.Def().HasTrait("InParallelOpInterface") {
		return fmt.Errorf("expected to be in an op such as 'scf.forall.in_parallel', but found '%s' around it", parent.Name().Text)
	}
	return verifyInsertSlice(op)
}

func verifyConcat(op store.Op) error {
	result, dim := op.Result(0).Type(), op.Attr("dim").Int
	if op.NumOperands() == 0 {
		return errors.New("expected at least one input, but found none")
	}
	if dim < 0 || dim >= int64(len(result.Shape)) {
		return fmt.Errorf("expected a dimension of '%s', but found %d", result, dim)
	}
	total := int64(0)
	for _, input := range op.Operands().All() {
		t := input.Type()
		fits := t.Elem == result.Elem && len(t.Shape) == len(result.Shape)
		for i, size := range t.Shape {
			fits = fits && (int64(i) == dim || common.CompatibleSizes(size, result.Shape[i]))
		}
		if !fits {
			return fmt.Errorf("expected each input to differ from '%s' only in dimension %d, but found '%s'", result, dim, t)
		}
		total = common.Sum(total, t.Shape[dim])
	}
	if !common.CompatibleSizes(total, result.Shape[dim]) {
		return fmt.Errorf("expected the size %d in dimension %d of the result, but found '%s'", total, dim, result)
	}
	return nil
}

func verifyGenerate(op store.Op) error {
	return cmp.Or(common.CheckDynamicSizes(op.Result(0).Type(), op.NumOperands()), checkElementBody(op))
}

// checkElementBody checks a region that gives the element at the indices which are its arguments.
func checkElementBody(op store.Op) error {
	yield, err := common.Ending(op.Region(0), "tensor.yield", "the body")
	if err != nil {
		return err
	}
	t := op.Result(0).Type()
	return cmp.Or(
		common.CheckIndexArgs(yield.Block().Args(), len(t.Shape)),
		common.CheckTypes("yielded value", yield.Operands(), []*store.Type{t.Elem}, "the result's elements"))
}

func verifyPad(op store.Op) error {
	source, result := op.Operand(0).Type(), op.Result(0).Type()
	low, high, rank := op.Attr("static_low"), op.Attr("static_high"), len(source.Shape)
	if err := cmp.Or(
		common.CheckCount("low paddings", low.Len(), rank), common.CheckIndexList("low paddings", op.Group("low"), low),
		common.CheckCount("high paddings", high.Len(), rank), common.CheckIndexList("high paddings", op.Group("high"), high),
		common.CheckCount("dimensions in the result", len(result.Shape), rank)); err != nil {
		return err
	}
	for i, size := range source.Shape {
		if padded := common.Sum(size, common.Sum(low.IntAt(i), high.IntAt(i))); padded != store.Dynamic && padded != result.Shape[i] {
			return fmt.Errorf("expected the size %d in dimension %d of the result, but found '%s'", padded, i, result)
		}
	}
	return checkElementBody(op)
}

func verifyGather(op store.Op) error {
	return checkGathered(op.Operand(0).Type(), op.Operand(1).Type(), op.Attr("gather_dims"), op.Result(0).Type())
}

func verifyScatter(op store.Op) error {
	if op.Attr("unique") == nil {
		return errors.New("expected 'unique', since the order of writes to one place is not defined")
	}
	return checkGathered(op.Operand(1).Type(), op.Operand(2).Type(), op.Attr("scatter_dims"), op.Operand(0).Type())
}

// checkGathered checks the type of the slices that the indices pick from the dims of whole, which they keep as 1 or drop.
func checkGathered(whole, indices *store.Type, dimsAttr *store.Attr, picked *store.Type) error {
	dims := common.Ints(dimsAttr)
	for i, dim := range dims {
		if dim < 0 || dim >= int64(len(whole.Shape)) || i > 0 && dim <= dims[i-1] {
			return fmt.Errorf("expected dimensions of '%s' in increasing order, but found %s", whole, dimsAttr)
		}
	}
	outer := len(indices.Shape) - 1
	if len(dims) == 0 || outer < 0 || indices.Shape[outer] != int64(len(dims)) {
		return fmt.Errorf("expected the last size of '%s' to be the number of dimensions in %s, and at least 1", indices, dimsAttr)
	}
	kept, dropped := slices.Clone(indices.Shape[:outer]), slices.Clone(indices.Shape[:outer])
	for i, size := range whole.Shape {
		if _, found := slices.BinarySearch(dims, int64(i)); found {
			kept = append(kept, 1)
		} else {
			kept, dropped = append(kept, size), append(dropped, size)
		}
	}
	if picked != whole.WithShape(kept) && picked != whole.WithShape(dropped) {
		return fmt.Errorf("expected '%s' or '%s' for the slices, but found '%s'", whole.WithShape(kept), whole.WithShape(dropped), picked)
	}
	return nil
}
