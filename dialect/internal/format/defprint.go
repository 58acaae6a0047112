package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A defWriter writes the parameters of one type or attribute.
type defWriter struct {
	*defFormat
	w      *syntax.Writer
	values []*store.Attr
}

func (f *defFormat) print(w *syntax.Writer, values []*store.Attr) {
	if missing := len(f.def.Params) - len(values); missing > 0 {
		values = append(slices.Clip(values), make([]*store.Attr, missing)...)
	}
	p := defWriter{f, w, values}
	first := slices.IndexFunc(f.alternatives, func(b branch) bool { return !p.hasAny(b.hidden) })
	p.write(f.alternatives[max(first, 0)].steps)
}

// has reports whether a parameter must be written.
func (p *defWriter) has(r ref) bool {
	if r.kind != paramRef || r.borrowed {
		return false
	}
	param, value := &p.def.Params[r.index], p.values[r.index]
	if value == nil || !param.Optional {
		return value != nil
	}
	if param.Default == nil {
		return !param.List || value.Kind != store.ArrayAttr || value.Len() > 0
	}
	return value != constraint.ParamDefault(p.w.Ctx, param)
}

func (p *defWriter) hasAny(refs []ref) bool { return slices.ContainsFunc(refs, p.has) }

func (p *defWriter) write(steps []step) {
	for i := range steps {
		switch s := &steps[i]; s.kind {
		case literalStep, spaceStep:
			p.w.Text(s.lead)
		case newlineStep:
			p.w.Newline()
		case paramStep:
			if p.has(s.refs[0]) || !s.optional && p.values[s.param()] != nil && p.def.Params[s.param()].Default != nil {
				p.w.Text(s.lead)
				p.param(s)
			}
		case paramsStep, structStep:
			p.separated(s)
		case customStep:
			p.w.Text(s.lead)
			s.code.Print(p.w, store.Op{}, paramSlots(s.refs, p.values))
		case groupStep:
			if p.hasAny(s.anchors) != s.inverted {
				p.write(s.branches[0].steps)
			} else {
				p.write(s.branches[1].steps)
			}

		}
	}
}

func (p *defWriter) separated(s *step) {
	lead, items := s.lead, s.branches[0].steps
	for i := range items {
		if !p.hasAny(items[i].refs) {
			continue
		}
		p.w.Text(lead)
		lead = ", "
		if s.kind == structStep {
			p.w.Text(items[i].text, " = ")
		}
		p.write(items[i : i+1])
	}
}

func (p *defWriter) param(s *step) {
	param, value := &p.def.Params[s.param()], p.values[s.param()]
	switch {
	case s.code.Print != nil:
		s.code.Print(p.w, store.Op{}, paramSlots(s.refs, p.values))
	case param.List:
		p.w.List(len(value.Elems), func(i int) { p.item(s, param, value.Elems[i]) })
	default:
		p.item(s, param, value)
	}
}

func (p *defWriter) item(s *step, param *ods.Param, value *store.Attr) {
	w := p.w
	switch param.Kind {
	case ods.ParamInt:
		w.Int(value.Int)
	case ods.ParamUnsigned:
		w.Uint(uint64(value.Int))
	case ods.ParamBool, ods.ParamFloat:
		w.AttrEliding(value, syntax.ElideAlways)
	case ods.ParamString:
		w.Quoted(value.Text)
	case ods.ParamEnum:
		if text, _ := param.Enum.Text(uint64(value.Int)); param.Unquoted && text != "" && (param.Enum.Bits || syntax.IsIdentifier(text)) {
			w.Text(text)
		} else {
			WriteEnum(w, param.Enum, uint64(value.Int))
		}
	case ods.ParamType, ods.ParamSelfType:
		s.class.writeType(w, value.Value)
	default:
		s.class.writeAttr(w, value)
	}
}
