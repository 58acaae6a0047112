package vm

import "github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"

// A Growth measures the types and attributes that natives return, which are never freed. Only one that is larger than
// all before it counts, so reading the input costs next to nothing and a value that keeps growing costs its full size.
type Growth struct {
	Total   int // in words, roughly
	largest int
}

// Growth returns the machine's measure, which the caller may reset.
func (m *Machine) Growth() *Growth { return &m.growth }

func (g *Growth) add(size int) {
	if size > g.largest {
		g.Total, g.largest = g.Total+g.largest, size
	}
}

func (g *Growth) addType(t *store.Type) { g.add(int(t.Extent().Nodes) + len(t.Shape)) }

func (g *Growth) addAttr(a *store.Attr) {
	switch {
	case a == nil:
	case a.Kind == store.DenseArrayAttr:
		g.add(a.Len())
	default:
		g.add(int(a.Extent().Nodes) + len(a.Text))
	}
}
