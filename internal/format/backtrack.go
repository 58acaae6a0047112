package format

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// firstThatReads calls read with each branch until one reads without a fault. read must first undo what an earlier call
// did, and report whether that was possible. If none works, the fault is that of the branch that got furthest.
func firstThatReads(r *syntax.Reader, branches []branch, read func(*branch) bool) {
	var furthest *diag.Error
	for i := range branches {
		if i < len(branches)-1 && !mayStart(r, branches[i].steps) {
			continue
		}
		var ran bool
		fault := r.Try(func() { ran = read(&branches[i]) })
		if ran {
			return
		}
		furthest = further(furthest, fault)
	}
	panic(furthest)
}

func further(a, b *diag.Error) *diag.Error {
	if a == nil || b != nil && b.Span.Start > a.Span.Start {
		return b
	}
	return a
}

// mayStart rules out, without the cost of a fault, steps that cannot read what is next.
func mayStart(r *syntax.Reader, steps []step) bool {
	if len(steps) == 0 {
		return true
	}
	switch steps[0].kind {
	case literalStep:
		return r.At(steps[0].text)
	case sameTypeStep:
		return r.Peek() != '('
	}
	return true
}
