package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A mention is a %name in an opaque op that named no value when the op was read. It may name one further on.
type mention struct {
	opaqueName
	op store.Op
	// block holds the op, or the op around it, in the region whose scope has the mention.
	block store.Block
	// isArgument is set if a region of the op has taken the name for an argument.
	isArgument bool
}

// resolveMentions turns into uses those mentions that name a later value of the closing region, if an op in their place
// could use it. It leaves the ones that a region further out may yet define.
func (p *parser) resolveMentions(s *scope) {
	own, left := p.mentions[s.firstMention:], p.mentions[:s.firstMention]
	if len(own) == 0 {
		return
	}
	def := s.owner.name.Def
	isGraph := def == nil || s.isOpaque || def.Traits.Has(ods.GraphRegions) || def.HasTrait("RegionKindInterface")
	defer p.dominance.Reset()
	var found []store.Mention
	for i, m := range own {
		first, region := p.names.find(m.At, len(m.Name))
		if !first.Exists() || region != s.number {
			if s.reach != s.number {
				left = append(left, m)
			}
		} else if v := member(first, m.Index); v.Exists() {
			if v.Block() == m.block && isGraph || v.Block() != m.block && p.dominance.Tree(s.region).Dominates(v.Block(), m.block) {
				found = append(found, store.Mention{Value: v.ID(), At: uint32(m.At + 1)})
				p.noteDoubt(m)
			}
		}
		if len(found) > 0 && (i+1 == len(own) || own[i+1].op != m.op) {
			p.Editor.AddMentions(m.op, found)
			found = found[:0]
		}
	}
	p.mentions = left
}

// noteDoubt is for a mention that may name a later value. The op may as well have declared that name itself.
func (p *parser) noteDoubt(m mention) {
	if m.isArgument {
		p.doubtful = append(p.doubtful, m)
	}
	if m.isArgument || m.looksDeclared && m.op.NumRegions() > 0 {
		p.noteAmbiguous(m.op, m.Name, store.MayBeOwn)
	}
}

// leaveDoubtfulRegions turns into text the regions whose arguments have turned out to be in doubt.
func (p *parser) leaveDoubtfulRegions() {
	for _, m := range p.doubtful {
		if !m.op.Erased() && len(m.op.RegionsInText()) > 0 {
			p.warnOfAmbiguous(m.op.Name().Text, m.Operand)
			p.turnIntoText(m.op)
		}
	}
}

// takeOverMentions gives the innermost region the mentions from an index on.
func (p *parser) takeOverMentions(first int) {
	for i := first; i < len(p.mentions); i++ {
		p.mentions[i].block = p.scope().block
	}
}
