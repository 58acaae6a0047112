package odsload

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// amend applies the records of Syntax.td that add to definitions.
func (c *converter) amend() {
	for r := range c.sideRecords("OpSyntaxWhere") {
		c.applySyntaxWhere(r)
	}
	for op, r := range c.targets("OpSyntax") {
		setOpSyntax(op, r)
	}
	for op, r := range c.targets("OpTraits") {
		c.addNamedTraits(op, r.Texts("traits"), spanOf(r, "traits"))
		settleTraits(op, true)
		c.checkAmended(op, r)
	}
	for op, r := range c.targets("OpEffects") {
		op.Effects = 0
		for _, name := range r.Texts("effects") {
			if !addEffect(op, name) {
				c.errorf(spanOf(r, "effects"), "expected MemRead, MemWrite, MemAlloc or MemFree, but found %q", name)
			}
		}
	}
	for op, r := range c.targets("OpResults") {
		c.constrainResults(op, r)
	}
	for op, r := range c.targets("OpTypeRule") {
		c.addTypeRule(op, r)
	}
	for r := range c.sideRecords("TypeOrAttrSyntax") {
		isAttr := r.IsA("AttrSyntax")
		def := *c.findDef(isAttr, r.Text("fullName"), r.Span)
		c.setDefSyntax(&def, r)
		c.defsOf(isAttr)[def.Name] = &def
	}
	for r := range c.sideRecords("TypeShape") {
		c.setTypeShape(r)
	}
	for r := range c.sideRecords("DirectiveSyntax") {
		c.applyDirective(r)
	}
}

func (c *converter) setTypeShape(r *tablegen.Record) {
	def := *c.findDef(false, r.Text("fullName"), r.Span)
	def.ShapeParam, def.ElementParam = r.Text("shape"), r.Text("element")
	for _, name := range []string{def.ShapeParam, def.ElementParam} {
		if def.ParamIndex(name) < 0 {
			c.errorf(r.Span, "the type '%s' has no parameter '%s'", def.Name, name)
		}
	}
	c.defsOf(false)[def.Name] = &def
}

func (c *converter) findOp(name string) *ods.Op { return cmp.Or(c.ops[name], c.base.Op(name)) }

// editOp returns a copy of an op that takes its place, since the base registry may share the original.
func (c *converter) editOp(op *ods.Op) *ods.Op {
	copied := *op
	copied.TypeRules, copied.Checks = slices.Clip(op.TypeRules), slices.Clip(op.Checks)
	c.ops[op.Name] = &copied
	return &copied
}

// targets yields each op, ready to be changed, that a record of the class names.
func (c *converter) targets(class string) iter.Seq2[*ods.Op, *tablegen.Record] {
	return func(yield func(*ods.Op, *tablegen.Record) bool) {
		for r := range c.sideRecords(class) {
			for _, name := range r.Texts("ops") {
				if op := c.findOp(name); op == nil {
					hint := phrase.Hint(name, allNames(c.ops, c.base.OpNames(ods.DialectOf(name))))
					c.errorf(spanOf(r, "ops"), "there is no op '%s'%s", name, cmp.Or(hint, "; include its definition, or declare it with DeclareOp"))
				} else if !yield(c.editOp(op), r) {
					return
				}
			}
		}
	}
}

func (c *converter) checkAmended(op *ods.Op, r *tablegen.Record) {
	located := *op
	located.Span = r.Span
	c.checkNames(&located)
}

func setOpSyntax(op *ods.Op, r *tablegen.Record) {
	op.Formats, op.FormatSpan, op.SyntaxInCpp = formatsOf(r), spanOf(r, "syntax"), false
}

func (c *converter) applySyntaxWhere(r *tablegen.Record) {
	matched := false
	for name, record := range c.opRecords {
		if strings.Contains(record.Text("extraClassDefinition"), r.Text("text")) {
			matched = true
			if op := c.ops[name]; op.Formats == nil {
				setOpSyntax(c.editOp(op), r)
			}
		}
	}
	if !matched {
		c.errorf(r.Span, "no op in this file or its includes has %q in its extraClassDefinition", r.Text("text"))
	}
}

func (c *converter) constrainResults(op *ods.Op, r *tablegen.Record) {
	span := spanOf(r, "results")
	op.Results = slices.Clone(op.Results)
	for name, text := range c.members(r, "results") {
		if i := op.ResultIndex(name); i >= 0 {
			op.Results[i] = c.declaredGroup(name, text, span)
		} else {
			c.errorf(span, "'%s' has no result '%s'", op.Name, name)
		}
	}
}

