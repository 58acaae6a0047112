package diag

import (
	"fmt"
	"strings"
)

// An Error is a fault, or a warning, at a place in a source.
type Error struct {
	Span    Span
	Message string
	Notes   []Note
	// Warning is set if the work went on in spite of it.
	Warning bool
}

// A Note points to a second place that helps to explain an Error.
type Note struct {
	Span    Span
	Message string
}

// Errorf returns an error at span.
func Errorf(span Span, format string, args ...any) *Error {
	return &Error{Span: span, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at span.
func Warningf(span Span, format string, args ...any) *Error {
	return &Error{Span: span, Message: fmt.Sprintf(format, args...), Warning: true}
}

// Note adds a note to e and returns e.
func (e *Error) Note(span Span, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{Span: span, Message: fmt.Sprintf(format, args...)})
	return e
}

// Error returns "file:line:column: error: message" with the source line and a caret, then each note likewise.
func (e *Error) Error() string {
	severity := "error"
	if e.Warning {
		severity = "warning"
	}
	parts := []string{describe(e.Span, severity, e.Message)}
	for _, note := range e.Notes {
		parts = append(parts, describe(note.Span, "note", note.Message))
	}
	return strings.Join(parts, "\n")
}

func describe(span Span, severity, message string) string {
	message = strings.Map(printableOrLineEnd, message) // it may quote a name from the input
	if span.Source == nil {
		return severity + ": " + message
	}
	return strings.TrimSuffix(fmt.Sprintf("%s: %s: %s\n%s", span.Position(), severity, message, span.Excerpt()), "\n")
}

// A List is the errors and warnings of one run, in the order in which they were found.
type List []*Error

// Error returns every entry, one below the other.
func (l List) Error() string {
	parts := make([]string, len(l))
	for i, e := range l {
		parts[i] = e.Error()
	}
	return strings.Join(parts, "\n")
}

// Err returns l if it holds an error, and nil if it holds only warnings or nothing.
func (l List) Err() error {
	for _, e := range l {
		if !e.Warning {
			return l
		}
	}
	return nil
}

// Unwrap lets errors.As find the first entry.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, e := range l {
		errs[i] = e
	}
	return errs
}
