package dialect_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// A generator writes instances of ops in generic syntax, from their definitions and from stocks of types and attributes.
type generator struct {
	ctx    *store.Context
	random *rand.Rand
	types  []*store.Type
	attrs  []*store.Attr
}

func newGenerator(t *testing.T, dialect string) *generator {
	m, err := parser.Parse("empty.mlir", nil)
	require.NoError(t, err)
	g := &generator{ctx: (*store.ModuleHandle)(m).Module().Context}
	g.seed(dialect)
	for _, text := range stock(t, "types.txt") {
		if parsed, err := parser.Type(m, text); err == nil {
			g.types = append(g.types, store.TypeHandle(parsed).Type())
		}
	}
	for _, text := range stock(t, "attrs.txt") {
		if parsed, err := parser.Attr(m, text); err == nil {
			g.attrs = append(g.attrs, store.AttrHandle(parsed).Attr())
		}
	}
	// Two rounds let the parameters of the second be what the first has made.
	set := casetest.Dialects(nil)
	for range 2 {
		for _, name := range set.Defs().TypeNames(dialect) {
			if params, ok := g.params(set.Defs().Type(name)); ok && set.Type(name) != nil {
				g.types = append(g.types, g.ctx.DialectType(name, params...))
			}
		}
		for _, name := range set.Defs().AttrNames(dialect) {
			if a := g.dialectAttr(name); a != nil {
				g.attrs = append(g.attrs, a, g.ctx.Array(a))
			}
		}
	}
	for _, t := range g.types {
		g.attrs = append(g.attrs, g.ctx.TypeAttr(t))
	}
	return g
}

func (g *generator) seed(name string) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	g.random = rand.New(rand.NewPCG(hash.Sum64(), 0))
}

// pick returns an item that fits, or else one that may. It favours the early ones, which are the common ones.
func pick[T any](g *generator, items []*T, fits func(*T) constraint.Truth) *T {
	for _, wanted := range []constraint.Truth{constraint.True, constraint.Unknown} {
		if fitting := slices.DeleteFunc(slices.Clone(items), func(item *T) bool { return fits(item) != wanted }); len(fitting) > 0 {
			return fitting[g.random.IntN(1+g.random.IntN(len(fitting)))]
		}
	}
	return nil
}

func ofClass(class string) *ods.Constraint {
	if class == "" {
		return nil
	}
	return &ods.Constraint{Predicate: ods.Call("isa", ods.Call(ods.FuncSelf), ods.Text(class))}
}

func (g *generator) dialectAttr(name string) *store.Attr {
	def := g.ctx.Defs().Attr(name)
	if def == nil || casetest.Dialects(nil).Attr(name) == nil {
		return nil
	}
	params, ok := g.params(def)
	if !ok {
		return nil
	}
	return g.ctx.DialectAttr(name, params...)
}

// params reports false for a definition whose parameters only its hooks understand.
func (g *generator) params(def *ods.Def) (values []*store.Attr, ok bool) {
	if def.SyntaxInCpp || def.NoMnemonic || strings.Contains(strings.Join(def.Formats, ""), "custom<") {
		return nil, false
	}
	for i := range def.Params {
		param := &def.Params[i]
		value := g.param(param)
		switch {
		case param.Optional && (value == nil || g.random.IntN(2) == 0):
			value = constraint.ParamDefault(g.ctx, param)
		case value == nil:
			return nil, false
		case param.List:
			value = g.ctx.Array(value, value)
		}
		values = append(values, value)
	}
	return values, true
}

func (g *generator) param(param *ods.Param) *store.Attr {
	switch ctx := g.ctx; {
	case param.SyntaxInCpp:
	case param.Kind == ods.ParamInt, param.Kind == ods.ParamUnsigned:
		return ctx.Int(ctx.I64, 1<<g.random.IntN(5))
	case param.Kind == ods.ParamBool:
		return ctx.Bool(g.random.IntN(2) == 0)
	case param.Kind == ods.ParamFloat:
		return ctx.Float64(0.5)
	case param.Kind == ods.ParamString:
		return ctx.String("text")
	case param.Kind == ods.ParamEnum:
		return ctx.Int(ctx.I64, g.enumValue(param.Enum))
	case param.Kind == ods.ParamType:
		if t := pick(g, g.types, func(t *store.Type) constraint.Truth { return constraint.OnType(ofClass(param.Class), t) }); t != nil {
			return ctx.TypeAttr(t)
		}
	case param.Kind == ods.ParamAttr:
		return pick(g, g.attrs, func(a *store.Attr) constraint.Truth { return constraint.OnAttr(ofClass(param.Class), a) })
	}
	return nil
}

