package linalg

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A mover is linalg.transpose or linalg.broadcast, whose hidden body yields the input. list names its attribute.
type mover struct{ list string }

func (m mover) hooks(verify func(store.Op) error, result string) syntax.Op {
	return syntax.Op{
		Parse: m.parse, Print: m.print, Verify: verify, Effects: effects, Names: common.Named(result),
		Fits: func(op store.Op) bool { return (&body{ctx: op.Context()}).matches(op.Region(0)) },
		Complete: func(e *store.Editor, s *store.OpState) error {
			return moverBody(e.Module().Context, createdArguments(s), len(s.Operands)-1).complete(e, s)
		},
	}
}

func moverBody(ctx *store.Context, args []*store.Type, inputs int) *body {
	return (&namedOp{inputs: 1, formula: firstArgument}).plan(ctx, args, max(inputs, 0), nil)
}

func (m mover) parse(r *syntax.Reader, s *syntax.State) {
	inputs, outputs := readOperands(r, s)
	addTensorResults(s, outputs)
	readIntList(r, s, m.list)
	r.AttrDict(s)
	moverBody(r.Ctx, writtenArguments(s), inputs).imply(r, s)
}

func (m mover) print(w *syntax.Writer, op store.Op) {
	writeOperands(w, op)
	writeIntList(w, op, m.list)
	w.AttrDict(op, m.list)
}

func verifyTranspose(op store.Op) error {
	shape, err := permuted("permutation", shapeOf(op.Operand(0)), common.Ints(op.Attr("permutation")))
	return cmp.Or(err, checkShape("the output", op.Operand(1), shape), checkStructured(op))
}

func permuted(name string, shape, order []int64) ([]int64, error) {
	if len(order) != len(shape) || !common.IsPermutation(order) {
		return nil, fmt.Errorf("expected an order of the %d dimensions as '%s', but found %v", len(shape), name, order)
	}
	sizes := make([]int64, len(order))
	for i, from := range order {
		sizes[i] = shape[from]
	}
	return sizes, nil
}

func verifyBroadcast(op store.Op) error {
	shape, err := withoutDimensions(shapeOf(op.Operand(1)), op.Attr(dimensions))
	return cmp.Or(err, checkShape("the input", op.Operand(0), shape), checkStructured(op))
}

func verifySoftmax(op store.Op) error {
	input, output := op.Operand(0).Type(), op.Operand(1).Type()
	if !common.CompatibleShapes(input, output) {
		return fmt.Errorf("expected an output in the shape of the input '%s', but found '%s'", input, output)
	}
	if dim := op.Attr("dimension").Int; input.HasRank() && (dim < 0 || dim >= int64(len(input.Shape))) {
		return fmt.Errorf("expected one of the dimensions of '%s', but found %d", input, dim)
	}
	return checkDestinations(op)
}

// The attributes of a pack or an unpack.
const (
	tiled      = "inner_dims_pos"
	tileSizes  = "static_inner_tiles"
	outerOrder = "outer_dims_perm"
)

func verifyPack(op store.Op) error {
	source := op.Operand(0)
	if padding := op.Group("padding_value"); padding.Len() > 0 {
		if err := common.CheckType("the padding", padding.At(0).Type(), source.Type().Elem); err != nil {
			return err
		}
	}
	if err := checkTiling(op, source, op.Operand(1)); err != nil || op.Group("padding_value").Len() > 0 {
		return err
	}
	for i, dim := range common.Ints(op.Attr(tiled)) {
		size, tile := shapeOf(source)[dim], op.Attr(tileSizes).IntAt(i)
		if common.AllStatic(size, tile) && size%tile != 0 {
			return fmt.Errorf("expected a padding value, since tiles of %d do not fill dimension %d of '%s'", tile, dim, source.Type())
		}
	}
	return nil
}

func verifyUnpack(op store.Op) error { return checkTiling(op, op.Operand(1), op.Operand(0)) }

func checkTiling(op store.Op, plain, packed store.Value) error {
	tiles, rank := op.Attr(tileSizes), len(shapeOf(plain))
	_, err := dimensionSet(tiled, common.Ints(op.Attr(tiled)), rank)
	err = cmp.Or(err,
		common.CheckIndexList("tile sizes", op.Group("inner_tiles"), tiles),
		common.CheckCount("tile sizes", tiles.Len(), op.Attr(tiled).Len()),
		common.CheckCount("dimensions of the packed tensor", len(shapeOf(packed)), rank+tiles.Len()))
	if err != nil {
		return err
	}
	outer := slices.Clone(shapeOf(plain))
	for i, tile := range common.Ints(tiles) {
		if size := shapeOf(packed)[rank+i]; tile == 0 || !common.CompatibleSizes(tile, size) {
			return fmt.Errorf("expected the packed '%s' to end in the tile sizes, none of them 0, but found a tile of %d", packed.Type(), tile)
		}
		if dim := op.Attr(tiled).IntAt(i); common.AllStatic(outer[dim], tile) {
			outer[dim] = (outer[dim] + tile - 1) / tile
		} else {
			outer[dim] = store.Dynamic
		}
	}
	if order := common.Ints(op.Attr(outerOrder)); len(order) > 0 {
		outer, err = permuted(outerOrder, outer, order)
	}
	return cmp.Or(err, checkShape("the packed tensor", packed, append(outer, common.Ints(tiles)...)))
}
