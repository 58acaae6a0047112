package parser

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func (p *parser) readGenericName() *opKind {
	at := p.Pos()
	name := p.Quoted()
	if kind := p.kinds[name]; kind != nil {
		return kind
	}
	if name == "" || strings.IndexByte(name, 0) >= 0 {
		p.FailAtf(at, "the name of an op cannot be empty or hold a null byte")
	}
	return p.kindOf(name)
}

// readGeneric reads (operands) [successors] <properties> (regions) {attributes} : type.
func (p *parser) readGeneric(f *frame) {
	f.Add(p.OperandsIn("()")...)
	if p.AcceptByte('[') {
		p.List(func() { f.Successors = append(f.Successors, p.Successor()) })
		p.Expect("]")
	}
	propsAt := p.Pos()
	f.Props = p.readProperties()
	if p.AcceptByte('(') {
		p.List(func() { f.AddRegion(p.Region(nil)) })
		p.Expect(")")
	}
	f.dict = p.OptionalDict()
	if f.dict == nil {
		f.dict = p.Ctx.EmptyDict
	}
	p.Expect(":")
	p.readSignature(f)
	switch {
	case f.Name.Def == nil:
	case f.Props != nil && f.Props.Kind != store.DictAttr:
		reason := fmt.Sprintf("expected a dictionary for the properties of '%s', but found %s", f.Name.Text, f.Props)
		if p.refusesMisfits {
			p.FailAtf(propsAt, "%s", reason)
		}
		p.warnOfMisfit(f.Name.Text, f.At, "an unregistered op", reason)
		f.Name = f.kind.opaqueName(p.Ctx)
	case f.kind.mayStayGeneric:
		p.mergeAndNoteProperties(f, propsAt)
	default:
		p.mergeProperties(f, propsAt)
	}
}

// readProperties reads "<...>", or returns nil if that is not next.
func (p *parser) readProperties() *store.Attr {
	if !p.AcceptByte('<') {
		return nil
	}
	props := p.OptionalDict()
	if props == nil {
		props = p.Attr()
	}
	p.Expect(">")
	return props
}

func (p *parser) readSignature(f *frame) {
	at := p.Pos()
	var inputs, results []*store.Type
	if p.Peek() == '(' { // reading the parts spares interning a type for each signature
		inputs = p.ParenTypes()
		p.Expect("->")
		results = p.ResultTypes()
	} else {
		t := p.FunctionType()
		inputs, results = t.Inputs, t.Results
	}
	if len(inputs) != len(f.Operands) {
		p.FailAtf(at, "expected %d operand types, one for each operand, but found %d", len(f.Operands), len(inputs))
	}
	p.SetTypes(f.Operands, inputs)
	f.AddResults(results...)
}

// mergeProperties puts a registered op's inherent attributes among its others, wherever they were written.
// Properties that its definition lacks stay apart, so that they are printed again.
func (p *parser) mergeProperties(f *frame, propsAt int) {
	for _, entry := range f.dict.Entries {
		if f.Props != nil { // without any, as in older files, the dictionary holds the properties
			entry.Name = syntax.DiscardableName(f.Name.Def, entry.Name)
		}
		f.Set(f.Name.Def.CurrentName(entry.Name), entry.Value)
	}
	var foreign []store.NamedAttr
	if f.Props != nil {
		for _, entry := range f.Props.Entries {
			if name := f.Name.Def.CurrentName(entry.Name); f.Name.Def.IsInherent(name) {
				if other := f.Get(name); other != nil && other != entry.Value {
					p.warnings = append(p.warnings, diag.Warningf(p.place(propsAt), "'%s' is given as a property too, so the attribute %s is ignored", name, other))
				}
				f.Set(name, entry.Value)
			} else {
				foreign = append(foreign, entry)
			}
		}
	}
	f.dict, f.Props = nil, nil
	if foreign != nil {
		f.Props = p.Ctx.Dict(foreign)
	}
}
