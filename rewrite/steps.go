package rewrite

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/convert"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/steps"
)

// Then ends a stage: the patterns of the options before it run until nothing changes, and then those after it start.
func Then() Option { return stepOption("") }

// DCE ends a stage, and then erases every dead op and unreachable block, those of the input too.
func DCE() Option { return stepOption(pattern.DCE) }

// CSE ends a stage, and then replaces each op that at most reads memory with an equal op that dominates it.
// Like upstream's pass, it also erases the dead ops that it comes to.
func CSE() Option { return stepOption(pattern.CSE) }

// SymbolDCE ends a stage, and then erases the symbols that are not public and that nothing refers to.
func SymbolDCE() Option { return stepOption(pattern.SymbolDCE) }

// ConvertType ends a stage, and then changes one type to another wherever it stands: in results, block arguments,
// attributes and other types. Constants are converted with their types. Both types are in MLIR's syntax.
// ConvertType options with no patterns or other step between them form one step, so two types can trade places.
func ConvertType(from, to string) Option {
	return func(c *config) {
		if n := len(c.cuts); n == 0 || c.cuts[n-1].step.Name != pattern.Convert || c.cuts[n-1].at != len(c.sources) {
			stepOption(pattern.Convert)(c)
		}
		last := c.cuts[len(c.cuts)-1].step
		last.TypePairs = append(last.TypePairs, [2]string{from, to})
	}
}

func stepOption(name string) Option {
	return func(c *config) { c.cuts = append(c.cuts, cut{len(c.sources), &pattern.Step{Name: name}}) }
}

// A cut is a step that an option asks for.
type cut struct {
	at   int // how many sources come before it
	step *pattern.Step
}

// A namedStep is any step but patterns.
type namedStep interface {
	driver.Step
	// Explain returns nil if the step would change op, were it the first to run.
	Explain(op store.Op) (*driver.Refusal, error)
}

// A stage holds either patterns or one step.
type stage struct {
	first   int // the index of its first pattern, or its step, in Engine.entries
	program *compiled.Program
	step    namedStep
}

func (s stage) asStep() driver.Step {
	if s.program != nil {
		return driver.Patterns{Program: s.program, First: s.first}
	}
	return s.step
}

// withStages completes the engine.
func (e *Engine) withStages(programs []*compiled.Program) (*Engine, error) {
	e.sought = map[string]bool{}
	e.programs = programs
	for _, p := range programs {
		if len(p.Patterns) > 0 {
			e.seek(p)
			e.stages = append(e.stages, stage{first: len(e.entries), program: p})
		}
		e.entries = appendEntries(e.entries, p.Patterns, p.Step)
		if p.Step == nil || p.Step.Name == "" {
			continue
		}
		if err := convert.CheckPairs(p.Step, graphOf(e.file).Dialects); err != nil {
			return nil, err
		}
		e.stages = append(e.stages, stage{first: len(e.entries) - 1, step: stepOf(p, len(e.entries)-1)})
	}
	return e, nil
}

// stepOf returns the step that ends a program, and that has that index in Engine.entries.
func stepOf(p *compiled.Program, index int) namedStep {
	named := driver.Named{Name: p.Step.Name, Span: p.Step.Span, Index: index}
	switch named.Name {
	case pattern.DCE:
		return steps.DCE{Named: named}
	case pattern.CSE:
		return steps.CSE{Named: named}
	case pattern.SymbolDCE:
		return steps.SymbolDCE{Named: named}
	}
	return convert.Step{Named: named, Program: p}
}

func appendEntries(entries []Pattern, patterns []*pattern.Pattern, step *pattern.Step) []Pattern {
	for _, p := range patterns {
		entries = append(entries, Pattern{Name: p.Label(), Span: p.Span, Benefit: p.Benefit, IsQuery: p.IsQuery})
	}
	if step != nil && step.Name != "" {
		entries = append(entries, Pattern{Name: step.Name, Span: step.Span, IsStep: true})
	}
	return entries
}
