// Package verify checks that IR is well formed: its structure, dominance, isolation and symbols, what each op's
// definition demands, and what its dialect's hooks add. Where a definition cannot be evaluated, the op is accepted.
package verify

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/dominance"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// A Fault is the first thing found wrong.
type Fault struct {
	Op    store.Op
	Error *diag.Error
	// Related is the other op that the fault involves, such as a definition that does not dominate its use, or none.
	Related store.Op

	// misfit is the op whose definition demands what is missing. It is none if the fault is one whatever the definitions say.
	misfit store.Op
}

func faultf(op store.Op, format string, args ...any) *Fault {
	return &Fault{Op: op, Error: diag.Errorf(op.Place(), "'%s' op %s", op.Name().Text, fmt.Sprintf(format, args...))}
}

// byRuleOf records whose definition demands what is missing. f may be nil.
func (f *Fault) byRuleOf(op store.Op) *Fault {
	if f != nil {
		f.misfit = op
	}
	return f
}

func (f *Fault) note(related store.Op, message string) *Fault {
	f.Related = related
	f.Error = f.Error.Note(related.Place(), "%s", message)
	return f
}

// A verifier holds one goroutine's caches.
type verifier struct {
	ctx       context.Context
	plans     store.SideTable[*plan]
	passed    passedChecks
	passedOps passedOps
	dominance dominance.Info
	// postponed collects the isolated ops whose insides are left to workers, if it is not nil.
	postponed *[]store.Op
	// team holds this verifier and those that are free to help it, or is nil.
	team []*verifier
	// scope is the ID of the nearest op around the one at hand that is, or may be, a symbol table. It is 0 if there is none.
	scope uint32
	// afterEdits is set if the module was sound before it was edited.
	afterEdits bool
	// trustsUses is set if an op that has not been edited is still in its place, and still follows its operands.
	trustsUses bool
	// trustsSymbols is set if the symbol tables hold what they did before the edits.
	trustsSymbols bool
	// misfits takes the ops that break a rule, if it is not nil, and kept counts those.
	misfits store.Misfits
	kept    int
	visited int
}

func newVerifier(ctx context.Context, m *store.Module, afterEdits bool) *verifier {
	return &verifier{
		ctx: ctx, passed: newPassedChecks(m), passedOps: newPassedOps(m),
		afterEdits: afterEdits, trustsUses: afterEdits && !m.IsRearranged(), trustsSymbols: afterEdits && !m.HasEditedSymbols(),
	}
}

// Module returns the module's first fault, or nil. The answer does not depend on the number of workers.
// It returns nil early if ctx is cancelled. The ops that break a rule of their own go to m.Misfits, if that is set.
func Module(ctx context.Context, m *store.Module, workers int) *Fault {
	misfits := m.Misfits
	m.Misfits = nil
	fault := newVerifier(ctx, m, false).module(m, workers)
	if fault != nil && misfits != nil {
		return keepMisfits(ctx, m, misfits)
	}
	return fault
}

// Edits is like Module for one that was sound before it was edited. It skips the checks that no edit can have upset.
func Edits(ctx context.Context, m *store.Module, workers int) *Fault {
	return newVerifier(ctx, m, true).module(m, workers)
}

func (v *verifier) module(m *store.Module, workers int) *Fault {
	var isolated []store.Op
	v.postponed = &isolated
	workers = m.UsefulWorkers(workers)
	var outer *Fault
	parallel.Each(2, workers, func(_, job int) {
		if job == 0 {
			outer = v.op(m.Top, v.planOf(m.Top))
		} else if m.Top.HasTrait(ods.SymbolTable) && !v.trustsSymbols {
			m.Top.Symbol("") // builds the index of symbols meanwhile
		}
	})
	// The postponed ops all come ahead of the outer fault, which may well be a consequence of theirs.
	if fault := cmp.Or(v.insides(m, isolated, workers), outer); v.ctx.Err() == nil {
		return fault
	}
	return nil
}

// Op checks one op against its definition and hooks, without its surroundings or the ops in it.
func Op(op store.Op) *Fault {
	p := newPlan(op)
	if fault := new(verifier).definition(op, p, nil); fault != nil {
		return fault
	}
	return p.runHook(op)
}

