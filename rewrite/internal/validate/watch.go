package validate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const (
	// maxOps caps the matched ops, with those in their regions, so that no rewrite in a long loop pays for all of it.
	maxOps = 1 << 10
	// maxUses caps the uses that are watched of a value that is not the root's. A constant may have any number.
	maxUses = 1 << 6
)

// A watcher copies the matched ops before a rewrite, and follows its edits to find what they became.
type watcher struct {
	store.Listener
	// ops holds the matched ops and those in their regions, and then the new ones.
	ops     []store.Op
	isOwn   map[store.Op]bool
	root    store.Op
	before  *eval.Program
	results []result
	// isUser holds the ops around the match whose operands may be replaced.
	isUser map[store.Op]bool

	replacement []store.Value // of the root
	// wasEdited is set once one of ops has changed in place.
	wasEdited bool
	// stray is an op outside the match that was edited.
	stray store.Op
}

// A result is a value that the matched ops give to the ops around them.
type result struct {
	origin
	value store.Value
	typ   *store.Type
	uses  []operand
}

type operand struct {
	user  store.Op
	index int
}

// watch returns an error if the matched ops cannot be evaluated.
func watch(matched []store.Op, next store.Listener) (*watcher, error) {
	w := &watcher{Listener: next, root: matched[0], isOwn: map[store.Op]bool{}, isUser: map[store.Op]bool{}}
	for _, outer := range matched {
		for op := range outer.Walk() {
			if len(w.ops) == maxOps {
				return nil, eval.ErrTooLarge
			}
			w.add(op)
		}
	}
	outermost := w.outermost()
	for _, op := range outermost {
		w.addUsedResults(op)
	}
	// A result with no users may be given any value, unless that would leave nothing to test.
	if len(w.results) == 0 && slices.Contains(outermost, w.root) {
		for _, v := range w.root.Results().All() {
			w.results = append(w.results, resultOf(v))
		}
	}
	var values []store.Value
	for _, r := range w.results {
		values = append(values, r.value)
	}
	before, err := eval.Compile(outermost, values)
	w.before = before
	return w, err
}

func (w *watcher) add(op store.Op) {
	if !w.isOwn[op] {
		w.isOwn[op] = true
		w.ops = append(w.ops, op)
	}
}

func (w *watcher) outermost() []store.Op {
	return slices.DeleteFunc(slices.Clone(w.ops), func(op store.Op) bool { return op.Erased() || w.isOwn[op.Parent()] })
}

func resultOf(v store.Value) result {
	op := v.Definer()
	return result{origin: origin{op.Name().Text, v.Index(), op.NumResults()}, value: v, typ: v.Type()}
}

func (w *watcher) addUsedResults(op store.Op) {
	for _, v := range op.Results().All() {
		r := resultOf(v)
		for use := range v.Uses() {
			if len(r.uses) == maxUses && op != w.root {
				break
			}
			if user := use.User(); !w.isOwn[user] {
				r.uses = append(r.uses, operand{user, use.Index()})
				w.isUser[user] = true
			}
		}
		if len(r.uses) > 0 {
			w.results = append(w.results, r)
		}
	}
}

// Created implements store.Listener.
func (w *watcher) Created(op store.Op) {
	w.add(op)
	w.Listener.Created(op)
}

// Inserted implements store.Listener.
func (w *watcher) Inserted(op store.Op) {
	w.expectOwn(op)
	w.Listener.Inserted(op)
}

// Changed implements store.Listener.
func (w *watcher) Changed(op store.Op) {
	if !w.isUser[op] {
		w.expectOwn(op)
		w.wasEdited = true
	}
	w.Listener.Changed(op)
}

// Erasing implements store.Listener.
func (w *watcher) Erasing(op store.Op) {
	w.expectOwn(op)
	w.Listener.Erasing(op)
}

// Replacing implements edit.ReplaceListener.
func (w *watcher) Replacing(op store.Op, values []store.Value) {
	if op == w.root {
		w.replacement = slices.Clone(values)
	}
}

func (w *watcher) expectOwn(op store.Op) {
	if !w.isOwn[op] {
		w.stray = op
	}
}

// successors returns the values that now stand where a result did.
func (w *watcher) successors(r result) (values []store.Value) {
	for _, use := range r.uses {
		if v := use.user.Operand(use.index); !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	switch {
	case len(r.uses) > 0:
		return values
	case !w.root.Erased():
		return []store.Value{r.value}
	case r.index < len(w.replacement):
		return w.replacement[r.index:][:1]
	}
	return nil
}

// comparison returns an error if what the rewrite left cannot be evaluated, or cannot be set against the matched ops.
func (w *watcher) comparison() (*comparison, error) {
	if w.stray.Exists() {
		return nil, fmt.Errorf("it edits '%s', which is not among the matched ops", w.stray.Name().Text)
	}
	c := &comparison{before: w.before}
	var outputs []store.Value
	for i, r := range w.results {
		c.origins = append(c.origins, r.origin)
		for _, v := range w.successors(r) {
			if v == r.value && !w.wasEdited {
				continue
			}
			if !eval.IsNumeric(r.typ) || !eval.IsNumeric(v.Type()) || v.Type().ElemOrSelf() != r.typ.ElemOrSelf() {
				return nil, fmt.Errorf("a value of the type %s cannot be compared with one of %s", r.typ.Brief(), v.Type().Brief())
			}
			outputs, c.outputs = append(outputs, v), append(c.outputs, i)
		}
	}
	after, err := eval.Compile(w.outermost(), outputs)
	if err != nil {
		return nil, err
	}
	c.after = after
	places := make(map[store.Value]int, len(w.before.Inputs))
	for i, input := range w.before.Inputs {
		places[input.Value] = i
	}
	for _, input := range after.Inputs {
		place, ok := places[input.Value]
		if !ok || w.before.Inputs[place].Type != input.Type {
			return nil, errors.New("the replacement takes a value that the matched ops do not")
		}
		c.inputs = append(c.inputs, place)
	}
	return c, nil
}
