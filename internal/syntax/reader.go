package syntax

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// MaxNesting caps how deeply regions, types, attributes and expressions nest, in total.
const MaxNesting = 2000

// A Reader reads MLIR text. Slices that it returns are good until the op at hand has been read.
type Reader struct {
	Scanner
	Grammar
	Ctx *store.Context
	// Editor builds what the text implies, such as hidden bodies.
	Editor *store.Editor

	depth    int
	operands []Operand
	types    []*store.Type
	open     []*store.Type // the identified types whose bodies are being read
	given    []*store.Type // those that got their first body while one was open
}

// Grammar is the part of reading that needs the parser's aliases, names and scopes.
type Grammar interface {
	// OptionalType reads any type, or returns nil if none starts here.
	OptionalType() *store.Type
	// OptionalAttr reads any attribute, or returns nil if none starts here.
	// With a type, a number, string or elements takes that type and no ": type" is read.
	OptionalAttr(t *store.Type) *store.Attr
	// TypeBody reads what follows the mnemonic of a dialect's type, such as "llvm.ptr".
	TypeBody(name string) *store.Type
	// AttrBody reads what follows the mnemonic of a dialect's attribute. t is its type, or nil.
	AttrBody(name string, t *store.Type) *store.Attr
	// Alias returns the attribute that a name such as "#map" stands for, or nil.
	Alias(name string) *store.Attr
	// Distinct returns distinct[number]<referenced>, and fails if that number already refers to something else.
	Distinct(number int64, referenced *store.Attr, at int) *store.Attr

	// Operand reads %name or %name#2.
	Operand() Operand
	// TypeOf returns the type of a value that is already defined, or nil.
	TypeOf(Operand) *store.Type
	// Successor reads ^name.
	Successor() store.Block
	// Region reads { ... }. With args, they are the arguments of the entry block, which then has no label.
	Region(args []Argument) store.Region
	// ShadowingRegion is like Region, but args may have the names of values outside it, which it cannot see.
	ShadowingRegion(args []Argument) store.Region
	// OptionalLoc reads loc(...) after an argument.
	OptionalLoc() Location
	// NestedOp reads a whole op with no result names, in either syntax, and appends it to a block.
	NestedOp(b store.Block) store.Op
}

// An Operand is a use of a value, by name.
type Operand struct {
	Name  string // with its %
	Index int    // the number after #, or 0
	At    int
	// Type is what the text says of the value. If it stays nil, the definition decides.
	Type *store.Type
}

// A Location is what loc(...) held. An alias may be defined further on, and is then resolved at the end of the file.
type Location struct {
	Attr  *store.Attr
	Alias string
	At    int // 0 if nothing was written
}

// An Argument is a block argument that is declared in the text of the op.
type Argument struct {
	Name  string // with its %; empty in a signature that has only types
	At    int
	Type  *store.Type
	Attrs *store.Attr // a dictionary, or nil
	Loc   Location
}

// Nest counts a level of recursion and fails past MaxNesting. Unnest undoes it.
func (r *Reader) Nest() {
	if r.depth++; r.depth > MaxNesting {
		r.Failf("this is nested more than %d deep, which is the limit", MaxNesting)
	}
}

// Unnest ends the level that Nest began.
func (r *Reader) Unnest() { r.depth-- }

// A Scratch is a position in the memory behind the slices that a Reader returns.
type Scratch struct{ operands, types int }

// Scratch returns the current position, for Release.
func (r *Reader) Scratch() Scratch { return Scratch{len(r.operands), len(r.types)} }

// Release reuses the memory of the slices that were returned since Scratch.
func (r *Reader) Release(s Scratch) { r.operands, r.types = r.operands[:s.operands], r.types[:s.types] }

// Try runs read. If that fails, it goes back to where it was and returns the fault. read must not read a region.
func (r *Reader) Try(read func()) *diag.Error {
	scanner, depth := r.Scanner, r.depth
	fault := Catch(read)
	if fault != nil {
		r.Scanner, r.depth = scanner, depth
	}
	return fault
}

