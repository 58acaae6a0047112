package tablegen

import (
	"fmt"
	"slices"
)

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
	isCode bool
	number int64   // of a Bit or an Int, or the lowest 64 of Bits
	text   string  // of a String, or the name of a Dag's operator
	record *Record // of a Def, or a Dag's operator
	*parts
}

// parts holds what does not fit in a Value.
type parts struct {
	items []Value  // elements, arguments, or bits from the lowest up
	names []string // of a Dag's arguments
	// conforms is a type that the list is known to have, so that passing it on costs nothing.
	conforms *valueType
	// stuckAt is set on an Unset value that an operator gave because its operand was unset.
	stuckAt expr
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
func (v Value) Bool() bool { return v.number != 0 }

// Text returns the content of a String.
func (v Value) Text() string {
	if v.kind != String {
		return ""
	}
	return v.text
}

// Record returns the record that a Def names.
func (v Value) Record() *Record {
	if v.kind != Def {
		return nil
	}
	return v.record
}

// List returns the elements of a List, which must not be changed.
func (v Value) List() []Value {
	if v.kind != List {
		return nil
	}
	return slices.Clip(v.items)
}

// Operator returns the record at the head of a Dag.
func (v Value) Operator() *Record {
	if v.kind != Dag {
		return nil
	}
	return v.record
}

// Args returns the arguments of a Dag.
func (v Value) Args() []DagArg {
	if v.kind != Dag {
		return nil
	}
	args := make([]DagArg, len(v.items))
	for i, item := range v.items {
		args[i] = DagArg{Value: item, Name: v.names[i]}
	}
	return args
}

func intValue(n int64) Value { return Value{kind: Int, number: n} }

func stringValue(text string) Value { return Value{kind: String, text: text} }

func listValue(items []Value) Value { return Value{kind: List, parts: &parts{items: items}} }

func bitValue(set bool) Value {
	if set {
		return Value{kind: Bit, number: 1}
	}
	return Value{kind: Bit}
}

func bitsValue(bits []Value) Value {
	v := Value{kind: Bits, parts: &parts{items: bits}}
	for i, bit := range bits {
		v.number |= bit.number << i
	}
	return v
}

// bitsOf returns the lowest bits of n, filled up with zeros.
func bitsOf(n int64, width int) Value {
	bits := make([]Value, width)
	for i := range bits {
		bits[i] = bitValue(uint64(n)>>i&1 != 0)
	}
	return bitsValue(bits)
}

func defValue(record *Record) Value {
	if record == nil {
		return Value{}
	}
	return Value{kind: Def, record: record}
}

func dagValue(operator *Record, name string, args []Value, names []string) Value {
	return Value{kind: Dag, record: operator, text: name, parts: &parts{items: args, names: names}}
}

// stuck returns the result of x, which needs the content of an operand that is unset.
// That is a fault only if it ends up in a field of a def.
func stuck(x expr, operand Value) Value {
	if operand.isStuck() {
		return operand
	}
	return Value{parts: &parts{stuckAt: x}}
}

func (v Value) isStuck() bool { return v.kind == Unset && v.parts != nil }

func (v Value) isNumber() bool { return v.kind == Int || v.kind == Bit || v.kind == Bits }

// describe names v in a message.
func (v Value) describe() string {
	switch v.kind {
	case Bit, Int:
		return fmt.Sprintf("the number %d", v.number)
	case Bits:
		return fmt.Sprintf("%d bits", len(v.items))
	case String:
		return fmt.Sprintf("the string %.40q", v.text)
	case List:
		return "a list"
	case Def:
		if supers := v.record.body.supers; v.record.Anonymous && len(supers) > 0 {
			return fmt.Sprintf("an instance of '%s'", supers[len(supers)-1].name)
		}
		return fmt.Sprintf("the def '%s'", v.record.Name)
	case Dag:
		return "a dag"
	default:
		return "an unset value"
	}
}
