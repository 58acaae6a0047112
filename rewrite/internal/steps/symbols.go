package steps

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/rawtext"
)

// SymbolDCE is the step that erases the symbols that are not public, and that nothing which stays refers to.
type SymbolDCE struct{ driver.Named }

// Run never fails.
func (s SymbolDCE) Run(r *driver.Run) error {
	isLive := liveSymbols(r.Module)
	editor := r.Module.Edit(store.Op{})
	defer editor.Close()
	for op := range r.Module.Top.Walk() {
		if isDiscardable(op) && !isLive[op] {
			s.RecordErasure(r, op)
			editor.Erase(op)
		}
	}
	return nil
}

// Explain returns nil if op is a symbol that the step erases.
func (SymbolDCE) Explain(op store.Op) (*driver.Refusal, error) {
	switch {
	case !isDiscardable(op):
		return &driver.Refusal{Wanted: "a private or nested symbol", Found: "'" + op.Name().Text + "', which is not one"}, nil
	case liveSymbols(op.Module())[op]:
		return &driver.Refusal{Wanted: "a symbol that nothing refers to", Found: "a reference to it"}, nil
	}
	return nil, nil
}

// liveSymbols returns the discardable symbols that must stay.
func liveSymbols(m *store.Module) map[store.Op]bool {
	l := liveness{
		module: m, pending: []store.Op{m.Top},
		unseen: map[string][]store.Op{}, isLive: map[store.Op]bool{}, walkers: map[store.Op]*store.Walker{},
	}
	for op := range m.Top.Walk() {
		if isDiscardable(op) {
			name := op.Attr(store.SymbolName).Text
			l.unseen[name] = append(l.unseen[name], op)
		}
	}
	for len(l.unseen) > 0 && len(l.pending) > 0 {
		op := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		l.scan(op, op.Parent())
	}
	return l.isLive
}

func isDiscardable(op store.Op) bool {
	if !op.HasTrait(ods.Symbol) || op.Has(store.Opaque) || op.IsUsed() || !op.Attr(store.SymbolName).IsKind(store.StringAttr) {
		return false
	}
	visibility, parent := op.Attr("sym_visibility"), op.Parent()
	return visibility.IsKind(store.StringAttr) && visibility.Text != "public" && parent.Exists() && parent.HasTrait(ods.SymbolTable)
}

// liveness finds the discardable symbols that are referred to.
type liveness struct {
	module *store.Module
	// unseen holds the discardable symbols by name, until markNamed has marked them all.
	unseen  map[string][]store.Op
	isLive  map[store.Op]bool
	pending []store.Op // live, but not yet scanned
	// walkers has one for each symbol table, since the same reference means another symbol in each.
	walkers map[store.Op]*store.Walker
}

func (l *liveness) mark(symbol store.Op) {
	if isDiscardable(symbol) && !l.isLive[symbol] {
		l.isLive[symbol] = true
		l.pending = append(l.pending, symbol)
	}
}

// markNamed marks the symbols of that name in every table, for a reference that cannot be followed.
func (l *liveness) markNamed(name string) {
	for _, symbol := range l.unseen[name] {
		l.mark(symbol)
	}
	delete(l.unseen, name)
}

// scan marks what op and the ops in it refer to, apart from discardable ones. table is the symbol table around op, or none.
func (l *liveness) scan(op, table store.Op) {
	l.walker(table).Op(op)
	if op.HasTrait(ods.SymbolTable) {
		table = op
	}
	for region := range op.Regions() {
		for block := range region.Blocks() {
			for nested := range block.Ops() {
				if !isDiscardable(nested) {
					l.scan(nested, table)
				}
			}
		}
	}
}

func (l *liveness) walker(table store.Op) *store.Walker {
	if l.walkers[table] == nil {
		l.walkers[table] = &store.Walker{Unread: l.text, Attr: func(a *store.Attr) bool {
			if a.Kind == store.SymbolRefAttr {
				l.follow(a, table)
			}
			return a.Kind != store.SymbolRefAttr
		}}
	}
	return l.walkers[table]
}

// follow marks each symbol on the path of a reference.
func (l *liveness) follow(ref *store.Attr, table store.Op) {
	for _, part := range append([]*store.Attr{ref}, ref.Elems...) {
		if table.Exists() {
			table = table.Symbol(part.Text)
		}
		if table.Exists() {
			l.mark(table)
		} else {
			l.markNamed(part.Text)
		}
	}
}

// text marks the symbols that unread text mentions, itself or through an alias.
func (l *liveness) text(text string) {
	for _, word := range rawtext.Words(text) {
		switch {
		case strings.HasPrefix(word, `@"`):
			name, _ := syntax.Unescape(word[len(`@"`) : len(word)-1])
			l.markNamed(name)
		case word[0] == '@':
			l.markNamed(word[1:])
		default:
			l.walker(store.Op{}).Attrs(rawtext.Alias(l.module, word))
		}
	}
}
