package odsload

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// A namespaced holds things by their qualified C++ names. The first of a name is kept.
type namespaced[T comparable] map[string]T

func canonical(name string) string {
	return strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(name), " ", ""), "::")
}

func (n namespaced[T]) add(name string, value T) {
	if _, taken := n[canonical(name)]; !taken {
		n[canonical(name)] = value
	}
}

// find looks a name up as C++ would from inside namespace. Like most dialects' code, it sees into mlir.
func (n namespaced[T]) find(namespace, name string) (value T, found bool) {
	name = canonical(name)
	for namespace = canonical(namespace); namespace != ""; {
		value, found = n[namespace+"::"+name]
		if found {
			return value, true
		}
		namespace = namespace[:max(0, strings.LastIndex(namespace, "::"))]
	}
	value, found = n[name]
	if !found {
		value, found = n["mlir::"+name]
	}
	return value, found
}

// cppNames is what the C++ names in a set of records stand for.
type cppNames struct {
	base      *ods.Registry
	dialects  namespaced[string]
	ops       namespaced[string]
	classes   namespaced[*cpp.Class]
	enums     namespaced[*ods.Enum]
	functions namespaced[string]
}

// builtinClasses returns the C++ classes of builtin types and attributes that are known with or without their records.
func builtinClasses() (types, attrs []string) {
	return strings.Fields(`Type IntegerType IndexType FloatType NoneType ComplexType TupleType FunctionType GraphType OpaqueType
			ShapedType VectorType FixedVectorType ScalableVectorType TensorType RankedTensorType UnrankedTensorType
			BaseMemRefType MemRefType UnrankedMemRefType BFloat16Type Float16Type FloatTF32Type Float32Type Float64Type
			Float80Type Float128Type Float4E2M1FNType Float6E2M3FNType Float6E3M2FNType Float8E3M4Type Float8E4M3Type
			Float8E4M3FNType Float8E4M3FNUZType Float8E4M3B11FNUZType Float8E5M2Type Float8E5M2FNUZType Float8E8M0FNUType`),
		strings.Fields(`Attribute TypedAttr UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr ArrayAttr DictionaryAttr
			SymbolRefAttr FlatSymbolRefAttr AffineMapAttr IntegerSetAttr StridedLayoutAttr DistinctAttr OpaqueAttr
			ElementsAttr DenseElementsAttr DenseIntElementsAttr DenseFPElementsAttr DenseIntOrFPElementsAttr
			DenseStringElementsAttr DenseResourceElementsAttr SparseElementsAttr SplatElementsAttr DenseArrayAttr
			DenseBoolArrayAttr DenseI8ArrayAttr DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr DenseF32ArrayAttr
			DenseF64ArrayAttr LocationAttr CallSiteLoc FileLineColRange FusedLoc NameLoc UnknownLoc`)
}

func newCppNames(base *ods.Registry) cppNames {
	n := cppNames{base, namespaced[string]{}, namespaced[string]{}, namespaced[*cpp.Class]{}, namespaced[*ods.Enum]{}, namespaced[string]{}}
	types, attrs := builtinClasses()
	for _, name := range slices.Concat(types, attrs) {
		n.classes.add("mlir::"+name, &cpp.Class{Names: []string{name}, IsAttr: slices.Contains(attrs, name)})
	}
	return n
}

// index notes the C++ names that records introduce.
func (c *converter) index() {
	for r := range c.derivedFrom("Dialect") {
		if namespace := r.Text("cppNamespace"); canonical(namespace) != "mlir" {
			c.names.dialects.add(namespace, r.Text("name"))
		}
	}
	for r := range c.derivedFrom("Op") {
		class := r.Name
		if prefix, rest, found := strings.Cut(class, "_"); found && prefix != "" {
			class = rest
		}
		c.names.ops.add(r.Text("cppNamespace")+"::"+class, opName(r))
	}
	for r := range c.derivedFrom("AttrOrTypeDef") {
		if name := defName(r); ods.DialectOf(name) != "builtin" {
			class := &cpp.Class{Names: []string{name}, IsAttr: r.IsA("AttrDef")}
			c.names.classes.add(r.Text("cppType"), class)
			if r.Has("cppNamespace") {
				c.names.classes.add(r.Text("cppNamespace")+"::"+r.Text("cppClassName"), class)
			}
		}
	}
	for r := range c.derivedFrom("EnumInfo") {
		if enum := c.enum(r); r.Bool("genSpecializedAttr") {
			c.names.classes.add(r.Text("cppNamespace")+"::"+r.Text("specializedAttrClassName"), &cpp.Class{Enum: enum, IsAttr: true})
		}
	}
	for _, kind := range []string{"TypeInterface", "AttrInterface"} {
		for r := range c.derivedFrom(kind) {
			name := r.Text("cppInterfaceName")
			c.names.classes.add(r.Text("cppNamespace")+"::"+name, &cpp.Class{Interface: name, IsAttr: kind == "AttrInterface"})
		}
	}
	for r := range c.derivedFrom("CppClass") {
		c.names.classes.add(r.Text("cppName"), &cpp.Class{Names: r.Texts("members"), IsAttr: r.Bool("isAttr")})
	}
	for r := range c.derivedFrom("DeclaredTypeOrAttr") {
		if name := r.Text("cppName"); name != "" {
			c.names.classes.add(name, &cpp.Class{Names: []string{r.Text("fullName")}, IsAttr: r.IsA("DeclareAttr")})
		}
	}
	for r := range c.derivedFrom("CppFunction") {
		c.names.functions.add(r.Text("cppName"), r.Text("body"))
	}
}