func (c *converter) addTypeRule(op *ods.Op, r *tablegen.Record) {
	in := scope{names: &c.names, namespace: c.opRecords[op.Name].Text("cppNamespace"), op: op}
	rule := ods.TypeRule{From: r.Text("from"), To: r.Text("to"), Transform: in.lower(r.Text("transform"))}
	switch rule.Transform.Func {
	case ods.FuncUnknown:
		c.errorf(spanOf(r, "transform"), "expected a C++ expression in $_self, but cannot read %q", r.Text("transform"))
	case ods.FuncSelf:
		rule.Transform = nil
	}
	op.TypeRules = append(op.TypeRules, rule)
	settleTraits(op, true)
	c.checkAmended(op, r)
}

func addEffect(op *ods.Op, name string) bool {
	var effect ods.Effects
	switch name {
	case "MemRead":
		effect = ods.Reads
	case "MemWrite":
		effect = ods.Writes
	case "MemFree":
		effect = ods.Frees
	case "MemAlloc":
		effect = ods.AllocatesResult
	case "Pure", "NoMemoryEffect":
	default:
		return false
	}
	op.Effects = op.Effects&^(ods.EffectsUnknown|ods.EffectsComputed) | effect
	op.TraitNames = addTraitName(op.TraitNames, effectsInterface)
	return true
}

// addNamedTraits adds traits that are spelled as in OpTraits.
func (c *converter) addNamedTraits(op *ods.Op, texts []string, span diag.Span) {
	for _, text := range texts {
		t := parseTerm(text)
		names, known := c.cppTraitNames(t)
		switch {
		case addEffect(op, t.name):
		case t.name == "RecursiveMemoryEffects":
			op.Effects &^= ods.EffectsUnknown
		case t.name == "NoProperties":
			op.Traits |= ods.NoProperties
		case t.name == "DefaultDialect" && len(t.args) == 1:
			op.DefaultDialect = t.args[0]
		case t.name == "AllTypesMatch" && len(t.args) > 1:
			addAllTypesMatch(op, t.args)
		case t.name == "HasParent" && t.args != nil:
			op.Parents, names = c.opsNamed(t.args, span), []string{t.name}
		case t.name == "SingleBlockImplicitTerminator" && len(t.args) == 1:
			op.ImplicitTerminator, names = c.opsNamed(t.args, span)[0], []string{"SingleBlock", t.name}
		case !known:
			c.errorf(span, "expected a trait, such as Pure, Terminator or AllTypesMatch<a, b>, but found %q; mlir-rewrite/Syntax.td lists them", text)
		}
		for _, name := range names {
			op.TraitNames = addTraitName(op.TraitNames, name)
		}
	}
}

func (c *converter) opsNamed(names []string, span diag.Span) []string {
	for _, name := range names {
		if c.findOp(name) == nil {
			c.errorf(span, "there is no op '%s'", name)
		}
	}
	return names
}

// cppTraitNames returns what Op.TraitNames calls a trait.
func (c *converter) cppTraitNames(t term) (names []string, known bool) {
	switch t.name {
	case "Native":
		return t.args, t.args != nil
	case "Terminator", "Commutative", "IsolatedFromAbove":
		return []string{"Is" + t.name}, true
	case "RecursiveMemoryEffects":
		return []string{"Has" + t.name}, true
	case "GraphRegion":
		return []string{"RegionKindInterface", "HasOnlyGraphRegion"}, true
	case "Pure":
		return []string{"ConditionallySpeculatable", "AlwaysSpeculatableImplTrait"}, true
	case "FunctionOpInterface":
		return []string{"SymbolOpInterface", "CallableOpInterface", t.name}, true
	case "AffineScope", "AutomaticAllocationScope", "ReturnLike", "Elementwise", "SameOperandsShape", "SameOperandsAndResultShape",
		"SameOperandsElementType", "SameOperandsAndResultElementType", "SameOperandsAndResultRank", "ResultsBroadcastableShape":
		return []string{t.name}, true
	}
	if traitBit(t.name) != 0 && t.name != "SingleBlockImplicitTerminator" {
		return []string{t.name}, true
	}
	if named := c.findNamed(t.name, ods.OnOp); named != nil {
		return []string{named.Interface}, true
	}
	return nil, false
}
