// Package odsload turns TableGen records into definitions.
package odsload

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// Load reads a .td file. A definition that base already has is taken from there. A fault is a *diag.Error or a diag.List.
func Load(path string, includeDirs []string, base *ods.Registry) (*ods.Definitions, error) {
	return nil, errors.ErrUnsupported
}
