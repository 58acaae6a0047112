package odsload

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// declare converts the Declare records of Syntax.td. They replace what the base registry has of the same name.
func (c *converter) declare() {
	for name, r := range c.declarations("DeclareEnum") {
		c.names.enums[name] = c.declareEnum(name, r)
	}
	// Every name is known before any parameter, so that declarations may come in any order.
	var defs []*ods.Def
	var records []*tablegen.Record
	for _, class := range []string{"DeclareType", "DeclareAttr"} {
		for name, r := range c.declarations(class) {
			def := &ods.Def{Name: name, CppClass: cpp.Unqualified(r.Text("cppName")), TraitNames: r.Texts("traits"), Span: r.Span}
			c.defsOf(class == "DeclareAttr")[name] = def
			defs, records = append(defs, def), append(records, r)
		}
	}
	for i, r := range records {
		c.setDefSyntax(defs[i], r)
	}
	var ops []*ods.Op
	records = nil
	for name, r := range c.declarations("DeclareOp") {
		if first := c.opRecords[name]; first != nil {
			c.definedTwice(name, r, first)
		}
		c.ops[name] = &ods.Op{Name: name, Effects: ods.EffectsUnknown, Span: r.Span}
		ops, records = append(ops, c.ops[name]), append(records, r)
	}
	for i, r := range records {
		c.declareOp(ops[i], r)
	}
}

func (c *converter) defsOf(isAttr bool) map[string]*ods.Def {
	if isAttr {
		return c.attrs
	}
	return c.types
}

// sideRecords yields the records of a class of Syntax.td, once each even if several files include them.
func (c *converter) sideRecords(class string) iter.Seq[*tablegen.Record] {
	return func(yield func(*tablegen.Record) bool) {
		earlier := map[string]bool{}
		for _, unit := range c.units {
			var files []string
			for _, r := range unit.DerivedFrom(class) {
				file := r.Span.Position().File
				files = append(files, file)
				if !earlier[file] && !yield(r) {
					return
				}
			}
			for _, file := range files {
				earlier[file] = true
			}
		}
	}
}

// declarations yields the well-named records of a class, and declares their dialects.
func (c *converter) declarations(class string) iter.Seq2[string, *tablegen.Record] {
	return func(yield func(string, *tablegen.Record) bool) {
		seen := map[string]*tablegen.Record{}
		for r := range c.sideRecords(class) {
			name := r.Text("fullName")
			switch dialect, rest, _ := strings.Cut(name, "."); {
			case !isIdentifier(dialect) || !isIdentifier(strings.ReplaceAll(rest, ".", "_")):
				c.errorf(r.Span, "expected a dialect and a name, as in \"toy.add\", but found %q", name)
			case seen[name] != nil:
				c.definedTwice(name, r, seen[name])
			default:
				seen[name] = r
				c.addDialect(dialect)
				if !yield(name, r) {
					return
				}
			}
		}
	}
}

// spanOf returns where the user wrote a field. For a template argument that is the def, not the class in Syntax.td.
func spanOf(r *tablegen.Record, field string) diag.Span {
	if span := r.FieldSpan(field); span.Source == r.Span.Source {
		return span
	}
	return r.Span
}

func isIdentifier(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && r != '$' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func (c *converter) declareEnum(name string, r *tablegen.Record) *ods.Enum {
	enum := &ods.Enum{Width: int(r.Int("width")), Separator: r.Text("separator")}
	enum.Dialect, enum.Name, _ = strings.Cut(name, ".")
	enum.Bits = enum.Separator != ""
	if enum.Width < 1 || enum.Width > 64 {
		c.errorf(spanOf(r, "width"), "the width of '%s' must be from 1 to 64, but is %d", name, enum.Width)
	}
	var next uint64
	for _, entry := range r.Texts("cases") {
		text, number, numbered := strings.Cut(entry, "=")
		if numbered {
			var err error
			next, err = strconv.ParseUint(strings.TrimSpace(number), 0, 64)
			if err != nil {
				c.errorf(spanOf(r, "cases"), "expected \"text\" or \"text = number\", but found %q", entry)
			}
		}
		text = strings.TrimSpace(text)
		enum.Cases = append(enum.Cases, ods.EnumCase{Symbol: text, Text: text, Value: next})
		if enum.Bits && next != 0 {
			next *= 2
		} else {
			next++
		}
	}
	return enum
}

// members yields the name and constraint of each entry of a list field.
func (c *converter) members(r *tablegen.Record, field string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, entry := range r.Texts(field) {
			if name, constraint := splitMember(entry); !isIdentifier(name) {
				c.errorf(spanOf(r, field), "expected \"name\" or \"name: constraint\", but found %q", entry)
			} else if !yield(name, constraint) {
				return
			}
		}
	}
}

func formatsOf(r *tablegen.Record) []string {
	var formats []string
	for _, format := range r.Texts("syntax") {
		formats = append(formats, tidyFormat(format))
	}
	return formats
}

