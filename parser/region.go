package parser

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A scope is a region that is being read.
type scope struct {
	region store.Region
	block  store.Block // the one being filled
	owner  *opKind
	number uint32 // rises with each region of a name table
	// reach is the number of the outermost region whose values may be used here.
	reach          uint32
	defaultDialect string
	definesValues  bool

	start    int  // the offset of its brace
	isOpaque bool // it is a region of an opaque op
	// takesBareNames is set where the default dialect is not known, so that any name may be that of an op.
	takesBareNames bool
	// hidesBelow is the number of the innermost region of an opaque op that this is or lies in, or 0. The names of regions
	// with lower numbers may be defined again here. hidesFrom is the offset of that region.
	hidesBelow uint32
	hidesFrom  int

	serial          uint32 // unique among the regions of the parser, and never 0
	undefinedLabels int
	firstMention    int // in parser.mentions
}

func (p *parser) scope() *scope { return &p.scopes[len(p.scopes)-1] }

// openScope opens a region of the op at hand or, if there is none, the outermost one.
func (p *parser) openScope(region store.Region, owner *opKind, start int) *scope {
	p.opened++
	s := scope{serial: p.opened, firstMention: len(p.mentions), region: region, owner: owner, number: p.names.openRegion(), start: start}
	s.reach = s.number
	if def := owner.name.Def; def != nil {
		s.defaultDialect = def.DefaultDialect
	}
	if f := p.frame(); f != nil {
		outer := p.scope()
		s.hidesBelow, s.hidesFrom = outer.hidesBelow, outer.hidesFrom
		if f.isOpaque || !owner.name.Traits.Has(ods.IsolatedFromAbove) {
			s.reach = min(s.number, outer.reach)
		}
		if f.isOpaque {
			s.isOpaque, s.takesBareNames = true, true
			s.hidesBelow, s.hidesFrom = s.number, start
		} else if f.generic {
			s.defaultDialect, s.takesBareNames = outer.defaultDialect, outer.takesBareNames
		}
	}
	p.scopes = append(p.scopes, s)
	return p.scope()
}

func (p *parser) closeScope() {
	s := p.scope()
	p.checkLabels()
	p.resolveMentions(s)
	p.names.closeRegion()
	p.scopes = p.scopes[:len(p.scopes)-1]
	p.takeOverMentions(s.firstMention)
}

// Region implements syntax.Grammar.
func (p *parser) Region(args []syntax.Argument) store.Region {
	start := p.Pos()
	p.Nest()
	p.Expect("{")
	region := p.Editor.NewRegion()
	p.openScope(region, p.frame().kind, start)
	if len(args) > 0 && args[0].Name != "" {
		if p.Peek() == '^' {
			p.Failf("the entry block cannot have a label, since its arguments are already named")
		}
		p.readBlockBody(p.startBlock(p.Editor.NewBlock(nil), args), store.Span{})
	} else if p.Peek() != '^' && p.Peek() != '}' {
		p.readBlockBody(p.startBlock(p.Editor.NewBlock(nil), nil), store.Span{})
	}
	for p.Peek() == '^' {
		p.readLabelledBlock()
	}
	if !p.AcceptByte('}') {
		p.failUnclosed(start)
	}
	p.closeScope()
	p.Unnest()
	region.SetSpan(span(start, p.End()))
	return region
}

func (p *parser) failUnclosed(start int) {
	fault := syntax.Catch(func() { p.Expected("an op or '}'") })
	panic(fault.Note(p.place(start), "the region opens here"))
}

// ShadowingRegion implements syntax.Grammar.
func (p *parser) ShadowingRegion(args []syntax.Argument) store.Region {
	outer := p.names
	p.names = newNameTable(p.module)
	hidesBelow := p.scope().hidesBelow
	p.scope().hidesBelow = 0 // which is a number of the other table
	defer func(i int) { p.scopes[i].hidesBelow = hidesBelow }(len(p.scopes) - 1)
	region := p.Region(args)
	p.names.checkResolved(p)
	p.names = outer
	return region
}

func (p *parser) startBlock(b store.Block, args []syntax.Argument) store.Block {
	s := p.scope()
	s.block = b
	p.blocks = append(p.blocks, b)
	p.Editor.AppendBlock(s.region, b)
	types := make([]*store.Type, 0, 8)
	for _, arg := range args {
		if arg.Type == nil {
			p.FailAtf(arg.At, "no type is given for '%s'", arg.Name)
		}
		types = append(types, arg.Type)
	}
	p.Editor.SetArgs(b, types)
	for i, arg := range args {
		p.define(arg.Name, arg.At, b.Args().Slice(i, i+1))
		p.locateArgument(b.Arg(i), arg.Loc)
	}
	return b
}

func (p *parser) readBlockBody(b store.Block, label store.Span) {
	start := p.End()
	if p.atOp() {
		p.readOps(b, math.MaxInt)
	}
	b.SetText(label, span(start, p.End()))
}

// atOp reports whether the next token starts nothing else that may follow an op.
func (p *parser) atOp() bool {
	switch p.Peek() {
	case '^', '}', '#', '!', '{', 0:
		return false
	}
	return true
}

// readOps reads at least one op, and those that follow it and start ahead of an offset.
func (p *parser) readOps(b store.Block, limit int) {
	between := p.checkpoint()
	for {
		fault := p.Try(func() {
			for more := true; more; more = p.atOp() && p.Pos() < limit {
				if p.mayCutBlocks && b.NumOps() == longBlock {
					p.cutBlock()
				}
				if len(p.waiting) == 0 || !p.adoptChunk(b) {
					p.readOp(b, false)
				}
			}
		})
		if fault == nil {
			return
		}
		p.retryAsOpaque(between, fault)
	}
}
