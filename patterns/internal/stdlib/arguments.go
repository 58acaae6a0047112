package stdlib

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxElements caps what a native builds, since a splat or a loop of rewrites can ask for more than memory holds.
// Reaching a cap aborts the run, since a match that just failed would be missed in silence.
const maxElements = 1 << 24

func wanted(c *native.Call, what string, found *store.Attr) bool {
	return c.Failf("expected %s, but found %s", what, found)
}

func textOf(c *native.Call, i int) (string, bool) {
	a := c.Attr(i)
	if !a.IsKind(store.StringAttr) {
		return "", wanted(c, "a string", a)
	}
	return a.Text, true
}

func nameOf(c *native.Call, i int) (string, bool) {
	name, ok := textOf(c, i)
	return name, ok && (name != "" || c.Failf("a name cannot be empty"))
}

func intOf(c *native.Call, a *store.Attr) (int64, bool) {
	if !a.IsKind(store.IntegerAttr) || a.Big != nil {
		return 0, wanted(c, "an integer", a)
	}
	return a.Int, true
}

// indexOf reads a position among n things that counts from 0.
func indexOf(c *native.Call, a *store.Attr, n int, noun string) (int, bool) {
	i, ok := intOf(c, a)
	return int(i), ok && (0 <= i && i < int64(n) || c.Failf("there is no %s %d among %s", noun, i, phrase.Count(n, noun)))
}

func positionOf(c *native.Call, a *store.Attr, n int) (int, bool) {
	return positionAmong(c, a, n, "element")
}

// positionAmong is like indexOf, and counts a negative position from the end.
func positionAmong(c *native.Call, a *store.Attr, n int, noun string) (int, bool) {
	if a.IsKind(store.IntegerAttr) && a.Int < 0 && a.Int >= -int64(n) {
		return n + int(a.Int), true
	}
	return indexOf(c, a, n, noun)
}

func returnCount(c *native.Call, n int) bool {
	return c.ReturnAttr(c.Context().Int(c.Context().I64, int64(n)))
}

func fitsInMemory(c *native.Call, elements int) bool {
	return elements <= maxElements || c.Abort(fmt.Errorf("the result would have %d elements, and the limit is %d", elements, maxElements))
}

// returnNested returns an array or a dictionary, unless it is too large to print.
func returnNested(c *native.Call, a *store.Attr) bool {
	return isPrintable(c, a.Extent()) && c.ReturnAttr(a)
}

func isPrintable(c *native.Call, extent store.Extent) bool {
	if extent.Depth > syntax.MaxNesting/2 {
		return c.Abort(fmt.Errorf("the result would be nested more than %d deep, which is the limit", syntax.MaxNesting/2))
	}
	return fitsInMemory(c, int(extent.Nodes))
}

// isReadable fails on an opaque op, of which a native would otherwise see an empty shell.
func isReadable(c *native.Call, op store.Op) bool {
	return !op.Has(store.Opaque) ||
		c.Undecidedf(op, "'%s' is in an unknown syntax, so its parts cannot be seen or changed; %s", op.Name().Text, edit.OpaqueAdvice(op))
}
