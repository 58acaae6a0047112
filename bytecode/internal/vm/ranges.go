package vm

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// A valueRange starts as a view of the IR, and is copied only when a slice is needed or the IR is about to change.
type valueRange struct {
	view   store.Range
	list   []store.Value
	isView bool
}

func (r *valueRange) setView(view store.Range) { r.view, r.isView = view, true }

func (r *valueRange) setList(list []store.Value) { r.list, r.isView = list, false }

func (r *valueRange) slice() []store.Value {
	if r.isView {
		r.setList(r.view.AppendTo(r.list[:0]))
	}
	return r.list
}

func (r *valueRange) appendTo(values []store.Value) []store.Value {
	if r.isView {
		return r.view.AppendTo(values)
	}
	return append(values, r.list...)
}

func (r *valueRange) len() int {
	if r.isView {
		return r.view.Len()
	}
	return len(r.list)
}

func (r *valueRange) at(i int) store.Value {
	if r.isView {
		return r.view.At(i)
	}
	return r.list[i]
}

func (r *valueRange) equal(other *valueRange) bool {
	if r.len() != other.len() {
		return false
	}
	for i := range r.len() {
		if r.at(i) != other.at(i) {
			return false
		}
	}
	return true
}
