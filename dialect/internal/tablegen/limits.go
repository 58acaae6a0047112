package tablegen

import "github.com/mlirrewrite/mlir-rewrite/diag"

const (
	maxNesting      = 500    // of statements, expressions and types in the source
	maxIncludeDepth = 100    // of files
	maxDepth        = 20_000 // of evaluation, and so of recursive classes
	maxBitsWidth    = 1 << 16
)

// Work is counted in bytes allocated, or in their worth of time.
const (
	baseAllowance    = 256 << 20
	allowancePerByte = 256 // of each distinct file
	stepCost         = 8
	valueCost        = 64
	recordCost       = 512
	sourceByteCost   = 32
	includeCost      = 4096
)

// A budget bounds the time, memory and stack that a file can ask for.
type budget struct {
	left  int64
	depth int
}

// spend accounts for count things of the given cost, before they are made.
func (b *budget) spend(at diag.Span, count int, cost int64) {
	if int64(count) > b.left/cost {
		fail(at, "this expands to too much data; check the loops, ranges and recursive classes that lead here")
	}
	b.left -= int64(count) * cost
}

// enter accounts for one level of recursion, which leave ends.
func (b *budget) enter(x expr) {
	b.depth++
	b.left -= stepCost
	if b.depth > maxDepth || b.left < 0 {
		b.exceeded(x.span())
	}
}

func (b *budget) leave() { b.depth-- }

func (b *budget) exceeded(at diag.Span) {
	if b.depth > maxDepth {
		fail(at, "evaluation is nested more than %d levels deep; check for a recursion that does not end", maxDepth)
	}
	b.spend(at, 1, stepCost)
}
