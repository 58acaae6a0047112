package syntax

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Dialects gives the hooks for names, with assembly formats already turned into Parse and Print.
// It is safe for concurrent use, and not fast: callers keep what it returns.
type Dialects interface {
	store.Dialects
	// Op never returns nil. Parse and Print are nil if the op has no known custom syntax.
	Op(name string) *Op
	// RenamedOp is like Op, for a definition that ods.Renaming has made.
	RenamedOp(*ods.Op) *Op
	// Type and Attr return nil if the syntax of the name, such as "llvm.ptr", is unknown.
	Type(name string) *Type
	Attr(name string) *Attr
	// Dialect never returns nil.
	Dialect(name string) *Dialect
	// IsComplete reports whether every op, type and attribute of the dialect is known, so that any other is a mistake.
	IsComplete(dialect string) bool
	// OpProblem says why the custom syntax of a defined op cannot be read. It is nil if it can, or if the op has none.
	OpProblem(name string) error
	TypeProblem(name string) error
	AttrProblem(name string) error

	// Load returns dialects that also hold what a .td file defines, and those definitions.
	Load(path string, includeDirs []string) (Dialects, *ods.Definitions, error)
	// With returns dialects that also hold the definitions.
	With(*ods.Definitions) (Dialects, error)
	// Files returns the path of each .td file that was read from disk.
	Files() []string
}

// A DialectsHandle hides the methods of Dialects, so that a public type can be declared over it.
type DialectsHandle struct{ dialects Dialects }

// HandleOf wraps dialects.
func HandleOf(dialects Dialects) *DialectsHandle { return &DialectsHandle{dialects} }

// Dialects unwraps the handle.
func (h *DialectsHandle) Dialects() Dialects { return h.dialects }

// DialectsOf returns the dialects that a context was made with.
func DialectsOf(ctx *store.Context) Dialects { return ctx.Dialects.(Dialects) }

// A HookCache gives one goroutine fast access to the hooks for the op names of one context.
type HookCache struct{ hooks store.SideTable[*Op] }

// Of returns the hooks of an op, and none for an opaque one.
func (c *HookCache) Of(op store.Op) *Op {
	hooks := c.hooks.At(op.NameID())
	if *hooks == nil {
		own := *HooksOf(op)
		if own.NewNames != nil {
			own.Names = own.NewNames()
		}
		if slices.Contains(op.Context().GenericDialects, op.Name().Dialect) {
			own.Print, own.Names = nil, nil
		}
		*hooks = &own
	}
	return *hooks
}

// HooksOf returns the hooks that the dialects have for an op. It is not fast.
func HooksOf(op store.Op) *Op {
	name := op.Name()
	switch {
	case name.IsUnregistered:
		return &Op{}
	case name.Def != nil && name.Def.RenamedFrom != "":
		return DialectsOf(op.Context()).RenamedOp(name.Def)
	}
	return DialectsOf(op.Context()).Op(name.Text)
}
