package parser

import (
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// ParseSpan is like Parse for a stretch of a source.
func ParseSpan(span diag.Span, options ...Option) (*ir.Module, error) {
	text := span.Source.Text()
	return Parse(span.Source.Name(), unsafe.Slice(unsafe.StringData(text), len(text)), append(options, Part(span.Start, span.End))...)
}
