package format

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A defReader reads the parameters of one type or attribute.
type defReader struct {
	*defFormat
	r      *syntax.Reader
	values []*store.Attr
}

// parse returns the parameters. selfType is the type that was written after an attribute, or nil.
func (f *defFormat) parse(r *syntax.Reader, selfType *store.Type) []*store.Attr {
	p := defReader{f, r, r.NoAttrs(len(f.def.Params))}
	start := r.Pos()
	p.runAlternatives()
	for i := range p.values {
		param := &f.def.Params[i]
		if param.Optional && param.List && p.values[i].IsKind(store.ArrayAttr) && p.values[i].Len() == 0 && param.Default == nil {
			p.values[i] = nil
		}
		if p.values[i] != nil {
			continue
		}
		if param.Default != nil {
			p.values[i] = constraint.ParamDefault(r.Ctx, param)
		}
		switch {
		case param.Kind == ods.ParamSelfType && selfType != nil:
			p.values[i] = r.Ctx.TypeAttr(selfType)
		case p.values[i] != nil || param.Optional:
		case param.Kind == ods.ParamSelfType:
			p.values[i] = r.Ctx.TypeAttr(r.Ctx.None)
		case param.List:
			p.values[i] = r.Ctx.Array()
		default:
			r.FailAtf(start, "'%s' needs its parameter '%s'", f.def.Name, param.Name)
		}
	}
	return p.values
}

// runAlternatives takes the format that gets furthest, since one may be the start of another.
func (p *defReader) runAlternatives() {
	if len(p.alternatives) == 1 {
		p.run(p.alternatives[0].steps)
		return
	}
	start := p.r.End()
	var best attempt
	var values []*store.Attr
	for i, alternative := range p.alternatives {
		clear(p.values)
		if tried := try(p.r, func() { p.run(alternative.steps) }); i == 0 || tried.beats(best) {
			best, values = tried, slices.Clone(p.values)
		}
		p.r.Seek(start)
	}
	if best.fault != nil {
		panic(best.fault)
	}
	p.values = values
	p.r.Seek(best.end)
}

func (p *defReader) run(steps []step) {
	for i := range steps {
		switch s := &steps[i]; s.kind {
		case literalStep:
			if !p.r.Accept(s.text) && !s.optional {
				p.r.Expect(s.text)
			}
		case paramStep:
			p.param(s, s.optional)
		case paramsStep:
			p.params(s)
		case structStep:
			p.keyed(s)
		case customStep:
			p.custom(s)
		case groupStep:
			p.group(s)
		}
	}
}

func (p *defReader) group(s *step) {
	first := &s.branches[0]
	rest, before := first.opener()+1, p.r.Pos()
	p.run(first.steps[:rest])
	if p.r.Pos() != before {
		p.run(first.steps[rest:])
	} else {
		p.run(s.branches[1].steps)
	}
}

func (p *defReader) custom(s *step) {
	slots := paramSlots(s.refs, p.values)
	s.code.Parse(p.r, slots)
	for i, r := range s.refs {
		if r.kind == paramRef && !r.borrowed {
			p.values[r.index] = slots[i].Attr
		}
	}
}

func paramSlots(refs []ref, values []*store.Attr) []*syntax.Slot {
	slots := make([]*syntax.Slot, len(refs))
	for i, r := range refs {
		slots[i] = &syntax.Slot{Text: r.text}
		if r.kind == paramRef {
			slots[i].Attr = values[r.index]
		}
	}
	return slots
}

// params reads parameters in their order. Optional ones may be left out.
func (p *defReader) params(s *step) {
	items := s.branches[0].steps
	wantsComma := false
	for i := range items {
		optional := p.def.Params[items[i].param()].Optional
		if wantsComma && !p.r.AcceptByte(',') {
			if slices.ContainsFunc(items[i:], p.isRequired) {
				p.r.Expected("','")
			}
			return
		}
		before := p.r.Pos()
		p.param(&items[i], optional || s.optional && i == 0)
		wantsComma = p.r.Pos() != before
		if !wantsComma && !optional && s.optional {
			return
		}
	}
}

func (f *defFormat) isRequired(item step) bool { return !f.def.Params[item.param()].Optional }

