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
		if op.Has(store.Fresh | store.Implicit) {
			continue
		}
		for piece := range op.OwnText() {
			for _, name := range syntax.Mentions(m.Place(piece).Text(), "#!") {
				if !isMentioned[name] && (!op.Has(store.Outdated) || groupsVisited(&walker, m.Alias(name).Attr)) {
					isMentioned[name] = true
				}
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

// groupsVisited reports whether a is an array or a dictionary of strings and of what the IR still holds.
// Custom syntax may spell an op's attributes so, as in "linalg.generic #trait".
func groupsVisited(walker *store.Walker, a *store.Attr) bool {
	isLost := func(part *store.Attr) bool {
		return !part.IsKind(store.StringAttr) && !walker.HasVisited(store.Alias{Attr: part}) && !groupsVisited(walker, part)
	}
	isEntryLost := func(entry store.NamedAttr) bool { return isLost(entry.Value) }
	isGroup := a.IsKind(store.ArrayAttr) || a.IsKind(store.DictAttr)
	return isGroup && (a.KeptAlias() != "" || !slices.ContainsFunc(a.Elems, isLost) && !slices.ContainsFunc(a.Entries, isEntryLost))
}

func mayBeErased(alias store.Alias) bool {
	if alias.Type != nil {
		return alias.Type.KeptAlias() == ""
	}
	return alias.Attr.KeptAlias() == "" && !alias.Attr.IsLocation()
}
