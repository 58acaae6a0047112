package main

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func (c *command) writeList() error {
	set := (*dialectset.Set)(c.engine.Dialects())
	_, err := fmt.Fprintf(c.stdout, "Pattern sets:\n  %s\n\nDialects:\n  %s\n", strings.Join(rewrite.Sets(), " "), strings.Join(set.Defs().Dialects(), " "))
	return err
}
