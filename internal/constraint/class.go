package constraint

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// isa tests x against a builtin C++ class, the name of a definition, or a whole dialect as in "quant.*".
func isa(x, class value) value {
	isDef := strings.Contains(class.text, ".")
	switch {
	case x.kind == isType && isDef:
		return typeHasDef(x.t, class.text)
	case x.kind == isType:
		return typeIsBuiltin(x.t, class.text)
	case x.kind == isAttr && isDef:
		return attrHasDef(x.a, class.text)
	case x.kind == isAttr:
		return attrIsBuiltin(x.a, class.text)
	}
	return value{}
}

func dialectOfType(t *store.Type) string {
	if t.Kind == store.DialectType || t.Kind == store.OpaqueType {
		return ods.DialectOf(t.Name)
	}
	return "builtin"
}

func typeHasDef(t *store.Type, name string) value {
	switch {
	case strings.HasSuffix(name, ".*"):
		return ofBool(dialectOfType(t) == ods.DialectOf(name))
	case t.Is(name) || dialectOfType(t) != ods.DialectOf(name):
		return ofBool(t.Is(name))
	case t.Kind == store.OpaqueType:
		return textHasDef(t.Text, t.Context().Defs().Type(name))
	case t.Def() == nil:
		return value{}
	}
	return ofBool(false)
}

func attrHasDef(a *store.Attr, name string) value {
	switch {
	case strings.HasSuffix(name, ".*"):
		return ofBool(ods.DialectOf(a.Name) == ods.DialectOf(name))
	case a.Is(name) || ods.DialectOf(a.Name) != ods.DialectOf(name):
		return ofBool(a.Is(name))
	case a.Kind == store.OpaqueAttr:
		def := a.Context().Defs().Attr(name)
		if def != nil && def == ods.Builtin().Attr(name) {
			return ofBool(false) // it would have been read; this one may follow another revision
		}
		// A dialect may give its attributes spellings that do not start with their mnemonics.
		if v := textHasDef(a.Text, def); v.truth() == True {
			return v
		}
		return value{}
	case a.Def() == nil:
		return value{}
	}
	return ofBool(false)
}

// textHasDef tells from its mnemonic whether a type or attribute that is kept as text belongs to def.
func textHasDef(text string, def *ods.Def) value {
	if def == nil || def.NoMnemonic {
		return value{}
	}
	if end := strings.IndexAny(text, "<([{ "); end >= 0 {
		text = text[:end]
	}
	_, mnemonic, _ := strings.Cut(def.Name, ".")
	return ofBool(text == mnemonic)
}

// floatClass returns the spelling and width of the float type with that C++ class.
func floatClass(class string) (name string, width int) {
	switch class {
	case "BFloat16Type":
		return "bf16", 16
	case "FloatTF32Type":
		return "tf32", 19
	}
	suffix, isFloat := strings.CutPrefix(strings.TrimSuffix(class, "Type"), "Float")
	for i := 0; isFloat && i < len(suffix) && '0' <= suffix[i] && suffix[i] <= '9'; i++ {
		width = width*10 + int(suffix[i]-'0')
	}
	if width == 0 {
		return "", 0
	}
	return "f" + suffix, width
}

func typeIsBuiltin(t *store.Type, class string) value {
	switch class {
	case "Type":
		return ofBool(true)
	case "IntegerType":
		return ofBool(t.Kind == store.IntegerType)
	case "IndexType":
		return ofBool(t.Kind == store.IndexType)
	case "FloatType":
		return orInterface(t.Kind == store.FloatType, t, class)
	case "ShapedType":
		return orInterface(t.IsShaped(), t, class)
	case "NoneType":
		return ofBool(t.Kind == store.NoneType)
	case "ComplexType":
		return ofBool(t.Kind == store.ComplexType)
	case "TupleType":
		return ofBool(t.Kind == store.TupleType)
	case "FunctionType":
		return ofBool(t.Kind == store.FunctionType)
	case "VectorType":
		return ofBool(t.Kind == store.VectorType)
	case "FixedVectorType", "ScalableVectorType":
		return ofBool(t.Kind == store.VectorType && t.IsScalable() == (class == "ScalableVectorType"))
	case "TensorType":
		return ofBool(t.Kind == store.TensorType)
	case "RankedTensorType", "UnrankedTensorType":
		return ofBool(t.Kind == store.TensorType && t.Unranked == (class == "UnrankedTensorType"))
	case "BaseMemRefType":
		return ofBool(t.Kind == store.MemRefType)
	case "MemRefType", "UnrankedMemRefType":
		return ofBool(t.Kind == store.MemRefType && t.Unranked == (class == "UnrankedMemRefType"))
	case "OpaqueType":
		return ofBool(t.Kind == store.OpaqueType)
	}
	if name, width := floatClass(class); width != 0 {
		return ofBool(t.Kind == store.FloatType && t.Name == name)
	}
	return value{}
}

