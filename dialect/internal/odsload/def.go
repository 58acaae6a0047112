package odsload

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

func defName(r *tablegen.Record) string {
	mnemonic := r.Text("mnemonic")
	if mnemonic == "" {
		mnemonic = r.Text("cppClassName")
	}
	return r.Record("dialect").Text("name") + "." + mnemonic
}

// convertDefs converts the types and attributes of every dialect but builtin, whose own are not data.
func (c *converter) convertDefs() {
	for r := range c.derivedFrom("AttrOrTypeDef") {
		name := defName(r)
		defs, inBase := c.types, c.base.Type
		if r.IsA("AttrDef") {
			defs, inBase = c.attrs, c.base.Attr
		}
		if defs[name] != nil || ods.DialectOf(name) == "builtin" {
			continue
		}
		defs[name] = inBase(name)
		if defs[name] == nil {
			defs[name] = c.def(name, r)
		}
	}
}

func (c *converter) def(name string, r *tablegen.Record) *ods.Def {
	def := &ods.Def{
		Name:        name,
		CppClass:    r.Text("cppClassName"),
		SyntaxInCpp: r.Bool("hasCustomAssemblyFormat"),
		NoMnemonic:  r.Text("mnemonic") == "",
		Alias:       r.Bool("genMnemonicAlias"),
		Span:        r.Span,
		FormatSpan:  r.FieldSpan("assemblyFormat"),
	}
	for _, trait := range flatten(r.Records("traits")) {
		def.TraitNames = addTraitName(def.TraitNames, traitName(trait))
	}
	in := scope{names: &c.names, namespace: r.Record("dialect").Text("cppNamespace")}
	for _, arg := range r.Field("parameters").Args() {
		if arg.Name == "" {
			c.errorf(r.FieldSpan("parameters"), "each parameter of '%s' needs a name, as in \"int\":$width", name)
		}
		def.Params = append(def.Params, c.param(arg, in))
	}
	switch {
	case r.Has("assemblyFormat"):
		def.Formats = []string{tidyFormat(r.Text("assemblyFormat"))}
	case len(def.Params) == 0 && !def.SyntaxInCpp && !def.NoMnemonic:
		def.Formats = []string{""}
	default:
		def.SyntaxInCpp = true
	}
	return def
}

// tidyFormat puts a format on one line. Only the empty literal and the space literal hold white space.
func tidyFormat(format string) string { return strings.Join(strings.Fields(format), " ") }

func (c *converter) param(arg tablegen.DagArg, in scope) ods.Param {
	r := arg.Value.Record()
	cppType := arg.Value.Text()
	if r != nil {
		cppType = r.Text("cppType")
	}
	param, nullable := paramOfCppType(cppType, in)
	param.Name = arg.Name
	switch {
	case r.IsA("AttributeSelfTypeParameter"):
		param.Kind = ods.ParamSelfType
	case r.IsA("EnumParameter"):
		param.Unquoted = r.Has("printer")
	case r.Has("parser"):
		param.SyntaxInCpp = true
	}
	if value := strings.TrimSpace(r.Text("defaultValue")); value != "" {
		param.Optional = true
		if value != r.Text("cppStorageType")+"()" {
			param.Default = in.lower(value)
		} else if !nullable {
			param.Default = zeroValue(param)
		}
		if param.Default != nil && param.Default.Func == "null" {
			param.Default = nil
		}
	}
	return param
}

// zeroValue returns what C++ gives a parameter that is not initialised, or nil if that is a null.
func zeroValue(param ods.Param) *ods.Expr {
	switch {
	case param.List:
		return ods.Call("list")
	case param.Kind == ods.ParamString:
		return ods.Text("")
	case param.Kind == ods.ParamOther, param.Kind >= ods.ParamType:
		return nil
	}
	return ods.Int(0)
}

// paramOfCppType works out the kind of a parameter, and whether it is a std::optional.
func paramOfCppType(cppType string, in scope) (param ods.Param, nullable bool) {
	cppType = strings.TrimPrefix(strings.TrimSpace(cppType), "const ")
	for {
		template, inner, found := strings.Cut(cppType, "<")
		template = cpp.Unqualified(template)
		if isList := template == "ArrayRef" || template == "SmallVector" || template == "vector"; found && isList && !param.List {
			param.List = true
		} else if found && template == "optional" && !param.List {
			nullable = true
		} else {
			break
		}
		cppType = strings.TrimSuffix(strings.TrimSpace(inner), ">")
	}
	if strings.Contains(cppType, "<") {
		return param, nullable
	}
	param.CppType = cpp.Unqualified(cppType)
	param.Kind, param.Bits = scalarKind(param.CppType)
	if param.Kind != ods.ParamOther {
		return param, nullable
	}
	switch class, enum := in.Class(cppType), in.enum(cppType); {
	case class == nil && enum != nil:
		param.Kind, param.Enum = ods.ParamEnum, enum
	case param.CppType == "AffineMap", param.CppType == "IntegerSet":
		param.Kind, param.Class = ods.ParamAttr, param.CppType+"Attr"
	case class != nil && class.IsAttr, class == nil && strings.HasSuffix(param.CppType, "Attr"):
		param.Kind, param.Class = ods.ParamAttr, in.className(cppType)
	case class != nil:
		param.Kind, param.Class = ods.ParamType, in.className(cppType)
	}
	return param, nullable
}

func scalarKind(cppType string) (kind ods.ParamKind, bits int) {
	switch cppType {
	case "bool":
		return ods.ParamBool, 0
	case "int":
		return ods.ParamInt, 32
	case "unsigned", "unsigned int":
		return ods.ParamUnsigned, 32
	case "size_t":
		return ods.ParamUnsigned, 64
	case "float", "double":
		return ods.ParamFloat, 0
	case "StringRef", "string":
		return ods.ParamString, 0
	}
	signed, isUnsigned := strings.CutPrefix(cppType, "u")
	if digits, ok := strings.CutPrefix(strings.TrimSuffix(signed, "_t"), "int"); ok {
		if bits, err := strconv.Atoi(digits); err == nil && isUnsigned {
			return ods.ParamUnsigned, bits
		} else if err == nil {
			return ods.ParamInt, bits
		}
	}
	return ods.ParamOther, 0
}
