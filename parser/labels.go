package parser

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A label is a block's name, which may be used above its definition. The regions at one depth share a table of them.
type label struct {
	region  uint32 // the scope.serial of the last region that had the name
	block   uint32
	at      uint32 // of the definition, or of the first use until then
	defined bool
}

// label returns the entry for a name in the innermost region, which is good until the next call.
func (p *parser) label(name string, at int) *label {
	for len(p.labels) < len(p.scopes) {
		p.labels = append(p.labels, numberedTable[label]{})
	}
	s, table := p.scope(), &p.labels[len(p.scopes)-1]
	l := table.place(name, &p.room)
	if l.region != s.serial {
		*l = label{region: s.serial, block: p.Editor.NewBlock(nil).ID(), at: uint32(at)}
		s.undefinedLabels++
	}
	return l
}

// blockNamed returns the block of the innermost region that a name at an offset stands for.
func (p *parser) blockNamed(name string, at int) store.Block {
	return p.module.Block(p.label(name, at).block)
}

// isLabelOf reports whether a name stands for a block that the innermost region has met.
func (p *parser) isLabelOf(name string, b store.Block) bool {
	l := p.labels[len(p.scopes)-1].find(name)
	return l != nil && l.block == b.ID()
}

// Successor implements syntax.Grammar.
func (p *parser) Successor() store.Block {
	at := p.Pos()
	return p.blockNamed(p.Sigiled('^', "a block's name"), at)
}

func (p *parser) readLabelledBlock() {
	at := p.Pos()
	name := p.Sigiled('^', "a block's name")
	l := p.label(name, at)
	if l.defined {
		p.failTwice(at, int(l.at), "the block '"+name+"'")
	}
	l.defined, l.at = true, uint32(at)
	p.scope().undefinedLabels--
	block := p.module.Block(l.block)
	args := make([]syntax.Argument, 0, 4)
	p.OptionalDelimited("()", func() { args = append(args, p.Argument(false)) })
	p.Expect(":")
	p.readBlockBody(p.startBlock(block, args), span(at, p.End()))
}

// checkLabels fails at the first use of a block that the innermost region does not define.
func (p *parser) checkLabels() {
	s := p.scope()
	if s.undefinedLabels == 0 {
		return
	}
	first := math.MaxInt
	for l := range p.labels[len(p.scopes)-1].all {
		if l.region == s.serial && !l.defined {
			first = min(first, int(l.at))
		}
	}
	p.FailAtf(first, "the block '%s' is not defined in this region", p.nameAt(first))
}