func (c *converter) setDefSyntax(def *ods.Def, r *tablegen.Record) {
	if r.Has("parameters") {
		def.Params = nil
		for name, kind := range c.members(r, "parameters") {
			param := c.declaredParam(kind, spanOf(r, "parameters"), 0)
			param.Name = name
			def.Params = append(def.Params, param)
		}
	}
	def.Formats, def.FormatSpan = formatsOf(r), spanOf(r, "syntax")
	def.SyntaxInCpp = def.Formats == nil && (len(def.Params) > 0 || r.Bool("hasCustomSyntax"))
	if def.Formats == nil && !def.SyntaxInCpp {
		def.Formats = []string{""}
	}
}

func (c *converter) declaredParam(text string, span diag.Span, depth int) ods.Param {
	t := parseTerm(text)
	if t.args != nil && depth < 2 {
		switch t.name {
		case "List", "Optional", "Default":
			param := c.declaredParam(t.arg(0), span, depth+1)
			param.List = param.List || t.name == "List"
			param.Optional = param.Optional || t.name != "List"
			if t.name == "Default" {
				param.Default = c.declaredValue(t.arg(1), param.Enum, span)
			} else if t.name == "Optional" && param.List {
				param.Default = ods.Call("list")
			}
			return param
		}
	}
	switch {
	case t.name == "Enum":
		return ods.Param{Kind: ods.ParamEnum, Enum: c.findEnum(t.arg(0), span), Unquoted: true}
	case t.name == "SelfType":
		return ods.Param{Kind: ods.ParamSelfType, Optional: true, Default: ods.Call("makeType", ods.Text("NoneType"))}
	case strings.HasPrefix(text, "!"):
		c.findDef(false, text[1:], span)
		return ods.Param{Kind: ods.ParamType, Class: text[1:]}
	case strings.HasPrefix(text, "#"):
		c.findDef(true, text[1:], span)
		return ods.Param{Kind: ods.ParamAttr, Class: text[1:]}
	}
	param, _ := paramOfCppType(cmp.Or(text, "Attribute"), scope{names: &c.names})
	if param.Kind == ods.ParamOther {
		c.errorf(span, "expected the kind of a parameter, such as int, string, Type or List<int64_t>, but found %q", text)
	}
	return param
}

// declaredValue lowers a default value.
func (c *converter) declaredValue(text string, enum *ods.Enum, span diag.Span) *ods.Expr {
	if enum != nil {
		value, ok := enum.Value(text)
		if !ok {
			c.errorf(span, "expected one of %s, but found %q", strings.Join(enum.Texts(), ", "), text)
		}
		return ods.Int(int64(value))
	}
	value := scope{names: &c.names}.lower(text)
	if value.Func == ods.FuncUnknown {
		c.errorf(span, "expected a default value, such as 1, true, \"text\" or {1, 2}, but found %q", text)
	}
	return value
}

func (c *converter) findEnum(name string, span diag.Span) *ods.Enum {
	for _, enum := range c.names.enums {
		if enum.FullName() == name {
			return enum
		}
	}
	if enum := c.base.Enum(name); enum != nil {
		return enum
	}
	c.errorf(span, "there is no enum '%s'; declare it with DeclareEnum", name)
	return &ods.Enum{}
}

func (c *converter) findDef(isAttr bool, name string, span diag.Span) *ods.Def {
	inBase, kind, class := c.base.Type, "type", "DeclareType"
	if isAttr {
		inBase, kind, class = c.base.Attr, "attribute", "DeclareAttr"
	}
	if def := cmp.Or(c.defsOf(isAttr)[name], inBase(name)); def != nil {
		return def
	}
	c.errorf(span, "there is no %s '%s'; declare it with %s", kind, name, class)
	return &ods.Def{Name: name}
}

func (c *converter) findNamed(name string, kind ods.ConstraintKind) *ods.NamedConstraint {
	if named := cmp.Or(c.named[name], c.base.Constraint(name)); named != nil && named.Kind == kind {
		return named
	}
	return nil
}

func (c *converter) declareOp(op *ods.Op, r *tablegen.Record) {
	op.Formats, op.FormatSpan, op.SyntaxInCpp = formatsOf(r), spanOf(r, "syntax"), r.Bool("hasCustomSyntax")
	for name, text := range c.members(r, "operands") {
		op.Operands = append(op.Operands, c.declaredGroup(name, text, spanOf(r, "operands")))
	}
	for name, text := range c.members(r, "results") {
		op.Results = append(op.Results, c.declaredGroup(name, text, spanOf(r, "results")))
	}
	for name, text := range c.members(r, "attributes") {
		op.Attrs = append(op.Attrs, c.declaredAttribute(name, text, spanOf(r, "attributes")))
	}
	for name, text := range c.members(r, "regions") {
		op.Regions = append(op.Regions, c.declaredRegion(name, text, spanOf(r, "regions")))
	}
	for name, text := range c.members(r, "successors") {
		if !slices.Contains([]string{"", "AnySuccessor", "Variadic"}, text) {
			c.errorf(spanOf(r, "successors"), "expected AnySuccessor or Variadic, but found %q", text)
		}
		op.Successors = append(op.Successors, ods.Successor{Name: name, Variadic: text == "Variadic"})
	}
	c.addNamedTraits(op, r.Texts("traits"), spanOf(r, "traits"))
	if countFlexible(op.Operands) > 1 && !op.HasTrait("SameVariadicOperandSize") {
		op.TraitNames = addTraitName(op.TraitNames, "AttrSizedOperandSegments")
	}
	if countFlexible(op.Results) > 1 && !op.HasTrait("SameVariadicResultSize") {
		op.TraitNames = addTraitName(op.TraitNames, "AttrSizedResultSegments")
	}
	settleTraits(op, true)
	c.checkNames(op)
}

