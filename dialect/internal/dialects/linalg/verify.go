package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkStructured checks what all the ops with a body share.
func checkStructured(op store.Op) error {
	if err := checkDestinations(op); err != nil {
		return err
	}
	end, err := common.Ending(op.Region(0), yield, "the body")
	if err != nil {
		return err
	}
	args, operands := make([]*store.Type, 0, 8), op.Operands()
	var hasTensor, hasMemRef bool
	for _, operand := range operands.All() {
		t := operand.Type()
		args = append(args, argumentType(t))
		hasTensor, hasMemRef = hasTensor || t.Kind == store.TensorType, hasMemRef || t.Kind == store.MemRefType
	}
	if hasTensor && hasMemRef {
		return errors.New("expected either tensors or memrefs as operands, but found both")
	}
	inputs, _ := operandsOf(op)
	return cmp.Or(
		common.CheckTypes("body argument", op.Region(0).Entry().Args(), args, "the operands' elements"),
		common.CheckTypes("yielded value", end.Operands(), args[inputs.Len():], "the outputs' elements"),
	)
}

// checkDestinations checks that the results are the outputs that are tensors.
func checkDestinations(op store.Op) error {
	_, outputs := operandsOf(op)
	tensors := make([]*store.Type, 0, 4)
	for _, output := range outputs.All() {
		switch t := output.Type(); t.Kind {
		case store.TensorType:
			tensors = append(tensors, t)
		case store.MemRefType:
		default:
			return fmt.Errorf("expected a tensor or memref as an output, but found '%s'", t)
		}
	}
	return common.CheckTypes("result", op.Results(), tensors, "the outputs")
}

// loopSizes holds the size that each loop has been seen to have, or 0. Like upstream, it lets any sizes pass if the first
// that a loop has is dynamic.
type loopSizes struct {
	sizes   []int64
	dynamic bool
	clash   error
}

func (l *loopSizes) note(loop int, operand store.Value, axis int) {
	switch size, known := shapeOf(operand)[axis], l.sizes[loop]; {
	case size == store.Dynamic:
		l.dynamic = l.dynamic || known == 0
	case known == 0:
		l.sizes[loop] = size
	case size != 0 && size != known && l.clash == nil:
		l.clash = fmt.Errorf("expected the size %d, as in an operand before it, for dimension %d of '%s'", known, axis, operand.Type())
	}
}

func (l *loopSizes) check() error {
	if l.dynamic {
		return nil
	}
	return l.clash
}

func checkRank(operand store.Value, rank int) error {
	if len(shapeOf(operand)) != rank {
		return fmt.Errorf("expected an operand of rank %d, but found '%s'", rank, operand.Type())
	}
	return nil
}

// checkMaps checks an array of affine maps, from the loops to the axes of each operand.
func checkMaps(op store.Op, maps *store.Attr) error {
	if err := common.CheckCount("indexing maps", maps.Len(), op.NumOperands()); err != nil || maps.Len() == 0 {
		return err
	}
	count := maps.Elems[0].Map.Dims
	loops, bounded := loopSizes{sizes: make([]int64, count)}, make([]bool, count)
	for i, operand := range op.Operands().All() {
		m := maps.Elems[i].Map
		if m.Dims != count || m.Symbols > 0 {
			return fmt.Errorf("expected an indexing map with %d dimensions and no symbols, but found %s", count, maps.Elems[i])
		}
		if err := checkRank(operand, len(m.Results)); err != nil {
			return err
		}
		for axis, result := range m.Results {
			if result.Kind == affine.Dim {
				loops.note(int(result.Value), operand, axis)
				bounded[result.Value] = true
			}
		}
	}
	if loop := slices.Index(bounded, false); loop >= 0 {
		return fmt.Errorf("expected d%d by itself in some indexing map, to give that loop its size", loop)
	}
	return cmp.Or(loops.check(), loops.checkReach(op, maps))
}

// checkReach checks that the indices which the maps compute, as for a convolution's window, stay inside the operands.
func (l *loopSizes) checkReach(op store.Op, maps *store.Attr) error {
	if l.dynamic || slices.Contains(l.sizes, 0) {
		return nil
	}
	for i, operand := range op.Operands().All() {
		for axis, index := range maps.Elems[i].Map.Results {
			size := shapeOf(operand)[axis]
			if index.Kind == affine.Dim || size == store.Dynamic || size == 0 {
				continue
			}
			first := index.Replace(func(*affine.Expr) *affine.Expr { return affine.Const(0) })
			last := index.Replace(func(loop *affine.Expr) *affine.Expr { return affine.Const(l.sizes[loop.Value] - 1) })
			for _, end := range []*affine.Expr{first, last} {
				if end.Kind == affine.Constant && (end.Value < 0 || end.Value >= size) {
					return fmt.Errorf("the loops reach index %d in dimension %d of '%s', which is out of bounds", end.Value, axis, operand.Type())
				}
			}
		}
	}
	return nil
}

// checkElementwise checks that each operand is a scalar or has the shape of the last.
func checkElementwise(op store.Op) error {
	rank := len(shapeOf(op.Operand(op.NumOperands() - 1)))
	loops := loopSizes{sizes: make([]int64, rank)}
	for _, operand := range op.Operands().All() {
		if len(shapeOf(operand)) == 0 {
			continue
		}
		if err := checkRank(operand, rank); err != nil {
			return err
		}
		for axis := range rank {
			loops.note(axis, operand, axis)
		}
	}
	return loops.check()
}

func checkShape(what string, operand store.Value, shape []int64) error {
	if t := operand.Type(); !slices.EqualFunc(shapeOf(operand), shape, common.CompatibleSizes) {
		return fmt.Errorf("expected %s to be like '%s', but found '%s'", what, t.Context().Shaped(t.Kind, shape, t.Elem), t)
	}
	return nil
}

// dimensionSet tells for each of rank dimensions whether the attribute of that name lists it.
func dimensionSet(name string, list []int64, rank int) ([]bool, error) {
	listed := make([]bool, rank)
	for _, dim := range list {
		if dim < 0 || dim >= int64(rank) || listed[dim] {
			return nil, fmt.Errorf("expected distinct dimensions below %d as '%s', but found %v", rank, name, list)
		}
		listed[dim] = true
	}
	return listed, nil
}
