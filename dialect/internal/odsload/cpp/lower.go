package cpp

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// A Class is a C++ class of types or attributes.
type Class struct {
	// Names holds the builtin classes, or the definitions, that its instances belong to.
	Names  []string
	IsAttr bool
	// Interface is set in place of Names for an interface.
	Interface string
	// Enum is set in place of Names for an integer attribute that holds the cases of an enum.
	Enum *ods.Enum
}

// context stands for a builder or an MLIRContext, which no lowered call takes.
const context = "context"

func unknown() *ods.Expr { return ods.Call(ods.FuncUnknown) }

func boolean(value bool) *ods.Expr {
	if value {
		return ods.Call("true")
	}
	return ods.Call("false")
}

func (p *parser) constant(name string) *ods.Expr {
	switch bare := Unqualified(name); bare {
	case "true", "false":
		return ods.Call(bare)
	case "nullptr", "nullopt":
		return ods.Call("null")
	case "$_self":
		return ods.Call(ods.FuncSelf)
	case "$_op", "this":
		return ods.Call("op")
	case "$_builder", "$_ctxt":
		return ods.Call(context)
	case "kDynamic":
		return ods.Int(math.MinInt64)
	}
	if value, ok := p.scope.EnumCase(name); ok {
		return ods.Int(value)
	}
	if body, ok := p.scope.Function(name); ok {
		return p.snippet(body, nil)
	}
	if member := p.scope.Member(name); member != nil && name[0] == '$' {
		return member
	}
	return unknown()
}

func withoutContext(args []*ods.Expr) []*ods.Expr {
	return slices.DeleteFunc(args, func(arg *ods.Expr) bool { return arg.Func == context })
}

// call lowers a call of a free function, a static method or a constructor.
func (p *parser) call(name string, templates []string, args []*ods.Expr) *ods.Expr {
	args = withoutContext(args)
	if body, ok := p.scope.Function(name); ok {
		return p.snippet(body, args)
	}
	bare := Unqualified(name)
	if len(args) == 1 {
		if e := p.conversion(bare, templates, args[0]); e != nil {
			return e
		}
	}
	if member := p.scope.Member(name); member != nil && len(args) == 0 {
		return member
	}
	switch {
	case bare == "get":
		return p.make(strings.TrimSuffix(name, "::get"), args)
	case bare == "getContext":
		return ods.Call(context)
	case bare == "getOperation":
		return ods.Call("op")
	case bare == "equal":
		return ods.Call("eq", args...)
	case bare == "SmallVector" && len(args) == 2:
		return ods.Call("repeat", args...)
	case bare == "APInt" && len(args) >= 2 && args[0].Func == ods.FuncInt && args[1].Func == ods.FuncInt:
		shift := 64 - min(max(args[0].Int, 1), 64)
		return ods.Int(args[1].Int << shift >> shift)
	case bare == "APFloat" && len(args) == 1:
		return args[0]
	case len(args) == 1 && isConstructor(bare):
		return p.construct(name, args[0])
	case len(args) == 0 && isSequence(bare):
		return ods.Call("list")
	case len(args) == 0 && p.scope.Class(name) != nil:
		return ods.Call("null")
	}
	return plainCall(bare, templates, args)
}

// plainCall returns a call whose meaning, if it has one, package constraint knows by its name.
func plainCall(name string, templates []string, args []*ods.Expr) *ods.Expr {
	reserved := []string{"bound", "lambda", "ref", "as", "isa", "implements", "isCase", "makeType", "makeAttr", "float", ods.FuncSelf}
	if templates != nil || !isName(name) || strings.Contains(name, "$") || slices.Contains(reserved, name) {
		return unknown()
	}
	return ods.Call(name, args...)
}

func isSequence(class string) bool {
	return class == "ArrayRef" || class == "SmallVector" || class == "TypeRange" || class == "vector"
}

func isConstructor(name string) bool {
	return isSequence(name) || strings.HasSuffix(name, "_t") ||
		slices.Contains([]string{"Builder", "VectorType", "RankedTensorType", "MemRefType", "Type", "Attribute", "StringRef", "int", "unsigned"}, name)
}

// construct lowers a constructor that only wraps its argument.
func (p *parser) construct(class string, arg *ods.Expr) *ods.Expr {
	if isConstructor(Unqualified(class)) {
		return arg
	}
	if arg.Func == "list" && len(arg.Args) == 0 {
		return arg // the zero value of any class
	}
	return unknown()
}

