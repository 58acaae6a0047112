package driver

import (
	"context"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// visitsPerCheck is how many ops a worker visits between two looks at the context.
const visitsPerCheck = 1 << 8

// A worker settles one unit after another.
type worker struct {
	Config
	ctx     context.Context
	program *compiled.Program
	module  *store.Module
	machine compiled.Machine
	visits  uint

	effects   edit.Effects
	fates     []fate                // by the ID of an op's name
	witnesses map[store.Op]store.Op // for an op with regions, a nested op that keeps it alive
	tallyOf   []int32               // by pattern: 1 + its place in fired, or 0

	// What follows is about the current unit.
	outcome
	budget
	unit   store.Op
	editor *store.Editor
	// home is a block directly in the unit, whose ops have none around them to push.
	home store.Block
	// stack holds the IDs of the waiting ops. An entry whose op is not Queued is left from an op that was erased.
	stack []uint32
	// suspects holds, with Once, the ops that the last edit may have left dead.
	suspects []store.Op
	// branching holds the regions with several blocks, outer ones first.
	branching []store.Region
	event     *Event // the rewrite that is being traced
}

func newWorker(ctx context.Context, p *compiled.Program, m *store.Module, config Config) *worker {
	return &worker{Config: config, ctx: ctx, program: p, module: m, machine: p.NewMachine(ctx, m), tallyOf: make([]int32, len(p.Patterns))}
}

// settle sweeps over the ops inside unit until nothing changes.
func (w *worker) settle(unit store.Op) outcome {
	w.unit, w.home, w.outcome, w.budget = unit, store.Block{}, outcome{fired: w.fired[:0]}, budget{}
	*w.machine.Growth() = compiled.Growth{}
	clear(w.witnesses)
	w.editor = w.module.Edit(unit)
	w.editor.Listener = w
	w.err = w.sweepUntilStill()
	w.editor.Close()

	result := w.outcome
	result.fired, result.counts = nil, make([]patternCount, len(w.fired))
	if w.MaxRewrites > 0 {
		result.fired = slices.Clone(w.fired)
	}
	for i, t := range w.fired {
		result.counts[i] = patternCount{uint32(t.pattern), uint32(t.count)}
		w.tallyOf[t.pattern] = 0
	}
	return result
}

func (w *worker) sweepUntilStill() error {
	for number := 1; ; number++ {
		before := w.rewrites
		changed, err := w.sweep(number == 1)
		w.changed = w.changed || changed
		switch {
		case err != nil || !changed || w.Once:
			return err
		case number >= w.MaxIterations:
			return w.tooManySweeps(before)
		}
		if still, err := w.isStill(w.unit); still || err != nil {
			return err
		}
	}
}

// isStill reports whether a sweep over the ops inside parent would change nothing.
// That is true of most second sweeps, and takes one pass and no stack to find out.
func (w *worker) isStill(parent store.Op) (bool, error) {
	for i := range parent.NumRegions() {
		region := parent.Region(i)
		if isBranching(region) && w.EraseDead && len(unreachableBlocks(region)) > 0 {
			return false, nil
		}
		for block := region.Entry(); block.Exists(); block = block.Next() {
			for op := block.First(); op.Exists(); op = op.Next() {
				if err := w.countVisit(); err != nil {
					return false, err
				}
				if isDead, variant, err := w.judge(op); isDead || variant != nil || err != nil {
					return false, err
				}
				if op.NumRegions() > 0 {
					if still, err := w.isStill(op); !still {
						return false, err
					}
				}
			}
		}
	}
	return true, nil
}

func isBranching(region store.Region) bool { return !region.IsEmpty() && !region.HasOneBlock() }

// countVisit now and then returns the context's error.
func (w *worker) countVisit() error {
	if w.visits++; w.visits%visitsPerCheck != 1 {
		return nil
	}
	return w.ctx.Err()
}

func (w *worker) sweep(isFirst bool) (changed bool, err error) {
	w.fill(isFirst)
	changed = w.removeUnreachableBlocks()
	for len(w.stack) > 0 {
		if err := w.countVisit(); err != nil {
			return changed, err
		}
		top := len(w.stack) - 1
		op := w.module.Op(w.stack[top])
		if w.stack = w.stack[:top]; !op.Has(store.Queued) {
			continue
		}
		op.Clear(store.Queued)
		switch isDead, variant, err := w.judge(op); {
		case err != nil:
			return changed, err
		case isDead:
			w.editor.Erase(op)
		case variant == nil:
			continue
		default:
			if err := w.rewrite(op, variant); err != nil {
				return true, err
			}
		}
		changed = true
		w.eraseSuspects()
		w.editor.Recycle()
	}
	return changed, nil
}

func (w *worker) rewrite(root store.Op, variant *compiled.Variant) error {
	if w.tallyOf[variant.Pattern] == 0 {
		w.fired = append(w.fired, tally{pattern: variant.Pattern})
		w.tallyOf[variant.Pattern] = int32(len(w.fired))
	}
	w.rewrites++
	t := &w.fired[w.tallyOf[variant.Pattern]-1]
	t.count, t.last, t.root = t.count+1, w.rewrites, root.Span()
	if w.Trace {
		w.trace = append(w.trace, Event{Pattern: variant.Pattern, Root: root.Span()})
		w.event = &w.trace[len(w.trace)-1]
	}
	if len(w.stack) < w.lowWater {
		w.lowWater = len(w.stack)
		w.progress()
	}
	err := w.machine.Rewrite(variant, w.editor)
	w.event, t.at = nil, w.editor.Origin
	if err != nil {
		return err
	}
	return w.checkBudget()
}
