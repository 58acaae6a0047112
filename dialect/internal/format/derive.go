package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type origin uint8

const (
	fromConstraint origin = iota // the only type that the group admits
	fromFirst                    // the first type of a part, for every value
	fromEach                     // the types of a part, one for one
	fromAttr                     // the type of an attribute
	fromHeldType                 // the type that an attribute holds, or else its own
	fromDefinition               // the types that the operands were defined with
)

// A derivation gives the types of a group that the format does not write.
type derivation struct {
	part   int
	origin origin
	source int // a part or an attribute
	rule   int // in the op's TypeRules, if it transforms the types, or else -1
}

// A typePlan orders derivations so that each needs only what is written or comes before it.
type typePlan struct {
	*opCompiler
	known []bool
}

func (c *opCompiler) planTypes(whole *element, hooks syntax.Op) {
	numOperands := len(c.def.Operands)
	for i, group := range c.groups {
		own, together := c.isBound(typesRef, i), i < numOperands && c.readsAllOperandTypes || i >= numOperands && c.readsAllResultTypes
		if own && together {
			whole.failf("the type of '$%s' is in the format twice", group.Name)
		}
		c.writesTypes = append(c.writesTypes, own || together)
	}
	p := typePlan{c, slices.Clone(c.writesTypes)}
	p.spread()
	if p.missingResult() >= 0 {
		for i := range numOperands {
			p.add(derivation{part: i, origin: fromDefinition, rule: -1})
		}
		p.spread()
	}

	missing, writesNone := p.missingResult(), !c.readsAllResultTypes && !slices.Contains(c.writesTypes[numOperands:], true)
	switch {
	case hooks.Infer != nil && writesNone && (missing >= 0 || c.def.Traits.Has(ods.InfersInCpp)):
		c.infer = hooks.Infer
		c.derivations = slices.DeleteFunc(c.derivations, func(d derivation) bool { return d.part >= numOperands || d.origin == fromDefinition })
	case missing < 0:
	case c.def.Traits.Has(ods.InfersResultTypes) || len(c.def.TypeRules) > 0 || c.groups[missing].Type != nil && c.groups[missing].Type.Build != nil:
		lackf("the type of its result '%s' is computed in C++", c.groups[missing].Name)
	default:
		whole.failf("the type of the result '$%s' is missing, and nothing implies it", c.groups[missing].Name)
	}
}

func (p *typePlan) missingResult() int {
	for i := len(p.def.Operands); i < len(p.known); i++ {
		if !p.known[i] {
			return i
		}
	}
	return -1
}

func (p *typePlan) add(d derivation) {
	if !p.known[d.part] {
		p.known[d.part], p.derivations = true, append(p.derivations, d)
	}
}

// spread adds all that follows from the known types. A source that is always there is preferred to one that may be empty.
func (p *typePlan) spread() {
	for before := -1; before != len(p.derivations); {
		before = len(p.derivations)
		p.addRelated(func(source int) bool { return p.known[source] && p.arity(source) == ods.Single })
		if before == len(p.derivations) {
			p.addBuildable()
		}
		if before == len(p.derivations) {
			p.addRelated(func(source int) bool { return p.known[source] })
		}
	}
}

func (p *typePlan) addBuildable() {
	for i, group := range p.groups {
		if group.Type != nil && p.isComputable(group.Type.Build) && (i < len(p.def.Operands) || group.Arity == ods.Single) {
			p.add(derivation{part: i, origin: fromConstraint, rule: -1})
		}
	}
}

