package code

// An Opcode starts an instruction. Its operands follow, one word each.
type Opcode = uint32

// The opcodes, which layouts describes.
const (
	Operand Opcode = iota
	ResultType
	AllOperands
	AllResults
	Slice
	FromEnd
	TypeOf
	TypesOf
	LoadType
	LoadAttr
	Join
	Freeze
	Move
	Append
	AppendAttr
	Array
	FirstUse
	StartLoop
	StartCondition
	SaveRetry

	IsName
	IsAnyName
	IsType
	IsAttr
	IsKnown
	NumOperands
	MinOperands
	NumResults
	MinResults
	NumRegions
	Same
	Definer
	OperandDefiner
	IsResult
	Result
	Cut
	ResultGroup
	Attr
	AttrType
	Test
	NextUser
	NextTurn
	IsDecided

	SwitchName
	SwitchType
	SwitchAttr
	Jump
	Retry
	Reject
	Accept

	TakeResult
	TakeGroup
	Check
	RequireDecided
	Create
	Replace
	Erase
	Call
	Done
	Return
)

// A layout gives an opcode's operands, with a letter for each word:
//
//	r  a register            o  the name of an op           f  a native
//	h  a register, or 0      s  the name of an attribute    v  a variant
//	u  a cursor              t  a type                      y  where result types come from; see NoTypes
//	n  a number              a  an attribute                !  1 to negate
//	j  a place in the code
type layout struct {
	name  string
	fixed string
	// lists follow the fixed operands. Each is a count, and then that many elements with these letters.
	lists []string
	// canFail is set if a last operand tells where to go on failure.
	canFail bool
}

// layouts is the one description of the instructions. In its comments, o, v, t and a are op, value, type and attribute
// registers, vs and ts are range registers, and r is a register of any kind. It never changes.
var layouts = [...]layout{
	// Loads cannot fail.
	Operand:        {"operand", "rrn", nil, false},       // v o i: v = operand i of o, which has been counted
	ResultType:     {"result_type", "rrn", nil, false},   // t o i: t = the type of result i, likewise
	AllOperands:    {"all_operands", "rr", nil, false},   // vs o
	AllResults:     {"all_results", "rr", nil, false},    // vs o
	Slice:          {"slice", "rrnn", nil, false},        // vs vs i j: the range without its first i and its last j values
	FromEnd:        {"from_end", "rrn", nil, false},      // v vs j: the value that has j after it
	TypeOf:         {"type_of", "rr", nil, false},        // t v
	TypesOf:        {"types_of", "rr", nil, false},       // ts vs
	LoadType:       {"load_type", "rt", nil, false},      // t type
	LoadAttr:       {"load_attr", "ra", nil, false},      // a attribute
	Join:           {"join", "r", []string{"r"}, false},  // the range = the elements and ranges, in order
	Freeze:         {"freeze", "r", nil, false},          // vs: later edits leave vs as it is
	Move:           {"move", "rr", nil, false},           // to from
	Append:         {"append", "rr", nil, false},         // adds an element or a range to the range that a Join or a Move started
	AppendAttr:     {"append_attr", "ur", nil, false},    // u a: adds a to the attributes that the loop gathers
	Array:          {"array", "ru", nil, false},          // a u: a = the array of those attributes
	FirstUse:       {"first_use", "ur", nil, false},      // u = the newest use of the value, or of the first of the range
	StartLoop:      {"start_loop", "u", nil, false},      // u = before the first turn
	StartCondition: {"start_condition", "u", nil, false}, // u = how often a native could not decide so far
	SaveRetry:      {"save_retry", "uj", nil, false},     // u = where a Retry goes

	// A test that holds falls through.
	IsName:         {"is_name", "ro", nil, true},
	IsAnyName:      {"is_any_name", "r", []string{"o"}, true},
	IsType:         {"is_type", "rt", nil, true},
	IsAttr:         {"is_attr", "ra", nil, true},
	IsKnown:        {"is_known", "r", nil, true}, // fails on an opaque op
	NumOperands:    {"num_operands", "rn", nil, true},
	MinOperands:    {"min_operands", "rn", nil, true},
	NumResults:     {"num_results", "rn", nil, true},
	MinResults:     {"min_results", "rn", nil, true},
	NumRegions:     {"num_regions", "rn", nil, true},
	Same:           {"same", "rr", nil, true},
	Definer:        {"definer", "rr", nil, true},             // o r: o = the known op that defines the value, or the first of the range
	OperandDefiner: {"definer_of", "rrn", nil, true},         // o o i: the same for operand i of the second op
	IsResult:       {"is_result", "rnrn", nil, true},         // o i o j: operand i of the first op is result j of the second
	Result:         {"result", "rrn", nil, true},             // v o i
	Cut:            {"cut", "rn", []string{"r"}, true},       // o k: shares out operands or results as Lists[k] says; a v needs exactly one
	ResultGroup:    {"result_group", "rrn", nil, true},       // r o i: r = result group i, likewise
	Attr:           {"attr", "rrs", nil, true},               // a o name
	AttrType:       {"attr_type", "rr", nil, true},           // t a
	Test:           {"test", "f!", []string{"r", "r"}, true}, // calls a native with the first list, and puts its results in the second
	NextUser:       {"next_user", "ru", nil, true},           // o u: o = the next known user; the tests after it fail back to here
	NextTurn:       {"next_turn", "u", []string{"rr"}, true}, // of each pair, the first = the next element of the second; fails at the end
	IsDecided:      {"is_decided", "u", nil, true},           // fails if a native could not decide since the StartCondition

	// These never fall through. The cases of a switch are sorted.
	SwitchName: {"switch_name", "r", []string{"on"}, true},
	SwitchType: {"switch_type", "r", []string{"tn"}, true},
	SwitchAttr: {"switch_attr", "r", []string{"an"}, true},
	Jump:       {"jump", "j", nil, false},
	Retry:      {"retry", "u", nil, false},  // goes back into a choice, for its next way to hold
	Reject:     {"reject", "", nil, false},  // ends the match
	Accept:     {"accept", "v", nil, false}, // ends the match, and keeps the registers for the variant's rewrite

	// These stand only in a rewrite, where a failure is an error.
	TakeResult:     {"take_result", "rrnn", nil, false},                 // v o i p: p is 1 if result 0 of an op with no results gives a placeholder
	TakeGroup:      {"take_group", "rrn", nil, false},                   // r o i: result group i, as the op's definition divides them
	Check:          {"check", "", []string{"r"}, false},                 // nothing that a condition is about to read has been erased
	RequireDecided: {"require_decided", "u", nil, false},                // like IsDecided
	Create:         {"create", "rony", []string{"r", "sr", "r"}, false}, // o name regions from; operands, attributes and result types
	Replace:        {"replace", "rh", []string{"r"}, false},             // o by; the new values, for which an op gives its results
	Erase:          {"erase", "r", nil, false},
	Call:           {"call", "f", []string{"r", "r"}, false}, // like Test
	Done:           {"done", "", nil, false},
	Return:         {"return", "", []string{"r"}, false}, // ends a function with its results
}

