// Package ast holds the syntax tree of PDLL. Names are not yet resolved, and nothing is typed.
package ast

import "github.com/mlirrewrite/mlir-rewrite/diag"

// At is the place of a node.
type At struct{ Span diag.Span }

// Place returns the bytes that the node covers.
func (a *At) Place() diag.Span { return a.Span }

// A Node is a declaration, a statement or an expression. Any expression may stand as a statement.
type Node interface{ Place() diag.Span }

// A Name is a word, or the value of a string. The zero Name is one that was left out.
type Name struct {
	Text string
	Span diag.Span
}

// An Include is #include "Path".
type Include struct {
	At
	Path Name
}

// A Once is #once.
type Once struct{ At }

// A Conservative is #conservative.
type Conservative struct{ At }

// A Pattern is a Pattern declaration. The body of the "=>" form is a block of one statement.
type Pattern struct {
	At
	Name Name
	Meta []Meta
	Body *Block
}

// A Step is "Then Name(Args)". The name and the arguments may be left out.
type Step struct {
	At
	Name Name
	Args []Entry
}

// A Meta is an entry after "with": benefit(Value) or recursion.
type Meta struct{ Name, Value Name }

// A Function is a Constraint or a Rewrite. It is a declaration, or an expression if it stands inside another.
type Function struct {
	At
	IsRewrite bool
	Name      Name
	Params    []Param
	Results   []Param
	Body      *Block // nil for a native; "=> e" is a block that returns e
	HasCode   bool
	// Signature covers everything before the body.
	Signature diag.Span
}

// A Param is a parameter or a result.
type Param struct {
	Name       Name
	Constraint Constraint
}

// A Constraint restricts a variable. It is a core kind such as Value, the name of a function, or a function.
type Constraint struct {
	Name    Name
	Type    Node   // the t of Value<t>
	OpNames []Name // those of Op<a.b | c.d>
	Inline  *Function
}

// A Broken stands for a declaration or a let that did not parse, so that its name is still known.
type Broken struct {
	At
	Name Name
}

// A Block is statements in braces.
type Block struct {
	At
	Statements []Node
}

// A Let declares a variable. It also stands for the expression "name: constraints", with no Init.
type Let struct {
	At
	Name        Name // "_" for a wildcard
	Constraints []Constraint
	Init        Node
}

// An Erase is "erase Op".
type Erase struct {
	At
	Op Node
}

// A Replace is "replace Op with With", where a Tuple is a list of replacements.
type Replace struct {
	At
	Op, With Node
}

// A Rewrite is "rewrite Op with Body".
type Rewrite struct {
	At
	Op   Node
	Body *Block
}

// A Return is "return Value".
type Return struct {
	At
	Value Node
	// IsImplied is set for the body of a function that is written "=> Value".
	IsImplied bool
}

// A Loop is the "x in xs, y in ys" of a for statement or a comprehension.
type Loop []LoopVariable

// A LoopVariable is "Name in Sequence".
type LoopVariable struct {
	Name     Name
	Sequence Node
}

// A For is "for Loop Body".
type For struct {
	At
	Loop Loop
	Body *Block
}

// An If is "if Condition Then else Else". Else may be nil, and for "else if" is a block of that one statement.
type If struct {
	At
	Condition  Node
	Then, Else *Block
}

// An Assign is "Name = Value".
type Assign struct {
	At
	Name  Name
	Value Node
}
