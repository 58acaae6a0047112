package bytecode

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/native"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// Builder returns the means to edit the IR. It is nil in a match, where nothing may change.
func (c *Call) Builder() *ir.Builder { return (*ir.Builder)((*native.Call)(c).Builder()) }
