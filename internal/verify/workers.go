package verify

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Each worker takes a function at a time. A function with a very long block is left for last, and they share that block.

const (
	opsPerBatch = 1 << 10
	longBlock   = 8 * opsPerBatch
)

// insides finishes the postponed ops, and returns the fault of the first that has one.
func (v *verifier) insides(m *store.Module, ops []store.Op, workers int) *Fault {
	v.postponed = nil
	team, faults := []*verifier{v}, make([]*Fault, len(ops))
	for len(team) < workers && (len(team) < len(ops) || slices.ContainsFunc(ops, hasLongBody)) {
		team = append(team, newVerifier(v.ctx, m, v.afterEdits))
	}
	parallel.Until(len(ops), len(team), func(worker, i int) (stop bool) {
		if !hasLongBody(ops[i]) {
			faults[i] = team[worker].insideIsolated(ops[i])
		}
		return faults[i] != nil
	})
	v.team = team
	for i, op := range ops {
		if hasLongBody(op) {
			faults[i] = v.insideIsolated(op)
		}
		if faults[i] != nil {
			break
		}
	}
	return cmp.Or(faults...)
}

func hasLongBody(op store.Op) bool {
	return !op.Region(0).IsEmpty() && op.Region(0).Entry().NumOps() >= longBlock
}

func (v *verifier) insideIsolated(op store.Op) *Fault {
	v.dominance.Reset() // frees the trees of the op before
	v.scope = scopeIn(op)
	return v.inside(op, v.planOf(op))
}

// passesShared reports whether the team finds no fault in a block. If it finds one, the block must be checked in order,
// which gives the first. A hook may even panic here, since it relies on the ops above its own having passed.
func (v *verifier) passesShared(block store.Block, skipsUnedited bool) bool {
	team := v.team
	v.team = nil
	defer func() { v.team = team }()
	for _, other := range team[1:] {
		other.scope, other.trustsUses = v.scope, v.trustsUses
	}
	var taking sync.Mutex
	var failed atomic.Bool
	next := block.First()
	parallel.Until(block.NumOps()/opsPerBatch+1, len(team), func(worker, _ int) (stop bool) {
		taking.Lock()
		first := next
		for i := 0; i < opsPerBatch && next.Exists(); i++ {
			next = next.Next()
		}
		end := next
		taking.Unlock()
		var fault *Fault
		if crash.Catch(func() { fault = team[worker].ops(first, end, skipsUnedited) }) != nil || fault != nil {
			failed.Store(true)
		}
		return failed.Load()
	})
	return !failed.Load()
}
