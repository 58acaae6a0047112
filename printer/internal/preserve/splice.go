package preserve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// keepsText reports whether all that has changed in an op's own text is names.
func (p *printer) keepsText(op store.Op) bool {
	if op.Has(store.Fresh | store.Implicit | store.Outdated) {
		return false
	}
	if op.Has(store.Opaque) {
		return true
	}
	if !op.Has(store.WrittenGeneric) && (op.Has(store.OperandsChanged) || p.has(op, usesRenamed)) {
		if hooks := p.Hooks(op); op.Has(store.Unspliceable) ||
			hooks.Fits != nil && !hooks.FitsBySignature && mayRepeatOperand(op) && !hooks.Fits(op) {
			return false
		}
		if op.NumRegions() > 0 && p.try(op).shadows {
			return false
		}
	}
	for i := range op.NumSuccessors() {
		if p.labels[op.Successor(i)] != "" {
			return false
		}
	}
	return op.NumRegions() == 0 || !p.hidesChange(op)
}

// mayRepeatOperand reports whether a value may now be two operands of the op, which some syntax reads as one.
func mayRepeatOperand(op store.Op) bool {
	const mostCompared = 8
	if op.NumOperands() > mostCompared {
		return true
	}
	var ids [mostCompared]uint32
	for i := range op.NumOperands() {
		if ids[i] = op.Use(i).Value().ID(); slices.Contains(ids[:i], ids[i]) {
			return true
		}
	}
	return false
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

// A splice is a place in an op's text that is not simply copied.
type splice struct {
	at    int
	kind  spliceKind
	value store.Value
	block store.Block
}

type spliceKind uint8

const (
	spliceUse        spliceKind = iota // of value
	spliceDefinition                   // of the group that starts with value
	spliceSuccessor                    // block
	spliceBody                         // of block
)

// splice copies an op from the cursor on, with the present names, and goes into its blocks.
func (p *printer) splice(op store.Op, s *setting) {
	start := len(p.splices)
	p.head(op, s)
	if op.Has(store.OperandsChanged) || p.has(op, usesRenamed) {
		for i := range op.NumOperands() {
			use := op.Use(i)
			if at, v := int(use.At()), use.Value(); !p.plainlyNames(at, v) {
				p.splices = append(p.splices, splice{at: at - 1, kind: spliceUse, value: v})
			}
		}
	}
	if op.Has(store.Opaque) && op.NumSuccessors() > 0 {
		for ref := range render.References(op) {
			if ref.Block.Exists() {
				p.splices = append(p.splices, splice{at: ref.Start, kind: spliceSuccessor, block: ref.Block})
			}
		}
	}
	var inside setting
	if op.NumRegions() > 0 {
		// An op in generic syntax passes the default dialect of its place on.
		generic := op.Has(store.WrittenGeneric)
		inside = setting{indent: p.indentation(), foreign: s.foreign && generic}
		if !generic {
			inside.dialect = render.DialectInside(op)
		}
		if inside.foreign || !p.isClean(op) {
			p.addBlocks(op)
		}
	}
	p.apply(start, &inside)
	p.copyTo(int(op.Span().End))
}

// plainlyNames reports true for most uses that still spell their value's name. The offset is that just after the %.
func (p *printer) plainlyNames(at int, v store.Value) bool {
	if !p.names.keepsName(v) || v.HasSiblings() {
		return false
	}
	text, own := p.text, int(v.NameAt())
	end := syntax.NameEnd(text, own)
	for ; own < end; own, at = own+1, at+1 {
		if at == len(text) || text[at] != text[own] {
			return false
		}
	}
	rest := text[at:]
	return len(rest) > 1 && (rest[0] == ',' || rest[0] == ')' || rest[0] == ']' || rest[:2] == " :")
}

func (p *printer) addBlocks(op store.Op) {
	for region := range op.Regions() {
		for b := range region.Blocks() {
			p.addDefinitions(b.Args())
			if b.HasText() {
				p.splices = append(p.splices, splice{at: int(b.Body().Start), kind: spliceBody, block: b})
			}
		}
	}
}

func (p *printer) addDefinitions(values store.Range) {
	for _, v := range values.All() {
		if v.NameAt() != 0 && p.names.isGivenUp(v) {
			p.splices = append(p.splices, splice{at: int(v.NameAt()) - 1, kind: spliceDefinition, value: v})
		}
	}
}

// head brings the op's result names and its name up to date.
func (p *printer) head(op store.Op, s *setting) {
	if (s.foreign || p.has(op, holdsRenamed)) && op.NumResults() > 0 {
		if start := len(p.splices); op.Result(0).NameAt() != 0 {
			p.addDefinitions(op.Results())
			p.apply(start, s)
		} else if op.IsUsed() {
			p.resultNames(op)
		}
	}
	if name := op.Name(); s.foreign && !op.Has(store.WrittenGeneric) && name.Dialect != s.dialect {
		if at := syntax.NameOffset(p.text, int(op.Span().Start)); !strings.HasPrefix(p.text[at:], name.Text) {
			p.copyTo(at)
			p.W.Text(name.Dialect, ".")
		}
	}
}

// apply copies the source up to the last of the splices from an index on, makes them, and drops them from the list.
func (p *printer) apply(start int, inside *setting) {
	end := len(p.splices)
	for i := start + 1; i < end; i++ {
		if p.splices[i].at < p.splices[i-1].at {
			slices.SortFunc(p.splices[start:], func(a, b splice) int { return cmp.Compare(a.at, b.at) })
			break
		}
	}
	for i := start; i < end; i++ {
		switch next := p.splices[i]; next.kind {
		case spliceUse:
			p.spliceUse(next.at, next.value)
		case spliceDefinition:
			p.copyTo(next.at)
			p.W.Buf = p.appendGroup(p.W.Buf, next.value)
			p.resume(syntax.NameEnd(p.text, next.at+1))
		case spliceSuccessor:
			p.copyTo(next.at)
			p.Successor(next.block)
			p.resume(syntax.NameEnd(p.text, next.at+1))
		case spliceBody:
			p.body(next.block, *inside)
		}
	}
	p.splices = p.splices[:start]
}

func (p *printer) spliceUse(at int, v store.Value) {
	p.copyTo(at)
	buf, end := p.W.Buf, syntax.UseEnd(p.text, at+1)
	spliced := p.AppendValue(buf, v)
	// A name that is still right stays as it was spelled, with or without "#0".
	if old, now := p.text[at:end], spliced[len(buf):]; len(now) > 2 && string(now[len(now)-2:]) == "#0" && string(now[:len(now)-2]) == old ||
		strings.TrimSuffix(old, "#0") == string(now) {
		return
	}
	p.W.Buf = spliced
	p.resume(end)
}

// resume goes on at an offset, after a name that has taken the place of the text up to there.
func (p *printer) resume(offset int) {
	if p.at = offset; syntax.Joins(p.text, offset) {
		p.W.Byte(' ')
	}
}

// body writes a block of an op whose text is being copied.
func (p *printer) body(b store.Block, s setting) {
	if last := b.Last(); last.Exists() && isImplied(last) {
		s.hidden = last
	}
	p.block(b, &s)
	if b.Label().IsEmpty() && needsLabel(b, b.Parent().Has(store.WrittenGeneric)) {
		relabel(p.labels, b.Region())
		p.addLine(int(b.Body().End), s.indent, s.indent, func() { p.Label(b) })
	}
}
