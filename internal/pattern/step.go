package pattern

import (
	"iter"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// The names of the steps.
const (
	DCE       = "dce"
	CSE       = "cse"
	SymbolDCE = "symbol_dce"
	Convert   = "convert"
)

// A Step ends a stage, and runs before the next one starts.
type Step struct {
	Name string    // empty if it only ends the stage
	Span diag.Span // none if an option asked for it

	// These are the functions of a Convert. Keep and Cast may be nil.
	Rules      []*Pattern // (Type) -> Type
	Keep, Cast *Pattern   // (Op) and (Value, Type) -> Value
	// TypePairs holds the rules that options gave instead, as the text of an old type and of its new form.
	TypePairs [][2]string
}

// Functions returns the functions that the step calls. The step may be nil.
func (s *Step) Functions() (functions []*Pattern) {
	if s == nil {
		return nil
	}
	functions = append(functions, s.Rules...)
	for _, f := range [...]*Pattern{s.Keep, s.Cast} {
		if f != nil {
			functions = append(functions, f)
		}
	}
	return functions
}

// Stages yields the patterns of each stage, with the step that ends it. The last stage has no step.
func (f *File) Stages() iter.Seq2[[]*Pattern, *Step] {
	return func(yield func([]*Pattern, *Step) bool) {
		rest := f.Patterns
		for stage, step := range f.Steps {
			n := 0
			for n < len(rest) && rest[n].Stage == stage {
				n++
			}
			if !yield(rest[:n], step) {
				return
			}
			rest = rest[n:]
		}
		yield(rest, nil)
	}
}
