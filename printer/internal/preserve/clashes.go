package preserve

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// This file renames the values whose source names would no longer mean them.

// nameRisks holds the values whose names may now clash with others, and those names.
type nameRisks struct {
	values map[store.Value]risk // by the first value of a group
	names  map[string]bool
	// movedBindings holds the names that are bound by an opaque op which has moved. They are among names.
	movedBindings map[string]bool
}

// A risk is why a value's name may clash. Of two values with one name, that with the higher risk is renamed.
type risk uint8

const (
	// usedAhead is for a value with a new use that may come ahead of its definition.
	usedAhead risk = iota + 1
	// definedElsewhere is for a value that is no longer defined where the source has it.
	definedElsewhere
)

func (r *nameRisks) noteMoved(values store.Range) {
	for _, v := range values.All() {
		if v.NameAt() != 0 && startsGroup(v) {
			r.raise(v, definedElsewhere)
		}
	}
}

func (r *nameRisks) raise(v store.Value, level risk) {
	r.values[v] = max(r.values[v], level)
	r.names[render.SourceName(v)] = true
}

// A resolver follows the names at risk through the output as a parser will, and renames a value wherever a name would be
// defined twice or be taken for another value. A name is visible from its definition to the end of its region. If it is
// used while it is not visible, it stands for the next value to be defined with it, in whatever region.
type resolver struct {
	*plan
	visible map[string][]store.Value
	defined []store.Value // the visible values, in order
	// awaited holds the values that have been used and are not yet defined.
	awaited map[string]store.Value
	// visibleAtRisk counts the visible values that have a risk.
	visibleAtRisk int
}

func (p *plan) resolveClashes() {
	if len(p.risks.names) > 0 {
		r := resolver{plan: p, visible: map[string][]store.Value{}, awaited: map[string]store.Value{}}
		r.regions(p.m.Top, p.names.reserved[p.m.Top], false)
	}
}

func (r *resolver) regions(op store.Op, reserved map[string]bool, moved bool) {
	if op.MayBeIsolated() {
		if !moved && !op.Has(store.Edited) && r.visibleAtRisk == 0 && len(r.awaited) == 0 {
			return
		}
		reserved = r.names.reserved[op]
	}
	for region := range op.Regions() {
		outer := len(r.defined)
		for b := range region.Blocks() {
			r.block(b, reserved, moved || op.Has(store.Moved) || b.IsTaken())
		}
		for _, v := range r.defined[outer:] {
			name := render.SourceName(v)
			r.visible[name] = r.visible[name][:len(r.visible[name])-1]
			if r.risks.values[v] != 0 {
				r.visibleAtRisk--
			}
		}
		r.defined = r.defined[:outer]
	}
}

func (r *resolver) block(b store.Block, reserved map[string]bool, moved bool) {
	for _, arg := range b.Args().All() {
		r.define(arg, reserved)
	}
	for op := b.First(); op.Exists(); op = op.Next() {
		for i := range op.NumOperands() {
			r.use(op.Operand(i))
		}
		if op.NumRegions() > 0 {
			r.regions(op, reserved, moved)
		}
		for i := range op.NumResults() {
			if v := op.Result(i); startsGroup(v) {
				r.define(v, reserved)
			}
		}
	}
}

func (r *resolver) use(v store.Value) {
	name := render.SourceName(v)
	if !r.risks.names[name] {
		return
	}
	v = firstOfGroup(v)
	if !r.separateFromOthers(v, name) && !r.names.isRenamed(v) {
		r.awaited[name] = v
	}
}

func (r *resolver) define(v store.Value, reserved map[string]bool) {
	name := render.SourceName(v)
	if !r.risks.names[name] {
		return
	}
	if reserved[name] && (r.risks.movedBindings[name] || r.risks.values[v] == definedElsewhere) {
		r.rename(v)
	}
	r.separateFromOthers(v, name)
	if r.awaited[name] == v {
		delete(r.awaited, name)
	}
	if r.names.isRenamed(v) {
		return
	}
	r.visible[name] = append(r.visible[name], v)
	r.defined = append(r.defined, v)
	if r.risks.values[v] != 0 {
		r.visibleAtRisk++
	}
}

// separateFromOthers separates v from each value that its name would stand for here, and reports whether v is visible.
func (r *resolver) separateFromOthers(v store.Value, name string) (isVisible bool) {
	visible := r.visible[name]
	for i := len(visible) - 1; i >= 0 && !r.names.isRenamed(v); i-- {
		if visible[i] == v {
			return true
		}
		r.separate(v, visible[i])
	}
	if awaited := r.awaited[name]; awaited.Exists() && awaited != v {
		r.separate(v, awaited)
	}
	return false
}

// separate renames one of two values with the same name. If neither has a risk, the source had them so and is right.
func (r *resolver) separate(v, earlier store.Value) {
	switch own, other := r.risks.values[v], r.risks.values[earlier]; {
	case own+other == 0 || r.names.isRenamed(v) || r.names.isRenamed(earlier):
	case v.IsHeaderArg() || other > own && !earlier.IsHeaderArg():
		r.rename(earlier)
	default:
		r.rename(v)
	}
}