// Type reads any type.
func (r *Reader) Type() *store.Type {
	t := r.OptionalType()
	if t == nil {
		r.Expected("a type")
	}
	return t
}

// ColonType reads ": type".
func (r *Reader) ColonType() *store.Type {
	r.Expect(":")
	return r.Type()
}

// TypeOfKind reads a type that must be of one kind, which what describes.
func (r *Reader) TypeOfKind(kind store.TypeKind, what string) *store.Type {
	at := r.Pos()
	t := r.Type()
	if t.Kind != kind {
		r.FailAtf(at, "expected %s, but found '%s'", what, t)
	}
	return t
}

// FunctionType reads "(inputs) -> results".
func (r *Reader) FunctionType() *store.Type {
	return r.TypeOfKind(store.FunctionType, "a function type")
}

// Types reads types separated by commas, at least one.
func (r *Reader) Types() []*store.Type { return r.moreTypes(r.Type()) }

// OptionalTypes reads types separated by commas, perhaps none.
func (r *Reader) OptionalTypes() []*store.Type {
	if first := r.OptionalType(); first != nil {
		return r.moreTypes(first)
	}
	return nil
}

func (r *Reader) moreTypes(first *store.Type) []*store.Type {
	start := len(r.types)
	r.types = append(r.types, first)
	for r.AcceptByte(',') {
		end := len(r.types)
		next := r.Type() // which may read lists of its own
		r.types = append(r.types[:end], next)
	}
	return r.types[start:len(r.types):len(r.types)]
}

// ParenTypes reads "(types)", perhaps with none.
func (r *Reader) ParenTypes() []*store.Type {
	r.Expect("(")
	if r.AcceptByte(')') {
		return nil
	}
	types := r.Types()
	r.Expect(")")
	return types
}

// ResultTypes reads one type, or "(types)".
func (r *Reader) ResultTypes() []*store.Type {
	if r.Peek() == '(' {
		return r.ParenTypes()
	}
	t := r.Type()
	r.types = append(r.types, t)
	return r.types[len(r.types)-1 : len(r.types) : len(r.types)]
}

// OptionalArrowTypes reads "->" and ResultTypes, if the arrow is there.
func (r *Reader) OptionalArrowTypes() []*store.Type {
	if r.Accept("->") {
		return r.ResultTypes()
	}
	return nil
}

// StrippedType reads a type in full, or else the body of the dialect type with that name.
func (r *Reader) StrippedType(name string) *store.Type {
	if r.Peek() == '!' {
		return r.Type()
	}
	return r.TypeBody(name)
}

// Attr reads any attribute.
func (r *Reader) Attr() *store.Attr { return r.TypedAttr(nil) }

// TypedAttr reads an attribute whose type is t and is not written.
func (r *Reader) TypedAttr(t *store.Type) *store.Attr {
	a := r.OptionalAttr(t)
	if a == nil {
		r.Expected("an attribute")
	}
	return a
}

// StrippedAttr reads an attribute in full, or else the body of the dialect attribute with that name.
func (r *Reader) StrippedAttr(name string) *store.Attr {
	if r.Peek() == '#' {
		return r.Attr()
	}
	return r.AttrBody(name, nil)
}

// Entries reads "{name = value, flag}" and appends to entries. A name that is already among them is a fault.
func (r *Reader) Entries(entries []store.NamedAttr) []store.NamedAttr {
	const scanLimit = 16
	var seen map[string]bool
	r.Delimited("{}", func() {
		at := r.Pos()
		if r.Peek() != '"' && !IsIdentifierStart(r.Peek()) {
			r.Expected("an attribute name")
		}
		name := r.KeywordOrQuoted()
		if seen == nil && len(entries) > scanLimit {
			seen = map[string]bool{}
			for _, entry := range entries {
				seen[entry.Name] = true
			}
		}
		switch {
		case name == "":
			r.FailAtf(at, "an attribute's name cannot be empty")
		case seen[name] || seen == nil && store.Find(entries, name) != nil:
			r.FailAtf(at, "the attribute '%s' is given twice", name)
		case seen != nil:
			seen[name] = true
		}
		value := r.Ctx.Unit
		if r.AcceptByte('=') {
			value = r.Attr()
		}
		entries = append(entries, store.NamedAttr{Name: name, Value: value})
	})
	return entries
}

