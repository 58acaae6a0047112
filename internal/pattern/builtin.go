package pattern

// BuiltinPrefix starts the names of the natives that operators and regions lower to.
const BuiltinPrefix = "__builtin_"

// These builtins have one name in both sections. Parameters and results with no kind shown are Attrs.
// Lowering also calls the standard regionOf, size, slice, argsOf, opsOf, parentBlock and hasAttr, with counts as i64 literals.
const (
	// Adapt(number, other) -> Attr gives an i64 or f64 literal the type of other, if it can. It is also put around a bare
	// number that is passed to wrapAdd and its relatives.
	Adapt = "__builtin_adapt"
	// Index(xs, i) gives an Attr of an Attr, a Value of a ValueRange, a Type of a TypeRange, an Op of an OpRange
	// and a Block of a Region.
	Index = "__builtin_index"
	// OrElse(a, b) -> Attr is a ?? b.
	OrElse = "__builtin_orElse"
	// Merge(d1, d2) -> Attr joins two dictionaries, and d2 wins. A lone "...d" is Merge({}, d), which checks its sort.
	Merge = "__builtin_merge"

	// Equals(a, b) takes two handles of any one kind, in a match. Negated, it is !=.
	Equals = "__builtin_equals"
	// Less(a, b) is a < b and b > a, in a match.
	Less = "__builtin_less"
	// LessEqual(a, b) is a <= b and b >= a, in a match.
	LessEqual = "__builtin_lessEqual"
	// OptionalAttr(op: Op, name) -> Attr gives the attribute or the absent one, in a match.
	OptionalAttr = "__builtin_optionalAttr"
	// RestAttrs(op: Op, names) -> Attr gives a dictionary of the attributes outside an array of strings, in a match.
	RestAttrs = "__builtin_restAttrs"

	// RequireName(op: Op, name) fails unless the op has that name, in a rewrite.
	RequireName = "__builtin_requireName"
	// InTextOrder(ops: OpRange) -> OpRange sorts ops and drops repeats, in a rewrite. matchedOps lowers to it.
	InTextOrder = "__builtin_inTextOrder"
	// TakeBlocks(to: Region, from: Region) moves every block, in a rewrite.
	TakeBlocks = "__builtin_takeBlocks"
	// EnterBlock(region: Region, types: TypeRange) -> Block adds a block and saves and moves the insertion point, in a rewrite.
	EnterBlock = "__builtin_enterBlock"
	// LeaveBlock() restores the insertion point that the matching EnterBlock saved.
	LeaveBlock = "__builtin_leaveBlock"
)

// Loops and branches lower to these builtins, in both sections.
const (
	// Elements(xs) -> Attr gives a sequence as an array.
	Elements = "__builtin_elements"
	// SameSize(m, n) fails unless the sizes of two sequences that run in step are equal.
	SameSize = "__builtin_sameSize"
	// Gathered(a) -> Attr gives an element of a comprehension, or the whole array, unless it is absent or too large.
	Gathered = "__builtin_gathered"
	// As(x) gives a Value, Type or Op as a range of one, or the reverse. Its parameter and its result have the wanted kind.
	As = "__builtin_as"
	// ResultsOf(ops: OpRange) -> ValueRange gives all the results of the ops.
	ResultsOf = "__builtin_resultsOf"
)

// These builtins end in "Constraint" in a match and in "Rewrite" in a rewrite. They take and give Attrs.
const (
	Add  = "__builtin_add"  // (a, b)
	Sub  = "__builtin_sub"  // (a, b)
	Mul  = "__builtin_mul"  // (a, b)
	Div  = "__builtin_div"  // (a, b)
	Mod  = "__builtin_mod"  // (a, b)
	Log2 = "__builtin_log2" // (a)
	Exp2 = "__builtin_exp2" // (a)
	Abs  = "__builtin_abs"  // (a)
)

// These builtins return a longer copy of an array or a dictionary.
const (
	AppendInMatch   = "__builtin_addElemToArrayAttrConstraint" // (array, element)
	AppendInRewrite = "__builtin_addElemToArrayAttrRewriter"
	// AddEntryInMatch(dictionary, name, value) replaces an entry of that name, and adds nothing if value is absent.
	AddEntryInMatch   = "__builtin_addEntryToDictionaryAttr_constraint"
	AddEntryInRewrite = "__builtin_addEntryToDictionaryAttr_rewrite"
)
