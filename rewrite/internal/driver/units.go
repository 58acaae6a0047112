package driver

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// units returns the ops whose insides can be rewritten independently, in the order in which one sweep would come to them.
func (w *worker) units() []store.Op {
	top := w.run.Module.Top
	if w.Program.SeesOutside {
		return []store.Op{top}
	}
	units := w.appendUnits(nil, top)
	if w.BottomUp {
		slices.Reverse(units)
	}
	return units
}

// appendUnits appends the units that make up op, which uses no value from outside.
func (w *worker) appendUnits(units []store.Op, op store.Op) []store.Op {
	if !w.isDivisible(op) {
		return append(units, op)
	}
	for child := range op.Region(0).Entry().Ops() {
		if child.NumRegions() > 0 {
			units = w.appendUnits(units, child)
		}
	}
	return units
}

// isDivisible reports whether op is a symbol table whose own ops need no visit, and share no value between their regions.
func (w *worker) isDivisible(op store.Op) bool {
	if !op.HasTrait(ods.SymbolTable) || op.NumRegions() != 1 || !op.Region(0).HasOneBlock() {
		return false
	}
	body := op.Region(0).Entry()
	hasValues, areIsolated := body.NumArgs() > 0, true
	for child := range body.Ops() {
		isOpaque := child.Has(store.Opaque)
		if !isOpaque && w.needsVisit(child) {
			return false
		}
		hasValues = hasValues || child.NumResults() > 0
		if child.NumRegions() > 0 && (isOpaque || !child.HasTrait(ods.IsolatedFromAbove)) {
			areIsolated = false
		}
	}
	return areIsolated || !hasValues
}

// unitsCovering returns the units in which patterns come to new functions and to the ops in them.
func (w *worker) unitsCovering(functions []store.Op) []store.Op {
	switch {
	case w.Once:
		return nil
	case slices.ContainsFunc(functions, w.needsVisit):
		return []store.Op{w.run.Module.Top}
	}
	return slices.DeleteFunc(functions, func(function store.Op) bool { return function.Region(0).IsEmpty() })
}
