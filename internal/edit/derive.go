package edit

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// withDefaults adds the attributes that an op gets on creation. Segment sizes that are not given are zero.
func withDefaults(def *ods.Op, attrs *store.Attr) *store.Attr {
	ctx := attrs.Context()
	attrs = constraint.WithDefaults(ctx, def, attrs)
	addSizes := func(trait ods.Traits, name string, groups []ods.Group) {
		if def.Traits.Has(trait) && attrs.Get(name) == nil {
			attrs = attrs.With(name, ctx.IntArray(ctx.I32, make([]int64, len(groups))...))
		}
	}
	addSizes(ods.AttrSizedOperandSegments, ods.OperandSegmentSizes, def.Operands)
	addSizes(ods.AttrSizedResultSegments, ods.ResultSegmentSizes, def.Results)
	return attrs
}

// ErrNoInference is the error for an op whose result types only its C++ could tell.
var ErrNoInference = errors.New("they do not follow from these operands and attributes; list them with '-> (...)'")

func (b *Builder) inferTypes(s *store.OpState, hooks *syntax.Op) ([]*store.Type, error) {
	ctx, def := s.Attrs.Context(), s.Name.Def
	if wanted := ods.CountSingle(def.Operands); len(s.Operands) < wanted {
		return nil, fmt.Errorf("it takes %s, but is given %d", phrase.Count(wanted, "operand"), len(s.Operands))
	}
	b.types = b.types[:0]
	for _, v := range s.Operands {
		b.types = append(b.types, v.Type())
	}
	if hooks.Infer != nil {
		if err := checkForHook(def, b.types, s.Attrs); err != nil {
			return nil, err
		}
		types, err := hooks.Infer(ctx, b.types, s.Attrs)
		return append(s.Types[:0], types...), err
	}
	if types, ok := constraint.InferResults(s.Types[:0], ctx, def, b.types, s.Attrs); ok {
		return types, nil
	}
	return nil, ErrNoInference
}

// checkForHook returns an error unless the operands and attributes fit the definition. Hooks rely on that, and a pattern
// may ask for any op.
func checkForHook(def *ods.Op, operands []*store.Type, attrs *store.Attr) error {
	for _, attr := range def.Attrs {
		switch value := attrs.Get(attr.Name); {
		case value == nil && !attr.Optional && attr.Kind != ods.AttrUnit:
			return fmt.Errorf("it needs the attribute '%s'", attr.Name)
		case value != nil && constraint.OnAttr(attr.Constraint, value) == constraint.False:
			return fmt.Errorf("its attribute '%s' cannot be %s", attr.Name, value.Brief())
		}
	}
	var sizes *store.Attr
	if def.Traits.Has(ods.AttrSizedOperandSegments) {
		sizes = attrs.Get(ods.OperandSegmentSizes)
	}
	for i, group := range def.Operands {
		from, to := store.GroupBounds(def.Operands, i, len(operands), sizes)
		for _, t := range operands[from:to] {
			if constraint.OnType(group.Type, t) == constraint.False {
				return fmt.Errorf("its operand '%s' cannot have the type '%s'", group.Name, t.Brief())
			}
		}
	}
	return nil
}
