package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// resolveMentions turns into uses those mentions that name a later value of the closing region, if an op in their place
// could use it. It returns the ones that a region further out may yet define.
func (p *parser) resolveMentions(s *scope) (outward []mention) {
	if len(s.mentions) == 0 {
		return nil
	}
	isGraph := s.owner.name.Def == nil || s.owner.name.Traits.Has(ods.GraphRegions)
	var found []store.Mention
	for i, m := range s.mentions {
		first, region := p.names.find(m.At, len(m.Name))
		if !first.Exists() || region != s.number {
			outward = append(outward, m)
		} else if v := member(first, m.Index); v.Exists() && (isGraph || v.Block() != m.block) {
			found = append(found, store.Mention{Value: v.ID(), At: uint32(m.At + 1)})
		}
		if len(found) > 0 && (i+1 == len(s.mentions) || s.mentions[i+1].op != m.op) {
			p.Editor.AddMentions(m.op, found)
			found = found[:0]
		}
	}
	if s.reach == s.number {
		return nil
	}
	return outward
}

func (p *parser) passMentions(mentions []mention) {
	if len(mentions) > 0 {
		s := p.scope()
		for i := range mentions {
			mentions[i].block = s.block
		}
		s.mentions = append(s.mentions, mentions...)
	}
}

// A mention is a %name in an opaque op that named no value when the op was read. It may name one further on.
type mention struct {
	syntax.Operand
	op store.Op
	// block holds the op, or the op around it, in the region whose scope has the mention.
	block store.Block
}
