package store

// A TypeHandle hides the fields of a Type, so that the public API can be declared over it.
type TypeHandle struct{ t *Type }

// Handle wraps t, which may be nil.
func (t *Type) Handle() TypeHandle { return TypeHandle{t} }

// Type unwraps the handle.
func (h TypeHandle) Type() *Type { return h.t }

// An AttrHandle hides the fields of an Attr.
type AttrHandle struct{ a *Attr }

// Handle wraps a, which may be nil.
func (a *Attr) Handle() AttrHandle { return AttrHandle{a} }

// Attr unwraps the handle.
func (h AttrHandle) Attr() *Attr { return h.a }

// A ModuleHandle hides the fields of a Module.
type ModuleHandle struct{ m *Module }

// Handle wraps m.
func (m *Module) Handle() *ModuleHandle { return &ModuleHandle{m} }

// Module unwraps the handle.
func (h *ModuleHandle) Module() *Module { return h.m }
