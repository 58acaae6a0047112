package edit

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// OpaqueAdvice ends a message about an opaque op with what would make it readable.
func OpaqueAdvice(op store.Op) string {
	if !strings.Contains(op.Name().Text, ".") {
		return "write its full name, or give the definition of the op around it with --dialect"
	}
	if op.Context().OpName(op.Name().Text).Def == nil {
		return "give its definition with --dialect"
	}
	return "its definition does not fit this text, so write it in generic syntax, or give one that fits with --dialect"
}
