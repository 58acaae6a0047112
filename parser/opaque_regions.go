package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The braces of an opaque op that hold ops are read as a region. A name ahead of it that no outer value has is an argument
// if the region uses it. Where the owner of a name is in doubt, the region stays text.

// readOpaqueRegion reads the braces that come next as a region of the op at hand, or failing that as text.
func (p *parser) readOpaqueRegion(f *frame, text *opaqueText) {
	start := p.Pos()
	p.sortHeaderNames(text)
	if p.misfits[start] == nil && !p.usesDeclaredName(f, text) {
		before := p.checkpoint()
		fault := p.Try(func() { f.AddRegion(p.Region(nil)) })
		if fault == nil {
			p.addArguments(f.Regions[len(f.Regions)-1], text)
			return
		}
		if fault == p.certain {
			panic(fault)
		}
		p.rollBack(before, start, fault)
		put(&p.misfits, start, fault)
		p.warnOfUnread(f.Name.Text, fault.Span.Start, fault.Message)
	}
	p.scanBraces(f, text)
	text.sorted = len(text.names) // a later region sees none of these
}

func (p *parser) warnOfUnread(name string, at int, reason string) {
	p.addMisfitWarning("{"+name, diag.Warningf(p.place(at), "a region of '%s' is kept as text, so no op in it can match: %s", name, reason))
}

func (p *parser) warnOfAmbiguous(owner string, name syntax.Operand) {
	p.warnOfUnread(owner, name.At, "'"+name.Name+"' may be an outer value or an argument of the region; give the op's definition with --dialect")
}

// sortHeaderNames makes each name that has been scanned since the last region a candidate argument, unless it is an outer one.
func (p *parser) sortHeaderNames(text *opaqueText) {
	if text.header == 0 {
		text.header = p.names.openRegion()
	}
	for _, name := range text.names[text.sorted:] {
		_, region := p.names.find(name.At, len(name.Name))
		_, isAwaited := p.names.forward[forwardKey{name.Name, 0}]
		switch {
		case region == text.header || name.Index > 0:
		case !isAwaited && !p.isOuter(name.Operand):
			candidate := p.Editor.NewPlaceholder(p.Ctx.Unknown)
			candidate.SetNameAt(uint32(name.At + 1))
			p.names.hide(name.At, len(name.Name), candidate, text.header)
			text.candidates = append(text.candidates, candidate)
		case name.looksDeclared:
			add(&text.declared, name.Name)
		}
	}
	text.sorted = len(text.names)
}

// usesDeclaredName reports whether the braces that come next hold an outer name which the op may as well have declared.
func (p *parser) usesDeclaredName(f *frame, text *opaqueText) (found bool) {
	if len(text.declared) == 0 {
		return false
	}
	here, inside := p.Scanner, &opaqueText{}
	p.scanBraces(f, inside)
	p.Scanner = here
	for _, name := range inside.names {
		if text.declared[name.Name] {
			p.warnOfAmbiguous(f.Name.Text, name.Operand)
			add(&text.ambiguous, name.Name)
			found = true
		}
	}
	return found
}

// addArguments gives a region that has just been read the candidates that it uses as arguments.
func (p *parser) addArguments(region store.Region, text *opaqueText) {
	var used []store.Value
	var types []*store.Type
	for _, candidate := range text.candidates {
		if candidate.IsUsed() {
			used = append(used, candidate)
			types = append(types, candidate.Type())
		}
	}
	if len(used) == 0 {
		return
	}
	for i, arg := range p.Editor.AppendArgs(region.Entry(), types).All() {
		arg.SetNameAt(used[i].NameAt())
		p.Editor.ReplaceUses(used[i], arg)
		used[i].SetType(p.Ctx.Unknown)
		add(&text.arguments, p.nameOf(arg))
	}
}

// nameOf returns the name of a value in the source, with its %.
func (p *parser) nameOf(v store.Value) string { return p.nameAt(int(v.NameAt()) - 1) }

func (f *findings) noteAmbiguous(op store.Op, name string, how store.Ambiguity) {
	names := f.ambiguous[op]
	put(&names, name, max(names[name], how))
	put(&f.ambiguous, op, names)
}

// turnIntoText drops the regions of an opaque op, and gives it a use for each name of an outer value in all of its text.
func (p *parser) turnIntoText(op store.Op) {
	whole, text := op.Span(), p.Text()
	outer := map[string]store.Value{} // by the text of a use
	for inner := range op.Walk() {
		for name := range p.ambiguous[inner] {
			p.noteAmbiguous(op, name, store.MayBeOwn)
		}
		for i, v := range inner.Operands().All() {
			isInner := v.Definer() != op && whole.Start < v.NameAt() && v.NameAt() < whole.End
			if at := int(inner.Use(i).At()); at != 0 && (inner == op || !isInner) {
				outer[text[at-1:syntax.UseEnd(text, at)]] = v
			}
		}
	}
	for inner := range op.Walk() {
		for region := range inner.Regions() {
			p.noteHiding(op, region, outer)
		}
	}
	for region := range op.Regions() {
		p.Editor.DropRegion(region)
	}
	var uses []store.Mention
	start := syntax.NameOffset(text, int(whole.Start))
	for at := range syntax.Mentions(text[start:whole.End], "%") {
		at += start + 1
		if v := outer[text[at-1:syntax.UseEnd(text, at)]]; v.Exists() {
			uses = append(uses, store.Mention{Value: v.ID(), At: uint32(at)})
		}
	}
	p.Editor.ReplaceMentions(op, uses)
}

// noteHiding notes as ambiguous in op each name that a region in it defines and that an outer value has too.
func (p *parser) noteHiding(op store.Op, region store.Region, outer map[string]store.Value) {
	note := func(values store.Range) {
		for _, v := range values.All() {
			if v.NameAt() != 0 && outer[p.nameOf(v)].Exists() {
				p.noteAmbiguous(op, p.nameOf(v), store.MayBeOwn)
			}
		}
	}
	for b := range region.Blocks() {
		note(b.Args())
		for inner := range b.Ops() {
			note(inner.Results())
		}
	}
}
