package preserve

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// opaqueBodies returns, in order, the <...> of the types and attributes of unknown syntax that run over several lines.
// Each of those is equal only to the same spelling, spaces and all.
func opaqueBodies(m *store.Module) []store.Span {
	dialects := map[string]bool{}
	for t := range m.Types {
		if t.Kind == store.OpaqueType && strings.Contains(t.Text, "\n") {
			dialects[t.Name] = true
		}
	}
	for a := range m.Attrs {
		if a.Kind == store.OpaqueAttr && strings.Contains(a.Text, "\n") {
			dialects[a.Name] = true
		}
	}
	if len(dialects) == 0 {
		return nil
	}
	var bodies []store.Span
	var scanner syntax.Scanner
	scanner.Start(m.Text)
	end := 0
	for at, name := range syntax.Mentions(m.Text.Text(), "#!") {
		start := m.Text.Start + at + len(name)
		if start >= end && dialects[ods.DialectOf(name[1:])] && strings.HasPrefix(scanner.Text()[start:], "<") &&
			syntax.Catch(func() { end = scanner.BalancedEnd(start) }) == nil {
			bodies = append(bodies, store.Span{Start: uint32(start), End: uint32(end)})
		}
	}
	return bodies
}
