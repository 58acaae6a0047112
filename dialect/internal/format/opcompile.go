package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type opCompiler struct {
	compiler
	*opFormat
}

func compileOp(def *ods.Op, format string, hooks syntax.Op, scope *Scope) *opFormat {
	f := &opFormat{def: def, groups: slices.Concat(def.Operands, def.Results), argsOf: slices.Repeat([]int{-1}, len(def.Regions))}
	f.allOperands, f.allResults = len(f.groups), len(f.groups)+1
	f.isFixed = ods.AllSingle(f.groups)
	c := &opCompiler{compiler{Scope: scope, isOp: true}, f}
	c.subject = c
	if def.Span.Source != nil && hooks.Format == "" {
		c.borrowsFrom = ods.DialectOf(def.Name)
	}
	f.steps = c.list(readElements(format))
	f.readsAllOperands = c.isBound(operandsRef, f.allOperands)
	f.readsAllOperandTypes, f.readsAllResultTypes = c.isBound(typesRef, f.allOperands), c.isBound(typesRef, f.allResults)

	whole := &element{format: format}
	c.checkComplete(whole)
	c.planAttrs()
	c.planTypes(whole, hooks)
	return f
}

func (c *opCompiler) checkComplete(whole *element) {
	if !c.isBound(attrDictRef, 0) {
		whole.failf("'attr-dict' is missing")
	}
	want := func(kind refKind, index, all int, what, name string) {
		switch own, together := c.isBound(kind, index), c.isBound(kind, all); {
		case own && together:
			whole.failf("the %s '$%s' is in the format twice: by name, and in '%ss'", what, name, what)
		case !own && !together:
			whole.failf("the %s '$%s' is missing", what, name)
		}
	}
	for i, group := range c.def.Operands {
		want(operandsRef, i, c.allOperands, "operand", group.Name)
	}
	for i, region := range c.def.Regions {
		want(regionsRef, i, everything, "region", region.Name)
	}
	for i, successor := range c.def.Successors {
		want(successorsRef, i, everything, "successor", successor.Name)
	}
}

// planAttrs decides which attributes the dictionaries show.
func (c *opCompiler) planAttrs() {
	if c.def.Traits.Has(ods.AttrSizedOperandSegments) && !c.readsAllOperands {
		c.elided = append(c.elided, ods.OperandSegmentSizes)
	}
	if c.def.Traits.Has(ods.AttrSizedResultSegments) && !c.readsAllResultTypes {
		c.elided = append(c.elided, ods.ResultSegmentSizes)
	}
	for i, group := range c.def.Operands {
		if group.Arity == ods.VariadicOfVariadic && c.isBound(operandsRef, i) {
			c.elided = append(c.elided, group.SegmentsAttr)
		}
	}
	for i, attr := range c.def.Attrs {
		switch {
		case c.isBound(attrRef, i):
			c.elided = append(c.elided, attr.Name)
		case attr.Property && !c.hasPropDict:
			c.elided, c.hidden = append(c.elided, attr.Name), append(c.hidden, ref{kind: attrRef, index: i})
		case attr.Default != nil && !c.hasPropDict: // upstream shows a property that is at its default
			c.defaulted = append(c.defaulted, i)
		}
	}
}

func (c *opCompiler) element(e *element) step {
	switch {
	case e.is("attr-dict"), e.is("attr-dict-with-keyword"):
		c.afterPunctuation = false
		s := step{kind: attrDictStep, refs: []ref{c.bind(e, ref{kind: attrDictRef})}}
		if e.text != "attr-dict" {
			s.text = "attributes"
		}
		return s
	case e.is("prop-dict"):
		c.afterPunctuation, c.hasPropDict = false, true
		return step{kind: propDictStep, lead: " "}
	case e.is("oilist"):
		return c.oilist(e)
	case e.is("functional-type"):
		return c.typeLists(functionTypeStep, e, 2)
	case e.is("same"):
		return c.typeLists(sameTypeStep, e, 1)
	case e.is("affine-operands"):
		return c.pair(affineStep, e, attrRef, operandsRef, "an attribute and a group of operands")
	case e.is("block-args"):
		s := c.pair(blockArgsStep, e, operandsRef, regionsRef, "a group of operands and a region that follows")
		c.argsOf[s.refs[1].index] = s.refs[0].index
		return s
	case e.is("qualified"):
		return c.variable(e.wantArgs(1)[0], true)
	}
	return c.variable(e, false)
}

func (c *opCompiler) variable(e *element, qualified bool) step {
	r := c.bind(e, c.argument(e))
	s := step{lead: c.value(), refs: []ref{r}}
	switch r.kind {
	case operandsRef:
		s.kind = operandsStep
	case typesRef:
		s.kind = typesStep
		if c.arity(r.index) == ods.Single && c.groups[r.index].Type != nil {
			s.class = c.typeClass(c.groups[r.index].Type.Class, qualified || e.is("type") && e.args[0].is("qualified"))
		}
	case attrRef:
		attr := &c.def.Attrs[r.index]
		s.kind, s.optional = attrStep, attr.Optional && !c.inGroup
		if attr.Constraint != nil && attr.Kind != ods.AttrMaybe {
			s.class = c.attrClass(attr.Constraint.Class, qualified || attr.ValueType != nil)
		}
	case regionsRef:
		s.kind = regionsStep
	case successorsRef:
		s.kind = successorsStep
	default:
		e.failf("%s cannot stand here", e)
	}
	return s
}

