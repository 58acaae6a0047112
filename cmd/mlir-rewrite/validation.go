package main

import (
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// validationCounts adds up the rewrites of all the inputs.
type validationCounts struct{ validated, unchecked atomic.Int64 }

func (v *validationCounts) add(result *rewrite.Result) {
	v.validated.Add(int64(result.Validated))
	v.unchecked.Add(int64(result.Unchecked))
}

func (c *command) reportValidation() {
	if c.validate {
		c.errStyle.To(c.stderr).Validation(int(c.validation.validated.Load()), int(c.validation.unchecked.Load()))
	}
}
