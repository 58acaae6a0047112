package preserve

import (
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// opaqueBodies knows the <...> of the types and attributes of unknown syntax. To mlir-opt each is equal only to the same
// spelling, spaces and all, so it is neither indented anew nor taken apart.
type opaqueBodies struct {
	// dialects holds the dialects that have such bodies.
	dialects func() map[string]bool
	// spans holds the bodies in the source, in order.
	spans func() []store.Span
}

func newOpaqueBodies(m *store.Module) *opaqueBodies {
	o := &opaqueBodies{dialects: sync.OnceValue(func() map[string]bool { return opaqueDialects(m) })}
	o.spans = sync.OnceValue(func() []store.Span { return o.findIn(m.Text) })
	return o
}

func opaqueDialects(m *store.Module) map[string]bool {
	dialects := map[string]bool{}
	for t := range m.Types {
		if t.Kind == store.OpaqueType {
			dialects[t.Name] = true
		}
	}
	for a := range m.Attrs {
		if a.Kind == store.OpaqueAttr {
			dialects[a.Name] = true
		}
	}
	return dialects
}

// mayHaveBody reports whether such a body may follow a name, which is given without its ! or #.
func (o *opaqueBodies) mayHaveBody(name string) bool { return o.dialects()[ods.DialectOf(name)] }

func (o *opaqueBodies) findIn(source diag.Span) (bodies []store.Span) {
	if len(o.dialects()) == 0 {
		return nil
	}
	text, end := source.Text(), 0
	for at, name := range syntax.Mentions(text, "#!") {
		if start := at + len(name); start >= end && o.mayHaveBody(name[1:]) {
			end = bodyEnd(text, start)
			bodies = append(bodies, store.Span{Start: uint32(source.Start + start), End: uint32(source.Start + end)})
		}
	}
	return bodies
}

// bodyEnd returns the end of the <...> at an offset in text, or that offset if there is none.
func bodyEnd(text string, at int) (end int) {
	if !strings.HasPrefix(text[at:], "<") {
		return at
	}
	var scanner syntax.Scanner
	scanner.Start(diag.NewSource("", bytesOf(text)).Span(at, len(text)))
	if syntax.Catch(func() { end = scanner.BalancedEnd(at) }) != nil {
		return at
	}
	return end
}

// holds reports whether the start of a line is inside one of the bodies.
func (o *opaqueBodies) holds(lineStart int) bool {
	spans := o.spans()
	i := firstFrom(spans, lineStart)
	return i > 0 && lineStart < int(spans[i-1].End)
}
