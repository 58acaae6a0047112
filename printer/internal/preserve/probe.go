package preserve

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A probe finds out what an op's custom syntax does with its regions.
type probe struct {
	render.Spelling
	render.Mute
	written []store.Region
	shadows bool
}

func (p *probe) Region(region store.Region, _ syntax.RegionStyle) {
	p.written = append(p.written, region)
}
func (p *probe) Shadow(store.Region, store.Range)        { p.shadows = true }
func (p *probe) AttrEliding(*store.Attr, syntax.Elision) {}

func (p *printer) try(op store.Op) *probe {
	if p.probe == nil {
		p.probe = &probe{}
		p.probe.Start(p.m.Context, p.probe)
	}
	probe := p.probe
	probe.written, probe.shadows, probe.W.Buf = probe.written[:0], false, probe.W.Buf[:0]
	if p.HasCustomForm(op) {
		probe.Custom(op, "")
	}
	return probe
}

// losesRegion reports whether the op's custom syntax would leave out an edit, a comment or a name in its regions.
func (p *printer) losesRegion(op store.Op) bool {
	probe := p.try(op)
	for region := range op.Regions() {
		if len(probe.written) == op.NumRegions() || slices.Contains(probe.written, region) {
			continue
		}
		for b := range region.Blocks() {
			if op.Has(store.ChangedInside) && !op.Has(store.Fresh) || p.holdsDetail(b) {
				return true
			}
		}
	}
	return probe.shadows
}

// holdsDetail reports whether the block might hold what no short form tells: a comment, a location, an opaque op or a
// discardable attribute.
func (p *printer) holdsDetail(b store.Block) bool {
	for op := range b.Ops() {
		if op.Has(store.Opaque) || !op.Has(store.Fresh|store.Implicit) && (op.Has(store.Moved) || op.Loc() != nil) {
			return true
		}
		isDiscardable := func(a store.NamedAttr) bool { return strings.Contains(a.Name, ".") }
		if slices.ContainsFunc(op.Attrs().Entries, isDiscardable) {
			return true
		}
	}
	return b.HasText() && strings.Contains(p.text[b.Body().Start:p.textEnd(b)], "//")
}
