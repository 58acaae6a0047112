package pattern

import (
	"iter"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Kind says what a handle refers to.
type Kind uint8

// The kinds.
const (
	None Kind = iota // of a node that has no value
	Attr
	Type
	TypeRange
	Value
	ValueRange
	Op
	OpRange
	Region
	Block
)

// String returns the kind's name in PDLL.
func (k Kind) String() string {
	return [...]string{"nothing", "Attr", "Type", "TypeRange", "Value", "ValueRange", "Op", "OpRange", "Region", "Block"}[k]
}

// IsRange reports whether k is TypeRange, ValueRange or OpRange.
func (k Kind) IsRange() bool { return k == TypeRange || k == ValueRange || k == OpRange }

// Element returns the kind of a range's elements, and any other kind itself.
func (k Kind) Element() Kind {
	if k.IsRange() {
		return k - 1
	}
	return k
}

// IsInIR reports whether k is a kind of value, op, region or block, which have a place, unlike attributes and types.
func (k Kind) IsInIR() bool { return k >= Value }

// Range returns the kind of range that holds k, a range itself, or None.
func (k Kind) Range() Kind {
	if element := k.Element(); element == Type || element == Value || element == Op {
		return element + 1
	}
	return None
}

// Form says which PDL op a node stands for.
type Form uint8

// The forms, each with its PDL op and the fields that it uses.
const (
	FormType       Form = iota // pdl.type: Literals, with one entry if IsLiteral
	FormTypes                  // pdl.types: Literals if IsLiteral, which may be empty
	FormAttribute              // pdl.attribute: Literals with one entry if IsLiteral, or else an optional Type
	FormOperand                // pdl.operand, in a match only: an optional Type
	FormOperands               // pdl.operands, in a match only: an optional Type, which is a TypeRange
	FormOperation              // pdl.operation: OpName, Args (the operands), Attrs, ResultTypes, NumRegions
	FormResult                 // pdl.result: result Index of Parent
	FormResults                // pdl.results: result group Index of Parent, or all if Index is AllResults; a Value or a ValueRange
	FormRange                  // pdl.range, in a rewrite or a Body only: Args, joined
	FormCall                   // pdl.apply_native_constraint or _rewrite, by section: Native, Args, Negated, Results
	FormCallResult             // result Index of Parent, a call or a node with a Control, which it follows at once
	FormReplace                // pdl.replace of Parent: Args is one Op, or any number of Values and ValueRanges
	FormErase                  // pdl.erase of Parent

	// PDL has no ops for the rest.

	FormVariable // a parameter, or an element of a loop
	FormReturn   // ends a Body or the rewrite of a function, and gives Args
	FormLoop     // runs the body of its Control for each element
	FormBranch   // runs the first body of its Control if the condition holds, and otherwise the second
	FormChoice   // in a match: holds if a body of its Control does
	FormCopy     // in a rewrite: the value that Args[0] has at this moment
	FormAssign   // in a rewrite: gives Parent, which is a Copy, the value of Args[0]
)

const (
	// AllResults is the Index of a FormResults that takes every result.
	AllResults = -1
	// AnyRegions is the NumRegions of an op with no region list.
	AnyRegions = -1
	// RestAttr names the entry of a created op that holds a dictionary of further attributes. Named entries win over it.
	RestAttr = "__builtin_rest"
)

// A Node is one PDL op.
type Node struct {
	ID   int // the place in Variant.Nodes
	Form Form
	Kind Kind
	// InMatch is set in the match, and in the conditions of the rewrite.
	InMatch bool
	// IsLiteral is set if the node is a constant.
	IsLiteral bool
	// Negated is set if the call must not hold.
	Negated bool
	// OperandsByGroup and ResultsByGroup are those of List.ByGroup, for a matched op.
	OperandsByGroup, ResultsByGroup bool
	// MayHaveNoResults is set for a created op that was written with "-> ()".
	MayHaveNoResults bool
	// Appends is set for an assignment that adds its value to the end of the range.
	Appends bool
	// Depth counts the bodies around the node.
	Depth int32

	Span diag.Span // the expression, declaration or statement
	Name string    // the variable that first named it, if any

	// Literals is MLIR text that parses with no aliases in scope.
	Literals []string
	Type     *Node
	Parent   *Node
	Index    int
	Args     []*Node

	OpName string // empty in a match for any op
	Attrs  []NamedAttr
	// In a match, ResultTypes and Args mean "none" when they are empty.
	// In a rewrite, empty ResultTypes are inferred, or taken from the op that this one replaces, or else none.
	ResultTypes []*Node
	NumRegions  int

	// Alternatives is set for a matched op whose alternatives have not been expanded into variants.
	Alternatives *Alternatives

	Native  *Native
	Control *Control
	Results []*Node
}

// Alternatives are the ways in which one Operation may match.
type Alternatives struct {
	// Names, if there are any, take the place of OpName.
	Names []string
	// Swaps holds each index in Args whose entry may trade places with the next. Both are Values.
	Swaps []int
}

// OtherNames returns the names of an op that has several, and otherwise nil.
func (n *Node) OtherNames() []string {
	if n.Alternatives == nil {
		return nil
	}
	return n.Alternatives.Names
}

// IsResultOf reports whether n is a result of a call of the named native.
func (n *Node) IsResultOf(native string) bool {
	return n.Form == FormCallResult && n.Parent.Form == FormCall && n.Parent.Native.Name == native
}

// IsComputed reports whether a node of a match waits for all its Args, and never gives them values. But see IsBinding.
func (n *Node) IsComputed() bool {
	return n.Form == FormCall || n.Form == FormRange || n.Form == FormReturn || n.Control != nil
}

// A NamedAttr is an entry of an op's attribute list.
type NamedAttr struct {
	Name  string
	Span  diag.Span // of the entry
	Value *Node
}

// Inputs yields the nodes that n refers to, all of which come before it. An op gives operands, attributes and result types in that order.
func (n *Node) Inputs() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n.Parent != nil && !yield(n.Parent) || n.Type != nil && !yield(n.Type) {
			return
		}
		for _, arg := range n.Args {
			if !yield(arg) {
				return
			}
		}
		for _, attr := range n.Attrs {
			if !yield(attr.Value) {
				return
			}
		}
		for _, t := range n.ResultTypes {
			if !yield(t) {
				return
			}
		}
	}
}