func (p *typePlan) addRelated(usable func(source int) bool) {
	for i, rule := range p.def.TypeRules {
		d := derivation{part: p.partNamed(rule.To), origin: fromFirst, source: p.partNamed(rule.From), rule: -1}
		if d.part < 0 || rule.Transform != nil && !p.isComputable(rule.Transform) {
			continue
		}
		if rule.Transform != nil {
			d.rule = i
		}
		switch {
		case d.source < 0:
			d.origin, d.source = fromAttr, p.def.AttrIndex(rule.From)
			if d.source >= 0 {
				p.add(d)
			}
		case usable(d.source):
			if p.arity(d.source) >= ods.Variadic && (p.arity(d.part) >= ods.Variadic || d.rule >= 0) {
				d.origin = fromEach
			}
			p.add(d)
		}
	}

	alike := 0
	if p.def.Traits.Has(ods.SameOperandsAndResultType) {
		alike = len(p.groups)
	} else if p.def.Traits.Has(ods.SameTypeOperands) {
		alike = len(p.def.Operands)
	}
	for source := range alike {
		for part := 0; part < alike && usable(source); part++ {
			p.add(derivation{part: part, origin: fromFirst, source: source, rule: -1})
		}
	}
	if p.def.Traits.Has(ods.FirstAttrDerivedResultType) && len(p.def.Attrs) > 0 {
		for part := len(p.def.Operands); part < len(p.groups); part++ {
			p.add(derivation{part: part, origin: fromHeldType, rule: -1})
		}
	}
}

func (p *typePlan) isComputable(e *ods.Expr) bool {
	return e != nil && constraint.Missing(p.Defs, e) == ""
}

func (l typeList) first() typeList {
	if len(l.list) > 0 {
		return typeList{each: l.list[0]}
	}
	return l
}

func (d *derivation) attrType(a *store.Attr) typeList {
	switch {
	case a == nil:
		return typeList{}
	case d.origin == fromHeldType && a.Kind == store.TypeAttr:
		return typeList{each: a.Value}
	}
	return typeList{each: a.Type}
}

func (p *opReader) derive(d *derivation, parts []part) (types typeList) {
	switch d.origin {
	case fromConstraint:
		types.each = p.built.types[d.part]
	case fromFirst:
		types = parts[d.source].types.first()
	case fromEach:
		types = parts[d.source].types
	case fromAttr, fromHeldType:
		value := p.s.Get(p.def.Attrs[d.source].Name)
		if value == nil {
			value = p.built.defaults[d.source]
		}
		types = d.attrType(value)
	case fromDefinition:
		types.list = p.definedTypes(parts[d.part].operands)
	}
	from := types
	if d.rule >= 0 {
		types = p.built.transform(d, types)
	}
	if types.isEmpty() && d.part >= len(p.def.Operands) && p.groups[d.part].Arity == ods.Single {
		from = from.first()
		if from.each != nil {
			p.r.FailAtf(p.s.At, "cannot derive the type of the result '%s' of '%s' from '%s'", p.groups[d.part].Name, p.def.Name, from.each)
		}
		p.r.FailAtf(p.s.At, "cannot derive the type of the result '%s' of '%s'", p.groups[d.part].Name, p.def.Name)
	}
	return types
}

// fitsDerivations reports whether the types that are not written are those that reading would derive.
func (v *opView) fitsDerivations() bool {
	for i := range v.derivations {
		d := &v.derivations[i]
		values, isResult := v.values(d.part), d.part >= len(v.def.Operands)
		switch types := v.derive(d); {
		case types.isEmpty() && !isResult: // the operands' definitions decide
		case types.each != nil && isResult && values.Len() != 1, !hasTypes(values, types):
			return false
		}
	}
	if v.infer == nil {
		return true
	}
	types, err := v.infer(v.op.Context(), v.op.Operands().Types(), v.op.Attrs())
	return err == nil && hasTypes(v.op.Results(), typeList{list: types})
}

func hasTypes(values store.Range, types typeList) bool {
	if types.each == nil && len(types.list) != values.Len() {
		return false
	}
	for i := range values.Len() {
		if t := values.At(i).Type(); t != types.each && (types.each != nil || t != types.list[i]) {
			return false
		}
	}
	return true
}

func (v *opView) derive(d *derivation) (types typeList) {
	switch d.origin {
	case fromConstraint:
		types.each = v.built.types[d.part]
	case fromFirst:
		if values := v.values(d.source); values.Len() > 0 {
			types.each = values.At(0).Type()
		}
	case fromEach:
		types.list = v.values(d.source).Types()
	case fromAttr, fromHeldType:
		types = d.attrType(v.attr(d.source))
	}
	if d.rule >= 0 {
		return v.built.transform(d, types)
	}
	return types
}