func (v *verifier) op(op store.Op, p *plan) *Fault {
	like := v.passedOps.like(op)
	if op.Has(store.Opaque) {
		if fault := AmbiguousNames(op); fault != nil {
			return fault
		}
	} else if fault := v.definition(op, p, like); fault != nil {
		return fault.byRuleOf(op)
	}
	if !op.FollowsOperands() {
		if fault := v.operands(op); fault != nil {
			return fault
		}
	}
	if op.NumRegions() == 0 {
		return v.hook(op, p, like)
	}
	if v.postponed != nil && p.traits.Has(ods.IsolatedFromAbove) && !p.traits.Has(ods.SymbolTable) {
		*v.postponed = append(*v.postponed, op)
		return nil
	}
	return v.inside(op, p)
}

// hook runs op's hook, unless it has passed on an op like it. like may be nil.
func (v *verifier) hook(op store.Op, p *plan, like *passedOp) *Fault {
	if like == nil || !p.verifiesBySignature || v.scope == 0 {
		return p.runHook(op)
	}
	if like.hookPassedIn != v.scope {
		if fault := p.runHook(op); fault != nil {
			return fault
		}
		like.hookPassedIn = v.scope
	}
	return nil
}

func mayHoldSymbols(op store.Op) bool { return op.HasTrait(ods.SymbolTable) || op.Def() == nil }

// scopeIn returns the scope of the ops directly inside op.
func scopeIn(op store.Op) uint32 {
	for op.Exists() && !mayHoldSymbols(op) {
		op = op.Parent()
	}
	return op.ID()
}

// inside checks the regions of op, and then op's hook, which may rely on them.
func (v *verifier) inside(op store.Op, p *plan) *Fault {
	if mayHoldSymbols(op) {
		defer func(outer uint32) { v.scope = outer }(v.scope)
		v.scope = op.ID()
	}
	for region := range op.Regions() {
		if fault := v.region(op, region); fault != nil {
			return fault
		}
	}
	if p.traits.Has(ods.SymbolTable) && !v.isIntactTable(op) {
		if fault := uniqueSymbols(op); fault != nil {
			return fault
		}
	}
	return p.runHook(op)
}

// isIntactTable reports whether op is a symbol table in which no edit can have upset an op that it did not touch.
func (v *verifier) isIntactTable(op store.Op) bool {
	return v.trustsSymbols && op.HasTrait(ods.SymbolTable) && !op.Has(store.Edited&^store.ChangedInside)
}

func (v *verifier) region(op store.Op, region store.Region) *Fault {
	if region.IsEmpty() {
		return nil
	}
	if !region.HasOneBlock() && op.HasTrait(ods.GraphRegions) {
		return faultf(op, "has a graph region, which may have only one block").byRuleOf(op)
	}
	defer func(trusted bool) { v.trustsUses = trusted }(v.trustsUses)
	for block := range region.Blocks() {
		if fault := blockEnd(op, block); fault != nil {
			return fault
		}
		// A new branch may change what dominates what, here and for every op nested here.
		if last := block.Last(); last.Exists() && last.Has(store.Fresh) && !region.HasOneBlock() {
			v.trustsUses = false
		}
	}
	for block := range region.Blocks() {
		if len(v.team) > 1 && block.NumOps() >= longBlock && v.passesShared(block, v.isIntactTable(op)) {
			continue
		}
		if fault := v.ops(block.First(), store.Op{}, v.isIntactTable(op)); fault != nil {
			return fault
		}
	}
	return nil
}

// ops checks the ops of a block from first up to end, which may be none.
func (v *verifier) ops(first, end store.Op, skipsUnedited bool) (fault *Fault) {
	const opsBetweenPolls = 1 << 12
	for op := first; op != end && fault == nil; op = op.Next() {
		v.visited++
		if v.visited%opsBetweenPolls == 0 && v.ctx.Err() != nil {
			return &Fault{} // unwinds without running the hooks, which rely on the rest
		}
		if skipsUnedited && !op.Has(store.Edited) {
			continue
		}
		p := v.planOf(op)
		switch {
		case !v.trustsUses || op.Has(store.Edited|store.Opaque) || op.NumRegions() > 0:
			fault = v.op(op, p)
		case p.hasHook && !p.verifiesBySignature: // it may look at other ops
			fault = p.runHook(op)
		case p.hasHook && !v.trustsSymbols:
			fault = v.hook(op, p, v.passedOps.like(op))
		}
		if fault == nil && (p.traits.Has(ods.IsTerminator) || op.NumSuccessors() > 0) && op.Next().Exists() && !op.Has(store.Opaque) {
			fault = faultf(op, "must be the last op of its block").note(op.Next(), "this op follows it")
			if op.NumSuccessors() == 0 || !op.Has(store.WrittenGeneric) {
				fault.misfit = op
			}
		}
		if fault != nil && v.misfits != nil {
			fault = v.keepMisfit(op, fault)
		}
	}
	return fault
}
