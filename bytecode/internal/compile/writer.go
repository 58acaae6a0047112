package compile

import (
	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A step is an instruction without the place where it goes on failure. Registers are numbered in order of first use,
// so two variants that ask the same questions in the same order have equal steps.
type step struct {
	words []uint32
	// node and owner are set if the instruction can be at fault.
	node  *pattern.Node
	owner *pattern.Pattern
	// write takes the place of words for a whole loop, branch or choice. It is like writer.step.
	write func(miss label) (retry label)
}

// A label is a place in the code that jumps may name before it is known.
type label int

// rejection is the label of the Reject that the code starts with.
const rejection label = 0

// A writer appends to a program's code.
type writer struct {
	*code.Program
	places []uint32 // by label
	jumps  []uint32 // the words that hold a label
}

func (w *writer) here() uint32 { return uint32(len(w.Code)) }

func (w *writer) newLabel() label {
	w.places = append(w.places, 0)
	return label(len(w.places) - 1)
}

func (w *writer) place(l label) { w.places[l] = w.here() }

// jumpTo appends the words, and then a label.
func (w *writer) jumpTo(l label, words ...uint32) {
	w.Code = append(w.Code, words...)
	w.jumps = append(w.jumps, w.here())
	w.Code = append(w.Code, uint32(l))
}

func (w *writer) resolveJumps() {
	for _, at := range w.jumps {
		w.Code[at] = w.places[w.Code[at]]
	}
}

// step writes a step that goes to miss if it fails. It returns where the steps after it go if they fail,
// which is back into this one if that may hold in another way.
func (w *writer) step(s step, miss label) (retry label) {
	if s.write != nil {
		return s.write(miss)
	}
	if s.node != nil {
		w.Sites = append(w.Sites, compiled.Site{At: w.here(), Pattern: s.owner, Node: s.node})
	}
	retry = miss
	if s.words[0] == code.NextUser {
		retry = w.newLabel()
		w.place(retry)
	}
	if code.CanFail(s.words[0]) {
		w.jumpTo(miss, s.words...)
	} else {
		w.Code = append(w.Code, s.words...)
	}
	return retry
}

// steps is like step, for several in a row.
func (w *writer) steps(steps []step, miss label) (retry label) {
	for _, s := range steps {
		miss = w.step(s, miss)
	}
	return miss
}
