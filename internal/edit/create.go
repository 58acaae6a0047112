package edit

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Create makes an op at the insertion point. It adds default attributes, and for an op with no regions what the
// op implies, such as a hidden body. The op has the root's place and location, unless the state gives its own.
// If infer is set, the result types are inferred, which needs ods.InfersResultTypes. The state is overwritten.
func (b *Builder) Create(s *store.OpState, infer bool) (store.Op, error) {
	if !b.intact {
		_, pointErr := b.Point()
		if err := cmp.Or(pointErr, CheckEach(s.Operands, b.CheckValue)); err != nil {
			return store.Op{}, err
		}
	}
	if s.Span == (store.Span{}) {
		s.Span = b.root.Span()
	}
	if !s.LocOf.HasLoc() {
		s.LocOf = b.root
	}
	if s.Name.Def != nil {
		if err := b.complete(s, infer); err != nil {
			return store.Op{}, err
		}
	} else if infer {
		return store.Op{}, fmt.Errorf("the result types of '%s' cannot be inferred, because it has no definition", s.Name.Text)
	}
	op := b.editor.Create(s)
	b.insert(op, b.points[len(b.points)-1])
	return op, nil
}

// defaulted remembers the last attributes that were given to an op of some name, and what the defaults made of them.
type defaulted struct {
	given, full *store.Attr
	hooks       *syntax.Op
}

func (b *Builder) complete(s *store.OpState, infer bool) error {
	ctx := b.editor.Module().Context
	if s.Attrs == nil {
		s.Attrs = ctx.EmptyDict
	}
	last := b.defaults.At(s.Name.ID())
	if last.hooks == nil {
		last.hooks = syntax.DialectsOf(ctx).Op(s.Name.Text)
	}
	if last.given != s.Attrs {
		last.given, last.full = s.Attrs, withDefaults(s.Name.Def, s.Attrs)
	}
	s.Attrs = last.full
	if infer {
		types, err := b.inferTypes(s, last.hooks)
		if err != nil {
			return fmt.Errorf("the result types of '%s' cannot be inferred: %w", s.Name.Text, err)
		}
		s.Types = types
	}
	if last.hooks.Complete != nil && len(s.Regions) == 0 {
		if err := last.hooks.Complete(b.editor, s); err != nil {
			return fmt.Errorf("'%s' cannot be created: %w", s.Name.Text, err)
		}
	}
	return nil
}