// IsLoad reports whether an instruction only fills registers.
func IsLoad(op Opcode) bool { return op < IsName }

// IsAction reports whether an instruction stands only in a rewrite.
func IsAction(op Opcode) bool { return op >= TakeResult }

// IsEdit reports whether an instruction may change the IR.
func IsEdit(op Opcode) bool { return op >= Create && op <= Call }

// CanFail reports whether an instruction's last operand is where it jumps when it fails.
func CanFail(op Opcode) bool { return layouts[op].canFail }

// fixedLengths holds the length of each instruction that has no lists, since the machine asks for one at every step.
var fixedLengths = func() (lengths [len(layouts)]uint8) {
	for op, l := range layouts {
		if l.lists == nil {
			lengths[op] = uint8(measure([]uint32{uint32(op)}))
		}
	}
	return lengths
}()

// Length returns the number of words in the instruction that in starts with.
func Length(in []uint32) uint32 {
	if n := fixedLengths[in[0]]; n != 0 {
		return uint32(n)
	}
	return measure(in)
}

func measure(in []uint32) uint32 {
	l := &layouts[in[0]]
	n := uint32(1 + len(l.fixed))
	for _, element := range l.lists {
		n += 1 + in[n]*uint32(len(element))
	}
	if l.canFail {
		n++
	}
	return n
}

// List returns the words of the instruction's list number i, without its count.
func List(in []uint32, i int) []uint32 {
	l := &layouts[in[0]]
	var start uint32
	end := uint32(1 + len(l.fixed))
	for _, element := range l.lists[:i+1] {
		start = end + 1
		end = start + in[end]*uint32(len(element))
	}
	return in[start:end]
}

// Unless a Create's op infers its result types, its operand "from" tells where they come from: one of these, or the
// register of the op that it replaces.
const (
	NoTypes      = iota << kindBits // it has no results
	ListedTypes                     // its list, which wins over inference too
	UnknownTypes                    // nowhere, which is an error
)
