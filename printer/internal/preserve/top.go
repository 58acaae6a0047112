package preserve

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// needsTop reports whether the module that the source only implies has changed, so that it must be spelled out.
func needsTop(m *store.Module) bool { return m.Top.Has(store.Implicit) && m.Top.Has(store.Outdated) }

// canEnclose reports whether a module can be written around the ops of the source. No alias may be defined inside one.
func canEnclose(m *store.Module) bool {
	region := m.Top.Region(0)
	if !region.HasOneBlock() || !region.Entry().HasText() || region.Entry().IsTaken() || !region.Entry().First().Exists() {
		return false
	}
	start, end := firstPlace(region.Entry()), region.Entry().Body().End
	return !slices.ContainsFunc(m.Aliases, func(a store.Alias) bool { return start <= a.Span.Start && a.Span.Start < end })
}

func firstPlace(b store.Block) uint32 {
	placer := newPlacer(b)
	at, _ := placer.place(b.First())
	return at
}

// enclose writes the implied module around its ops, which it indents.
func (p *printer) enclose(top store.Op, s *surroundings) {
	b := top.Region(0).Entry()
	indent := deeper("")
	p.copyTo(int(firstPlace(b)))
	p.startLine("")
	p.W.Text("module")
	p.W.AttrDictWithKeyword(top)
	p.W.Text(" {", p.lineEnd(), indent)
	p.shift = shift{"", indent}
	p.block(b, s)
	p.copyTo(int(b.Body().End))
	p.shift = shift{}
	if p.isBlank() {
		p.trim()
	}
	p.addLine(int(b.Body().End), "", "", func() { p.W.Byte('}') })
}
