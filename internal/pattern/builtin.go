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