func isaDef(name string) *ods.Expr { return ods.Call("isa", ods.Call(ods.FuncSelf), ods.Text(name)) }

func (c *converter) declaredGroup(name, text string, span diag.Span) ods.Group {
	group := ods.Group{Name: name, Type: &ods.Constraint{Name: "AnyType"}}
	switch t := parseTerm(text); t.name {
	case "Variadic":
		group.Arity, text = ods.Variadic, t.arg(0)
	case "Optional":
		group.Arity, text = ods.Optional, t.arg(0)
	}
	if defName, ok := strings.CutPrefix(text, "!"); ok {
		group.Type = &ods.Constraint{Name: text, Class: defName, Predicate: isaDef(defName)}
		if def := c.findDef(false, defName, span); len(def.Params) == 0 {
			group.Type.Build = ods.Call("makeType", ods.Text(defName))
		}
	} else if named := c.findNamed(text, ods.OnType); named != nil {
		group.Type = named.Constraint
	} else if text != "" {
		c.errorf(span, "expected a type constraint for '%s', such as I32, AnyTensor, Variadic<Index> or !toy.tile, but found %q", name, text)
	}
	return group
}

func (c *converter) declaredAttribute(name, text string, span diag.Span) ods.Attribute {
	wrapper := parseTerm(text)
	isDefaulted := wrapper.name == "DefaultValuedAttr" || wrapper.name == "DefaultValuedOptionalAttr"
	isOptional := wrapper.name == "OptionalAttr" || wrapper.name == "DefaultValuedOptionalAttr"
	if isDefaulted || isOptional {
		text = wrapper.arg(0)
	}
	attr := ods.Attribute{Constraint: &ods.Constraint{Name: "AnyAttr"}}
	if defName, ok := strings.CutPrefix(text, "#"); ok {
		attr.Constraint = &ods.Constraint{Name: text, Class: defName, Predicate: isaDef(defName)}
		if def := c.findDef(true, defName, span); len(def.Params) == 1 {
			attr.Enum = def.Params[0].Enum
		}
	} else if t := parseTerm(text); t.name == "Enum" {
		attr.Kind, attr.Enum = ods.AttrIntEnum, c.findEnum(t.arg(0), span)
		attr.Constraint = &ods.Constraint{Name: text, Class: "IntegerAttr", Predicate: cpp.IsCase(ods.Call(ods.FuncSelf), attr.Enum)}
		attr.ValueType = cpp.IntegerType(attr.Enum.Width)
	} else if named := c.findNamed(text, ods.OnAttr); named != nil {
		attr = *named.Attr
	} else if text != "" {
		c.errorf(span, "expected an attribute constraint for '%s', such as I64Attr, OptionalAttr<StrAttr> or #toy.mode, but found %q", name, text)
	}
	attr.Name, attr.Optional = name, attr.Optional || isOptional
	if isDefaulted {
		args := []*ods.Expr{ods.Text(attr.Constraint.Class), c.declaredValue(wrapper.arg(1), attr.Enum, span)}
		if class := attr.Constraint.Class; (class == "IntegerAttr" || class == "FloatAttr") && attr.ValueType != nil {
			args = slices.Insert(args, 1, attr.ValueType)
		}
		attr.Default = ods.Call("makeAttr", args...)
	}
	return attr
}

func (c *converter) declaredRegion(name, text string, span diag.Span) ods.Region {
	region := ods.Region{Name: name}
	t := parseTerm(text)
	if t.name == "Variadic" || t.name == "VariadicRegion" {
		region.Variadic, t = true, parseTerm(t.arg(0))
	}
	count, err := strconv.Atoi(t.arg(0))
	switch {
	case t.name == "" || t.name == "AnyRegion":
	case t.name == "SizedRegion" && err == nil:
		region.MinBlocks, region.MaxBlocks = count, count
	case t.name == "MinSizedRegion" && err == nil:
		region.MinBlocks = count
	case t.name == "MaxSizedRegion" && err == nil:
		region.MaxBlocks = count
	default:
		c.errorf(span, "expected AnyRegion, SizedRegion<N>, MinSizedRegion<N>, MaxSizedRegion<N> or Variadic, but found %q", text)
	}
	return region
}
