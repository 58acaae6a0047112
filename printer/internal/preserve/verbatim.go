package preserve

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// opaqueBodies knows the <...> of the types and attributes of unknown syntax. Each of those is equal only to the same
// spelling, spaces and all, so it is neither indented anew nor taken apart.
type opaqueBodies struct {
	// dialects holds the dialects that have such bodies, and is true for those with one that runs over several lines.
	dialects func() map[string]bool
	// multiline holds, in order, the bodies in the source that may do so.
	multiline func() []store.Span
}

func newOpaqueBodies(m *store.Module) opaqueBodies {
	dialects := sync.OnceValue(func() map[string]bool { return opaqueDialects(m) })
	return opaqueBodies{dialects, sync.OnceValue(func() []store.Span { return multilineBodies(m, dialects()) })}
}

func opaqueDialects(m *store.Module) map[string]bool {
	dialects := map[string]bool{}
	for t := range m.Types {
		if t.Kind == store.OpaqueType {
			dialects[t.Name] = dialects[t.Name] || strings.Contains(t.Text, "\n")
		}
	}
	for a := range m.Attrs {
		if a.Kind == store.OpaqueAttr {
			dialects[a.Name] = dialects[a.Name] || strings.Contains(a.Text, "\n")
		}
	}
	return dialects
}

func multilineBodies(m *store.Module, dialects map[string]bool) (bodies []store.Span) {
	if !slices.Contains(slices.Collect(maps.Values(dialects)), true) {
		return nil
	}
	end := 0
	for at, name := range syntax.Mentions(m.Text.Text(), "#!") {
		start := m.Text.Start + at + len(name)
		if start >= end && dialects[ods.DialectOf(name[1:])] {
			end = bodyEnd(m.Text, start)
			bodies = append(bodies, store.Span{Start: uint32(start), End: uint32(end)})
		}
	}
	return bodies
}

// bodyEnd returns the end of the <...> at an offset in text, or that offset if there is none.
func bodyEnd(text diag.Span, at int) (end int) {
	var scanner syntax.Scanner
	scanner.Start(text)
	if !strings.HasPrefix(scanner.Text()[at:], "<") || syntax.Catch(func() { end = scanner.BalancedEnd(at) }) != nil {
		return at
	}
	return end
}

// holds reports whether the start of a line is inside one of the bodies.
func (o opaqueBodies) holds(lineStart int) bool {
	spans := o.multiline()
	i := firstFrom(spans, lineStart)
	return i > 0 && lineStart < int(spans[i-1].End)
}
