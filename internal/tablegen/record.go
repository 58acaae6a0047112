package tablegen

import (
	"iter"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Records are the defs of one file and of all that it includes. They never change, and are safe for concurrent use.
type Records struct {
	// Defs holds every def, anonymous ones too, in the order of definition.
	Defs []*Record
	// Files holds the path of each file that was read from disk, once.
	Files []string
}

// Def returns the def of that name, or nil.
func (r *Records) Def(name string) *Record { return nil }

// DerivedFrom returns the defs that inherit from class, in the order of definition.
func (r *Records) DerivedFrom(class string) []*Record { return nil }

// A Record is a def with all of its fields resolved. Instances of a class with equal arguments are one Record.
// Every method accepts a nil Record, and returns its zero value for a field that is missing, unset or of another kind.
type Record struct {
	// Name is "anonymous_N" if the source gives none.
	Name      string
	Anonymous bool
	// Span is the def's name, or the place where an anonymous record was first asked for.
	Span diag.Span
}

// IsA reports whether r inherits from class, directly or not.
func (r *Record) IsA(class string) bool { return false }

// Superclasses returns all classes that r inherits from, each after its own superclasses.
func (r *Record) Superclasses() []string { return nil }

// Fields yields the name and value of every field.
func (r *Record) Fields() iter.Seq2[string, Value] { return func(func(string, Value) bool) {} }

// Field returns the value of a field.
func (r *Record) Field(name string) Value { return Value{} }

// FieldSpan returns the expression that gives a field its value, or else the span of r.
func (r *Record) FieldSpan(name string) diag.Span { return r.Span }

// Has reports whether the field exists and is set.
func (r *Record) Has(field string) bool { return r.Field(field).kind != Unset }

// Text returns a string or code field.
func (r *Record) Text(field string) string { return r.Field(field).Text() }

// Int returns a bit, bits or int field.
func (r *Record) Int(field string) int64 { return r.Field(field).Int() }

// Bool reports whether a bit, bits or int field is other than zero.
func (r *Record) Bool(field string) bool { return r.Field(field).Bool() }

// Record returns the def that a field names.
func (r *Record) Record(field string) *Record { return r.Field(field).Record() }

// Records returns the defs in a list field.
func (r *Record) Records(field string) []*Record { return nil }

// Texts returns the strings in a list field.
func (r *Record) Texts(field string) []string { return nil }
