package tablegen

// A Kind tells what a Value holds.
type Kind uint8

// The kinds of value. A code block is a String.
const (
	Unset Kind = iota // `?`, or a field that is missing
	Bit
	Bits
	Int
	String
	List
	Def
	Dag
)

// A Value is the content of a field. The zero Value is unset.
// Each accessor returns its zero value if the Value is of another kind.
type Value struct {
	kind   Kind
	number int64
	text   string
	record *Record
}

// A DagArg is one `value:$name` of a dag. Either part may be absent.
type DagArg struct {
	Value Value
	Name  string
}

// Kind returns what v holds.
func (v Value) Kind() Kind { return v.kind }

// Int returns the number in a Bit, Bits or Int.
func (v Value) Int() int64 { return v.number }

// Bool reports whether v is a number other than zero.
func (v Value) Bool() bool { return v.Int() != 0 }

// Text returns the content of a String.
func (v Value) Text() string { return v.text }

// Record returns the record that a Def names.
func (v Value) Record() *Record { return v.record }

// List returns the elements of a List, which must not be changed.
func (v Value) List() []Value { return nil }

// Operator returns the record at the head of a Dag.
func (v Value) Operator() *Record { return nil }

// Args returns the arguments of a Dag.
func (v Value) Args() []DagArg { return nil }