// IsBinding reports whether n is a call of Equals that may bind one side to the other.
func (n *Node) IsBinding() bool {
	return n.Form == FormCall && !n.Negated && n.Native.Name == Equals && len(n.Args) == 2 && n.Args[0].Kind == n.Args[1].Kind
}

// IsIdentity reports whether n is a call that only asks that two handles be the same. Attributes are left out for their floats.
func (n *Node) IsIdentity() bool { return n.IsBinding() && n.Args[0].Kind != Attr }

// ReplacementOp returns the op that is the whole replacement in a Replace, and nil if n replaces with values or is no Replace.
func (n *Node) ReplacementOp() *Node {
	if n.Form == FormReplace && len(n.Args) == 1 && n.Args[0].Kind == Op {
		return n.Args[0]
	}
	return nil
}

// TakesTypesFor reports whether n replaces an older op with the whole of op, which may then take that op's result types.
func (n *Node) TakesTypesFor(op *Node) bool {
	return n.ReplacementOp() == op && n.Parent.ID < op.ID
}

// String names the node in a message.
func (n *Node) String() string {
	switch {
	case n.Name != "":
		return "'" + n.Name + "'"
	case n.OpName != "":
		return "this '" + n.OpName + "'"
	case n.Form == FormCall:
		return "this call of '" + n.Native.Name + "'"
	case n.Form == FormLoop:
		return "this loop"
	case n.Control != nil:
		return "this condition"
	}
	return "this " + n.Kind.String()
}
