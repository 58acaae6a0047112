package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A part is what has been read of one group of operands or results.
type part struct {
	operands []syntax.Operand
	types    typeList
	rare     *rarePart
}

type rarePart struct {
	sizes []int             // of a variadic of variadics
	args  []syntax.Argument // from block-args
}

// A typeList holds types without memory of its own in the common case: if each is set, every value has that type.
type typeList struct {
	each *store.Type
	list []*store.Type
}

func (l typeList) isEmpty() bool { return l.each == nil && len(l.list) == 0 }

func (l typeList) slice() []*store.Type {
	if l.each != nil {
		return []*store.Type{l.each}
	}
	return l.list
}

// An opReader reads one op. The parts are passed beside it, which lets them stay on the stack.
type opReader struct {
	*opFormat
	r     *syntax.Reader
	s     *syntax.State
	built *built
}

func (f *opFormat) parse(r *syntax.Reader, s *syntax.State) {
	var few [6]part
	parts := few[:]
	if f.allResults >= len(few) {
		var more [16]part
		parts = more[:]
		if f.allResults >= len(more) {
			parts = make([]part, f.allResults+1)
		}
	}
	p := opReader{f, r, s, builtFor(r.Ctx, s.Name, f)}
	for _, region := range f.def.Regions {
		if !region.Variadic {
			s.Regions = append(s.Regions, store.Region{})
		}
	}
	for _, successor := range f.def.Successors {
		if !successor.Variadic {
			s.Successors = append(s.Successors, store.Block{})
		}
	}
	p.run(f.steps, parts)
	p.finish(parts)
}

func (p *opReader) run(steps []step, parts []part) {
	r := p.r
	for i := range steps {
		switch s := &steps[i]; s.kind {
		case literalStep:
			if !r.Accept(s.text) && !s.optional {
				r.Expect(s.text)
			}
		case operandsStep:
			p.operands(s, &parts[s.refs[0].index])
		case typesStep:
			parts[s.refs[0].index].types = p.types(s)
		case attrDictStep:
			if s.text == "" {
				r.AttrDict(p.s)
			} else {
				r.AttrDictWithKeyword(p.s)
			}
		case attrStep:
			p.attr(s)
		case groupStep:
			p.group(s, parts)
		case flagStep:
			p.s.Set(p.def.Attrs[s.refs[0].index].Name, r.Ctx.Unit)
		case functionTypeStep:
			p.functionType(s, parts)
		case sameTypeStep:
			p.sameType(s, parts)
		case customStep:
			p.custom(s, parts)
		case oilistStep:
			p.oilist(s, parts)
		case propDictStep:
			p.propDict()
		case regionsStep:
			p.regions(s, parts)
		case successorsStep:
			p.successors(s)
		case affineStep:
			p.affine(s, parts)
		case blockArgsStep:
			p.blockArgs(&parts[s.refs[0].index])
		}
	}
}

// group takes the first branch if its opening step reads anything.
func (p *opReader) group(s *step, parts []part) {
	first := &s.branches[0]
	rest, before := first.opener()+1, p.r.Pos()
	p.run(first.steps[:rest], parts)
	if p.r.Pos() != before {
		p.run(first.steps[rest:], parts)
	} else {
		p.run(s.branches[1].steps, parts)
	}
}

func (p *opReader) oilist(s *step, parts []part) {
	var few [32]bool
	seen := append(few[:0], make([]bool, len(s.branches))...)
	for i := 0; i < len(s.branches); i++ {
		clause := s.branches[i].steps[0].branches[0].steps
		if !p.r.At(clause[0].text) {
			continue
		}
		if seen[i] {
			p.r.Failf("the clause '%s' is given twice", clause[0].text)
		}
		p.run(clause, parts)
		seen[i], i = true, -1
	}
}

