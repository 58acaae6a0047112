package parser

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Most lines of a large file repeat an earlier one but for the names of their values and blocks. So once an op that fills its line
// has been read in full, what came of it is kept under that line with the names left out, and the next such line is not
// parsed at all. A template applies only where everything else that reading may depend on is the same too.
// Generic ops with no definition all read alike, so their names are left out as well, and the templates fit in the cache.
type template struct {
	key          string // see line.key
	kind         *opKind
	name         *store.OpName
	attrs, props *store.Attr
	results      []*store.Type
	operands     []templateOperand
	successors   []int // which name of the line each is
	flags        store.Flags

	named          int
	defaultDialect string
	// followers holds the sorts of token before which the op is known to end.
	followers follower
	// repeats tells which names are equal, for a syntax that may care. It is nil for any other.
	repeats []uint8
}

type templateOperand struct {
	blank int32 // which name of the line it is
	index int32 // the number after its #
	typ   *store.Type
}

const (
	longestLine = 1 << 12
	mostBlanks  = 32
	// leastTemplateText spares a small file the cost of keeping templates that it would hardly use.
	leastTemplateText = 1 << 12
)

// undefinedGenericName returns the name of a generic op that has been met before and has no definition, and where the
// name ends. For any other op it returns nil and where the name starts.
func (p *parser) undefinedGenericName() (name *store.OpName, end int) {
	if rest := p.Rest(); p.Peek() == '"' {
		length := strings.IndexByte(rest[1:min(len(rest), longestLine)], '"')
		if kind := p.kinds[rest[1:1+max(length, 0)]]; kind != nil && kind.readsLikeAny && strings.HasPrefix(rest[1+length:], `"(`) {
			return kind.name, p.Pos() + length + len(`""`)
		}
	}
	return nil, p.Pos()
}

// readFromTemplate reads an op from its name on, or reads nothing and returns none.
func (p *parser) readFromTemplate(f *frame, b store.Block, named int) store.Op {
	if len(p.templates) == 0 {
		return store.Op{}
	}
	l := &p.line
	undefined, from := p.undefinedGenericName()
	l.start = p.Pos()
	if !l.scan(p.Text(), from) {
		return store.Op{}
	}
	t := p.templates.find(l.key)
	if t == nil || t.named != named || t.defaultDialect != p.scope().defaultDialect || t.repeats != nil && !slices.Equal(t.repeats, l.findRepeats(p.Text())) {
		return store.Op{}
	}
	before := p.End()
	p.Seek(l.end)
	if t.followers&p.followerHere() == 0 {
		p.Seek(before)
		return store.Op{}
	}

	p.uses = p.uses[:0]
	for _, operand := range t.operands {
		name := l.blanks[operand.blank]
		v, _ := p.names.find(name.at, name.end-name.at)
		if !v.Exists() || operand.index != 0 || v.TypeID() != operand.typ.ID() {
			f.kind, f.generic, f.At = t.kind, t.flags == store.WrittenGeneric, l.start // for a fault
			v = p.resolve(&syntax.Operand{Name: p.Text()[name.at:name.end], At: name.at, Index: int(operand.index), Type: operand.typ})
		}
		p.uses = append(p.uses, store.Mention{Value: v.ID(), At: uint32(name.at + 1)})
	}
	state := &p.plain
	state.Name, state.Attrs, state.Props, state.Types = t.name, t.attrs, t.props, t.results
	state.Successors = state.Successors[:0]
	for _, i := range t.successors {
		name := l.blanks[i]
		state.Successors = append(state.Successors, p.blockNamed(p.Text()[name.at:name.end], name.at))
	}
	if undefined != nil {
		state.Name = undefined
	}
	p.written.sawCustom = p.written.sawCustom || t.kind.mayStayGeneric && t.flags != store.WrittenGeneric
	return p.appendOp(b, state, f.start, t.flags)
}

// keepTemplate remembers an op whose syntax ended at an offset, before a token of the sort next.
func (p *parser) keepTemplate(f *frame, op store.Op, end int, next follower) {
	l := &p.line
	if len(p.templates) == 0 || l.start != f.At || l.end != end || next == 0 || f.dependsOnValues || op.Has(store.Unspliceable) ||
		len(f.Operands)+len(f.Successors) != len(l.blanks) || len(f.Regions) > 0 {
		return
	}
	t := &template{
		kind: f.kind, name: f.Name, attrs: f.dict, props: f.Props, results: slices.Clone(f.Types), operands: make([]templateOperand, 0, len(f.Operands)),
		named: f.NumNames, defaultDialect: p.scope().defaultDialect, followers: next,
	}
	for _, operand := range f.Operands {
		i := slices.IndexFunc(l.blanks, func(b blank) bool { return b.at == operand.At })
		if i < 0 {
			return
		}
		t.operands = append(t.operands, templateOperand{int32(i), int32(operand.Index), operand.Type})
	}
	for _, block := range f.Successors {
		i := slices.IndexFunc(l.blanks, func(b blank) bool { return p.isLabelOf(p.Text()[b.at:b.end], block) })
		if i < 0 || slices.Contains(t.successors, i) {
			return
		}
		t.successors = append(t.successors, i)
	}
	if f.generic {
		t.flags = store.WrittenGeneric
	} else if slices.ContainsFunc(f.dict.Entries, mayMergeOperands) {
		t.repeats = append([]uint8{}, l.findRepeats(p.Text())...)
	}
	if old := p.templates.find(l.key); old != nil && old.named == t.named && old.defaultDialect == t.defaultDialect && slices.Equal(old.repeats, t.repeats) {
		t.followers |= old.followers
	}
	if p.sharesTemplates && p.hasNotedText() {
		p.forgetTemplates()
	}
	p.templates.add(l.key, t)
}

// mayMergeOperands reports whether an attribute may come from subscripts such as [%i, %i + 1], where equal names are one operand.
func mayMergeOperands(entry store.NamedAttr) bool {
	return entry.Value.Kind == store.AffineMapAttr || entry.Value.Kind == store.IntegerSetAttr
}
