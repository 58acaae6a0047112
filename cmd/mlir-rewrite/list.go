package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// writeList names the pattern sets, the natives and the dialects, and then each op whose custom syntax stays opaque.
func (c *command) writeList() error {
	set := (*syntax.DialectsHandle)(c.engine.Dialects()).Dialects()
	var text strings.Builder
	fmt.Fprintf(&text, "Pattern sets, for --use:\n  %s\n\nNatives, in std.pdll:\n", strings.Join(rewrite.Sets(), "\n  "))
	fmt.Fprintf(&text, "  %s\n", strings.Join(patterns.Standard().Signatures(), "\n  "))

	text.WriteString("\nDialects:\n")
	var opaque []string
	for _, dialect := range set.Defs().Dialects() {
		ops := set.Defs().OpNames(dialect)
		fmt.Fprintf(&text, "  %-16s %4d ops\n", dialect, len(ops))
		for _, name := range ops {
			if problem := set.OpProblem(name); problem != nil {
				opaque = append(opaque, fmt.Sprintf("  %s: %s\n", name, problem))
			}
		}
	}
	if len(opaque) > 0 {
		text.WriteString("\nOps that stay opaque in custom syntax:\n" + strings.Join(opaque, ""))
	}
	_, err := io.WriteString(c.stdout, text.String())
	return err
}