func (p *opReader) operands(s *step, into *part) {
	r := p.r
	switch arity := p.arity(s.refs[0].index); {
	case arity == ods.Variadic:
		into.operands = r.Operands()
	case arity == ods.VariadicOfVariadic:
		into.rare = &rarePart{}
		for more := r.Peek() == '('; more; more = r.AcceptByte(',') {
			inner := r.OperandsIn("()")
			into.operands, into.rare.sizes = append(into.operands, inner...), append(into.rare.sizes, len(inner))
		}
	case arity == ods.Single && !s.optional || r.AtOperand():
		into.operands = r.OneOperand()
	}
}

func (p *opReader) types(s *step) (types typeList) {
	r := p.r
	switch p.arity(s.refs[0].index) {
	case ods.Single:
		types.each = s.class.readType(r, s.optional)
	case ods.Optional:
		if t := r.OptionalType(); t != nil {
			types.list = []*store.Type{t}
		}
	case ods.Variadic:
		types.list = r.OptionalTypes()
	case ods.VariadicOfVariadic:
		for more := r.Peek() == '('; more; more = r.AcceptByte(',') {
			types.list = append(types.list, r.ParenTypes()...)
		}
	}
	return types
}

func (p *opReader) functionType(s *step, parts []part) {
	at := p.r.Pos()
	if s.optional && p.r.Peek() != '(' {
		return
	}
	t := p.r.FunctionType()
	inputs, last := t.Inputs, len(s.refs)-1
	for i, r := range s.refs[:last] {
		n := len(inputs)
		if i < last-1 && p.arity(r.index) == ods.Single {
			n = 1
		} else if i < last-1 {
			n = len(parts[r.index].operands)
		}
		if n > len(inputs) {
			p.r.FailAtf(at, "expected a type for each operand, but found only %d", len(t.Inputs))
		}
		parts[r.index].types, inputs = typeList{list: inputs[:n]}, inputs[n:]
	}
	parts[s.refs[last].index].types = typeList{list: t.Results}
}

func (p *opReader) sameType(s *step, parts []part) {
	// A parenthesis starts the functional type of another alternative.
	if p.r.Peek() == '(' {
		p.r.Expected("a type that is not a function type")
	}
	t := s.class.readType(p.r, s.optional)
	for _, r := range s.refs {
		parts[r.index].types = typeList{each: t}
	}
}

func (p *opReader) attr(s *step) {
	r, index := p.r, s.refs[0].index
	attr, t := &p.def.Attrs[index], p.built.valueTypes[index]
	var value *store.Attr
	switch {
	case attr.Keyword != "":
		if !s.optional || r.At(attr.Keyword) {
			r.Expect(attr.Keyword, "<")
			value = p.enum(attr, t)
			r.Expect(">")
		}
	case isBareEnum(attr):
		if !s.optional || AtEnum(r, attr.Enum) {
			value = p.enum(attr, t)
		}
	case attr.Kind == ods.AttrSymbolName:
		if !s.optional || r.Peek() == '@' {
			value = r.Ctx.String(r.SymbolName())
		}
	case attr.Kind == ods.AttrMaybe:
		if !r.Accept("none") {
			value = s.class.readAttr(r, t, s.optional)
			if value != nil {
				value = r.Ctx.Array(value)
			}
		}
	case attr.Property && attr.Kind == ods.AttrUnit && r.Accept("unit_absent"):
	default:
		value = s.class.readAttr(r, t, s.optional)
	}
	if value != nil {
		p.s.Set(attr.Name, value)
	}
}

// isBareEnum reports whether the attribute is written as the name of its case.
func isBareEnum(attr *ods.Attribute) bool {
	return attr.Enum != nil && (attr.Kind == ods.AttrIntEnum || attr.Property)
}

func (p *opReader) enum(attr *ods.Attribute, t *store.Type) *store.Attr {
	ctx, value := p.r.Ctx, int64(ReadEnum(p.r, attr.Enum))
	if attr.Kind != ods.AttrIntEnum && attr.Constraint != nil && ctx.Defs().Attr(attr.Constraint.Class) != nil {
		return ctx.DialectAttr(attr.Constraint.Class, ctx.Int(ctx.I64, value))
	}
	if t == nil {
		t = ctx.IntType(attr.Enum.Width)
	}
	return ctx.Int(t, value)
}

