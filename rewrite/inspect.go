package rewrite

import (
	"cmp"
	"context"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/plain"
)

// Find returns, in text order, each op that a pattern matches, with every query that finds it and the pattern that would be applied.
// It changes nothing, so the patterns of every stage see the input, and steps are left out.
// The warnings are those that Apply would give.
func (e *Engine) Find(ctx context.Context, module *ir.Module) (matches []Match, warnings diag.List, err error) {
	if e.isUnbound {
		return nil, nil, errUnbound
	}
	for m := range (*store.ModuleHandle)(module).Module().WithGradients() {
		found, more, err := e.find(ctx, m)
		warnings = append(warnings, more...)
		if err != nil {
			return nil, warnings, err
		}
		matches = append(matches, found...)
	}
	return matches, warnings, nil
}

func (e *Engine) find(ctx context.Context, m *store.Module) (matches []Match, warnings diag.List, err error) {
	stages := slices.DeleteFunc(slices.Clone(e.stages), func(s stage) bool { return s.program == nil })
	machines := mapped.Slice(stages, func(s stage) compiled.Machine { return s.program.NewMachine(ctx, m) })
	warnings = e.opaqueWarnings(m)
	for op := range m.Top.Walk() {
		if op == m.Top {
			continue
		}
		isTaken := false
		for i, s := range stages {
			variants, err := machines[i].Query(op)
			var change *compiled.Variant
			if err == nil && !isTaken {
				change, err = machines[i].Match(op)
			}
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, warnings, asList(err)
			}
			if change != nil {
				variants, isTaken = append(variants, change), true
			}
			for _, v := range variants {
				matches = append(matches, Match{e.entries[s.first+v.Pattern], ir.Op(op), s.program, v.Graph})
			}
		}
	}
	for _, machine := range machines {
		warnings = native.AddWarnings(warnings, machine.Call().TakeWarnings())
	}
	return matches, warnings, nil
}

// Explain tries on op each step, and each pattern whose root may have its name, in the order in which Apply would.
// It changes nothing, so each of them sees the op as it is now.
// For a pattern with alternatives, it tells of the one that came closest.
func (e *Engine) Explain(op ir.Op) (all []Explanation, err error) {
	if e.isUnbound {
		return nil, errUnbound
	}
	for _, s := range e.stages {
		explain := e.explainPatterns
		if s.program == nil {
			explain = e.explainStep
		}
		more, err := explain(s, store.Op(op))
		if err != nil {
			return nil, asList(err)
		}
		all = append(all, more...)
	}
	return all, nil
}

func (e *Engine) explainStep(s stage, op store.Op) ([]Explanation, error) {
	refusal, err := s.step.Explain(op)
	explanation := Explanation{Pattern: e.entries[s.first], Matched: refusal == nil, Span: e.entries[s.first].Span}
	if refusal != nil {
		explanation.Wanted, explanation.Found = refusal.Wanted, refusal.Found
	}
	return []Explanation{explanation}, err
}

func (e *Engine) explainPatterns(s stage, op store.Op) (all []Explanation, err error) {
	latest, progress := -1, 0
	for _, variant := range s.program.Variants {
		if root := variant.Graph.Root.OpName; root != "" && !op.IsNamed(root) {
			continue
		}
		failure, err := plain.Match(s.program, variant.Graph, op)
		if err != nil {
			return nil, err
		}
		if variant.Pattern != latest {
			all, latest, progress = append(all, Explanation{}), variant.Pattern, -1
		}
		switch best, p := &all[len(all)-1], e.entries[s.first+variant.Pattern]; {
		case best.Matched:
		case failure == nil:
			*best = Explanation{Pattern: p, Matched: true, Span: p.Span}
		case failure.Progress > progress:
			*best, progress = Explanation{p, false, failure.Span, failure.Wanted, failure.Found}, failure.Progress
		}
	}
	return all, nil
}