// conversion lowers a cast or a test of x's class, and returns nil for any other function.
func (p *parser) conversion(name string, templates []string, x *ods.Expr) *ods.Expr {
	switch name {
	case "cast", "static_cast", "cast_or_null", "cast_if_present":
		// The class of a dialect's type or attribute is kept, since it tells which getters there are.
		if class := p.scope.Class(strings.Join(templates, "")); class != nil && len(class.Names) == 1 && strings.Contains(class.Names[0], ".") {
			return ods.Call("as", x, ods.Text(class.Names[0]))
		}
		return x
	case "bool":
		return ods.Call("not", ods.Call("not", x))
	case "isa", "hasPromiseOrImplementsInterface":
		return p.isa(x, templates)
	case "isa_and_nonnull", "isa_and_present":
		return operate("and", x, p.isa(x, templates))
	case "dyn_cast":
		return choose(p.isa(x, templates), x, ods.Call("null"))
	case "dyn_cast_or_null", "dyn_cast_if_present":
		return choose(operate("and", x, p.isa(x, templates)), x, ods.Call("null"))
	case "hasTrait":
		if len(templates) == 1 {
			return ods.Call("implements", x, ods.Text(Unqualified(templates[0])))
		}
	}
	return nil
}

func (p *parser) isa(x *ods.Expr, classes []string) *ods.Expr {
	require(len(classes) > 0)
	result := boolean(false)
	for _, name := range classes {
		switch class := p.scope.Class(name); {
		case class == nil:
			result = operate("or", result, unknown())
		case class.Enum != nil:
			result = operate("or", result, IsCase(x, class.Enum))
		case class.Interface != "":
			result = operate("or", result, ods.Call("implements", x, ods.Text(class.Interface)))
		default:
			for _, name := range class.Names {
				result = operate("or", result, ods.Call("isa", x, ods.Text(name)))
			}
		}
	}
	return result
}

// IsCase returns the test that x is an integer attribute with a value of the enum.
func IsCase(x *ods.Expr, enum *ods.Enum) *ods.Expr {
	return ods.Call("isCase", x, ods.Text(enum.FullName()))
}

// IntegerAttr returns the recipe for a signless integer attribute.
func IntegerAttr(width int, value *ods.Expr) *ods.Expr {
	return ods.Call("getIntegerAttr", IntegerType(width), value)
}

// IntegerType returns the recipe for a signless integer type.
func IntegerType(width int) *ods.Expr { return ods.Call("getIntegerType", ods.Int(int64(width))) }

// make lowers Class::get(args).
func (p *parser) make(name string, args []*ods.Expr) *ods.Expr {
	class := p.scope.Class(name)
	switch {
	case class == nil:
		return unknown()
	case class.Enum != nil && len(args) == 1:
		return IntegerAttr(class.Enum.Width, args[0])
	case len(class.Names) != 1:
		return unknown()
	}
	args = append([]*ods.Expr{ods.Text(class.Names[0])}, args...)
	if class.IsAttr {
		return ods.Call("makeAttr", args...)
	}
	return ods.Call("makeType", args...)
}

func (p *parser) method(receiver *ods.Expr, name string, templates []string, args []*ods.Expr) *ods.Expr {
	if len(args) == 0 {
		if e := p.conversion(name, templates, receiver); e != nil {
			return e
		}
	}
	switch {
	case name == "getContext":
		return ods.Call(context)
	case receiver.Func == context && len(templates) == 1 && (name == "getType" || name == "getAttr"):
		return p.make(templates[0], withoutContext(args))
	}
	args = withoutContext(append([]*ods.Expr{receiver}, args...))
	if body, ok := p.scope.Function("." + name); ok {
		return p.snippet(body, args)
	}
	return plainCall(name, templates, args)
}

func field(receiver *ods.Expr, name string) *ods.Expr {
	if receiver.Func == "getProperties" {
		return ods.Call("ref", ods.Text(name))
	}
	return unknown()
}

func choose(condition, then, otherwise *ods.Expr) *ods.Expr {
	switch condition.Func {
	case "true":
		return then
	case "false":
		return otherwise
	}
	return ods.Call("if", condition, then, otherwise)
}

func negate(e *ods.Expr) *ods.Expr {
	if e.Func == "true" || e.Func == "false" {
		return boolean(e.Func == "false")
	}
	return ods.Call("not", e)
}

// operate returns a binary operation, worked out as far as its operands are constant.
func operate(name string, a, b *ods.Expr) *ods.Expr {
	if name == "and" || name == "or" {
		return Join(name, a, b)
	}
	if a.Func == ods.FuncInt && b.Func == ods.FuncInt {
		switch name {
		case "sub":
			return ods.Int(a.Int - b.Int)
		case "bitOr":
			return ods.Int(a.Int | b.Int)
		}
	}
	if name == "sub" && a.Func == ods.FuncInt && a.Int == 0 && b.Func == "float" && b.Args[0].Text[0] != '-' {
		return ods.Call("float", ods.Text("-"+b.Args[0].Text))
	}
	return ods.Call(name, a, b)
}

// Join returns the "and" or the "or" of terms, flat and without the constants that change nothing.
func Join(name string, terms ...*ods.Expr) *ods.Expr {
	neutral, decisive := boolean(name == "and"), boolean(name != "and")
	var kept []*ods.Expr
	for _, term := range terms {
		switch term.Func {
		case neutral.Func:
		case decisive.Func:
			return decisive
		case name:
			kept = append(kept, term.Args...)
		default:
			kept = append(kept, term)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return ods.Call(name, kept...)
}
