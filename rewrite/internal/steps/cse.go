package steps

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/dominance"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/dead"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// CSE is the step that replaces an op with an equal one that dominates it. It also erases the dead ops that it passes.
type CSE struct{ driver.Named }

// Run never fails.
func (s CSE) Run(r *driver.Run) error {
	editor := r.Module.Edit(store.Op{})
	defer editor.Close()
	search := duplicateSearch{found: func(op, earlier store.Op) {
		if earlier.Exists() {
			for i, v := range op.Results().All() {
				editor.ReplaceUses(v, earlier.Result(i))
			}
		}
		s.RecordErasure(r, op)
		editor.Erase(op)
	}}
	search.regions(r.Module.Top)
	return nil
}

// Explain returns nil if op, with the operands that it has now, is dead or has an equal.
func (CSE) Explain(op store.Op) (*driver.Refusal, error) {
	isFound := false
	search := duplicateSearch{found: func(found, _ store.Op) { isFound = isFound || found == op }}
	search.regions(op.Module().Top)
	switch {
	case isFound:
		return nil, nil
	case search.effects.Find(op, ods.Writes|ods.Frees|ods.AllocatesResult|ods.AllocatesOther).Exists():
		return &driver.Refusal{Wanted: "an op that at most reads memory", Found: "that it may do more"}, nil
	}
	return &driver.Refusal{Wanted: "an equal op that it can be replaced with", Found: "none"}, nil
}

// A duplicateSearch visits each op after all those that dominate it, and after the ops in it.
type duplicateSearch struct {
	// found is called for an op with an earlier equal, or with none for an op that is dead. It may erase the op.
	found func(op, earlier store.Op)

	effects edit.Effects
	dead    dead.Finder
	keys    keyWriter

	// known holds the ops seen since the nearest op that may be isolated from above, by their keys.
	known map[string]knownOp
	// dominates tells, by the ID of a block, whether its known ops dominate the op at hand.
	dominates store.SideTable[bool]
}

type knownOp struct{ op, block uint32 }

// regions visits the ops in the regions of op, and returns their effects.
func (s *duplicateSearch) regions(op store.Op) (effects ods.Effects) {
	// An op with no definition may be isolated too.
	if op.Def() == nil || op.HasTrait(ods.IsolatedFromAbove) || s.known == nil {
		outer := s.known
		s.known = map[string]knownOp{}
		defer func() { s.known = outer }()
	}
	for region := range op.Regions() {
		switch {
		case region.HasOneBlock():
			effects |= s.block(region.Entry())
			*s.dominates.At(region.Entry().ID()) = false
		case !region.IsEmpty():
			effects |= s.branchingRegion(region)
		}
	}
	return effects
}

func (s *duplicateSearch) branchingRegion(region store.Region) (effects ods.Effects) {
	tree := dominance.NewTree(region)
	var path []store.Block // from the entry down the tree
	for block := range tree.Blocks() {
		for len(path) > 0 && !tree.Dominates(path[len(path)-1], block) {
			*s.dominates.At(path[len(path)-1].ID()) = false
			path = path[:len(path)-1]
		}
		path = append(path, block)
		effects |= s.block(block)
	}
	for _, block := range path {
		*s.dominates.At(block.ID()) = false
	}
	return effects
}

func (s *duplicateSearch) block(block store.Block) (all ods.Effects) {
	*s.dominates.At(block.ID()) = true
	var writes uint32 // so far in the block
	for op := range block.Ops() {
		effects := s.effects.Own(op)
		if op.NumRegions() > 0 {
			nested := s.regions(op)
			if op.HasTrait(ods.RecursiveMemoryEffects) {
				effects |= nested
			}
		}
		all |= effects
		if effects&(ods.Writes|ods.Frees|ods.EffectsUnknown) != 0 {
			writes++
		} else if !op.Has(store.Implicit) { // a body that custom syntax implies must stay as it is
			s.visit(op, effects, writes)
		}
	}
	return all
}

// visit reports op, or makes it known. So many ops that may write come before it in its block.
func (s *duplicateSearch) visit(op store.Op, effects ods.Effects, writes uint32) {
	if s.dead.IsDead(op) {
		s.found(op, store.Op{})
		return
	}
	if effects&^ods.Reads != 0 || !mayBeShared(op) {
		return
	}
	block := op.Block().ID()
	key := s.keys.keyOf(op)
	if effects == ods.Reads {
		// Two reads are equal only in one block, with no write between them.
		key = appendWords(key, block, writes)
	}
	earlier, isKnown := s.known[string(key)]
	if !isKnown || !*s.dominates.At(earlier.block) {
		s.known[string(key)] = knownOp{op.ID(), block}
		return
	}
	s.found(op, op.Module().Op(earlier.op))
}

func mayBeShared(op store.Op) bool {
	if op.NumResults() == 0 || op.NumSuccessors() > 0 || op.HasTrait(ods.IsTerminator) {
		return false
	}
	for region := range op.Regions() {
		if !region.IsEmpty() && !region.HasOneBlock() {
			return false
		}
	}
	return op.NumRegions() == 0 || !dead.HoldsOpaque(op)
}