func (f *opFormat) arity(part int) ods.Arity {
	if part >= len(f.groups) {
		return ods.Variadic
	}
	return f.groups[part].Arity
}

func (c *opCompiler) argument(e *element) ref {
	switch {
	case e.is("type"):
		return c.typesOf(e.wantArgs(1)[0])
	case e.is("qualified"):
		return c.argument(e.wantArgs(1)[0])
	case e.is("operands"):
		return ref{kind: operandsRef, index: c.allOperands}
	case e.is("regions"):
		return ref{kind: regionsRef, index: everything}
	case e.is("successors"):
		return ref{kind: successorsRef, index: everything}
	case e.is("attr-dict"):
		return ref{kind: attrDictRef}
	case e.is("prop-dict"):
		lackf("it passes its properties to a directive in C++")
	case e.is("function-signature"):
		e.failf("'function-signature' must be the whole format")
	case e.kind != variableElement:
		e.failf("%s cannot stand here", e)
	}
	for _, r := range []ref{
		{kind: attrRef, index: c.def.AttrIndex(e.text)},
		{kind: operandsRef, index: c.def.OperandIndex(e.text)},
		{kind: regionsRef, index: c.def.RegionIndex(e.text)},
		{kind: successorsRef, index: c.def.SuccessorIndex(e.text)},
	} {
		if r.index >= 0 {
			return r
		}
	}
	if c.def.ResultIndex(e.text) >= 0 {
		e.failf("%s is a result, so only its type can be written: type($%s)", e, e.text)
	}
	e.failf("the op has no operand, attribute, region or successor %s", e)
	return ref{}
}

// typesOf resolves $x, type($x), operands or results to their types.
func (c *opCompiler) typesOf(e *element) ref {
	switch {
	case e.is("type"), e.is("qualified"), e.is("ref"):
		return c.typesOf(e.wantArgs(1)[0])
	case e.is("operands"):
		return ref{kind: typesRef, index: c.allOperands}
	case e.is("results"):
		return ref{kind: typesRef, index: c.allResults}
	}
	part := c.partNamed(e.text)
	if e.kind != variableElement || part < 0 {
		e.failf("expected an operand or result of the op, but found %s", e)
	}
	return ref{kind: typesRef, index: part}
}

func (f *opFormat) partNamed(name string) int {
	return slices.IndexFunc(f.groups, func(g ods.Group) bool { return g.Name == name })
}

func (c *opCompiler) typeLists(kind stepKind, e *element, least int) step {
	if len(e.args) < least {
		e.wantArgs(least)
	}
	s := step{kind: kind, lead: c.value()}
	for _, arg := range e.args {
		s.refs = append(s.refs, c.bind(arg, c.typesOf(arg)))
	}
	return s
}

// pair compiles a directive with two variables. A region among them is read by a step of its own.
func (c *opCompiler) pair(kind stepKind, e *element, first, second refKind, what string) step {
	s := step{kind: kind, lead: c.value()}
	for i, wanted := range []refKind{first, second} {
		arg := e.wantArgs(2)[i]
		r := c.argument(arg)
		if r.kind != wanted || arg.kind != variableElement || wanted == regionsRef && (c.isBound(regionsRef, r.index) || c.isRegionList(r.index)) {
			arg.failf("'%s' takes %s, but found %s", e.text, what, arg)
		}
		r.borrowed = wanted == regionsRef
		if !r.borrowed {
			c.bind(arg, r)
		}
		s.refs = append(s.refs, r)
	}
	return s
}

func (c *opCompiler) oilist(e *element) step {
	var clauses [][]step
	wasInGroup := c.inGroup
	c.inGroup = true
	for _, list := range e.lists {
		if len(list) == 0 || list[0].kind != literalElement || list[0].isSpace() {
			e.failf("each clause of an oilist must start with a literal")
		}
		list[len(list)-1].isAnchor = len(list) == 2 // so that a lone unit attribute is left out
		clause := forked(groupStep, c.list(list), nil)
		clause.anchors = clause.refs
		clauses = append(clauses, []step{clause})
	}
	c.inGroup = wasInGroup
	return forked(oilistStep, clauses...)
}

// flag compiles a unit attribute for which the text around it stands. It reports false for anything else.
func (c *opCompiler) flag(e *element) (step, bool) {
	if attr := c.def.Attr(e.text); e.kind != variableElement || attr == nil || attr.Kind != ods.AttrUnit {
		return step{}, false
	}
	return step{kind: flagStep, refs: []ref{c.bind(e, c.argument(e))}}, true
}
