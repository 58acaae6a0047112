// Package ods holds op, type and attribute definitions as plain data, and the embedded tables of upstream's.
// A definition never changes once a Registry has handed it out.
package ods

import "github.com/mlirrewrite/mlir-rewrite/diag"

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
	// Parents, if any, names the ops that may directly hold this one.
	Parents []string

	// RenamedFrom is set for a definition that a rewrite has made by renaming. It is the name that other definitions know.
	RenamedFrom string

	// File is the upstream .td file that defines the op, as an include names it.
	File string
	// Span is the place of a definition that was loaded at run time, and FormatSpan that of its syntax.
	Span, FormatSpan diag.Span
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

// CountSingle returns how many of the groups hold exactly one value.
func CountSingle(groups []Group) (count int) {
	for i := range groups {
		if groups[i].Arity == Single {
			count++
		}
	}
	return count
}

// AllSingle reports whether each of the groups holds exactly one value.
func AllSingle(groups []Group) bool { return CountSingle(groups) == len(groups) }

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
	Kind       AttrKind
	Optional   bool
	// Default builds the value that custom syntax elides. It is filled in on creation unless the attribute is Optional.
	Default *Expr
	// ValueType builds the type that custom syntax leaves out, as the i64 of an I64Attr.
	ValueType *Expr
	// Enum is set if the attribute is an integer, or a dialect attribute around one, that names enum cases.
	Enum *Enum
	// Property is set for a native property, which is stored as the attribute that the generic form shows.
	Property bool
	// Keyword is set for an enum property that is spelled keyword<cases>, as overflow<nsw> is.
	Keyword string
	// Element describes what a loaded array or optional property holds, if that is known. It has only a type or a class.
	Element *Attribute
	// IsDenseArray is set if such an array is shown as array<...>.
	IsDenseArray bool
}

// AttrKind tells apart the attributes that custom syntax spells in a way of their own.
type AttrKind uint8

// The kinds of inherent attribute.
const (
	AttrPlain      AttrKind = iota
	AttrUnit                // present or absent, with no value; a Property is always present, as unit or false
	AttrSymbolName          // a string that is written @name
	AttrIntEnum             // an integer of ValueType that is written as its enum case
	AttrMaybe               // a Property that is an array of at most one value of ValueType, written as that value or `none`
)

// A Constraint restricts a type or an attribute.
type Constraint struct {
	Name      string // of the TableGen def, or else of the class that it instantiates: "I32", "VectorOf<I1>"
	Predicate *Expr  // of $_self; nil accepts anything
	// Build gives the only type that fits, if there is just one.
	Build *Expr
	// Class is the builtin C++ class ("IntegerAttr", "VectorType") or the Def ("arith.fastmath") of whatever fits, if they share one.
	// It is empty for a plain Type or Attribute, and for an interface of a dialect.
	Class string
}

// A NamedConstraint is a constraint that PDLL can call by its name.
type NamedConstraint struct {
	Name string
	Kind ConstraintKind
	// Constraint is nil for an op interface.
	Constraint *Constraint
	// Attr is how an op would hold an attribute of this constraint. It is set for OnAttr.
	Attr *Attribute
	// Interface is what Op.TraitNames calls an op interface.
	Interface string

	File string    // as in Op
	Span diag.Span // as in Op
}

// ConstraintKind says what a named constraint applies to.
type ConstraintKind uint8

// The kinds of named constraint.
const (
	OnType ConstraintKind = iota
	OnAttr
	OnOp
)

// A TypeRule derives the type of the operand group, result group or attribute To from that of From.
// AllTypesMatch gives a rule for each ordered pair. A transform gives several types if To is variadic.
type TypeRule struct {
	From, To  string
	Transform *Expr // of $_self; nil keeps the type
	// Loose is set if To need only be compatible with that type, in a way that a Check tests.
	Loose bool
}

// A Check is a predicate on a whole op. None repeats what a TypeRule says of two single values.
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
	// InfersInCpp is set as well if that inference is written by hand, so that the definition may not tell the types.
	InfersInCpp
	// NoProperties is set if the generic form shows the inherent attributes among the others, not in <{...}>.
	NoProperties
	// FirstAttrDerivedResultType gives every result the type of, or held by, the first attribute.
	FirstAttrDerivedResultType
)

// Has reports whether the set holds any of the wanted traits.
func (t Traits) Has(wanted Traits) bool { return t&wanted != 0 }
