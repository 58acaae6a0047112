package omp

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const canonicalLoop = "omp.canonical_loop"

// positions numbers the ops that have regions within each region seen so far, so that siblings are counted once.
type positions map[store.Region]map[store.Op]int

func withPositions(hook func(positions, store.Op, func(store.Value, string))) func() func(store.Op, func(store.Value, string)) {
	return func() func(store.Op, func(store.Value, string)) {
		known := positions{}
		return func(op store.Op, name func(store.Value, string)) { hook(known, op, name) }
	}
}

func (known positions) of(op store.Op, region store.Region) (position int, isAlone bool) {
	siblings := known[region]
	if siblings == nil {
		siblings = map[store.Op]int{}
		for b := range region.Blocks() {
			for other := range b.Ops() {
				if other.NumRegions() > 0 {
					next := len(siblings)
					siblings[other] = next
				}
			}
		}
		known[region] = siblings
	}
	return siblings[op], len(siblings) <= 1
}

func (known positions) nameCounter(op store.Op, name func(store.Value, string)) {
	if op.NumRegions() > 0 && op.Region(0).Entry().Exists() && op.Region(0).Entry().NumArgs() > 0 {
		name(op.Region(0).Entry().Arg(0), "iv"+known.placeOf(op).String())
	}
}

// nameHandle names the handle of a loop after the op that generates the loop.
func (known positions) nameHandle(op store.Op, name func(store.Value, string)) {
	for _, handle := range op.Results().All() {
		word := "cli"
		for use := range handle.Uses() {
			if user := use.User(); user.Is(canonicalLoop) {
				word = "canonloop" + known.placeOf(user).String()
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

func (known positions) placeOf(op store.Op) (p place) {
	if !op.Block().Exists() {
		return p
	}
	region, startsNest := op.Block().Region(), true
	if parent := op.Parent(); parent.Exists() && !parent.HasTrait(ods.IsolatedFromAbove) {
		p, startsNest = known.placeOf(parent), parent.NumRegions() > 1
		for i := 0; startsNest && i < parent.NumRegions(); i++ {
			if parent.Region(i) == region {
				p = place{choices: fmt.Sprint(p, "_r", i)}
			}
		}
	}
	switch position, isAlone := known.of(op, region); {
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
