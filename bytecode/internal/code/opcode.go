package code

import "github.com/mlirrewrite/mlir-rewrite/internal/pattern"

// An Opcode starts an instruction. Its operands follow, one word each.
type Opcode = uint32

// In the operands, o, v, t and a are op, value, type and attribute registers, vs and ts are range registers, and r is a
// register of any kind. k indexes a table of the Program, and [r] is a count followed by that many registers.
const (
	// Loads serve both sections, and cannot fail.

	Operand     Opcode = iota // v o i     v = operand i of o, which has been counted
	ResultType                // t o i     t = the type of result i, likewise
	AllOperands               // vs o
	AllResults                // vs o
	Slice                     // vs vs i j  the range without its first i and its last j values, which have been counted
	FromEnd                   // v vs j    the value that has j after it, likewise
	TypeOf                    // t v
	TypesOf                   // ts vs
	LoadType                  // t k
	LoadAttr                  // a k
	Join                      // r [r]     the range r = the elements and ranges, in order
	Freeze                    // vs        later edits leave vs as it is

	// A test of the match jumps to miss if it fails, and otherwise falls through.

	IsName         // o k miss
	IsType         // t k miss
	IsAttr         // a k miss
	IsKnown        // o miss         fails on an opaque op
	NumOperands    // o n miss
	MinOperands    // o n miss
	NumResults     // o n miss
	MinResults     // o n miss
	NumRegions     // o n miss
	Same           // r r miss
	Definer        // o r miss       o = the op that defines the value, or the first of the range; fails unless that is a known op
	OperandDefiner // o o i miss   the same for operand i of the second op
	IsResult       // o i o j miss  fails unless operand i of the first op is result j of the second
	Result         // v o i miss
	Cut            // o k [r] miss   shares out the operands or results as list k says; a value register needs exactly one
	ResultGroup    // r o i miss     r = result group i, likewise
	Attr           // a o k miss     a = the attribute of o named k
	AttrType       // t a miss
	Test           // k not [r] [r] miss    calls native k with the first list, and puts its results in the second
	NextUser       // o u miss       o = the next known user at cursor u; the tests after it fail back to here

	// These steer the match.

	FirstUse   // u r            cursor u = the newest use of the value, or of the first of the range
	SwitchName // o [k to] miss  the cases are sorted
	SwitchType // t [k to] miss
	SwitchAttr // a [k to] miss
	Accept     // k              ends the match with variant k, and keeps the registers for its rewrite
	Reject     //                ends the match

	// An instruction of the rewrite that fails is an error.

	TakeResult // v o i p        p is 1 if result 0 of an op with no results gives a placeholder
	TakeGroup  // r o i          result group i, as the op's definition divides them
	Create     // o k regions from [r] [k a] [r]    operands, attributes and result types; see NoTypes for from
	Replace    // o heir [r]     an op in the list stands for its results; heir is that op, or 0
	Erase      // o
	Call       // k [r] [r]
	Done       //
	Return     // [r] ends a function with its results
)

// Unless a Create's op infers its result types, its operand "from" tells where they come from: one of these, or the
// register of the op that it replaces.
const (
	NoTypes      = iota << kindBits // it has no results
	ListedTypes                     // its list, which wins over inference too
	UnknownTypes                    // nowhere, which is an error
)

// IsTest reports whether the instruction's last operand is where it jumps when it fails.
func IsTest(op Opcode) bool { return op >= IsName && op <= NextUser }

// A Reg names a register: its kind, and its place among those of that kind. No register is 0.
type Reg = uint32

const kindBits = 4

// NumKinds is above every pattern.Kind. The registers of kind None are the cursors over uses.
const NumKinds = pattern.Block + 1

// NewReg returns register number index of a kind.
func NewReg(kind pattern.Kind, index uint32) Reg { return index<<kindBits | uint32(kind) }

// KindOf returns the kind of a register.
func KindOf(r Reg) pattern.Kind { return pattern.Kind(r % (1 << kindBits)) }

// Index returns the place of a register among those of its kind.
func Index(r Reg) uint32 { return r >> kindBits }
