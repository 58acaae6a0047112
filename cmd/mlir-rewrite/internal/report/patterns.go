package report

import (
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func (p Printer) heading(span diag.Span, pattern string) string {
	name := p.paint(pattern, color.FgCyan, color.Bold)
	if span.Source == nil {
		return name
	}
	if span.Source.Text() == "" { // the place in a binary file has a description, and perhaps no line
		name += strings.TrimPrefix(span.Excerpt(), " ")
	}
	return p.paint(span.Position().String()+":", color.Bold) + " " + name
}

// Match writes an op that a pattern matches.
func (p Printer) Match(m rewrite.Match) error {
	op := store.Op(m.Op)
	if !p.JSON {
		p.printf("%s\n  %s\n", p.heading(op.Place(), m.Pattern.Name), render.OpLine(op))
		return nil
	}
	bindings, err := m.Bindings()
	if err == nil {
		p.write(record{Kind: "match", place: placeOf(op.Place()), Pattern: m.Pattern.Name, Op: op.Name().Text, Bindings: bindings})
	}
	return err
}

// Explanations writes what each pattern with that root makes of an op.
func (p Printer) Explanations(op store.Op, explanations []rewrite.Explanation) {
	if p.JSON {
		for _, e := range explanations {
			r := record{Kind: "explain", place: placeOf(e.Span), Pattern: e.Pattern.Name, Op: op.Name().Text, Matched: &e.Matched}
			if !e.Matched {
				r.Wanted, r.Found = &e.Wanted, &e.Found
			}
			p.write(r)
		}
		return
	}
	p.printf("%s %s\n", p.paint(op.Place().Position().String()+":", color.Bold), render.OpLine(op))
	if op.Has(store.Opaque) {
		p.printf("\nThe syntax of '%s' is not known, so no pattern can match it. Give its definition with --dialect.\n", op.Name().Text)
		return
	}
	if len(explanations) == 0 {
		p.printf("\nNo pattern has '%s' as its root.\n", op.Name().Text)
	}
	winner := ""
	for _, e := range explanations {
		p.printf("\n%s ", p.heading(e.Span, e.Pattern.Name))
		switch {
		case !e.Matched:
			p.printf("%s\n", p.paint("does not match", color.FgRed))
			if !e.Pattern.IsStep {
				p.printf("%s\n", p.paintDiagnostic(e.Span.Excerpt()))
			}
			p.printf("  wanted %s\n  found  %s\n", e.Wanted, e.Found)
		case e.Pattern.IsQuery:
			p.printf("%s\n", p.paint("matches", color.FgGreen))
		case winner == "":
			winner = e.Pattern.Name
			p.printf("%s\n", p.paint("matches", color.FgGreen))
		default:
			p.printf("%s, but %s comes first\n", p.paint("matches", color.FgGreen), winner)
		}
	}
}

// Rewrite writes one step of a trace.
func (p Printer) Rewrite(e rewrite.Event) {
	if p.JSON {
		// An empty list is written as one, not left out.
		p.write(record{
			Kind: "rewrite", place: placeOf(e.Span), Pattern: e.Pattern.Name,
			Removed: append([]string{}, e.Removed...), Added: append([]string{}, e.Added...), Reason: e.Unchecked,
		})
		return
	}
	p.printf("%s\n", p.heading(e.Span, e.Pattern.Name))
	if len(e.Removed) > 0 {
		p.printf("  %s\n", p.paint("- "+strings.Join(e.Removed, ", "), color.FgRed))
	}
	if len(e.Added) > 0 {
		p.printf("  %s\n", p.paint("+ "+strings.Join(e.Added, ", "), color.FgGreen))
	}
	if e.Unchecked != "" {
		p.printf("  %s %s\n", p.paint("unchecked:", color.FgMagenta), e.Unchecked)
	}
}

// Validation writes how many rewrites passed, and how many could not be tested.
func (p Printer) Validation(validated, unchecked int) {
	if p.JSON {
		p.write(record{Kind: "validation", Validated: &validated, Unchecked: &unchecked})
	} else {
		p.printf("validated %s; %d unchecked\n", phrase.Count(validated, "rewrite"), unchecked)
	}
}

// Stats writes how often each pattern fired.
func (p Printer) Stats(patterns []rewrite.Pattern, counts []int) {
	for i, pattern := range patterns {
		if p.JSON {
			p.write(record{Kind: "stats", Pattern: pattern.Name, Count: &counts[i]})
		} else {
			p.printf("%8d  %s\n", counts[i], pattern.Name)
		}
	}
}

// Timing writes how long a phase took.
func (p Printer) Timing(phase string, d time.Duration) {
	if seconds := d.Seconds(); p.JSON {
		p.write(record{Kind: "timing", Phase: phase, Seconds: &seconds})
	} else {
		p.printf("%s %.4f\n", phase, seconds)
	}
}
