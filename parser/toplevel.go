package parser

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const moduleName = "builtin.module"

func (p *parser) readFile() {
	region, block := p.Editor.NewRegion(), p.Editor.NewBlock(nil)
	p.Editor.AppendBlock(region, block)
	p.openScope(region, p.kindOf(moduleName), p.Pos()).block = block
	start := p.End()
	bodyEnd := start
	for !p.AtEnd() {
		switch {
		case p.Peek() == '#' || p.Peek() == '!':
			p.stopChunks()
			// The printer looks at the alias that follows an op, so that one is read in full.
			followsOps := bodyEnd > start
			if followsOps && p.End() == bodyEnd {
				p.readAlias(false)
			} else if !p.readRun(followsOps) {
				p.readAlias(followsOps)
			}
		case p.At("{-#"):
			p.readResources()
		default:
			p.readSkimmed()
			p.readOps(block, math.MaxInt)
			bodyEnd = p.End()
		}
	}
	p.closeScope()
	p.names.checkResolved(p)
	p.resolveLateLocs()
	p.leaveDoubtfulRegions()
	p.keepWritten()
	p.setTop(block, span(start, bodyEnd))
	p.Done()
}

// setTop makes the module's top op of the block that holds the outermost ops.
func (p *parser) setTop(block store.Block, body store.Span) {
	if only := block.First(); only.Is(moduleName) && only == block.Last() {
		p.Editor.Detach(only)
		p.module.Top = only
		return
	}
	whole := span(p.module.Text.Start, p.module.Text.End)
	region := block.Region()
	block.SetText(store.Span{}, body)
	region.SetSpan(whole)
	p.module.Top = p.Editor.Create(&store.OpState{Name: p.Ctx.OpName(moduleName), Regions: []store.Region{region}, Span: whole})
}
