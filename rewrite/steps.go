package rewrite

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/parts"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/convert"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/steps"
)

// Then ends a stage: the patterns of the options before it run until nothing changes, and then those after it start.
func Then() Option { return stepOption("") }

// DCE ends a stage, and then erases every dead op and unreachable block, those of the input too.
func DCE() Option { return stepOption("dce") }

// CSE ends a stage, and then replaces each op that at most reads memory with an equal op that dominates it.
// Like upstream's pass, it also erases the dead ops that it comes to.
func CSE() Option { return stepOption("cse") }

// SymbolDCE ends a stage, and then erases the symbols that are not public and that nothing refers to.
func SymbolDCE() Option { return stepOption("symbol_dce") }

// ConvertType ends a stage, and then changes one type to another wherever it stands: in results, block arguments,
// attributes and other types. Constants are converted with their types. Both types are in MLIR's syntax.
// ConvertType options with no patterns or other step between them form one step, so two types can trade places.
func ConvertType(from, to string) Option {
	return func(c *config) {
		if n := len(c.cuts); n == 0 || c.cuts[n-1].name != "convert" || c.cuts[n-1].at != len(c.sources) {
			stepOption("convert")(c)
		}
		last := &c.cuts[len(c.cuts)-1]
		last.rules = append(last.rules, typeRule{from, to})
	}
}

func stepOption(name string) Option {
	return func(c *config) { c.cuts = append(c.cuts, cut{at: len(c.sources), name: name}) }
}

// A cut ends a stage.
type cut struct {
	at    int    // how many sources come before it
	name  string // of its step, if it has one
	rules []typeRule
}

type typeRule struct{ from, to string }

func (r typeRule) parse(m *store.Module) (from, to *store.Type, err error) {
	reader := parts.NewReader(m.Context)
	from, fromErr := reader.ParseType(r.from)
	to, toErr := reader.ParseType(r.to)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, nil, fmt.Errorf("cannot convert '%s' to '%s': %w", r.from, r.to, err)
	}
	return from, to, nil
}

func (c cut) policyFor(_ context.Context, m *store.Module) (policy convert.Policy) {
	for _, rule := range c.rules {
		from, to, err := rule.parse(m)
		policy.Rules = append(policy.Rules, func(t *store.Type) (*store.Type, error) {
			if t != from {
				return nil, err
			}
			return to, nil
		})
	}
	return policy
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

func (e *Engine) addProgram(program *compiled.Program) {
	if len(program.Patterns) > 0 {
		e.stages = append(e.stages, stage{first: len(e.entries), program: program})
		e.addEntries(program.Patterns)
	}
}

func (e *Engine) addEntries(patterns []*pattern.Pattern) {
	for _, p := range patterns {
		e.entries = append(e.entries, Pattern{Name: p.Label(), Span: p.Span, Benefit: p.Benefit})
	}
}

func (e *Engine) addStep(c cut) error {
	e.hasCuts = true
	named := driver.Named{Name: c.name, Index: len(e.entries)}
	var step namedStep
	switch c.name {
	case "dce":
		step = steps.DCE{Named: named}
	case "cse":
		step = steps.CSE{Named: named}
	case "symbol_dce":
		step = steps.SymbolDCE{Named: named}
	case "convert":
		for _, rule := range c.rules {
			if _, _, err := rule.parse(literal.Scratch(e.file.Dialects)); err != nil {
				return err
			}
		}
		step = convert.Step{Named: named, PolicyFor: c.policyFor}
	default:
		return nil
	}
	e.stages = append(e.stages, stage{first: named.Index, step: step})
	e.entries = append(e.entries, Pattern{Name: named.Name, Span: named.Span, IsStep: true})
	return nil
}
