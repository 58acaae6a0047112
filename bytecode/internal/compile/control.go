package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// control lowers a loop, a branch or a choice, and returns its results.
func (l *lowering) control(n *pattern.Node) (results []*slot) {
	// A load that was put off until inside a body would not always run.
	for _, arg := range n.Args {
		l.regOf(arg)
	}
	for _, result := range n.Results {
		results = append(results, l.output(result.Kind))
	}
	if n.Form == pattern.FormLoop {
		l.loop(n, results)
		return results
	}
	f := fork{node: n, canRetry: n.CanRetry()}
	f.condition, f.otherwise = l.condition(n)
	for _, body := range n.Control.Bodies {
		f.sides = append(f.sides, l.body(body, func(i int, yield code.Reg) { l.emit(code.Move, results[i].reg, yield) }))
	}
	l.emitFork(f)
	return results
}

// collect returns the steps that lower emits, in place of emitting them.
func (l *lowering) collect(lower func()) []step {
	steps, pending := l.steps, l.pending
	l.steps, l.pending = nil, nil
	lower()
	collected := l.steps
	l.steps, l.pending = steps, pending
	return collected
}

// body returns the steps of a body, which end with what keep emits for each yield.
func (l *lowering) body(body pattern.Body, keep func(i int, yield code.Reg)) []step {
	return l.collect(func() {
		if body[0].InMatch {
			l.solveBody(body)
		} else {
			for _, n := range body[:len(body)-1] {
				l.statement(n)
			}
		}
		for i, yield := range body.Yields() {
			keep(i, l.regOf(yield))
		}
	})
}

// condition returns the steps of n's condition, if it has one, and those that must run when it fails.
// The latter keep "a native could not tell" from being taken for "no".
func (l *lowering) condition(n *pattern.Node) (test, otherwise []step) {
	condition := n.Control.Condition
	if condition == nil {
		return nil, nil
	}
	cursor := l.newCursor()
	test = l.collect(func() {
		l.emit(code.StartCondition, cursor)
		l.solveBody(condition)
	})
	if n.InMatch {
		return test, []step{l.stepFor(n, code.IsDecided, cursor)}
	}
	return test, []step{l.stepFor(n, code.RequireDecided, cursor)}
}

// solveBody lowers a body that is a match. Within a rewrite, what it is given may have been erased.
func (l *lowering) solveBody(body pattern.Body) {
	if end := body[len(body)-1]; !l.variant.Graph.IsMatched(end) {
		l.emitFor(end, l.appendRegs([]uint32{code.Check}, l.erasableInputs(body))...)
	}
	l.solve(body)
}

// erasableInputs returns the parts of the IR from outside that a body reads. Nested bodies check their own,
// and so does the read of one element of a range.
func (l *lowering) erasableInputs(body pattern.Body) (inputs []*pattern.Node) {
	for _, n := range body {
		if n.Control != nil || l.isRangeRead(n) {
			continue
		}
		for input := range n.Inputs() {
			if input.ID < body[0].ID && input.Kind.IsInIR() && !slices.Contains(inputs, input) {
				inputs = append(inputs, input)
			}
		}
	}
	return inputs
}

func (l *lowering) isRangeRead(n *pattern.Node) bool {
	return n.Form == pattern.FormCall && l.Bindings[n.Native] != nil && l.Bindings[n.Native].IsRangeRead()
}

func (l *lowering) loop(n *pattern.Node, results []*slot) {
	cursor := l.newCursor()
	words := []uint32{code.NextTurn, cursor, uint32(len(n.Control.Elements))}
	for i, element := range n.Control.Elements {
		sequence := l.regOf(n.Sequences()[i])
		if !n.InMatch && code.KindOf(sequence) == pattern.ValueRange {
			l.emit(code.Freeze, sequence)
		}
		l.slots[element.ID] = l.output(element.Kind)
		words = append(words, l.regOf(element), sequence)
	}
	nextTurn := l.stepFor(n, words...)
	condition, otherwise := l.condition(n)
	body := l.body(n.Control.Bodies[0], func(i int, yield code.Reg) {
		if results[i].kind == pattern.Attr {
			l.emit(code.AppendAttr, cursor, yield)
		} else {
			l.emit(code.Append, results[i].reg, yield)
		}
	})

	// The turns use up what these steps set, so they are part of the loop, which no other pattern shares.
	start := l.collect(func() {
		for _, result := range results {
			if result.kind.IsRange() {
				l.emit(code.Join, result.reg, 0)
			}
		}
		l.emit(code.StartLoop, cursor)
	})
	l.steps = append(l.steps, step{write: func(miss label) label {
		l.out.steps(start, miss)
		l.out.loop(nextTurn, condition, otherwise, body, miss)
		return miss
	}})
	if len(results) > 0 && results[0].kind == pattern.Attr {
		l.emit(code.Array, results[0].reg, cursor)
	}
}

// loop writes the turns. Each keeps the first way in which it holds.
func (w *writer) loop(nextTurn step, condition, otherwise, body []step, miss label) {
	start, skip, end := w.newLabel(), w.newLabel(), w.newLabel()
	w.place(start)
	w.step(nextTurn, end)
	w.steps(condition, skip)
	w.steps(body, miss)
	w.jumpTo(start, code.Jump)
	if condition != nil {
		w.place(skip)
		w.steps(otherwise, miss)
		w.jumpTo(start, code.Jump)
	}
	w.place(end)
}

// A fork runs one of its sides. With a condition, that picks between two sides. With none, a side that fails gives way to the next.
type fork struct {
	node                 *pattern.Node
	condition, otherwise []step
	sides                [][]step
	canRetry             bool
}

func (l *lowering) emitFork(f fork) {
	var retry step
	if f.canRetry {
		retry = l.stepFor(f.node, code.Retry, l.newCursor())
	}
	l.steps = append(l.steps, step{write: func(miss label) label { return l.out.fork(f, retry, miss) }})
}

// fork writes the sides, which all go on at one place. Each first saves where it would go if it had failed at its very end,
// and the retry step takes a later failure there.
func (w *writer) fork(f fork, retry step, miss label) label {
	end := w.newLabel()
	for i, side := range f.sides {
		next := w.newLabel()
		onFailure := next
		switch {
		case f.condition != nil && i == 0:
			w.steps(f.condition, next)
			onFailure = miss
		case i == len(f.sides)-1:
			w.steps(f.otherwise, miss)
			onFailure = miss
		}
		onFailure = w.steps(side, onFailure)
		if f.canRetry {
			w.jumpTo(onFailure, code.SaveRetry, retry.words[1])
		}
		w.jumpTo(end, code.Jump)
		w.place(next)
	}
	if f.canRetry {
		miss = w.newLabel()
		w.place(miss)
		w.step(retry, rejection)
	}
	w.place(end)
	return miss
}

// eitherOrder returns two operands of op as they are, and after a failure swapped.
func (l *lowering) eitherOrder(op *pattern.Node, a, b *slot) (first, second *slot) {
	x, y := l.reg(a), l.reg(b)
	first, second = l.output(pattern.Value), l.output(pattern.Value)
	inOrder := func(x, y code.Reg) []step {
		return l.collect(func() {
			l.emit(code.Move, first.reg, x)
			l.emit(code.Move, second.reg, y)
		})
	}
	l.emitFork(fork{node: op, sides: [][]step{inOrder(x, y), inOrder(y, x)}, canRetry: true})
	return first, second
}
