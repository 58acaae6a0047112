package code

import "github.com/mlirrewrite/mlir-rewrite/internal/pattern"

// A Reg names a register: its kind, and its place among those of that kind. No register is 0.
type Reg = uint32

const kindBits = 4

// NumKinds is above every pattern.Kind. The registers of kind None are cursors: each keeps the place of a search, a loop or a branch.
const NumKinds = pattern.Block + 1

// NewReg returns register number index of a kind.
func NewReg(kind pattern.Kind, index uint32) Reg { return index<<kindBits | uint32(kind) }

// KindOf returns the kind of a register.
func KindOf(r Reg) pattern.Kind { return pattern.Kind(r % (1 << kindBits)) }

// Index returns the place of a register among those of its kind.
func Index(r Reg) uint32 { return r >> kindBits }