func (g *generator) enumValue(enum *ods.Enum) int64 {
	value := enum.Cases[g.random.IntN(len(enum.Cases))].Value
	if enum.Bits && g.random.IntN(2) == 0 {
		value |= enum.Cases[g.random.IntN(len(enum.Cases))].Value
	}
	return int64(value)
}

func (g *generator) attr(attr *ods.Attribute) *store.Attr {
	valueType := constraint.BuildType(g.ctx, attr.ValueType)
	switch {
	case attr.Kind == ods.AttrUnit:
		return g.ctx.Unit
	case attr.Kind == ods.AttrMaybe:
		return g.ctx.Array(g.ctx.Int(valueType, 8))
	case attr.Kind == ods.AttrIntEnum && valueType != nil:
		return g.ctx.Int(valueType, g.enumValue(attr.Enum))
	case attr.Constraint != nil && g.ctx.Defs().Attr(attr.Constraint.Class) != nil:
		if a := g.dialectAttr(attr.Constraint.Class); a != nil {
			return a
		}
	}
	return pick(g, g.attrs, func(a *store.Attr) constraint.Truth { return constraint.OnAttr(attr.Constraint, a) })
}

// An instance is an op in the making.
type instance struct {
	*generator
	def *ods.Op
	// fullness is the chance, in quarters, that something optional is there.
	fullness int
	chosen   map[string][]*store.Type
	pinned   map[string]*store.Type
	last     *store.Type
	props    []store.NamedAttr
}

// instance returns a module around one op, or "" if nothing in stock fits.
func (g *generator) instance(def *ods.Op, fullness int) string {
	in := &instance{generator: g, def: def, fullness: fullness, chosen: map[string][]*store.Type{}}
	for i := range def.Attrs {
		attr := &def.Attrs[i]
		if (attr.Optional || attr.Default != nil || attr.Kind == ods.AttrUnit) && !in.wants() || attr.Optional && (attr.Name == "arg_attrs" || attr.Name == "res_attrs") {
			if attr.Property {
				in.props = append(in.props, store.NamedAttr{Name: attr.Name, Value: constraint.BuildAttr(g.ctx, attr.Default)})
			}
			continue
		}
		value := g.attr(attr)
		in.props = append(in.props, store.NamedAttr{Name: attr.Name, Value: value})
		if value != nil && value.Type != nil {
			in.chosen[attr.Name] = []*store.Type{value.Type}
		}
	}
	// The sources of transforms are chosen first, so that what follows from them can.
	in.pinned = map[string]*store.Type{}
	for _, group := range slices.Concat(def.Operands, def.Results) {
		if slices.ContainsFunc(def.TypeRules, func(r ods.TypeRule) bool { return r.From == group.Name && r.Transform != nil }) {
			in.pinned[group.Name] = in.typeOf(group)
			in.chosen[group.Name] = []*store.Type{in.pinned[group.Name]}
		}
	}
	operands := in.groups(def.Operands, ods.AttrSizedOperandSegments, ods.OperandSegmentSizes)
	results := in.groups(def.Results, ods.AttrSizedResultSegments, ods.ResultSegmentSizes)
	if slices.Contains(operands, nil) || slices.Contains(results, nil) {
		return ""
	}
	return in.text(operands, results)
}

func (in *instance) wants() bool { return in.random.IntN(4) < in.fullness }

