package rewrite

import (
	"cmp"
	"context"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/plain"
)

// Find returns, in text order, each op that a pattern matches, with the pattern that would be applied.
// It changes nothing. The warnings are those that Apply would give.
func (e *Engine) Find(ctx context.Context, module *ir.Module) (matches []Match, warnings diag.List, err error) {
	if e.program == nil {
		return nil, nil, errUnbound
	}
	m := (*store.ModuleHandle)(module).Module()
	machine, warnings := e.program.NewMachine(ctx, m), e.opaqueWarnings(m)
	for op := range m.Top.Walk() {
		if op == m.Top {
			continue
		}
		variant, err := machine.Match(op)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, warnings, asList(err)
		} else if variant != nil {
			matches = append(matches, Match{e.pattern(variant.Pattern), ir.Op(op)})
		}
	}
	return matches, warnings, nil
}

// Explain tries on op each pattern whose root may have its name, in the order in which Apply would, and changes nothing.
// For a pattern with alternatives, it tells of the one that came closest.
func (e *Engine) Explain(op ir.Op) ([]Explanation, error) {
	if e.program == nil {
		return nil, errUnbound
	}
	var all []Explanation
	latest, progress := -1, 0
	for _, variant := range e.program.Variants {
		if root := variant.Graph.Root.OpName; root != "" && !store.Op(op).Is(root) {
			continue
		}
		failure, err := plain.Match(e.program, variant.Graph, store.Op(op))
		if err != nil {
			return nil, asList(err)
		}
		if variant.Pattern != latest {
			all, latest, progress = append(all, Explanation{}), variant.Pattern, -1
		}
		switch best, p := &all[len(all)-1], e.pattern(variant.Pattern); {
		case best.Matched:
		case failure == nil:
			*best = Explanation{Pattern: p, Matched: true, Span: p.Span}
		case failure.Progress > progress:
			*best, progress = Explanation{p, false, failure.Span, failure.Wanted, failure.Found}, failure.Progress
		}
	}
	return all, nil
}
