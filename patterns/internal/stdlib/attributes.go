package stdlib

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// addAttributes adds the natives that read an op's attributes and build dictionaries and arrays.
func (l library) addAttributes() {
	l.condition("hasAttr", onAttr(func(_ *native.Call, a *store.Attr) bool { return a != nil }), anOp, anAttr)
	l.condition("isPresent", func(c *native.Call) bool { return c.Attr(0) != nil }, anAttr).TakesAbsent = true
	l.query("getAttr", onAttr(func(c *native.Call, a *store.Attr) bool {
		return a != nil && c.ReturnAttr(a) || c.Failf("'%s' has no attribute %s", c.Op(0).Name().Text, c.Attr(1))
	}), anAttr, anOp, anAttr)
	l.query("getAttrOrDefault", onAttr(func(c *native.Call, a *store.Attr) bool { return returnEither(c, a, c.Attr(2)) }), anAttr, anOp, anAttr, anAttr)

	l.query(pattern.OptionalAttr, onAttr((*native.Call).ReturnAttr), anAttr, anOp, anAttr)
	l.query(pattern.OrElse, func(c *native.Call) bool { return returnEither(c, c.Attr(0), c.Attr(1)) }, anAttr, anAttr, anAttr).TakesAbsent = true
	l.query(pattern.RestAttrs, restAttrs, anAttr, anOp, anAttr)
	l.query(pattern.Merge, merge, anAttr, anAttr, anAttr)
	for _, name := range []string{pattern.AppendInMatch, pattern.AppendInRewrite} {
		l.query(name, appendElement, anAttr, anAttr, anAttr)
	}
	for _, name := range []string{pattern.AddEntryInMatch, pattern.AddEntryInRewrite} {
		l.query(name, addEntry, anAttr, anAttr, anAttr, anAttr).TakesAbsent = true
	}
}

// onAttr passes to use the attribute of argument 0 that argument 1 names, or nil.
func onAttr(use func(*native.Call, *store.Attr) bool) function {
	return func(c *native.Call) bool {
		name, ok := textOf(c, 1)
		return ok && isReadable(c, c.Op(0)) && use(c, c.Op(0).Attr(name))
	}
}

func returnEither(c *native.Call, a, otherwise *store.Attr) bool {
	if a == nil {
		a = otherwise
	}
	return c.ReturnAttr(a)
}

func restAttrs(c *native.Call) bool {
	if !isReadable(c, c.Op(0)) {
		return false
	}
	if !c.Attr(1).IsKind(store.ArrayAttr) {
		return wanted(c, "an array of names", c.Attr(1))
	}
	entries := slices.Clone(c.Op(0).AllAttrs().Entries)
	for _, name := range c.Attr(1).Elems {
		entries = append(entries, store.NamedAttr{Name: name.Text}) // with no value, it removes the entry
	}
	return c.ReturnAttr(c.Context().Dict(entries))
}

func isDict(c *native.Call, a *store.Attr) bool {
	return a.IsKind(store.DictAttr) || wanted(c, "a dictionary", a)
}

func merge(c *native.Call) bool {
	return isDict(c, c.Attr(0)) && isDict(c, c.Attr(1)) && returnNested(c, c.Context().Dict(slices.Concat(c.Attr(0).Entries, c.Attr(1).Entries)))
}

func addEntry(c *native.Call) bool {
	name, ok := nameOf(c, 1)
	if !ok || !isDict(c, c.Attr(0)) {
		return false
	}
	if c.Attr(2) == nil {
		return c.ReturnAttr(c.Attr(0))
	}
	return returnNested(c, c.Attr(0).With(name, c.Attr(2)))
}

func appendElement(c *native.Call) bool {
	if !c.Attr(0).IsKind(store.ArrayAttr) {
		return wanted(c, "an array", c.Attr(0))
	}
	return returnNested(c, c.Context().Array(append(slices.Clip(c.Attr(0).Elems), c.Attr(1))...))
}
