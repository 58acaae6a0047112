package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A frame is an op that is being read. Frames are reused, so reading an op allocates nothing.
type frame struct {
	syntax.State
	start             int     // of its text
	kind              *opKind // nil while a fault is not one of the op's syntax
	generic, isOpaque bool
	// isNested is set if the op is part of the syntax of another, and not in a region.
	isNested bool
	groups   []resultGroup
	// dict holds all the attributes, in place of State.Attrs, if it is not nil.
	dict *store.Attr

	operandTokens, lastOperandAt int
	// dependsOnValues is set if reading the op took more than its text.
	dependsOnValues bool
}

// A resultGroup is %name or %name:count.
type resultGroup struct {
	name      string
	at, count int
}

func (p *parser) frame() *frame {
	if p.depth == 0 {
		return nil
	}
	return p.frames[p.depth-1]
}

// NestedOp implements syntax.Grammar.
func (p *parser) NestedOp(b store.Block) store.Op {
	p.Nest()
	p.blocks = append(p.blocks, b)
	op := p.readOp(b, true)
	p.Unnest()
	return op
}

func (p *parser) readOp(b store.Block, isNested bool) store.Op {
	if p.depth == len(p.frames) {
		p.frames = append(p.frames, &frame{})
	}
	f, scratch := p.frames[p.depth], p.Scratch()
	p.depth++
	f.start, f.kind, f.isNested = p.Pos(), nil, isNested
	f.groups, f.dict, f.operandTokens, f.dependsOnValues = f.groups[:0], nil, 0, false
	named := p.readResultNames(f)
	isMisfit := len(p.misfits) > 0 && p.misfits[f.start] != nil
	var op store.Op
	if !isMisfit {
		op = p.readFromTemplate(f, b, named)
	}
	if !op.Exists() {
		blocks := len(p.blocks)
		op = p.readInFull(f, b, named, isMisfit)
		p.blocks = p.blocks[:blocks]
	}

	f.kind = nil
	first := 0
	for _, group := range f.groups {
		p.define(group.name, group.at, op.Results().Slice(first, first+group.count))
		first += group.count
	}
	p.depth--
	p.Release(scratch)
	return op
}

// readInFull reads an op from its name on. It reads a misfit as an opaque op.
func (p *parser) readInFull(f *frame, b store.Block, named int, isMisfit bool) store.Op {
	at, warnings := p.Pos(), len(p.warnings)
	f.generic = p.Peek() == '"'
	if f.generic {
		f.kind = p.readGenericName()
	} else {
		f.kind = p.readCustomName(named)
	}
	f.Reset(f.kind.name, at)
	f.NumNames = named
	f.isOpaque = !f.generic && (isMisfit || f.kind.hooks.Parse == nil)
	if p.mayCutFunctions && (f.isOpaque || f.Name.Traits.Has(ods.IsolatedFromAbove)) {
		p.cutFunctions(f)
	}

	var flags store.Flags
	switch {
	case f.isOpaque:
		return p.readOpaque(f, b)
	case f.generic:
		p.readGeneric(f)
		flags = store.WrittenGeneric
	default:
		f.kind.hooks.Parse(&p.Reader, &f.State)
		p.addTerminators(f)
	}
	end, next := p.End(), p.followerHere()
	if !f.generic {
		p.checkOpEnds(f, next)
	}
	op := p.finishOp(f, b, flags)
	if len(p.warnings) == warnings {
		p.keepTemplate(f, op, end, next)
	}
	return op
}

// maxResults keeps "%r:4000000000 = some.op" from taking memory that the text does not account for.
const maxResults = 1 << 20

func (p *parser) readResultNames(f *frame) (total int) {
	if !p.AtOperand() {
		return 0
	}
	at, text := p.Pos(), p.Text()
	if end := syntax.NameEnd(text, at+1); end > at+1 && strings.HasPrefix(text[end:], " = ") { // as nearly every op has it
		f.groups = append(f.groups, resultGroup{text[at:end], at, 1})
		p.Seek(end + len(" ="))
		return 1
	}
	for more := true; more; more = p.AcceptByte(',') {
		group := resultGroup{at: p.Pos(), count: 1}
		group.name = p.Sigiled('%', "a name for the result")
		if p.AcceptByte(':') {
			count := p.Int()
			if count < 1 || count > maxResults {
				p.FailAtf(group.at, "a group must name from 1 to %d results, but '%s' names %d", maxResults, group.name, count)
			}
			group.count = int(count)
		}
		total += group.count
		f.groups = append(f.groups, group)
	}
	if !p.AcceptByte('=') {
		p.Expected("'=' after the names of the results")
	}
	return total
}

// finishOp creates the op that the frame describes.
func (p *parser) finishOp(f *frame, b store.Block, flags store.Flags) store.Op {
	if f.NumNames != 0 && f.NumNames != len(f.Types) {
		p.FailAtf(f.start, "%d results are named, but '%s' has %d", f.NumNames, f.Name.Text, len(f.Types))
	}
	p.uses = p.uses[:0]
	for i := range f.Operands {
		p.uses = append(p.uses, store.Mention{Value: p.resolve(&f.Operands[i]).ID(), At: uint32(f.Operands[i].At + 1)})
	}
	if f.dict == nil {
		f.dict = p.withDefaults(f.kind, f.Attrs)
	}
	if f.operandTokens != len(f.Operands) {
		flags |= store.Unspliceable
	}
	return p.appendOp(b, &store.OpState{
		Name: f.Name, Types: f.Types, Attrs: f.dict, Props: f.Props, Regions: f.Regions, Successors: f.Successors,
	}, f.start, flags)
}

// appendOp reads an op's location, and creates it at the end of the block with p.uses as its operands.
func (p *parser) appendOp(b store.Block, state *store.OpState, start int, flags store.Flags) store.Op {
	if p.Peek() != 'l' {
		return p.Editor.AppendParsed(b, state, p.uses, span(start, p.End()), flags)
	}
	loc := p.OptionalLoc()
	op := p.Editor.AppendParsed(b, state, p.uses, span(start, p.End()), flags)
	p.locateOp(op, loc)
	return op
}
