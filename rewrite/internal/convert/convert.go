// Package convert holds the step that changes types throughout a module.
package convert

import (
	"context"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// A Step converts the types of results, block arguments and attributes.
type Step struct {
	driver.Named
	// Program has the step, and the code of its functions.
	Program *compiled.Program
}

// A conversion is one run of a step. It first plans, so that Keep and Rules see only the old IR, and then edits.
type conversion struct {
	Step
	*mapper
	run    *driver.Run
	editor *store.Editor
	// kept holds the ops that keep their types, each with the op for which Keep holds.
	kept map[store.Op]store.Op
	// keptBlocks holds the blocks that kept ops pass values to.
	keptBlocks map[store.Block]bool
	hooks      syntax.HookCache
	values     []store.Value // see valuesOf
}

// A change is what is to become of one op.
type change struct {
	op    store.Op
	attrs []store.NamedAttr // those that get a new value
	// wasCast is set for a cast op between types that differ.
	wasCast bool
	added   []string // the names of the ops that were created to cast its values
}

// start takes nil functions if nothing will be edited.
func (s Step) start(ctx context.Context, m *store.Module, functions *edit.Functions) (*conversion, error) {
	policy, err := newPolicy(ctx, s.Program, m, functions)
	if err != nil {
		return nil, err
	}
	c := &conversion{Step: s, mapper: newMapper(s, policy, m)}
	return c, c.findKept(m.Top)
}

// Run converts the module.
func (s Step) Run(r *driver.Run) error {
	r.NoteFault()
	c, err := s.start(r.Context, r.Module, r.Functions())
	if err != nil {
		return err
	}
	c.run = r
	changes, err := c.planAll(nil, r.Module.Top)
	r.Warnings = append(r.Warnings, c.warnings...)
	if machine := c.policy.machine; machine != nil {
		r.Warnings = native.AddWarnings(r.Warnings, machine.Call().TakeWarnings())
	}
	if err != nil {
		return err
	}
	c.editor = r.Edit(store.Op{})
	defer c.editor.Close()
	for _, ch := range changes {
		r.KeepOrigin(ch.op)
	}
	for i := range changes {
		if err := c.apply(&changes[i]); err != nil {
			return err
		}
	}
	for _, ch := range changes {
		if err := c.finish(ch); err != nil {
			return err
		}
	}
	if len(changes) > 0 {
		c.editor.EraseAliases(unusedAliases(r.Module))
	}
	return nil
}

// Cause names the step, or the Rewrite that it calls for casts.
func (s Step) Cause(statement uint32) driver.Cause {
	if site := s.Program.SiteAt(statement); statement != 0 && site != nil {
		return driver.Cause{Name: site.Pattern.String(), Span: site.Node.Span}
	}
	return s.Named.Cause(statement)
}

// Explain returns nil if the step changes a type of op.
func (s Step) Explain(op store.Op) (*driver.Refusal, error) {
	c, err := s.start(context.Background(), op.Module(), nil)
	if err != nil {
		return nil, err
	}
	if c.isKept(op) {
		return &driver.Refusal{Wanted: "an op that is not kept", Found: c.whyKept(op)}, nil
	}
	if _, isAffected, err := c.plan(op); isAffected || err != nil {
		return nil, err
	}
	return &driver.Refusal{Wanted: "a type for which a rule holds", Found: "none"}, nil
}

// planAll appends the changes to op and to the ops in it, in text order.
func (c *conversion) planAll(changes []change, op store.Op) ([]change, error) {
	ch, isAffected, err := c.plan(op)
	if err != nil {
		return nil, err
	}
	if isAffected {
		changes = append(changes, ch)
	}
	if op.NumRegions() == 0 || c.hasImpliedBody(op) {
		return changes, nil
	}
	for region := range op.Regions() {
		for block := range region.Blocks() {
			for nested := range block.Ops() {
				changes, err = c.planAll(changes, nested)
				if err != nil {
					return nil, err
				}
			}
		}
	}
	return changes, nil
}

// plan reports whether op has a type that the rules change, and finds its new attributes.
func (c *conversion) plan(op store.Op) (ch change, isAffected bool, err error) {
	ch = change{op: op}
	c.at = op
	var changed *store.Type
	note := func(v store.Value) {
		if c.typ(v.Type()) != v.Type() {
			changed = v.Type()
		}
	}
	for _, v := range c.valuesOf(op) {
		if !c.keepsType(v) || c.hasConvertedUser(v) {
			note(v)
		}
	}
	if c.isKept(op) {
		return ch, changed != nil, c.err
	}
	for i := range op.NumOperands() {
		note(op.Operand(i))
	}
	if op.Has(store.Opaque) {
		c.refuseOpaque(op, changed)
	}
	ch.attrs = c.attrsOf(op)
	ch.wasCast = changed != nil && isCast(op) && !isIdle(op)
	return ch, changed != nil || len(ch.attrs) > 0, c.err
}

// valuesOf returns the results of op and the arguments of its blocks, in a slice that is good until the next call.
func (c *conversion) valuesOf(op store.Op) []store.Value {
	c.values = op.Results().AppendTo(c.values[:0])
	for i := 0; i < op.NumRegions() && !c.hasImpliedBody(op); i++ {
		for block := range op.Region(i).Blocks() {
			c.values = block.Args().AppendTo(c.values)
		}
	}
	return c.values
}

// hasImpliedBody reports whether op has a body, as linalg.matmul does, that follows from its types and is not written out.
func (c *conversion) hasImpliedBody(op store.Op) bool {
	return op.NumRegions() > 0 && op.Def() != nil && op.Region(0).Span().IsEmpty() && c.hooks.Of(op).Complete != nil
}

// apply gives an op its new attributes and types. Its operands change with the ops that define them.
func (c *conversion) apply(ch *change) error {
	op := ch.op
	for _, entry := range ch.attrs {
		c.editor.SetAttr(op, entry.Name, entry.Value)
	}
	// The casts of one op's results, or of one block's arguments, share a point so that they come in order.
	at := store.Point{}
	if op.Block().Exists() {
		at = store.After(op)
	}
	for _, v := range c.valuesOf(op) {
		if v.IsArgument() && v.Block() != at.Block {
			at = startOf(v.Block())
		}
		added, err := c.retype(v, at)
		if err != nil {
			return err
		}
		ch.added = append(ch.added, added...)
	}
	return nil
}

func startOf(block store.Block) store.Point {
	if first := block.First(); first.Exists() {
		return store.Before(first)
	}
	return store.End(block)
}

// finish does what needs all the new types of an op.
func (c *conversion) finish(ch change) error {
	op := ch.op
	if c.isKept(op) {
		if len(ch.added) > 0 {
			c.RecordChange(c.run, op, ch.added...)
		}
		return nil
	}
	if ch.wasCast && isIdle(op) && op.Operand(0).Definer() != op { // it may be its own operand in a graph region
		for i, v := range op.Results().All() {
			c.editor.ReplaceUses(v, op.Operand(i))
		}
		c.RecordErasure(c.run, op, ch.added...)
		c.editor.Erase(op)
		return nil
	}
	c.RecordChange(c.run, op, ch.added...)
	if c.hasImpliedBody(op) {
		var builder edit.Builder
		builder.Begin(c.editor, op)
		if err := builder.RebuildImplied(op); err != nil {
			return c.errorAt(op, "%v", err)
		}
	}
	return nil
}

func (s Step) errorAt(op store.Op, format string, args ...any) *diag.Error {
	err := diag.Errorf(op.Place(), "in step '%s': %s", s.Name, fmt.Sprintf(format, args...))
	if s.Span == (diag.Span{}) {
		return err
	}
	return err.Note(s.Span, "the step is here")
}
