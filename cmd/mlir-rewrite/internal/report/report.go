// Package report writes diagnostics and reports, for people or as JSON Lines.
//
// Errors of writing are dropped: reports go to a buffer, which remembers them, or to standard error, which is the last resort.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A Style says how reports are written.
type Style struct {
	JSON, Colour bool
}

// StyleFor returns the style for a stream, which has colour only if it is a terminal and NO_COLOR is not set.
func StyleFor(stream io.Writer, asJSON bool) Style {
	return Style{JSON: asJSON, Colour: IsTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether a stream is one.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A Printer writes reports in one style to one place.
type Printer struct {
	Style
	w io.Writer
}

// To returns a printer that writes to w.
func (s Style) To(w io.Writer) Printer { return Printer{s, w} }

func (p Printer) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.w, format, args...) }

func (p Printer) paint(text string, attributes ...color.Attribute) string {
	if !p.Colour {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

// A place is where a JSON record points.
type place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func placeOf(span diag.Span) place { return place(span.Position()) }

// A record is one line of JSON. Each kind fills in its own keys.
type record struct {
	Kind string `json:"kind"`
	place
	Message   string            `json:"message,omitempty"`
	Notes     []record          `json:"notes,omitempty"`
	Pattern   string            `json:"pattern,omitempty"`
	Op        string            `json:"op,omitempty"`
	Bindings  map[string]string `json:"bindings,omitzero"`
	Matched   *bool             `json:"matched,omitempty"`
	Wanted    *string           `json:"wanted,omitempty"`
	Found     *string           `json:"found,omitempty"`
	Removed   []string          `json:"removed,omitzero"`
	Added     []string          `json:"added,omitzero"`
	Count     *int              `json:"count,omitempty"`
	Reason    string            `json:"reason,omitempty"`
	Validated *int              `json:"validated,omitempty"`
	Unchecked *int              `json:"unchecked,omitempty"`
	Phase     string            `json:"phase,omitempty"`
	Seconds   *float64          `json:"seconds,omitempty"`
}

func (p Printer) write(r record) {
	encoder := json.NewEncoder(p.w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r)
}

// Error writes the errors and warnings that err holds.
func (p Printer) Error(err error) {
	list, located := errors.AsType[diag.List](err)
	if one, ok := errors.AsType[*diag.Error](err); ok && !located {
		list = diag.List{one}
	} else if !located {
		list = diag.List{{Message: err.Error()}}
	}
	for _, e := range list {
		if p.JSON {
			p.write(errorRecord(e))
		} else {
			p.printf("%s\n", p.paintDiagnostic(e.Error()))
		}
	}
}

func errorRecord(e *diag.Error) record {
	r := record{Kind: "error", place: placeOf(e.Span), Message: e.Message}
	if e.Warning {
		r.Kind = "warning"
	}
	for _, note := range e.Notes {
		r.Notes = append(r.Notes, record{Kind: "note", place: placeOf(note.Span), Message: note.Message})
	}
	return r
}

var headingOrCaret = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(.*?:\d+:\d+: |\S+: |)(error:|warning:|note:)|^\s*\^$`)
})

func (p Printer) paintDiagnostic(text string) string {
	if !p.Colour {
		return text
	}
	colours := map[string]color.Attribute{"error:": color.FgRed, "warning:": color.FgMagenta, "note:": color.FgCyan}
	return headingOrCaret().ReplaceAllStringFunc(text, func(found string) string {
		parts := headingOrCaret().FindStringSubmatch(found)
		if parts[2] == "" {
			return p.paint(found, color.FgGreen, color.Bold)
		}
		return p.paint(parts[1], color.Bold) + p.paint(parts[2], colours[parts[2]], color.Bold)
	})
}
