package omp

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const canonicalLoop = "omp.canonical_loop"

func nameCounter(op store.Op, name func(store.Value, string)) {
	if op.NumRegions() > 0 && op.Region(0).Entry().Exists() && op.Region(0).Entry().NumArgs() > 0 {
		name(op.Region(0).Entry().Arg(0), "iv"+placeOf(op).String())
	}
}

// nameHandle names the handle of a loop after the op that generates the loop.
func nameHandle(op store.Op, name func(store.Value, string)) {
	for _, handle := range op.Results().All() {
		word := "cli"
		for use := range handle.Uses() {
			if user := use.User(); user.Is(canonicalLoop) {
				word = "canonloop" + placeOf(user).String()
			} else if count := user.Group("generatees").Len(); user.Is("omp.tile") && use.Index() < count/2 {
				word = fmt.Sprint("grid", use.Index()+1)
			} else if user.Is("omp.tile") && use.Index() < count {
				word = fmt.Sprint("intratile", use.Index()-count/2+1)
			}
		}
		name(handle, word)
	}
}

// A place tells a loop from the others in the isolated op around it, as in _s1_r0_d2.
//
// Each choice on the way in adds a part: _r for one of several regions, _s for one of several ops that have regions.
// Between choices the way is a nest, and a loop at its end adds its depth in there.
type place struct {
	choices string
	loops   int    // in the nest so far
	depth   string // the last part, which holds only if the nest ends here
}

func (p place) String() string { return p.choices + p.depth }

func placeOf(op store.Op) (p place) {
	if !op.Block().Exists() {
		return p
	}
	region, startsNest := op.Block().Region(), true
	if parent := op.Parent(); parent.Exists() && !parent.HasTrait(ods.IsolatedFromAbove) {
		p, startsNest = placeOf(parent), parent.NumRegions() > 1
		for i := 0; startsNest && i < parent.NumRegions(); i++ {
			if parent.Region(i) == region {
				p = place{choices: fmt.Sprint(p, "_r", i)}
			}
		}
	}
	switch position, isAlone := positionOf(op, region); {
	case !isAlone:
		p = place{choices: fmt.Sprint(p, "_s", position)}
	case !op.Is(canonicalLoop) || startsNest:
		p.depth = ""
	case p.loops == 0:
		p.depth = "_s0"
	default:
		p.depth = fmt.Sprint("_d", p.loops)
	}
	if op.Is(canonicalLoop) {
		p.loops++
	}
	return p
}

// positionOf counts only the ops that have regions.
func positionOf(op store.Op, region store.Region) (position int, isAlone bool) {
	count, found := 0, false
	for b := range region.Blocks() {
		for other := range b.Ops() {
			if other == op {
				position, found = count, true
			}
			if other.NumRegions() > 0 {
				count++
			}
			if found && count > 1 {
				return position, false
			}
		}
	}
	return position, true
}
