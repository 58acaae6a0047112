package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// addTerminators ends each region that is written out with the op that the syntax may leave implicit.
func (p *parser) addTerminators(f *frame) {
	if len(f.Regions) == 0 || f.Name.Def == nil || f.Name.Def.ImplicitTerminator == "" {
		return
	}
	for _, region := range f.Regions {
		text := region.Span()
		if text.IsEmpty() {
			continue
		}
		if region.IsEmpty() {
			b := p.Editor.NewBlock(nil)
			b.SetText(store.Span{}, store.Span{Start: text.Start + 1, End: text.Start + 1})
			p.Editor.AppendBlock(region, b)
		}
		last := region.Last().Last()
		// An op with results must yield them, so an opaque op in last place is what does.
		if last.Exists() && (p.isNamedAsTerminator(last) || last.Has(store.Opaque) && (len(f.Types) > 0 || last.NumSuccessors() > 0)) {
			continue
		}
		p.Editor.Append(region.Last(), p.implicitOp(f.Name.Def.ImplicitTerminator, f.At))
	}
}

func (p *parser) isNamedAsTerminator(op store.Op) bool {
	name := op.Name()
	if name.IsUnregistered {
		name = p.kindOf(name.Text).name
	}
	return name.Traits.Has(ods.IsTerminator)
}

func (p *parser) implicitOp(name string, at int) *store.OpState {
	kind := p.kindOf(name)
	state := &store.OpState{Name: kind.name, Attrs: kind.defaults, Span: span(at, at)}
	if def := kind.name.Def; def != nil {
		for _, wanted := range def.Regions {
			if wanted.Variadic {
				continue
			}
			region := p.Editor.NewRegion()
			p.Editor.AppendBlock(region, p.Editor.NewBlock(nil))
			state.Regions = append(state.Regions, region)
		}
	}
	return state
}