// OptionalDict reads a dictionary, or returns nil if none starts here.
func (r *Reader) OptionalDict() *store.Attr {
	if !r.AtBrace() {
		return nil
	}
	return r.Ctx.Dict(r.Entries(nil))
}

// AtBrace reports whether a dictionary or a region is next, and not the file's metadata.
func (r *Reader) AtBrace() bool { return r.Peek() == '{' && !r.At("{-#") }

// AtOperand reports whether a value's name is next.
func (r *Reader) AtOperand() bool { return r.Peek() == '%' }

// Operands reads operands separated by commas, perhaps none.
func (r *Reader) Operands() []Operand {
	start := len(r.operands)
	for more := r.AtOperand(); more; more = r.AcceptByte(',') {
		r.operands = append(r.operands, r.Operand())
	}
	return r.operands[start:len(r.operands):len(r.operands)]
}

// OneOperand reads an operand as a list of one.
func (r *Reader) OneOperand() []Operand {
	r.operands = append(r.operands, r.Operand())
	return r.operands[len(r.operands)-1 : len(r.operands) : len(r.operands)]
}

// OperandsIn reads Operands between two brackets such as "[]".
func (r *Reader) OperandsIn(brackets string) []Operand {
	r.Expect(brackets[:1])
	operands := r.Operands()
	r.Expect(brackets[1:])
	return operands
}

// TypedOperands reads "%a, %b : t, u", or nothing.
func (r *Reader) TypedOperands() []Operand {
	operands := r.Operands()
	if len(operands) > 0 {
		r.Expect(":")
		r.SetTypes(operands, r.Types())
	}
	return operands
}

// SetTypes gives each operand its type, and fails unless there are as many of both.
func (r *Reader) SetTypes(operands []Operand, types []*store.Type) []Operand {
	if len(operands) != len(types) {
		at := r.End()
		if len(operands) > 0 {
			at = operands[0].At
		}
		r.FailAtf(at, "expected %d operand types, one for each operand, but found %d", len(operands), len(types))
	}
	for i := range operands {
		operands[i].Type = types[i]
	}
	return operands
}

// SuccessorWithOperands reads "^name" or "^name(%a : t)".
func (r *Reader) SuccessorWithOperands() (store.Block, []Operand) {
	block := r.Successor()
	if !r.AcceptByte('(') {
		return block, nil
	}
	operands := r.TypedOperands()
	r.Expect(")")
	return block, operands
}

// ArgumentName reads the name of a block argument, and its location if it has one.
func (r *Reader) ArgumentName() Argument {
	arg := Argument{At: r.Pos()}
	arg.Name = r.Sigiled('%', "a name for the argument")
	arg.Loc = r.OptionalLoc()
	return arg
}

// Argument reads "%name: type {attributes} loc(...)". Attributes are read only if withAttrs is set.
func (r *Reader) Argument(withAttrs bool) Argument {
	arg := Argument{At: r.Pos()}
	arg.Name = r.Sigiled('%', "a name for the argument")
	arg.Type = r.ColonType()
	if withAttrs {
		arg.Attrs = r.OptionalDict()
	}
	arg.Loc = r.OptionalLoc()
	return arg
}

// Assignments reads "(%a = %x, %b = %y)". The caller fills in the types.
func (r *Reader) Assignments() (args []Argument, initial []Operand) {
	r.Delimited("()", func() {
		args = append(args, r.ArgumentName())
		r.Expect("=")
		initial = append(initial, r.Operand())
	})
	return args, initial
}

// OptionalRegion reads a region if one is next, and otherwise returns one with no blocks.
func (r *Reader) OptionalRegion(args []Argument) store.Region {
	if r.AtBrace() {
		return r.Region(args)
	}
	return r.Editor.NewRegion()
}
