package convert

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// unusedAliases returns the names of the aliases that the source used, and that nothing uses now.
// If they stayed, a lowered module would still need the dialect that it was lowered from.
func unusedAliases(m *store.Module) map[string]bool {
	if !slices.ContainsFunc(m.Aliases, mayBeErased) {
		return nil
	}
	m.ReadLocs()
	inSource := map[string]int{}
	for _, name := range syntax.Mentions(m.Text.Text(), "#!") {
		inSource[name]++
	}
	isMentioned := map[string]bool{}
	mention := func(text string) {
		for _, name := range syntax.Mentions(text, "#!") {
			isMentioned[name] = true
		}
	}
	walker := store.Walker{Unread: mention}
	walker.Tree(m.Top)
	// Text that is copied may name what the IR does not hold, such as the function type of a call.
	for op := range m.Top.Walk() {
		if !op.Has(store.Fresh | store.Outdated | store.Implicit) {
			for piece := range op.OwnText() {
				mention(m.Place(piece).Text())
			}
		}
	}
	unused := map[string]bool{}
	for _, alias := range slices.Backward(m.Aliases) { // a definition uses those above it
		wasUsed := inSource[alias.Name] > 1 // one is its definition
		if wasUsed && mayBeErased(alias) && !isMentioned[alias.Name] && !walker.HasVisited(alias) {
			unused[alias.Name] = true
		} else {
			mention(m.Place(alias.Span).Text())
		}
	}
	return unused
}

func mayBeErased(alias store.Alias) bool {
	if alias.Type != nil {
		return alias.Type.KeptAlias() == ""
	}
	return alias.Attr.KeptAlias() == "" && !alias.Attr.IsLocation()
}