// A scope is the place of a snippet: a C++ namespace, and perhaps an op.
type scope struct {
	names     *cppNames
	namespace string
	op        *ods.Op
}

func (c *converter) scopeOf(r *tablegen.Record) scope {
	namespace := r.Text("cppNamespace")
	if namespace == "" {
		namespace = r.Record("dialect").Text("cppNamespace")
	}
	return scope{names: &c.names, namespace: namespace}
}

func (s scope) lower(text string, args ...*ods.Expr) *ods.Expr { return cpp.Lower(text, s, args...) }

func (s scope) Class(name string) *cpp.Class {
	class, found := s.names.classes.find(s.namespace, name)
	if !found && strings.Contains(name, "::") {
		class = s.names.typeInBase(name)
		s.names.classes.add(name, class)
	}
	return class
}

// typeInBase finds a type that upstream has no record for, taking its namespace for the name of its dialect.
func (n *cppNames) typeInBase(name string) *cpp.Class {
	bare := cpp.Unqualified(name)
	for _, candidate := range n.base.TypeNames(strings.ToLower(cpp.Unqualified(strings.TrimSuffix(name, "::"+bare)))) {
		if n.base.Type(candidate).CppClass == bare {
			return &cpp.Class{Names: []string{candidate}}
		}
	}
	return nil
}

// className returns what Constraint.Class calls a C++ class.
func (s scope) className(name string) string {
	switch class := s.Class(name); {
	case class == nil:
		return ""
	case class.Enum != nil:
		return "IntegerAttr"
	case len(class.Names) != 1 || class.Names[0] == "Type" || class.Names[0] == "Attribute" || strings.HasSuffix(class.Names[0], "*"):
		return ""
	default:
		return class.Names[0]
	}
}

// enum also sees into the namespaces nested in the dialect's, whose names C++ may bring out with `using`.
func (s scope) enum(name string) *ods.Enum {
	if enum, found := s.names.enums.find(s.namespace, name); found {
		return enum
	}
	dialect, bare := s.names.dialects[canonical(s.namespace)], cpp.Unqualified(name)
	for _, enum := range s.names.enums {
		if enum.Name == bare && enum.Dialect == dialect {
			return enum
		}
	}
	return nil
}

func (s scope) EnumCase(name string) (int64, bool) {
	symbol := cpp.Unqualified(name)
	class, qualified := strings.CutSuffix(name, "::"+symbol)
	if !qualified {
		return 0, false
	}
	if enum := s.enum(class); enum != nil {
		for _, c := range enum.Cases {
			if c.Symbol == symbol || "_"+c.Symbol == symbol {
				return int64(c.Value), true
			}
		}
	}
	return 0, false
}

func (s scope) Function(name string) (string, bool) {
	if body, found := s.names.functions.find(s.namespace, name); found {
		return body, true
	}
	if class, ok := strings.CutSuffix(name, "::getOperationName"); ok {
		op, found := s.names.ops.find(s.namespace, class)
		return `"` + op + `"`, found
	}
	body, found := s.names.functions[cpp.Unqualified(name)]
	return body, found
}

func (s scope) Member(name string) *ods.Expr {
	if s.op == nil {
		return nil
	}
	ref := func(name string) *ods.Expr { return ods.Call("ref", ods.Text(name)) }
	if member, ok := strings.CutPrefix(name, "$"); ok {
		return ref(member)
	}
	for _, group := range slices.Concat(s.op.Operands, s.op.Results) {
		if ods.IsGetter(name, group.Name) {
			return ref(group.Name)
		}
	}
	for _, attr := range s.op.Attrs {
		if ods.IsGetter(name, attr.Name+"Attr") {
			return ref(attr.Name)
		}
		if ods.IsGetter(name, attr.Name) && attr.Default == nil && !attr.Optional {
			return ods.Call("getValue", ref(attr.Name))
		}
	}
	return nil
}