func (in *instance) groups(groups []ods.Group, sized ods.Traits, sizesName string) (all []*store.Type) {
	var sizes []int64
	shared := -1
	for _, group := range groups {
		count := 1
		if group.Arity != ods.Single {
			if shared < 0 || in.def.Traits.Has(sized) {
				shared = 0
				if in.wants() {
					shared = 1 + in.random.IntN(min(2, int(group.Arity)))
				}
			}
			count = shared
		}
		in.chosen[group.Name] = slices.Repeat([]*store.Type{in.typeOf(group)}, count)
		all = append(all, in.chosen[group.Name]...)
		sizes = append(sizes, int64(count))
		if group.Arity == ods.VariadicOfVariadic {
			inner := in.ctx.IntArray(in.ctx.I32, slices.Repeat([]int64{1}, count)...)
			in.props = append(in.props, store.NamedAttr{Name: group.SegmentsAttr, Value: inner})
		}
	}
	if in.def.Traits.Has(sized) {
		in.props = append(in.props, store.NamedAttr{Name: sizesName, Value: in.ctx.IntArray(in.ctx.I32, sizes...)})
	}
	return all
}

func (in *instance) typeOf(group ods.Group) *store.Type {
	if t := in.pinned[group.Name]; t != nil {
		return t
	}
	for _, rule := range in.def.TypeRules {
		if from := in.chosen[rule.From]; rule.To == group.Name && len(from) > 0 && from[0] != nil {
			if rule.Transform == nil {
				return from[0]
			}
			if t := constraint.Transform(rule.Transform, from[0]); t != nil {
				return t
			}
		}
	}
	if group.Type != nil {
		if t := constraint.BuildType(in.ctx, group.Type.Build); t != nil {
			return t
		}
	}
	if in.last == nil || constraint.OnType(group.Type, in.last) == constraint.False || in.random.IntN(5) == 0 {
		in.last = pick(in.generator, in.types, func(t *store.Type) constraint.Truth { return constraint.OnType(group.Type, t) })
	}
	return in.last
}

func (in *instance) text(operands, results []*store.Type) string {
	var args, uses []string
	for i, t := range operands {
		args = append(args, fmt.Sprintf("%%a%d: %s", i, t))
		uses = append(uses, fmt.Sprintf("%%a%d", i))
	}
	op := fmt.Sprintf("%q(%s)", in.def.Name, strings.Join(uses, ", "))
	if len(results) > 0 {
		op = fmt.Sprintf("%%r:%d = %s", len(results), op)
	}
	ending := "\n  return"
	if in.def.Traits.Has(ods.IsTerminator) {
		ending = ""
	}
	if len(in.def.Successors) > 0 {
		op += "[" + strings.Join(slices.Repeat([]string{"^next"}, len(in.def.Successors)), ", ") + "]"
		ending = "\n^next:\n  return"
	}
	if len(in.def.Regions) > 0 {
		op += " (" + strings.Join(slices.Repeat([]string{in.region()}, len(in.def.Regions)), ", ") + ")"
	}
	if in.wants() {
		in.props = append(in.props, store.NamedAttr{Name: "x.note", Value: in.ctx.Unit})
	}
	op = in.withAttrs(op) + " : " + in.ctx.FunctionType(operands, results).String()
	if in.def.Traits.Has(ods.Symbol) && len(operands) == 0 {
		return op + "\n"
	}
	return fmt.Sprintf("func.func @f(%s) {\n  %s%s\n}\n", strings.Join(args, ", "), op, ending)
}

// withAttrs puts native properties ahead of the regions, which is the only place where upstream takes them.
func (in *instance) withAttrs(op string) string {
	var inherent, others []store.NamedAttr
	for _, entry := range in.props {
		if entry.Name == "x.note" || in.def.Traits.Has(ods.NoProperties) {
			others = append(others, entry)
		} else {
			inherent = append(inherent, entry)
		}
	}
	head, regions := op, ""
	if at := strings.Index(op, " ({"); at >= 0 {
		head, regions = op[:at], op[at:]
	}
	if dict := in.ctx.Dict(inherent); len(dict.Entries) > 0 {
		head += " <" + dict.String() + ">"
	}
	return head + regions + " " + in.ctx.Dict(others).String()
}

func (in *instance) region() string {
	last := in.def.ImplicitTerminator
	if last == "" {
		last = "x.end"
		dialect := ods.DialectOf(in.def.Name)
		for _, name := range []string{dialect + ".yield", dialect + ".terminator", dialect + ".return"} {
			if in.ctx.Defs().Op(name) != nil && !in.def.Traits.Has(ods.NoTerminator) && in.random.IntN(2) == 0 {
				last = name
			}
		}
	}
	return fmt.Sprintf("{\n    %q() : () -> ()\n  }", last)
}
