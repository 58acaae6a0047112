package tablegen

import (
	"iter"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Records are the defs of one file and of all that it includes. They never change, and are safe for concurrent use.
type Records struct {
	// Defs holds every def, anonymous ones too, in the order of definition.
	Defs []*Record
	// Files holds the path of each file that was read from disk, once.
	Files []string
	// Dumps holds what the `dump` statements said.
	Dumps []diag.Note

	byName  map[string]*Record
	classes map[string]*class
}

// Def returns the def of that name, or nil.
func (r *Records) Def(name string) *Record {
	return r.byName[name]
}

// DerivedFrom returns the defs that inherit from class, in the order of definition. They must not be changed.
func (r *Records) DerivedFrom(class string) []*Record {
	if c := r.classes[class]; c != nil {
		return slices.Clip(c.defs)
	}
	return nil
}

// A Record is a def with all of its fields resolved. Instances of a class with equal arguments are one Record.
// Every method accepts a nil Record, and returns its zero value for a field that is missing, unset or of another kind.
type Record struct {
	// Name is "anonymous_N" if the source gives none.
	Name      string
	Anonymous bool
	// Span is the def's name, or the place where an anonymous record was first asked for.
	Span diag.Span

	id     int
	body   *body
	values []cell  // one for each field of body
	frames []frame // one for each base of body, until the record is resolved
}

// IsA reports whether r inherits from the class, directly or not.
func (r *Record) IsA(className string) bool {
	return r != nil && slices.ContainsFunc(r.body.supers, func(super *class) bool { return super.name == className })
}

// Superclasses returns all classes that r inherits from, each after its own superclasses.
// A class that is reached by two paths is listed twice.
func (r *Record) Superclasses() []string {
	if r == nil {
		return nil
	}
	names := make([]string, len(r.body.supers))
	for i, super := range r.body.supers {
		names[i] = super.name
	}
	return names
}

// Fields yields the name and value of every field.
func (r *Record) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; r != nil && i < len(r.values); i++ {
			if !yield(r.body.fields[i].name, r.values[i].value) {
				return
			}
		}
	}
}

// Field returns the value of a field.
func (r *Record) Field(name string) Value {
	if r != nil {
		if i, ok := r.body.index[name]; ok {
			return r.values[i].value
		}
	}
	return Value{}
}

// FieldSpan returns the expression that gives a field its value, or else the span of r.
func (r *Record) FieldSpan(name string) diag.Span {
	if r == nil {
		return diag.Span{}
	}
	if i, ok := r.body.index[name]; ok && r.body.fields[i].init != nil {
		return r.body.fields[i].init.span()
	}
	return r.Span
}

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
func (r *Record) Records(field string) []*Record {
	return elements(r.Field(field), Def, Value.Record)
}

// Texts returns the strings in a list field.
func (r *Record) Texts(field string) []string {
	return elements(r.Field(field), String, Value.Text)
}

func elements[T any](list Value, kind Kind, content func(Value) T) []T {
	var contents []T
	for _, item := range list.List() {
		if item.kind == kind {
			contents = append(contents, content(item))
		}
	}
	return contents
}
