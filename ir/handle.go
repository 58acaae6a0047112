package ir

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A handle is any of the exported handles.
type handle interface {
	// check returns an error unless the handle names something in that context.
	check(*store.Context) error
}

func checkHandle(noun string, isZero bool, owner func() *store.Context, ctx *store.Context) error {
	if isZero {
		return fmt.Errorf("the %s is the zero handle, which means none", noun)
	}
	if owner() != ctx {
		return fmt.Errorf("the %s belongs to another module", noun)
	}
	return nil
}

func (t Type) check(ctx *store.Context) error {
	return checkHandle("type", !t.IsValid(), store.TypeHandle(t).Type().Context, ctx)
}

func (a Attr) check(ctx *store.Context) error {
	return checkHandle("attribute", !a.IsValid(), a.orNil().Context, ctx)
}

func (o Op) check(ctx *store.Context) error {
	if err := checkHandle("op", o == Op{}, store.Op(o).Context, ctx); err != nil || o.IsValid() {
		return err
	}
	return errors.New("the op has been erased")
}

func (v Value) check(ctx *store.Context) error {
	return checkHandle("value", !v.IsValid(), func() *store.Context { return v.inside().Module().Context }, ctx)
}

func (b Block) check(ctx *store.Context) error {
	return checkHandle("block", !b.IsValid(), func() *store.Context { return b.inside().Module().Context }, ctx)
}

func (r Region) check(ctx *store.Context) error {
	return checkHandle("region", !r.IsValid(), func() *store.Context { return r.inside().Module().Context }, ctx)
}

// checkAll returns the first error that a handle's check gives.
func checkAll[H handle](ctx *store.Context, handles ...H) error {
	return edit.CheckEach(handles, func(h H) error { return h.check(ctx) })
}

// must is for the methods that have no error to return.
func must(err error) {
	if err != nil {
		panic("ir: " + err.Error())
	}
}

func mustExist(isValid bool, noun string) {
	if !isValid {
		must(checkHandle(noun, true, nil, nil))
	}
}
