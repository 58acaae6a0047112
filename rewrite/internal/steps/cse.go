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

	effects   edit.Effects
	dead      dead.Finder
	keys      edit.KeyWriter
	dominance dominance.Info

	// known holds the ops seen since the nearest op that may be isolated from above, by their keys.
	known map[string]knownOp
	// dominates tells, by the ID of a block, whether its known ops dominate the op at hand.
	dominates store.SideTable[bool]
}

// A knownOp under an outer key has op 0 once the ops with that key are known by their whole keys.
type knownOp struct{ op, block uint32 }

// A summary tells of the ops that the search has left in some blocks, at any depth.
type summary struct {
	effects ods.Effects
	ops     uint32
}

func (s *summary) add(more summary) {
	s.effects |= more.effects
	s.ops += more.ops
}

// regions visits the ops in the regions of op.
func (s *duplicateSearch) regions(op store.Op) (all summary) {
	// An op with no definition may be isolated too.
	if op.Def() == nil || op.HasTrait(ods.IsolatedFromAbove) || s.known == nil {
		outer := s.known
		s.known = map[string]knownOp{}
		defer func() { s.known = outer }()
	}
	for region := range op.Regions() {
		switch {
		case region.HasOneBlock():
			all.add(s.block(region.Entry()))
			*s.dominates.At(region.Entry().ID()) = false
		case !region.IsEmpty():
			all.add(s.branchingRegion(region))
		}
	}
	return all
}

func (s *duplicateSearch) branchingRegion(region store.Region) (all summary) {
	tree := s.dominance.Tree(region)
	var path []store.Block // from the entry down the tree
	for block := range tree.Blocks() {
		for len(path) > 0 && !tree.Dominates(path[len(path)-1], block) {
			*s.dominates.At(path[len(path)-1].ID()) = false
			path = path[:len(path)-1]
		}
		path = append(path, block)
		all.add(s.block(block))
	}
	for _, block := range path {
		*s.dominates.At(block.ID()) = false
	}
	return all
}

func (s *duplicateSearch) block(block store.Block) (all summary) {
	*s.dominates.At(block.ID()) = true
	var writes uint32 // so far in the block
	for op := range block.Ops() {
		own := summary{s.effects.Own(op), 1}
		if op.NumRegions() > 0 {
			nested := s.regions(op)
			if !op.HasTrait(ods.RecursiveMemoryEffects) {
				nested.effects = 0
			}
			own.add(nested)
		}
		if own.effects&(ods.Writes|ods.Frees|ods.EffectsUnknown) != 0 {
			writes++
		} else if !op.Has(store.Implicit) { // a body that custom syntax implies must stay as it is
			s.visit(op, own, writes)
		}
		if !op.Erased() {
			all.add(own)
		}
	}
	return all
}

// visit reports op, or makes it known. So many ops that may write come before it in its block.
func (s *duplicateSearch) visit(op store.Op, own summary, writes uint32) {
	if s.dead.IsDead(op) {
		s.found(op, store.Op{})
		return
	}
	if own.effects&^ods.Reads != 0 || !mayBeShared(op) {
		return
	}
	// Two reads are equal only in one block, with no write between them.
	var place [2]uint32
	if own.effects == ods.Reads {
		place = [2]uint32{op.Block().ID(), writes}
	}
	key := s.keys.OuterKey(op, own.ops, place[0], place[1])
	earlier, isKnown := s.lookUp(key, op)
	if isKnown && op.NumRegions() > 0 {
		// Regions are read only now, for ops that are alike in all else. Otherwise each would be read once for each op around it.
		if earlier.Exists() {
			s.known[string(key)] = knownOp{block: earlier.Block().ID()}
			s.lookUp(s.keys.WholeKey(earlier, place[:]...), earlier)
		}
		earlier, isKnown = s.lookUp(s.keys.WholeKey(op, place[:]...), op)
		isKnown = isKnown && !dead.HoldsOpaque(op)
	}
	if isKnown {
		s.found(op, earlier)
	}
}

// lookUp returns the op with that key which dominates the op at hand. If there is none, op gets the key.
func (s *duplicateSearch) lookUp(key []byte, op store.Op) (earlier store.Op, isKnown bool) {
	if known, ok := s.known[string(key)]; ok && *s.dominates.At(known.block) {
		return op.Module().Op(known.op), true
	}
	s.known[string(key)] = knownOp{op.ID(), op.Block().ID()}
	return store.Op{}, false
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
	return true
}
