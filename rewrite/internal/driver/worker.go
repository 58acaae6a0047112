package driver

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/dead"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/validate"
)

// visitsPerCheck is how many ops a worker visits between two looks at the context.
const visitsPerCheck = 1 << 8

// A worker rewrites one unit after another.
type worker struct {
	stage
	machine compiled.Machine
	dead    dead.Finder
	names   []nameInfo // by the ID of an op's name
	tallyOf []int32    // by pattern: 1 + its index in fired, or 0
	visits  uint
	// validator is made at the first rewrite that needs it.
	validator *validate.Validator
	// wasUnreachable holds the blocks that nothing reached when the step began.
	wasUnreachable map[store.Block]bool

	// The rest is about the current unit.
	outcome
	budget
	worklist
	unit   store.Op
	editor *store.Editor
	event  *Event // the rewrite that is being traced
}

// A mark is what the step knows of one op.
type mark uint8

const (
	queued mark = 1 << iota // it waits on the stack
	// wasUnused marks an op that was unused when the step began, or a new op that copies or replaces such an op.
	// No rewrite left it unused, so it stays.
	wasUnused
	isNew // this step created it
)

// A nameInfo says what a visit can do to the ops of some name.
type nameInfo struct{ known, mayMatch, mayDie bool }

func (s *stage) newWorker() *worker {
	w := &worker{
		stage:          *s,
		machine:        s.Program.NewMachine(s.run.Context, s.run.Module),
		tallyOf:        make([]int32, len(s.Program.Patterns)),
		wasUnreachable: map[store.Block]bool{},
	}
	if !w.EraseDead {
		w.dead.KeepsOp = func(op store.Op) bool { return *w.marks.At(op)&wasUnused != 0 }
		w.dead.KeepsBlock = func(block store.Block) bool { return w.wasUnreachable[block] }
	}
	return w
}

// infoOf is short, so that it is inlined.
func (w *worker) infoOf(op store.Op) nameInfo {
	if id := int(op.NameID()); id < len(w.names) && w.names[id].known {
		return w.names[id]
	}
	return w.learnName(op)
}

func (w *worker) learnName(op store.Op) nameInfo {
	id := int(op.NameID())
	w.names = append(w.names, make([]nameInfo, max(0, id+1-len(w.names)))...)
	w.names[id] = nameInfo{known: true, mayMatch: w.machine.MayMatch(op), mayDie: dead.MayDie(op.Name())}
	return w.names[id]
}

// needsVisit reports whether a visit to op can do anything. Leaving the other ops off the stack does not change the order.
func (w *worker) needsVisit(op store.Op) bool {
	info := w.infoOf(op)
	return info.mayMatch || info.mayDie
}

// rewriteUnit sweeps over the ops inside unit until nothing changes.
func (w *worker) rewriteUnit(unit store.Op) outcome {
	w.unit = unit
	w.outcome = outcome{fired: w.fired[:0]}
	w.budget = budget{}
	w.unitBlock = store.Block{}
	*w.machine.Growth() = compiled.Growth{}

	w.editor = w.run.Edit(unit)
	w.editor.Origin = store.Origin{} // erasing what is dead is no pattern's doing
	w.editor.Listener = w
	w.err = w.sweepUntilDone()
	w.editor.Close()

	for _, t := range w.fired {
		w.tallyOf[t.pattern] = 0
	}
	result := w.outcome
	result.fired = slices.Clone(w.fired)
	result.warnings = w.machine.Call().TakeWarnings()
	return result
}

func (w *worker) sweepUntilDone() error {
	for number := 1; ; number++ {
		rewritesBefore := w.rewrites
		changed, err := w.sweep(number == 1)
		w.changed = w.changed || changed
		switch {
		case err != nil || !changed:
			return err
		case w.Once:
			w.editor.Listener = nil
			w.dead.EraseAll(w.editor, w.unit) // what a second sweep would have erased
			return nil
		case number >= w.MaxIterations:
			return w.tooManySweeps(rewritesBefore)
		}
		if done, err := w.isDone(w.unit); done || err != nil {
			return err
		}
	}
}

// isDone reports whether a sweep over the ops inside parent would change nothing.
// That is true of most second sweeps, and takes one pass and no stack to find out.
func (w *worker) isDone(parent store.Op) (bool, error) {
	for i := range parent.NumRegions() {
		region := parent.Region(i)
		if len(w.dead.Unreachable(region)) > 0 {
			return false, nil
		}
		for block := region.Entry(); block.Exists(); block = block.Next() {
			for op := block.First(); op.Exists(); op = op.Next() {
				if isDead, variant, err := w.inspect(op); isDead || variant != nil || err != nil {
					return false, err
				}
				if op.NumRegions() > 0 {
					if done, err := w.isDone(op); !done {
						return false, err
					}
				}
			}
		}
	}
	return true, nil
}

// inspect tells what a visit to op is to do: erase it, apply a variant, or neither.
func (w *worker) inspect(op store.Op) (isDead bool, variant *compiled.Variant, err error) {
	w.visits++
	if w.visits%visitsPerCheck == 1 && w.run.Context.Err() != nil {
		return false, nil, w.run.Context.Err()
	}
	info := w.infoOf(op)
	if info.mayDie && !op.IsUsed() && w.dead.IsDead(op) {
		return true, nil, nil
	}
	if info.mayMatch {
		variant, err = w.machine.Match(op)
	}
	return false, variant, err
}

// sweep visits each op of the unit, and each op that an edit disturbs, until none waits.
func (w *worker) sweep(isFirst bool) (changed bool, err error) {
	for _, region := range w.fill(isFirst) {
		if !region.Parent().Erased() && w.dead.EraseUnreachable(w.editor, region) {
			changed = true
		}
	}
	w.cleanUp()
	for op := w.pop(); op.Exists(); op = w.pop() {
		isDead, variant, err := w.inspect(op)
		switch {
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
		w.cleanUp()
	}
	return changed, nil
}

// cleanUp follows each change. With Once no op is visited again, so it also erases what the change left dead.
func (w *worker) cleanUp() {
	for len(w.maybeDead) > 0 {
		op := w.maybeDead[len(w.maybeDead)-1]
		w.maybeDead = w.maybeDead[:len(w.maybeDead)-1]
		if !op.Erased() && w.dead.IsDead(op) {
			w.editor.Erase(op)
		}
	}
	w.editor.Recycle()
}

func (w *worker) rewrite(root store.Op, variant *compiled.Variant) error {
	w.rewrites++
	t := w.tally(variant.Pattern)
	t.count++
	t.number, t.root = w.rewrites, root.Span()
	if w.Trace {
		w.events = append(w.events, Event{Pattern: w.First + variant.Pattern, Root: root.Span()})
		w.event = &w.events[len(w.events)-1]
	}
	w.noteStackHeight(len(w.stack))

	w.editor.Origin = w.run.origin()
	err := w.runRewrite(root, variant)
	t.statement = w.editor.Origin.Statement
	w.editor.Origin = store.Origin{}
	w.event = nil
	if err != nil {
		return err
	}
	return w.checkBudget()
}

func (w *worker) tally(pattern int) *tally {
	if w.tallyOf[pattern] == 0 {
		w.fired = append(w.fired, tally{pattern: pattern})
		w.tallyOf[pattern] = int32(len(w.fired))
	}
	return &w.fired[w.tallyOf[pattern]-1]
}
