package ods

// A Def defines a dialect's type or attribute.
type Def struct {
	Name       string // the dialect and the mnemonic: "llvm.ptr"
	CppClass   string // unqualified: "LLVMPointerType"
	Params     []Param
	TraitNames []string
	// Formats holds the spellings of what follows the mnemonic.
	Formats     []string
	SyntaxInCpp bool
}

// A Param is a parameter of a type or attribute. Every kind is stored as an attribute, and an absent one as nil.
type Param struct {
	Name     string
	Kind     ParamKind
	List     bool // stored as an array of the kind
	Optional bool
	Default  *Expr
	Class    string // as in Constraint, for a ParamType or ParamAttr
	Enum     *Enum  // for a ParamEnum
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

// An Enum names the values, or the bits, of an integer.
type Enum struct {
	Name  string // the unqualified C++ name
	Cases []EnumCase
	Bits  bool
	// Separator stands between the cases of a bit set.
	Separator string
	// PrimaryGroups is set if a case that covers several bits is printed in place of those bits.
	PrimaryGroups bool
}

// An EnumCase is one named value.
type EnumCase struct {
	Symbol string // in C++
	Text   string // in IR
	Value  uint64
}
