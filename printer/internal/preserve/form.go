package preserve

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file decides whether an op keeps its text, and if not, whether it is written in custom or in generic syntax.

// keepsText reports whether an op's own text is right once the present names are in it.
func (p *printer) keepsText(op store.Op) bool { return p.hasValidText(op) && !p.swallowsNext(op) }

// hasValidText is keepsText without regard to what follows the op.
func (p *printer) hasValidText(op store.Op) bool {
	if !hasText(op) || op.Has(store.Outdated) {
		return false
	}
	if op.Has(store.Opaque) {
		return true
	}
	for i := range op.NumSuccessors() {
		if p.names.labels[op.Successor(i)] != "" {
			return false
		}
	}
	if op.Has(store.WrittenGeneric) {
		return true
	}
	usesOtherNames := op.Has(store.OperandsChanged) || p.has(op, usesRenamed)
	if usesOtherNames && op.Has(store.Unspliceable) {
		return false
	}
	mayNotFit := op.Has(store.ChangedInside) || usesOtherNames && !hasPlainOperands(op)
	if hooks := p.Hooks(op); mayNotFit && hooks.Fits != nil && !hooks.FitsBySignature && !hooks.Fits(op) {
		return false
	}
	if op.NumRegions() == 0 {
		return true
	}
	if (usesOtherNames || p.has(op, holdsRenamed)) && p.dryRun(op).sharing != sharesSourceNames {
		return false
	}
	return !p.hidesChange(op)
}

// hasPlainOperands reports true only if the operands are different values, and none is written with a number, as %r#1 is.
// Any syntax takes such operands, even the subscripts of affine.load.
func hasPlainOperands(op store.Op) bool {
	var ids [8]uint32
	if op.NumOperands() > len(ids) {
		return false
	}
	for i, v := range op.Operands().All() {
		if _, grouped := render.Member(v); grouped || slices.Contains(ids[:i], v.ID()) {
			return false
		}
		ids[i] = v.ID()
	}
	return true
}

// hidesChange reports whether something has changed in a block of the op that has no text.
func (p *printer) hidesChange(op store.Op) bool {
	if op.Has(store.LostHiddenOp) {
		return true
	}
	for region := range op.Regions() {
		for b := range region.Blocks() {
			for inner := b.First(); inner.Exists() && !b.HasText(); inner = inner.Next() {
				if inner.Has(store.Moved) || !p.isClean(inner) {
					return true
				}
			}
		}
	}
	return false
}

// needsGeneric reports whether an op that is written afresh gets generic syntax, whatever follows it.
func (p *printer) needsGeneric(op store.Op) bool {
	return op.Has(store.WrittenGeneric) || !p.HasCustomForm(op) || op.NumRegions() > 0 && p.losesRegion(op)
}

// swallowsNext reports whether a parser would take the text that now follows the op for a part of its custom syntax.
func (p *printer) swallowsNext(op store.Op) bool {
	if p.Hooks(op).Swallows == nil || op.Has(store.WrittenGeneric) {
		return false
	}
	token := p.SwallowedToken(op, p)
	if sigil := p.aliases.sigilAfter(op); sigil != "" && !p.ShowsLoc(op) && p.HasCustomForm(op) && p.Hooks(op).Swallows(op, sigil) {
		token = sigil
	}
	if token == "" || !p.hasValidText(op) {
		return token != ""
	}
	// The source may close the op in a way that its hook would not, as with an empty dictionary.
	return !strings.HasPrefix(p.text[syntax.SkipTrivia(p.text, int(op.LocSpan().Start)):], token)
}

// NamesResults reports whether the op's text starts with the names of its results. The source may omit unused ones.
func (p *printer) NamesResults(op store.Op) bool {
	return op.NumResults() > 0 && (!ownsSpan(op) || op.Result(0).NameAt() != 0 || op.IsUsed())
}

func (p *printer) ShowsLoc(op store.Op) bool { return op.HasLoc() }

// IsGeneric reports whether the op is written in generic syntax.
func (p *printer) IsGeneric(op store.Op) bool {
	return op.Has(store.WrittenGeneric) || p.swallowsNext(op) || !p.hasValidText(op) && p.needsGeneric(op)
}

// losesRegion reports whether the op's custom syntax would leave out a comment, a name or another detail in its regions.
func (p *printer) losesRegion(op store.Op) bool {
	run := p.dryRun(op)
	for region := range op.Regions() {
		if _, written := run.styles[region]; written {
			continue
		}
		for b := range region.Blocks() {
			if p.holdsDetail(b) {
				return true
			}
		}
	}
	return run.sharing == cannotShare
}

// holdsDetail reports whether the block might hold what no short form tells: a comment, a location, an opaque op or a
// discardable attribute.
func (p *printer) holdsDetail(b store.Block) bool {
	isDiscardable := func(a store.NamedAttr) bool { return strings.Contains(a.Name, ".") }
	for op := range b.Ops() {
		if op.Has(store.Opaque) || hasText(op) && (op.Has(store.Moved) || op.HasLoc()) {
			return true
		}
		if slices.ContainsFunc(op.Attrs().Entries, isDiscardable) {
			return true
		}
	}
	return b.HasText() && strings.Contains(p.textIn(p.textOf(b)), "//")
}

// A dryRun is a syntax.Speller that finds out what an op's custom syntax does with its regions.
type dryRun struct {
	render.Spelling
	render.Mute
	names *names

	styles  map[store.Region]syntax.RegionStyle // of the regions that are written
	sharing sharing
}

// A sharing tells what it takes to write block arguments under the names of other values, if the syntax does so.
type sharing uint8

const (
	sharesSourceNames sharing = iota // nothing: they have those names
	sharesNumbers                    // both are numbered, and must get the same number
	cannotShare                      // generic syntax
)

// dryRun returns what the custom syntax of an op does. The result is good until the next call.
func (p *printer) dryRun(op store.Op) *dryRun {
	run := &p.dry
	clear(run.styles)
	run.sharing = sharesSourceNames
	run.W.Buf = run.W.Buf[:0]
	if p.HasCustomForm(op) {
		run.Custom(op, "")
	} else if p.has(op, holdsRenamed) {
		run.sharing = cannotShare // there is no telling
	}
	return run
}

func (d *dryRun) AttrEliding(*store.Attr, syntax.Elision) {}

func (d *dryRun) Region(region store.Region, style syntax.RegionStyle) { d.styles[region] = style }

func (d *dryRun) Shadow(region store.Region, others store.Range) {
	for i, other := range others.All() {
		arg := region.Entry().Arg(i)
		switch keeps := d.names.keepsName(arg); {
		case keeps != d.names.keepsName(other) || keeps && render.SourceName(arg) != render.SourceName(other):
			d.sharing = cannotShare
		case !keeps:
			d.sharing = max(d.sharing, sharesNumbers)
		}
	}
}
