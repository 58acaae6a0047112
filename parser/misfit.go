package parser

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An op whose text does not follow the syntax that we know for it may be from another revision. This file takes back what
// was read of such a misfit, so that it can be read again as an opaque op. Reading that goes well pays nothing for it.

// A checkpoint is how much is open between two ops of a block.
type checkpoint struct {
	frames, scopes, blocks int
	names                  *nameTable
	openNames              int
}

func (p *parser) checkpoint() checkpoint {
	return checkpoint{frames: p.depth, scopes: len(p.scopes), blocks: len(p.blocks), names: p.names, openNames: len(p.names.stack)}
}

// rollBack takes back all that was read since the checkpoint, which is the text from an offset up to a fault.
func (p *parser) rollBack(to checkpoint, start int, fault *diag.Error) {
	p.reread += max(0, fault.Span.Start-start)
	if p.hasRereadTooMuch() {
		p.failCertainly(fault.Note(p.place(start), "too many ops that do not fit are nested in each other to keep them all, which is a limit"))
	}
	for _, b := range p.blocks[to.blocks:] {
		p.Editor.DropOps(b)
	}
	p.depth, p.scopes, p.blocks, p.names = to.frames, p.scopes[:to.scopes], p.blocks[:to.blocks], to.names
	for len(p.names.stack) > to.openNames {
		p.names.closeRegion()
	}
	p.names.dropForward(start)
	p.mentions = dropLast(p.mentions, func(m mention) bool { return m.At >= start })
	p.lateLocs = dropLast(p.lateLocs, func(l lateLoc) bool { return l.At >= start })
	p.locAliases = dropLast(p.locAliases, func(at uint32) bool { return int(at) >= start })
	p.warnings = dropLast(p.warnings, func(w *diag.Error) bool { return w.Span.Start >= start })
	p.Seek(start)
}

// hasRereadTooMuch bounds the work on deeply nested misfits, each of which has all that is in it read once more.
func (p *parser) hasRereadTooMuch() bool {
	const mostRereadings, leastAllowed = 32, 1 << 20
	return p.reread > mostRereadings*(p.module.Text.End-p.module.Text.Start)+leastAllowed
}

func dropLast[S ~[]E, E any](list S, drops func(E) bool) S {
	for len(list) > 0 && drops(list[len(list)-1]) {
		list = list[:len(list)-1]
	}
	return list
}

// failCertainly reports a fault that is one in every revision, and whatever the ops around it are.
func (p *parser) failCertainly(fault *diag.Error) {
	p.certain = fault
	panic(fault)
}

// retryAsOpaque goes back to the start of the op that had a fault, and has it read as an opaque op.
// It reports the fault again if that cannot help.
func (p *parser) retryAsOpaque(block checkpoint, fault *diag.Error) {
	f := p.frames[block.frames]
	isInRegion := len(p.scopes) > block.scopes && p.wasReadingOps(&p.scopes[block.scopes])
	switch first := p.misfits[f.start]; {
	case p.refusesMisfits || f.kind == nil || p.hasRereadTooMuch():
		panic(fault)
	case f.generic && !isInRegion:
		p.failCertainly(fault)
	case first != nil && fault != p.certain:
		panic(first) // which says more than that the op's end is in doubt
	case first != nil || f.generic || f.kind.hooks.Parse == nil:
		panic(fault)
	case f.kind.isLoaded(): // without its definition the op would be opaque, and more definitions must not make a file fail
	case isInRegion || fault == p.certain:
		panic(fault)
	case p.isBuiltinFault(f.At, fault):
		p.failCertainly(fault)
	}
	p.rollBack(block, f.start, fault)
	put(&p.misfits, f.start, fault)
	p.warnOfMisfit(f.kind.name.Text, f.At, "an opaque op", fault.Message)
}

// wasReadingOps reports whether a region in which a fault lies is surely one, and not other braces of another revision.
func (p *parser) wasReadingOps(s *scope) bool {
	first := syntax.SkipTrivia(p.Text(), s.start+1)
	startsLine := strings.ContainsAny(p.Text()[s.start:first], "\n\r")
	return s.block.Exists() && (startsLine && strings.HasPrefix(p.Text()[first:], "%") || p.holdsOps(s.start))
}

// isBuiltinFault reports whether a fault lies in an alias, or in a builtin type or attribute, that starts after an offset
// and has that fault wherever it stands.
func (p *parser) isBuiltinFault(from int, fault *diag.Error) bool {
	return p.lookAhead(func() bool {
		for p.Seek(from); p.Pos() <= fault.Span.Start && !p.AtEnd(); {
			if p.atBuiltinLiteral() {
				own := p.Try(func() { p.Attr() })
				if own == nil {
					continue
				}
				if own.Message == fault.Message && own.Span.Start == fault.Span.Start {
					return true
				}
			}
			p.skipToken()
		}
		return false
	})
}

// atBuiltinLiteral reports whether what comes next can only be meant as an alias, or as a builtin type or attribute.
func (p *parser) atBuiltinLiteral() bool {
	return p.lookAhead(func() bool {
		switch c := p.Peek(); {
		case c == '#' || c == '!':
			return p.readSymbol().dialect == ""
		case p.AtNumber():
			p.Number()
			p.Expect(":")
			return p.Type().Elem == nil && !p.At("->") && p.Text()[p.End()-1] != ')'
		}
		return p.AcceptOneOf(builtinKeywords...) >= 0 && p.Peek() == '<'
	})
}

