package stdlib

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// addParts adds the natives that take types and attributes apart, and build them. Each is declared for both.
func (l library) addParts() {
	l.query("nameOf", func(c *native.Call) bool { return c.ReturnAttr(c.Context().String(parts.TypeName(c.Type(0)))) }, anAttr, aType)
	l.query("nameOf", func(c *native.Call) bool { return c.ReturnAttr(c.Context().String(parts.AttrName(c.Attr(0)))) }, anAttr, anAttr)
	for _, whole := range []pattern.Kind{aType, anAttr} {
		l.query("param", param, anAttr, whole, anAttr)
		for _, part := range []pattern.Kind{anAttr, aType, aTypeRange} {
			l.query("withParam", withParam, whole, whole, anAttr, part).TakesAbsent = true
		}
	}
	l.query("functionType", func(c *native.Call) bool {
		return returnBuilt(c, c.Context().FunctionType(c.Types(0), c.Types(1)), nil)
	}, aType, aTypeRange, aTypeRange)
	l.query("symbolRef", func(c *native.Call) bool {
		name, ok := nameOf(c, 0)
		return ok && c.ReturnAttr(c.Context().SymbolRef(name))
	}, anAttr, anAttr)
	l.query("affineMap", affineMap, anAttr, anAttr, anAttr)

	templates := native.Checks{checkTemplate}
	l.query("format", format, anAttr, anAttr, anAttr).Checks = templates
	l.query("formatType", formatType, aType, anAttr, anAttr).Checks = templates
	l.query("formatAttr", formatAttr, anAttr, anAttr, anAttr).Checks = templates
}

// findPart returns the parts of argument 0, and the position of the one that argument 1 names.
func findPart(c *native.Call) (all []parts.Part, i int, ok bool) {
	var name string
	if c.Arg(0).Kind == aType {
		all, name = c.Parts().OfType(c.Type(0)), parts.TypeName(c.Type(0))
	} else {
		all, name = c.Parts().OfAttr(c.Attr(0)), parts.AttrName(c.Attr(0))
	}
	key := c.Attr(1)
	if !key.IsKind(store.StringAttr) {
		i, ok = positionAmong(c, key, len(all), "parameter")
		return all, i, ok
	}
	i = parts.Index(all, key.Text)
	return all, i, i >= 0 || c.Failf("'%s' has no parameter '%s'%v", name, key.Text, partNames(all))
}

// partNames ends a message, and is spelled out only if that is read.
type partNames []parts.Part

func (all partNames) String() string {
	named := slices.DeleteFunc(slices.Clone(all), func(p parts.Part) bool { return p.Name == "" })
	if len(named) == 0 {
		return "; it has " + phrase.Count(len(all), "parameter") + " and no names for them"
	}
	return "; it has " + phrase.List(named, func(p parts.Part) string { return p.Name })
}

func param(c *native.Call) bool {
	all, i, ok := findPart(c)
	return ok && c.ReturnAttr(all[i].Value)
}

func withParam(c *native.Call) bool {
	if c.Arg(0).Kind == anAttr && c.Attr(0) == nil {
		return c.Failf("it was given an absent attribute")
	}
	all, i, ok := findPart(c)
	if !ok {
		return false
	}
	ctx, values := c.Context(), parts.Values(all)
	switch c.Arg(2).Kind {
	case aType:
		values[i] = ctx.TypeAttr(c.Type(2))
		if c.Arg(0).Kind == aType && (c.Type(0).Kind == store.FunctionType || c.Type(0).Kind == store.TupleType) { // a list of one
			values[i] = ctx.Array(values[i])
		}
	case aTypeRange:
		values[i] = ctx.Array(mapped.Slice(c.Types(2), ctx.TypeAttr)...)
	default:
		values[i] = c.Attr(2)
	}
	if c.Arg(0).Kind == aType {
		built, err := c.Parts().BuildType(c.Type(0), values)
		return returnBuilt(c, built, err)
	}
	built, err := c.Parts().BuildAttr(c.Attr(0), values)
	return isBuilt(c, err) && returnNested(c, built)
}

// isBuilt is like Call.Check, for an error of package parts.
func isBuilt(c *native.Call, err error) bool {
	if errors.Is(err, parts.ErrTooLarge) {
		return c.Abort(err)
	}
	return c.Check(err)
}

func returnBuilt(c *native.Call, t *store.Type, err error) bool {
	return isBuilt(c, err) && isPrintable(c, t.Extent()) && c.ReturnType(t)
}

func affineMap(c *native.Call) bool {
	numDims, ok := intOf(c, c.Attr(0))
	if !ok {
		return false
	}
	projection, err := parts.Projection(numDims, c.Attr(1))
	return isBuilt(c, err) && c.ReturnAttr(projection)
}
