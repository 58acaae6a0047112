package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A defFormat is the compiled syntax of a dialect's type or attribute.
type defFormat struct {
	def *ods.Def
	// alternatives holds a branch for each format.
	alternatives []branch
}

// Type returns the syntax that follows a type's mnemonic. The error is a *Fault or a Lack.
func Type(def *ods.Def, formats []string, scope *Scope) (syntax.Type, error) {
	f, err := compileDef(def, formats, nil, scope)
	if err != nil {
		return syntax.Type{}, err
	}
	return syntax.Type{
		Parse: func(r *syntax.Reader) *store.Type { return r.Ctx.DialectType(def.Name, f.parse(r, nil)...) },
		Print: func(w *syntax.Writer, t *store.Type) { f.print(w, t.Params) },
	}, nil
}

// Attr is like Type. params holds, by name, the parameters that have a syntax of their own.
func Attr(def *ods.Def, formats []string, params map[string]syntax.Directive, scope *Scope) (syntax.Attr, error) {
	f, err := compileDef(def, formats, params, scope)
	if err != nil {
		return syntax.Attr{}, err
	}
	typed := slices.IndexFunc(def.Params, func(p ods.Param) bool {
		return p.Kind == ods.ParamSelfType || p.Kind == ods.ParamType && !p.List && p.Name == "type" && def.HasTrait("TypedAttr")
	})
	return syntax.Attr{
		Parse: func(r *syntax.Reader, t *store.Type) *store.Attr {
			a := store.Attr{Kind: store.DialectAttr, Name: def.Name, Elems: f.parse(r, t)}
			if typed >= 0 && a.Elems[typed] != nil {
				a.Type = a.Elems[typed].Value
			}
			return r.Ctx.Attr(&a)
		},
		Print:  func(w *syntax.Writer, a *store.Attr) { f.print(w, a.Elems) },
		Params: params,
	}, nil
}

type defCompiler struct {
	compiler
	def    *ods.Def
	params map[string]syntax.Directive
}

func compileDef(def *ods.Def, formats []string, params map[string]syntax.Directive, scope *Scope) (*defFormat, error) {
	f := &defFormat{def: def}
	return f, compiling(func() {
		lists := make([][]step, len(formats))
		for i, format := range formats {
			c := &defCompiler{compiler{Scope: scope}, def, params}
			c.subject = c
			if def.Span.Source != nil && slices.Contains(def.Formats, format) {
				c.borrowsFrom = ods.DialectOf(def.Name)
			}
			lists[i] = c.list(readElements(format))
			for j, param := range def.Params {
				if !c.isBound(paramRef, j) && param.Kind != ods.ParamSelfType && (!param.Optional || len(formats) == 1) {
					(&element{format: format}).failf("the parameter '$%s' is missing", param.Name)
				}
			}
		}
		f.alternatives = forked(groupStep, lists...).branches
	})
}

func (c *defCompiler) flag(*element) (step, bool) { return step{}, false }

func (c *defCompiler) argument(e *element) ref {
	if e.is("qualified") {
		return c.argument(e.wantArgs(1)[0])
	}
	index := c.def.ParamIndex(e.text)
	if e.kind != variableElement || index < 0 {
		e.failf("expected a parameter of '%s', but found %s", c.def.Name, e)
	}
	return ref{kind: paramRef, index: index}
}

func (c *defCompiler) element(e *element) step {
	switch {
	case e.is("params"), e.is("qualified") && e.wantArgs(1)[0].is("params"):
		return c.separated(paramsStep, []*element{e})
	case e.is("struct"):
		return c.separated(structStep, e.args)
	}
	r := c.bind(e, c.argument(e))
	param := &c.def.Params[r.index]
	s := step{kind: paramStep, lead: c.value(), refs: []ref{r}, optional: param.Optional && !c.inGroup}
	switch param.Kind {
	case ods.ParamType, ods.ParamSelfType:
		s.class = c.typeClass(param.Class, e.is("qualified"))
	case ods.ParamAttr:
		s.class = c.attrClass(param.Class, e.is("qualified"))
	}
	s.class.isA = constraint.IsA(param.Class)
	s.code.Directive = c.params[param.Name]
	if s.code.Parse == nil && hasOwnSyntax(param) {
		s.code = c.Directive(param.CppType)
		if s.code.Parse == nil || s.code.Takes != nil {
			lackf("the syntax of its parameter '%s' (%s) is in C++", param.Name, param.CppType)
		}
	}
	return s
}

// hasOwnSyntax reports whether a parameter is not written as the attribute that holds it.
func hasOwnSyntax(param *ods.Param) bool {
	return param.SyntaxInCpp || param.Kind == ods.ParamOther || param.CppType == "AffineMap"
}

// separated compiles params or struct(...), whose items stand between commas.
func (c *defCompiler) separated(kind stepKind, args []*element) step {
	lead := c.value()
	var items []step
	for _, arg := range c.expandParams(args) {
		c.spacing = spacing{glued: true, afterPunctuation: true}
		item := c.list([]*element{arg})[0]
		if len(owned([]step{item})) != 1 {
			arg.failf("expected one parameter, but found %s", arg)
		}
		item.text, item.optional = c.def.Params[item.param()].Name, false
		items = append(items, item)
	}
	s := forked(kind, items)
	s.lead = lead
	return s
}

// param returns the index of the one parameter that the step reads.
func (s *step) param() int {
	return s.refs[slices.IndexFunc(s.refs, func(r ref) bool { return r.kind == paramRef && !r.borrowed })].index
}

func (c *defCompiler) expandParams(args []*element) []*element {
	if len(args) != 1 {
		return args
	}
	params, isQualified := args[0], args[0].is("qualified")
	if isQualified {
		params = params.wantArgs(1)[0]
	}
	if !params.is("params") {
		return args
	}
	var all []*element
	for _, param := range c.def.Params {
		if param.Kind == ods.ParamSelfType {
			continue
		}
		e := &element{kind: variableElement, text: param.Name, format: params.format, offset: params.offset}
		if isQualified {
			e = &element{kind: directiveElement, text: "qualified", args: []*element{e}, format: e.format, offset: e.offset}
		}
		all = append(all, e)
	}
	return all
}