// keyed reads "name = value" pairs in any order.
func (p *defReader) keyed(s *step) {
	r, items := p.r, s.branches[0].steps
	var few [32]bool
	start, seen := r.Pos(), append(few[:0], make([]bool, len(items))...)
	if r.PeekKeyword() == "" && (s.optional || !slices.ContainsFunc(items, p.isRequired)) {
		return
	}
	for count := 0; count == 0 || count < len(items) && r.AcceptByte(','); count++ {
		key := r.PeekKeyword()
		i := 0
		for i < len(items) && items[i].text != key {
			i++
		}
		if i == len(items) {
			var keys []string
			for _, item := range items {
				keys = append(keys, item.text)
			}
			r.Expected("a parameter of '" + p.def.Name + "' (" + strings.Join(keys, ", ") + ")")
		}
		if seen[i] {
			r.Failf("the parameter '%s' is given twice", key)
		}
		seen[i] = true
		r.Seek(r.Pos() + len(key))
		r.Expect("=")
		p.run(items[i : i+1])
	}
	for i := range items {
		if item := &items[i]; !seen[i] && !p.def.Params[item.param()].Optional {
			r.FailAtf(start, "'%s' needs its parameter '%s'", p.def.Name, item.text)
		}
	}
}

func (p *defReader) param(s *step, optional bool) {
	r, index := p.r, s.param()
	param := &p.def.Params[index]
	switch {
	case optional && atCloser(r):
	case s.code.Parse != nil:
		p.custom(s)
	case !param.List:
		p.values[index] = p.item(s, param, optional)
	case atCloser(r):
		p.values[index] = r.Ctx.Array()
	default:
		var items []*store.Attr
		for more := true; more; more = r.AcceptByte(',') {
			item := p.item(s, param, optional && items == nil)
			if item == nil {
				return
			}
			items = append(items, item)
		}
		p.values[index] = r.Ctx.Array(items...)
	}
}

func atCloser(r *syntax.Reader) bool { return r.AtEnd() || strings.IndexByte(">)]},:", r.Peek()) >= 0 }

// item reads a parameter, or one element of a list. It returns nil only if that is optional and none is next.
func (p *defReader) item(s *step, param *ods.Param, optional bool) *store.Attr {
	r, ctx, at := p.r, p.r.Ctx, p.r.Pos()
	switch param.Kind {
	case ods.ParamInt, ods.ParamUnsigned:
		if !optional || r.AtNumber() {
			return ctx.Int(ctx.I64, readInteger(r, param))
		}
	case ods.ParamBool:
		if !optional || r.AtNumber() || r.At("true") || r.At("false") {
			return readBool(r)
		}
	case ods.ParamFloat:
		if !optional || r.AtNumber() {
			return builtin.ReadFloat(r, ctx.F64)
		}
	case ods.ParamString:
		if !optional || r.Peek() == '"' {
			return ctx.String(r.Quoted())
		}
	case ods.ParamEnum:
		if !optional || AtEnum(r, param.Enum) {
			return ctx.Int(ctx.I64, int64(ReadEnum(r, param.Enum)))
		}
	case ods.ParamType, ods.ParamSelfType:
		if t := s.class.readType(r, optional); t != nil {
			if constraint.OnType(s.class.isA, t) == constraint.False {
				r.FailAtf(at, "expected %s as the parameter '%s', but found '%s'", param.CppType, param.Name, t)
			}
			return ctx.TypeAttr(t)
		}
	default:
		a := s.class.readAttr(r, nil, optional)
		if a != nil && !a.Is(param.Class) && constraint.OnAttr(s.class.isA, a) == constraint.False {
			r.FailAtf(at, "expected %s as the parameter '%s', but found '%s'", param.CppType, param.Name, a)
		}
		return a
	}
	return nil
}

// readInteger takes any value whose bits fit the parameter, as upstream does: 255 and -1 are the same 8 bits.
func readInteger(r *syntax.Reader, param *ods.Param) int64 {
	n, bits := r.Number(), param.Bits
	if bits == 0 || bits > 64 {
		bits = 64
	}
	magnitude, ok := n.Magnitude()
	limit := ^uint64(0) >> (64 - bits)
	if n.Negative {
		limit = limit/2 + 1
	} else if param.Bits == 0 && param.Kind == ods.ParamInt {
		limit /= 2
	}
	if !ok || magnitude > limit {
		r.FailAtf(n.At, "expected an integer that fits in %d bits", bits)
	}
	if n.Negative {
		magnitude = -magnitude
	}
	if spare := 64 - bits; param.Kind == ods.ParamUnsigned {
		return int64(magnitude << spare >> spare)
	}
	return int64(magnitude) << (64 - bits) >> (64 - bits)
}
