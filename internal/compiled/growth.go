package compiled

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// A Growth measures the types and attributes that natives return. Only one that is larger than
// all before it counts, so reading the input costs next to nothing and a value that keeps growing costs its full size.
type Growth struct {
	Total   int // in words, roughly
	largest int
}

func (g *Growth) add(size int) {
	if size > g.largest {
		g.Total, g.largest = g.Total+g.largest, size
	}
}

// AddType counts a type.
func (g *Growth) AddType(t *store.Type) { g.add(int(t.Extent().Nodes) + len(t.Shape)) }

// AddAttr counts an attribute, which may be absent.
func (g *Growth) AddAttr(a *store.Attr) {
	switch {
	case a == nil:
	case a.Kind == store.DenseArrayAttr:
		g.add(a.Len())
	default:
		g.add(int(a.Extent().Nodes) + len(a.Text))
	}
}
