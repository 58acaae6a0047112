package ods

import "github.com/mlirrewrite/mlir-rewrite/diag"

// A Def defines a dialect's type or attribute.
type Def struct {
	Name       string // the dialect and the mnemonic: "llvm.ptr"
	CppClass   string // unqualified: "LLVMPointerType"
	Params     []Param
	TraitNames []string
	// Formats holds the spellings of what follows the mnemonic.
	Formats     []string
	SyntaxInCpp bool
	// NoMnemonic is set if the dialect tells the definition from its text in some other way. Name then ends in CppClass.
	NoMnemonic bool
	// Alias is set if upstream prints an alias that is named after the mnemonic.
	Alias bool
	// ShapeParam and ElementParam name the parameters of a shaped type, if a side definition says which they are.
	ShapeParam, ElementParam string

	// Span is the place of a definition that was loaded at run time, and FormatSpan that of its syntax.
	Span, FormatSpan diag.Span
}

// A Param is a parameter of a type or attribute. Every kind is stored as an attribute, and an absent one as nil.
type Param struct {
	Name     string
	Kind     ParamKind
	List     bool // stored as an array of the kind
	Optional bool // may be left out, which gives Default, or nil if there is none
	Default  *Expr
	Bits     int // of a ParamInt or ParamUnsigned, or 0 for any width
	// CppType is the unqualified C++ type of the parameter, or of each element of a List.
	CppType string
	Class   string // as in Constraint, for a ParamType or ParamAttr
	Enum    *Enum  // for a ParamEnum
	// Unquoted is set for an enum that is printed bare even if it is not a keyword, or has several bits set.
	Unquoted bool
	// SyntaxInCpp is set if the parameter has a parser of its own.
	SyntaxInCpp bool
}

// ParamKind says what a parameter holds.
type ParamKind uint8

// The kinds, and the attributes that store them.
const (
	ParamOther    ParamKind = iota // whatever its hook chooses
	ParamInt                       // an i64
	ParamUnsigned                  // an i64, read as unsigned
	ParamBool                      // an i1
	ParamFloat                     // an f64
	ParamString                    // a string
	ParamEnum                      // an i64
	ParamType                      // a type attribute
	ParamAttr                      // itself
	ParamSelfType                  // a type attribute, written after the attribute as ": type"
)
