package ast

import "github.com/mlirrewrite/mlir-rewrite/diag"

// A Ref is the use of a name.
type Ref struct {
	At
	Name string
}

// LiteralForm says how a literal was written.
type LiteralForm uint8

// The forms.
const (
	QuotedAttr  LiteralForm = iota // attr<"...">
	QuotedType                     // type<"...">
	BareInteger                    // 4
	BareFloat                      // 0.5
	Plain                          // 4 : i32, or "s"
)

// A Literal is a constant attribute or type.
type Literal struct {
	At
	Form LiteralForm
	Text string // in MLIR's syntax
}

// A Tuple is expressions in parentheses.
type Tuple struct {
	At
	Elements []Entry
}

// An Array is expressions in square brackets.
type Array struct {
	At
	Elements []Node
}

// A Dictionary is entries in braces.
type Dictionary struct {
	At
	Entries []Entry
}

// EntryForm says how an entry was written.
type EntryForm uint8

// The forms.
const (
	Named    EntryForm = iota // k = v, or k alone
	Optional                  // k? = v
	Absent                    // not k
	Rest                      // ...v
)

// An Entry is an element of a tuple, a dictionary or an attribute list.
type Entry struct {
	Span  diag.Span
	Form  EntryForm
	Name  Name
	Value Node
}

// An Operation is an op expression.
type Operation struct {
	At
	Names                   []Name // none for op<>
	HasOperands, HasResults bool
	Operands, Results       []Node
	Attrs                   []Entry
	Regions                 []Node // each a *Region or an expression
}

// A Region is braces in a region list.
type Region struct {
	At
	HasHeader, HasArgs bool
	Label              Name
	Args               []*Let
	Statements         []Node
}

// A Member is "Of.Name", where Name may be digits.
type Member struct {
	At
	Of   Node
	Name Name
}

// An Index is "Of[Key]".
type Index struct {
	At
	Of, Key Node
}

// A Call is "Callee(Args)".
type Call struct {
	At
	Callee Node
	Args   []Node
}

// A Not is "not Operand" or "!Operand".
type Not struct {
	At
	Operand Node
}

// A Binary is "Left Operator Right".
type Binary struct {
	At
	Operator    string
	Left, Right Node
}

// A Comprehension is "[Element for Loop if Condition]". Condition may be nil.
type Comprehension struct {
	At
	Element, Condition Node
	Loop               Loop
}

// A Conditional is "Then if Condition else Else".
type Conditional struct {
	At
	Condition, Then, Else Node
}

// Ungrouped returns n without the parentheses around it.
func Ungrouped(n Node) Node {
	if t, ok := n.(*Tuple); ok && len(t.Elements) == 1 && t.Elements[0].Name.Text == "" {
		return Ungrouped(t.Elements[0].Value)
	}
	return n
}

// IsCondition reports whether n is an operator that holds or fails.
func IsCondition(n Node) bool {
	if b, ok := Ungrouped(n).(*Binary); ok {
		switch b.Operator {
		case "||", "&&", "==", "!=", "<", "<=", ">", ">=":
			return true
		}
	}
	return false
}
