package pdl

import (
	"context"
	"io"

	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp"
)

// ServeLSP runs a language server for PDLL until the editor ends it. It reads each open file as Parse would with the options.
func ServeLSP(ctx context.Context, in io.Reader, out io.Writer, options ...Option) error {
	return lsp.Serve(ctx, in, out, settingsOf(options).Options)
}
