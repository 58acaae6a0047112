package odsload

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// maxWrappers bounds the chain of an attribute's or property's bases.
const maxWrappers = 64

// innermost follows a field, such as baseAttr, for as long as it is set.
func innermost(r *tablegen.Record, field string) *tablegen.Record {
	for i := 0; i < maxWrappers && r.Record(field) != nil; i++ {
		r = r.Record(field)
	}
	return r
}

// attribute converts an op's attribute.
func (c *converter) attribute(name string, r *tablegen.Record, in scope) ods.Attribute {
	attr := ods.Attribute{
		Name:       name,
		Constraint: c.constraint(r, in),
		Optional:   r.Bool("isOptional"),
		ValueType:  build(r.Record("valueType"), in),
	}
	switch base := innermost(r, "baseAttr"); {
	case base.Name == "UnitAttr":
		attr.Kind = ods.AttrUnit
		return attr
	case base.Name == "SymbolNameAttr":
		attr.Kind = ods.AttrSymbolName
	case base.IsA("EnumAttrInfo"):
		attr.Kind, attr.Enum = ods.AttrIntEnum, c.enum(base)
	case base.IsA("EnumAttr"):
		attr.Enum = c.enum(base.Record("enum"))
	}
	if value := strings.TrimSpace(r.Text("defaultValue")); value != "" {
		if builder := strings.TrimSpace(r.Text("constBuilderCall")); builder != "" {
			attr.Default = in.lower(builder, in.lower(value))
		} else {
			attr.Optional = true
		}
	}
	return attr
}

// property converts a native property to the attribute that the generic form shows for it.
func (c *converter) property(name string, r *tablegen.Record, in scope) ods.Attribute {
	base := innermost(r, "baseProperty")
	attr := ods.Attribute{Name: name, Property: true, Constraint: &ods.Constraint{Name: label(base, 0)}}
	value := strings.TrimSpace(r.Text("defaultValue"))
	withDefault := func(class string, recipe func(*ods.Expr) *ods.Expr) {
		attr.Constraint.Class = class
		if value != "" {
			attr.Default = recipe(in.lower(value))
		}
	}
	integer := func(width int) {
		attr.ValueType = cpp.IntegerType(width)
		withDefault("IntegerAttr", func(value *ods.Expr) *ods.Expr { return cpp.IntegerAttr(width, value) })
	}
	switch {
	case base.IsA("_cls_UnitProp"):
		attr.Kind, attr.Default = ods.AttrUnit, ods.Call("getBoolAttr", ods.Call("false"))
	case base.IsA("EnumProp"):
		attr.Kind, attr.Enum, attr.Keyword = ods.AttrIntEnum, c.enum(base.Record("enum")), base.Text("mnemonic")
		if attr.Enum != nil {
			integer(attr.Enum.Width)
		}
	case base.IsA("_cls_BoolProp"):
		withDefault("BoolAttr", func(value *ods.Expr) *ods.Expr { return ods.Call("getBoolAttr", value) })
	case base.IsA("_cls_StringProp"):
		withDefault("StringAttr", func(value *ods.Expr) *ods.Expr { return ods.Call("getStringAttr", value) })
	case base.IsA("IntProp"):
		_, bits := scalarKind(cpp.Unqualified(base.Text("storageType")))
		integer(bits)
	case base.IsA("OptionalProp"):
		attr.Kind = ods.AttrMaybe
		if held, _ := paramOfCppType(base.Text("storageType"), in); held.Bits != 0 {
			attr.ValueType = cpp.IntegerType(held.Bits)
		}
		withDefault("ArrayAttr", func(*ods.Expr) *ods.Expr { return ods.Call("getArrayAttr", ods.Call("list")) })
	default:
		attr.Optional = value != ""
	}
	if base.IsA("OptionalProp") && attr.ValueType == nil || base.IsA("ArrayProp") {
		attr.Element = propertyOfType(base.Text("storageType")).Element
		attr.IsDenseArray = base.IsA("IntArrayProp") && attr.Element != nil && attr.Element.ValueType != nil
	}
	return attr
}

// propertyOfType describes a property by the C++ type that stores it, which is all that is left of a nested one.
func propertyOfType(storage string) *ods.Attribute {
	storage = strings.TrimSuffix(storage, ">")
	if held, ok := strings.CutPrefix(storage, "std::optional<"); ok {
		return &ods.Attribute{Kind: ods.AttrMaybe, Element: propertyOfType(held)}
	}
	if held, ok := strings.CutPrefix(storage, "::llvm::SmallVector<"); ok {
		return &ods.Attribute{Element: propertyOfType(held)}
	}
	switch kind, bits := scalarKind(cpp.Unqualified(storage)); {
	case storage == "std::string":
		return &ods.Attribute{Constraint: &ods.Constraint{Class: "StringAttr"}}
	case kind == ods.ParamBool:
		return &ods.Attribute{Constraint: &ods.Constraint{Class: "BoolAttr"}}
	case bits != 0:
		return &ods.Attribute{ValueType: cpp.IntegerType(bits)}
	}
	return &ods.Attribute{}
}

// enum converts an EnumInfo, once.
func (c *converter) enum(r *tablegen.Record) *ods.Enum {
	if r == nil {
		return nil
	}
	namespace := canonical(r.Text("cppNamespace"))
	cppName := canonical(namespace + "::" + r.Text("className"))
	if known := c.names.enums[cppName]; known != nil {
		return known
	}
	enum := &ods.Enum{
		Name:          r.Text("className"),
		Dialect:       c.dialectOfNamespace(namespace),
		Width:         int(r.Int("bitwidth")),
		Bits:          r.IsA("BitEnumBase"),
		Separator:     r.Text("separator"),
		PrimaryGroups: r.Bool("printBitEnumPrimaryGroups"),
		Quoted:        r.Bool("printBitEnumQuoted"),
	}
	for _, k := range r.Records("enumerants") {
		value := uint64(k.Int("value"))
		if k.Int("value") < 0 && !enum.Bits { // numbered by C++
			value = 0
			if n := len(enum.Cases); n > 0 {
				value = enum.Cases[n-1].Value + 1
			}
		}
		enum.Cases = append(enum.Cases, ods.EnumCase{Symbol: k.Text("symbol"), Text: k.Text("str"), Value: value})
	}
	c.names.enums[cppName] = enum
	return enum
}

func (c *converter) dialectOfNamespace(namespace string) string {
	for outer := namespace; outer != ""; outer = outer[:max(0, strings.LastIndex(outer, "::"))] {
		if dialect, found := c.names.dialects[outer]; found {
			return dialect
		}
	}
	if namespace == "" || namespace == "mlir" {
		return "builtin"
	}
	return strings.ToLower(cpp.Unqualified(namespace))
}
