package store

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A Body is what an identified type stands for. It is kept apart from the type, so that it may refer to the type.
type Body struct {
	Params []*Attr
	Span   diag.Span // where it was first given
}

// IdentifiedType returns the dialect type, such as "llvm.struct", that is known by the identifier.
func (c *Context) IdentifiedType(name, identifier string) *Type {
	return c.Type(&Type{Kind: DialectType, Name: name, Text: identifier, Identified: true})
}

// Body returns the body of an identified type, if it has been given one.
func (t *Type) Body() (Body, bool) {
	t.ctx.bodiesLock.Lock()
	defer t.ctx.bodiesLock.Unlock()
	body, ok := t.ctx.bodies[t]
	return body, ok
}

// SetBody gives an identified type its body. A second, different body is an error that cites both places.
func (t *Type) SetBody(body Body) *diag.Error {
	t.ctx.bodiesLock.Lock()
	defer t.ctx.bodiesLock.Unlock()
	first, ok := t.ctx.bodies[t]
	if !ok {
		t.ctx.bodies[t] = Body{Params: slices.Clone(body.Params), Span: body.Span}
	} else if !slices.Equal(first.Params, body.Params) {
		return diag.Errorf(body.Span, "the %s named %q already has a different body", t.Name, t.Text).
			Note(first.Span, "its first body is here")
	}
	return nil
}

// ClearBody takes back a body that was given inside a type which then failed to parse.
func (t *Type) ClearBody() {
	t.ctx.bodiesLock.Lock()
	defer t.ctx.bodiesLock.Unlock()
	delete(t.ctx.bodies, t)
}