var builtinKeywords = []string{
	"affine_map", "affine_set", "array", "complex", "dense", "dense_resource", "memref", "sparse", "strided", "tensor", "tuple", "vector",
}

// mayFitElsewhere reports whether another revision might let the op at hand use a value of one type where ours wants another:
// one of the types does not fit, or the op's text has the value's type and only our definition implies the other.
func (p *parser) mayFitElsewhere(has, wanted *store.Type) bool {
	isMisfit := func(t *store.Type) bool { return t.Kind == store.OpaqueType && p.dialects.IsComplete(t.Name) }
	if isMisfit(has) || isMisfit(wanted) {
		return true
	}
	spelled, end := map[*store.Type]bool{}, p.End()
	return p.lookAhead(func() bool {
		for p.Seek(p.frame().At); p.Pos() < end; {
			var t *store.Type
			if p.Peek() != '(' && p.Try(func() { t = p.OptionalType() }) == nil && t != nil {
				spelled[t] = true
			} else {
				p.skipToken()
			}
		}
		return spelled[has] && !spelled[wanted]
	})
}

// checkOpEnds fails unless what follows an op in custom syntax can follow an op. Otherwise its syntax has more than we know.
func (p *parser) checkOpEnds(f *frame, next follower) {
	if p.refusesMisfits || f.isNested || next&^(beforeResults|beforeLabel) != 0 || p.AtEnd() {
		return
	}
	if c := p.Peek(); p.atLineStart() && (c == '%' || c == '^' || p.atBareName(f.start)) || p.atNextStatement() {
		return
	}
	p.Expected("the end of the op")
}

// warnOfMisfit says, once for each name, that an op, a type or an attribute is kept in some form, and why.
func (p *parser) warnOfMisfit(name string, at int, form, reason string) {
	p.addMisfitWarning(name, diag.Warningf(p.place(at), "'%s' is kept as %s: %s", name, form, reason))
}

func (f *findings) addMisfitWarning(name string, warning *diag.Error) {
	if first := f.misfitWarnings[name]; first == nil || warning.Span.Start < first.Span.Start {
		put(&f.misfitWarnings, name, warning)
	}
}

// Keep implements store.Misfits.
func (p *parser) Keep(op store.Op, reason string) {
	if p.isClosed {
		p.Editor = p.module.Read()
		defer p.Editor.Close()
	}
	at := syntax.NameOffset(p.Text(), int(op.Span().Start))
	if op.Has(store.WrittenGeneric) {
		p.warnOfMisfit(op.Name().Text, at, "an unregistered op", reason)
		props, attrs := p.rereadAttrs(op, at)
		p.Editor.Unregister(op, props, attrs)
		return
	}
	p.warnOfMisfit(op.Name().Text, at, "an opaque op", reason)
	p.makeOpaque(op)
	p.module.OpaqueOps = p.opaque
}

// rereadAttrs returns the properties and the attributes of an op in generic syntax as they are written.
func (p *parser) rereadAttrs(op store.Op, at int) (props, attrs *store.Attr) {
	p.Seek(at)
	p.Quoted()
	p.OperandsIn("()")
	p.OptionalDelimited("[]", func() { p.Sigiled('^', "a block's name") })
	props = p.readProperties()
	if n := op.NumRegions(); n > 0 {
		p.Seek(int(op.Region(n - 1).Span().End))
		p.Expect(")")
	}
	return props, cmp.Or(p.OptionalDict(), p.Ctx.EmptyDict)
}

// makeOpaque turns an op that was read in its custom syntax into what an opaque op with that text would be.
func (p *parser) makeOpaque(op store.Op) {
	p.Editor.Unregister(op, nil, p.Ctx.EmptyDict)
	op.Set(store.Opaque)
	p.opaque = append(p.opaque, op)
	followsText := !op.Has(store.Unspliceable)
	for region := range op.Regions() {
		for b := range region.Blocks() {
			followsText = followsText && !region.Span().IsEmpty() && !sharesNames(op, b)
			if last := b.Last(); last.Exists() && last.Has(store.Implicit) {
				p.Editor.Erase(last)
			}
		}
	}
	if !followsText {
		p.turnIntoText(op)
	}
	op.Clear(store.Unspliceable)
}

// sharesNames reports whether the op's syntax names the arguments of a block after its operands.
func sharesNames(op store.Op, b store.Block) bool {
	for i := 0; i < op.NumOperands() && b.NumArgs() > 0; i++ {
		if op.Use(i).At() == b.Arg(0).NameAt() {
			return true
		}
	}
	return false
}

// Done implements store.Misfits. It gives the module what has been found so far.
func (p *parser) Done() {
	p.opaque = slices.DeleteFunc(p.opaque, store.Op.Erased)
	slices.SortFunc(p.opaque, func(a, b store.Op) int { return cmp.Compare(a.Span().Start, b.Span().Start) })
	m := p.module
	m.OpaqueOps, m.AmbiguousNames = p.opaque, p.ambiguous
	m.Warnings = slices.AppendSeq(slices.Clone(p.warnings), maps.Values(p.misfitWarnings))
	slices.SortStableFunc(m.Warnings, func(a, b *diag.Error) int {
		return cmp.Or(a.Span.Start-b.Span.Start, strings.Compare(a.Message, b.Message))
	})
	m.FindIsolatedRegions()
}
