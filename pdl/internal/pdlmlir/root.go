package pdlmlir

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// maxRootsCompared keeps the choice of a root linear in the size of the match.
const maxRootsCompared = 32

// bestRoot chooses where to start a match whose rewrite names no root. Of the ops that feed no other op, it takes the first
// from which the rest are the fewest steps from a value to its user away.
func bestRoot(match []*pattern.Node) (best *pattern.Node) {
	users := make([][]*pattern.Node, len(match))
	var ops, roots []*pattern.Node
	for _, n := range match {
		if n.Form == pattern.FormOperation {
			ops = append(ops, n)
			for _, arg := range n.Args {
				users[source(arg).ID] = append(users[source(arg).ID], n)
			}
		}
	}
	for _, op := range ops {
		if users[op.ID] == nil {
			roots = append(roots, op)
		}
	}
	least := math.MaxInt
	for _, root := range roots[:min(len(roots), maxRootsCompared)] {
		steps, cost := upwardSteps(root, users), 0
		for _, other := range roots {
			if count, reached := steps[other]; reached {
				cost += count
			} else {
				cost += len(match)
			}
		}
		if cost < least {
			best, least = root, cost
		}
	}
	return best
}

// source returns the op that defines an operand, if the match has one, and otherwise the operand.
func source(operand *pattern.Node) *pattern.Node {
	if operand.Form == pattern.FormResult || operand.Form == pattern.FormResults {
		return operand.Parent
	}
	return operand
}

// upwardSteps counts for each node the searches among users that it takes to reach it; going to an operand is free.
func upwardSteps(root *pattern.Node, users [][]*pattern.Node) map[*pattern.Node]int {
	steps := map[*pattern.Node]int{}
	for level, pending := 0, []*pattern.Node{root}; len(pending) > 0; level++ {
		var above []*pattern.Node
		for ; len(pending) > 0; pending = pending[1:] {
			n := pending[0]
			if _, seen := steps[n]; seen {
				continue
			}
			steps[n], above = level, append(above, users[n.ID]...)
			for _, arg := range n.Args {
				pending = append(pending, source(arg))
			}
		}
		pending = above
	}
	return steps
}