func (p *opReader) propDict() {
	at, known := p.r.Pos(), len(p.s.Attrs)
	if !p.r.AcceptByte('<') {
		return
	}
	if p.r.Peek() == '#' {
		alias := p.r.Attr()
		if alias.Kind != store.DictAttr {
			p.r.FailAtf(at, "expected a dictionary of properties, but found '%s'", alias)
		}
		p.s.Attrs = append(p.s.Attrs, alias.Entries...)
	} else {
		p.s.Attrs = p.r.Entries(p.s.Attrs)
	}
	p.r.Expect(">")
	for _, entry := range p.s.Attrs[known:] {
		if !p.def.IsInherent(entry.Name) {
			p.r.FailAtf(at, "'%s' has no property '%s'", p.def.Name, entry.Name)
		}
	}
}

func (f *opFormat) isRegionList(index int) bool {
	return index == everything || f.def.Regions[index].Variadic
}

func (f *opFormat) isSuccessorList(index int) bool {
	return index == everything || f.def.Successors[index].Variadic
}

func (p *opReader) regions(s *step, parts []part) {
	index := s.refs[0].index
	if !p.isRegionList(index) {
		if !s.optional || p.r.AtBrace() {
			p.region(index, p.entryArgs(index, parts))
		}
		return
	}
	for more := p.r.AtBrace(); more; more = p.r.AcceptByte(',') {
		index = max(index, 0)
		p.region(index, nil)
		index++
	}
}

func (p *opReader) region(index int, args []syntax.Argument) {
	if !p.r.AtBrace() {
		p.r.Expected("'{' to start a region")
	}
	// The stand-in tells backtracking that a region has been started.
	p.s.Regions = setAt(p.s.Regions, index, p.r.Editor.NewRegion())
	region := p.r.Region(args)
	if region.IsEmpty() && p.givesBlocks() {
		p.r.Editor.AppendBlock(region, p.r.Editor.NewBlock(nil))
	}
	p.s.Regions[index] = region
}

// givesBlocks reports whether a region that is written with nothing in it has a block.
func (f *opFormat) givesBlocks() bool {
	return f.def.Traits.Has(ods.SingleBlock) || f.def.ImplicitTerminator != ""
}

// setAt sets an item that is in the list, or comes right after it.
func setAt[T any](list []T, index int, item T) []T {
	if index >= len(list) {
		return append(list, item)
	}
	list[index] = item
	return list
}

func (p *opReader) successors(s *step) {
	index := s.refs[0].index
	if !p.isSuccessorList(index) {
		p.s.Successors[index] = p.r.Successor()
		return
	}
	for more := p.r.Peek() == '^'; more; more = p.r.AcceptByte(',') {
		index = max(index, 0)
		p.s.Successors = setAt(p.s.Successors, index, p.r.Successor())
		index++
	}
}

func (p *opReader) affine(s *step, parts []part) {
	m, operands := builtin.ReadAffineOperands(p.r, "")
	p.s.Set(p.def.Attrs[s.refs[0].index].Name, p.r.Ctx.AffineMap(m))
	parts[s.refs[1].index].operands = operands
}

func (p *opReader) blockArgs(into *part) {
	into.rare = &rarePart{}
	for more := p.r.AtOperand(); more; more = p.r.AcceptByte(',') {
		into.rare.args = append(into.rare.args, p.r.ArgumentName())
		p.r.Expect("=")
		into.operands = append(into.operands, p.r.Operand())
	}
}

// entryArgs returns the arguments that block-args has named for a region. They have the types of their initial values.
func (p *opReader) entryArgs(region int, parts []part) []syntax.Argument {
	index := p.argsOf[region]
	if index < 0 || parts[index].rare == nil {
		return nil
	}
	from := &parts[index]
	args, types := slices.Clone(from.rare.args), from.types
	if len(types.list) != len(args) && types.each == nil {
		types.list = p.definedTypes(from.operands)
	}
	for i := range args {
		args[i].Type = types.each
		if types.each == nil {
			args[i].Type = types.list[i]
		}
	}
	return args
}
