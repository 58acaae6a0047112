package native

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func withDefaults(_ *ods.Op, attrs *store.Attr) *store.Attr { return attrs }

func (b *Builder) inferTypes(s *store.OpState, hooks *syntax.Op) ([]*store.Type, error) {
	b.types = b.types[:0]
	for _, v := range s.Operands {
		b.types = append(b.types, v.Type())
	}
	if hooks.Infer != nil {
		return hooks.Infer(s.Attrs.Context(), b.types, s.Attrs)
	}
	if s.Name.Traits.Has(ods.SameOperandsAndResultType) && len(b.types) > 0 {
		return b.types[:1], nil
	}
	return nil, errors.New("its definition does not give them")
}
