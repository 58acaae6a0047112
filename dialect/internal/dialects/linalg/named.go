package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const kind = "kind"

// A namedOp has one output, and a body that follows from its name, its attributes and its element types.
type namedOp struct {
	inputs  int
	formula formula
	// hasKind is set if an attribute names the function, which then decides inputs and formula.
	hasKind bool
	casts   bool
	// contracts is set if the body must stay a multiplication and an addition.
	contracts bool
	// maps is set if the op may have indexing maps of its own. Otherwise nest gives them,
	// and is nil if the op works element by element.
	maps *ods.Attribute
	nest *loopNest
}

func (n *namedOp) hooks() syntax.Op {
	hooks := syntax.Op{Parse: n.parse, Print: n.print, Fits: n.fits, Verify: n.verify, Complete: n.complete, Effects: effects}
	if n.nest != nil {
		hooks.GenericAttrs = func(op store.Op) *store.Attr { return op.Attrs().With(cachedMaps, n.nest.maps(op)) }
	}
	return hooks
}

// plan returns the body for those arguments, of which the first inputs are for inputs. attr looks up an attribute.
func (n *namedOp) plan(ctx *store.Context, args []*store.Type, inputs int, attr func(string) *store.Attr) *body {
	b := &body{ctx: ctx, args: args}
	wanted, formula := n.inputs, n.formula
	if n.hasKind {
		name := common.EnumText(attr(kind))
		wanted, formula = functionNamed(name).arity, applied(name)
	}
	switch {
	case wanted == 0:
		b.failf("expected a #linalg.elementwise_kind as '%s', but found %s", kind, attr(kind))
	case inputs != wanted || len(args) != wanted+1:
		b.failf("expected %d inputs and one output, but found %d and %d", wanted, inputs, len(args)-inputs)
	default:
		b.yielded = formula(b, n.casts && common.EnumText(attr("cast")) == "cast_unsigned")
	}
	return b
}

// defaultMaps returns the maps that go without saying, if any. output is the type of the last of the operands.
func (n *namedOp) defaultMaps(operands int, output *store.Type) *store.Attr {
	switch ctx := output.Context(); {
	case n.hasKind:
		identity := ctx.AffineMap(affine.Identity(len(output.Shape)))
		return ctx.Array(slices.Repeat([]*store.Attr{identity}, operands)...)
	case n.maps != nil && n.maps.Default != nil:
		return constraint.BuildAttr(ctx, n.maps.Default)
	}
	return nil
}

func (n *namedOp) parse(r *syntax.Reader, s *syntax.State) {
	if n.hasKind {
		r.Expect(kind, "=")
		s.Set(kind, r.Attr())
	}
	if n.maps != nil && r.Accept(indexingMaps) {
		r.Expect("=")
		s.Set(indexingMaps, r.Attr())
	}
	inputs, outputs := readOperands(r, s)
	r.AttrDict(s)
	s.AddResults(r.OptionalArrowTypes()...)
	r.SetSegments(s, inputs, outputs)
	n.plan(r.Ctx, writtenArguments(s), inputs, s.Get).imply(r, s)
	if n.maps != nil && s.Get(indexingMaps) == nil {
		s.Set(indexingMaps, n.defaultMaps(len(s.Operands), s.Operands[inputs].Type))
	}
}

func (n *namedOp) complete(e *store.Editor, s *store.OpState) error {
	ctx, inputs := e.Module().Context, max(len(s.Operands)-1, 0)
	if err := n.plan(ctx, createdArguments(s), inputs, s.Attrs.Get).complete(e, s); err != nil {
		return err
	}
	s.Attrs = s.Attrs.With(cachedMaps, nil) // they may be those of another op, or of other strides
	// An op that is created with no sizes gets zeros.
	if sizes := s.Attrs.Get(ods.OperandSegmentSizes); sizes == nil || sizes == ctx.IntArray(ctx.I32, 0, 0) {
		s.Attrs = s.Attrs.With(ods.OperandSegmentSizes, ctx.IntArray(ctx.I32, int64(inputs), 1))
	}
	if n.maps != nil && s.Attrs.Get(indexingMaps) == nil {
		s.Attrs = s.Attrs.With(indexingMaps, n.defaultMaps(len(s.Operands), s.Operands[inputs].Type()))
	}
	return nil
}

func (n *namedOp) fits(op store.Op) bool {
	if !op.Region(0).HasOneBlock() {
		return false
	}
	inputs, _ := operandsOf(op)
	return n.plan(op.Context(), op.Region(0).Entry().Args().Types(), inputs.Len(), op.Attr).matches(op.Region(0))
}

func (n *namedOp) print(w *syntax.Writer, op store.Op) {
	elided := append(make([]string, 0, 4), ods.OperandSegmentSizes, cachedMaps)
	if n.hasKind {
		w.Text(" kind=")
		w.Attr(op.Attr(kind))
		elided = append(elided, kind)
	}
	if maps := op.Attr(indexingMaps); n.maps != nil && maps != nil {
		if maps != n.defaultMaps(op.NumOperands(), op.Operand(op.NumOperands()-1).Type()) {
			w.Text(" indexing_maps = ")
			w.Attr(maps)
		}
		elided = append(elided, indexingMaps)
	}
	w.AttrDict(op, elided...)
	writeOperands(w, op)
	w.OptionalArrowTypes(op.Results().Types())
}

func (n *namedOp) verify(op store.Op) error {
	if err := checkStructured(op); err != nil {
		return err
	}
	if n.contracts {
		if err := checkContraction(op); err != nil {
			return err
		}
	}
	switch maps := op.Attr(indexingMaps); {
	case op.NumOperands() == 0:
		return errors.New("expected an output, but found no operands")
	case n.maps != nil && maps == nil:
		return checkMaps(op, n.defaultMaps(op.NumOperands(), op.Operand(op.NumOperands()-1).Type()))
	case n.maps != nil:
		return checkMaps(op, maps)
	case n.nest != nil:
		return checkMaps(op, n.nest.maps(op))
	case op.Is("linalg.fill") && isIterated(op.Operand(0).Type()):
		return fmt.Errorf("expected a scalar to fill with, but found '%s'", op.Operand(0).Type())
	}
	return checkElementwise(op)
}
