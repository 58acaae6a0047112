// Package ods holds op, type and attribute definitions as plain data, and the embedded tables of upstream's.
// A definition never changes once a Registry has handed it out.
package ods

// An Op defines one operation.
type Op struct {
	Name       string // with its dialect: "arith.addi"
	Operands   []Group
	Results    []Group
	Attrs      []Attribute // the inherent ones, native properties included, without the segment sizes
	Regions    []Region
	Successors []Successor

	Traits     Traits
	TraitNames []string // every native trait and interface, by its unqualified C++ name
	TypeRules  []TypeRule
	Checks     []Check
	Effects    Effects

	// Formats holds the spellings of the custom syntax. The parser tries each, and the printer takes the first that fits.
	Formats []string
	// SyntaxInCpp is set if the op has a custom syntax that its definition does not describe.
	SyntaxInCpp bool
	// ImplicitTerminator names the op that custom syntax may leave out at the end of a region.
	ImplicitTerminator string
	// DefaultDialect is the prefix that ops directly in its regions may leave out.
	DefaultDialect string
}

// The names of the attributes that say how many values each group holds.
const (
	OperandSegmentSizes = "operandSegmentSizes"
	ResultSegmentSizes  = "resultSegmentSizes"
)

// Arity says how many values a group holds.
type Arity uint8

// The arities.
const (
	Single Arity = iota
	Optional
	Variadic
	VariadicOfVariadic
)

// A Group is a named run of operands or results.
type Group struct {
	Name  string
	Arity Arity
	Type  *Constraint // on each value's type
	// SegmentsAttr names the attribute that splits a VariadicOfVariadic group.
	SegmentsAttr string
}

// A Region is a region, or with Variadic the remaining regions, of an op.
type Region struct {
	Name                 string
	Variadic             bool
	MinBlocks, MaxBlocks int // a MaxBlocks of 0 sets no limit
}

// A Successor is a successor, or with Variadic the remaining successors, of an op.
type Successor struct {
	Name     string
	Variadic bool
}

// An Attribute is an inherent attribute of an op.
type Attribute struct {
	Name       string
	Constraint *Constraint
	Optional   bool
	// Default builds the value that custom syntax elides. It is filled in on creation unless the attribute is Optional.
	Default *Expr
	// ValueType builds the type that custom syntax leaves out, as the i64 of an I64Attr.
	ValueType *Expr
	// Enum is set if the attribute is an integer, or a dialect attribute around one, that names enum cases.
	Enum *Enum
	// Property is set for a native property, which is stored as the attribute that the generic form shows.
	Property bool
}

// A Constraint restricts a type or an attribute.
type Constraint struct {
	Name      string // of the TableGen def, if it has one
	Predicate *Expr  // of $_self; nil accepts anything
	// Build gives the only type that fits, if there is just one.
	Build *Expr
	// Class is the builtin C++ class ("IntegerAttr", "VectorType") or the Def ("arith.fastmath") of whatever fits, if they share one.
	Class string
}

// A TypeRule derives the type of the operand group, result group or attribute To from that of From.
type TypeRule struct {
	From, To  string
	Transform *Expr // of $_self; nil keeps the type
}

// A Check is a predicate on a whole op.
type Check struct {
	Name      string
	Predicate *Expr
}

// Effects says what an op does to memory, apart from what its nested ops do.
type Effects uint8

// An op with no bit set has no effects.
const (
	Reads Effects = 1 << iota
	Writes
	AllocatesResult
	AllocatesOther
	Frees
	// EffectsUnknown marks an op that declares nothing, and so may do anything.
	EffectsUnknown
	// EffectsComputed marks an op whose effects depend on its operands or attributes; a hook tells.
	EffectsComputed
)

// Traits is a set of the traits that steer parsing, verification and rewriting.
type Traits uint64

// The traits, under upstream's names.
const (
	IsTerminator Traits = 1 << iota
	NoTerminator
	SingleBlock
	NoRegionArguments
	IsolatedFromAbove
	GraphRegions
	Symbol
	SymbolTable
	FunctionLike
	ConstantLike
	Commutative
	RecursiveMemoryEffects
	AttrSizedOperandSegments
	AttrSizedResultSegments
	SameVariadicOperandSize
	SameVariadicResultSize
	SameOperandsAndResultType
	SameTypeOperands
	// InfersResultTypes is set if upstream gives the op InferTypeOpInterface, declared or derived.
	InfersResultTypes
)

// Has reports whether the set holds any of the wanted traits.
func (t Traits) Has(wanted Traits) bool { return t&wanted != 0 }
