package stablehlo_test

import (
	"testing"

	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialecttest"
)

func TestDialect(t *testing.T) { dialecttest.Run(t) }