// orInterface answers for a builtin interface, which a dialect's type may implement too.
func orInterface(builtin bool, t *store.Type, name string) value {
	switch {
	case builtin || t.Kind < store.DialectType:
		return ofBool(builtin)
	case t.Def() != nil:
		return ofBool(t.Def().HasTrait(name))
	case t.Context().Defs().HasDialect(dialectOfType(t)):
		return value{}
	}
	return ofBool(false)
}

func attrIsBuiltin(a *store.Attr, class string) value {
	if kind, ok := attrKindOfClass(class); ok {
		return ofBool(a.Kind == kind)
	}
	if elem := denseArrayElement(a.Context(), class); elem != nil {
		return ofBool(a.Kind == store.DenseArrayAttr && a.Value == elem)
	}
	isDense := a.Kind == store.DenseAttr || a.Kind == store.DenseStringsAttr
	switch class {
	case "Attribute":
		return ofBool(true)
	case "BoolAttr":
		return ofBool(a.Kind == store.IntegerAttr && a.Type == a.Context().I1)
	case "FlatSymbolRefAttr":
		return ofBool(a.Kind == store.SymbolRefAttr && len(a.Elems) == 0)
	case "DenseElementsAttr":
		return ofBool(isDense)
	case "SplatElementsAttr":
		return ofBool(isDense && a.Splat)
	case "DenseIntElementsAttr":
		return ofBool(a.Kind == store.DenseAttr && a.ElemType().IsIntOrIndex())
	case "DenseFPElementsAttr":
		return ofBool(a.Kind == store.DenseAttr && a.ElemType().Kind == store.FloatType)
	case "TypedAttr":
		return orAttrInterface(a.Type != nil, a, class)
	case "ElementsAttr":
		return orAttrInterface(isDense || a.Kind == store.DenseResourceAttr || a.Kind == store.SparseAttr, a, class)
	case "LocationAttr":
		return orAttrInterface(a.IsLocation(), a, "IsLocation")
	}
	return value{}
}

func orAttrInterface(builtin bool, a *store.Attr, name string) value {
	switch {
	case builtin || a.Kind != store.DialectAttr && a.Kind != store.OpaqueAttr:
		return ofBool(builtin)
	case a.Def() != nil:
		return ofBool(a.Def().HasTrait(name))
	}
	return value{}
}

func attrKindOfClass(class string) (store.AttrKind, bool) {
	switch class {
	case "UnitAttr":
		return store.UnitAttr, true
	case "IntegerAttr":
		return store.IntegerAttr, true
	case "FloatAttr":
		return store.FloatAttr, true
	case "StringAttr":
		return store.StringAttr, true
	case "TypeAttr":
		return store.TypeAttr, true
	case "ArrayAttr":
		return store.ArrayAttr, true
	case "DictionaryAttr":
		return store.DictAttr, true
	case "SymbolRefAttr":
		return store.SymbolRefAttr, true
	case "AffineMapAttr":
		return store.AffineMapAttr, true
	case "IntegerSetAttr":
		return store.IntegerSetAttr, true
	case "StridedLayoutAttr":
		return store.StridedLayoutAttr, true
	case "DenseArrayAttr":
		return store.DenseArrayAttr, true
	case "DenseIntOrFPElementsAttr":
		return store.DenseAttr, true
	case "DenseStringElementsAttr":
		return store.DenseStringsAttr, true
	case "DenseResourceElementsAttr":
		return store.DenseResourceAttr, true
	case "SparseElementsAttr":
		return store.SparseAttr, true
	case "DistinctAttr":
		return store.DistinctAttr, true
	case "OpaqueAttr":
		return store.OpaqueAttr, true
	case "UnknownLoc":
		return store.UnknownLoc, true
	case "FileLineColRange":
		return store.FileLoc, true
	case "NameLoc":
		return store.NameLoc, true
	case "CallSiteLoc":
		return store.CallSiteLoc, true
	case "FusedLoc":
		return store.FusedLoc, true
	}
	return 0, false
}

