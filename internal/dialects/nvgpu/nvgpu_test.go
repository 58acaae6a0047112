// The nvgpu dialect needs no hooks: its definitions give all its syntax.

package nvgpu_test

import (
	"testing"

	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialecttest"
)

func TestDialect(t *testing.T) { dialecttest.Run(t) }
