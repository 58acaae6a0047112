// Package builtin holds what the builtin dialect keeps in code and not in its definitions.
package builtin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"builtin.module":                     {Verify: verifyModule},
		"builtin.unrealized_conversion_cast": {Verify: verifyCast},
	}}
}

func verifyModule(op store.Op) error {
	for _, entry := range op.Attrs().Entries {
		if entry.Name != common.SymbolName && entry.Name != common.SymbolVisibility && !strings.Contains(entry.Name, ".") {
			return fmt.Errorf("expected a dialect prefix on each attribute of a module, but found '%s'", entry.Name)
		}
	}
	return nil
}

func verifyCast(op store.Op) error {
	if op.NumResults() == 0 {
		return errors.New("expected at least one result, but found none")
	}
	return nil
}
