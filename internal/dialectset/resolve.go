package dialectset

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// resolved holds the hooks for one name.
type resolved[T any] struct {
	hooks *T
}

// Op returns the hooks of an op.
func (s *Set) Op(name string) *syntax.Op { return s.ops.get(name, s.resolveOp).hooks }

// Type returns the syntax of a dialect's type, or nil if it is unknown.
func (s *Set) Type(name string) *syntax.Type { return s.types.get(name, s.resolveType).hooks }

// Attr returns the syntax of a dialect's attribute, or nil if it is unknown.
func (s *Set) Attr(name string) *syntax.Attr { return s.attrs.get(name, s.resolveAttr).hooks }

func (s *Set) resolveOp(name string) resolved[syntax.Op] {
	dialect, def := s.Dialect(ods.DialectOf(name)), s.defs.Op(name)
	hooks, found := dialect.Ops[name]
	if !found && def != nil && dialect.OpsLike != nil {
		hooks = dialect.OpsLike(def)
	}
	return resolved[syntax.Op]{hooks: &hooks}
}

func (s *Set) resolveType(name string) (r resolved[syntax.Type]) {
	if hooks := s.Dialect(ods.DialectOf(name)).Types[name]; hooks.Parse != nil {
		r.hooks = &hooks
	}
	return r
}

func (s *Set) resolveAttr(name string) (r resolved[syntax.Attr]) {
	if hooks := s.Dialect(ods.DialectOf(name)).Attrs[name]; hooks.Parse != nil {
		r.hooks = &hooks
	}
	return r
}

func (s *Set) check(*ods.Definitions) error { return nil }