// denseArrayElement returns the element type of a class such as DenseI64ArrayAttr, and nil for any other class.
func denseArrayElement(ctx *store.Context, class string) *store.Type {
	if element, ok := strings.CutPrefix(class, "Dense"); ok && strings.HasSuffix(element, "ArrayAttr") {
		return scalarType(ctx, strings.TrimSuffix(element, "ArrayAttr"))
	}
	return nil
}

// scalarType returns the type that a builder's method names, as I32 in getI32Type, or nil.
func scalarType(ctx *store.Context, name string) *store.Type {
	switch name {
	case "I1", "Bool":
		return ctx.I1
	case "I2", "I4":
		return ctx.IntType(int(name[1] - '0'))
	case "I8":
		return ctx.I8
	case "I16":
		return ctx.I16
	case "I32":
		return ctx.I32
	case "I64":
		return ctx.I64
	case "Index":
		return ctx.Index
	case "None":
		return ctx.None
	case "F32":
		return ctx.F32
	case "F64":
		return ctx.F64
	case "BF16":
		return ctx.FloatType("bf16", 16)
	case "TF32":
		return ctx.FloatType(floatClass("FloatTF32Type"))
	case "F16", "F80", "F128":
		return ctx.FloatType(floatClass("Float" + name[1:]))
	}
	return nil
}

// implements tests for an interface or trait. C++ can attach an interface at run time, so its absence is seldom sure.
func implements(x, name value) value {
	var def *ods.Def
	switch x.kind {
	case isType:
		if x.t.Kind < store.DialectType {
			return builtinImplements(x.t, name.text)
		}
		def = x.t.Def()
	case isAttr:
		if name.text == "MemRefLayoutAttrInterface" && x.a.Kind < store.DialectAttr {
			return ofBool(x.a.Kind == store.AffineMapAttr || x.a.Kind == store.StridedLayoutAttr)
		}
		def = x.a.Def()
	}
	switch {
	case def == nil:
	case def.HasTrait(name.text):
		return ofBool(true)
	case isNeverAttached(name.text):
		return ofBool(false)
	}
	return value{}
}

// isNeverAttached reports whether only a type's own definition gives it the trait or interface.
func isNeverAttached(name string) bool {
	return name == "ValueSemantics" || strings.HasPrefix(name, "Transform") && strings.HasSuffix(name, "TypeInterface")
}

func builtinImplements(t *store.Type, name string) value {
	switch name {
	case "ValueSemantics":
		return ofBool(t.Kind == store.VectorType || t.Kind == store.TensorType)
	case "VectorElementTypeInterface":
		return ofBool(t.IsIntOrIndex() || t.Kind == store.FloatType)
	case "PtrLikeTypeInterface", "BufferLikeType":
		return ofBool(t.Kind == store.MemRefType)
	case "TensorLikeType":
		return ofBool(t.Kind == store.TensorType)
	case "PointerLikeType":
		if t.Kind == store.MemRefType && !t.Unranked {
			return ofBool(true)
		}
	}
	if isNeverAttached(name) {
		return ofBool(false)
	}
	return value{}
}

// isCase tests that x is a signless integer attribute with a value of the named enum.
func isCase(x, name value) value {
	a := x.asAttr()
	if a == nil {
		return value{}
	}
	enum := a.Context().Defs().Enum(name.text)
	if enum == nil {
		return value{}
	}
	if a.Kind != store.IntegerAttr || a.Type.Kind != store.IntegerType || a.Type.Sign != store.Signless || int(a.Type.Width) != enum.Width {
		return ofBool(false)
	}
	return ofBool(IsCase(enum, uint64(zeroExtend(heldValue(a)).n)))
}

// IsCase reports whether number is one of the enum's cases, or for a set of flags a union of some.
func IsCase(enum *ods.Enum, number uint64) bool {
	var bits uint64
	for _, c := range enum.Cases {
		if c.Value == number {
			return true
		}
		bits |= c.Value
	}
	return enum.Bits && number&^bits == 0
}
