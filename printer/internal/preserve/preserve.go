// Package preserve writes a module as its source, with only the edited ops changed.
//
// A cursor copies the source from one edited op to the next, and leaves out the text of the ops that have gone.
// A new or moved op gets lines of its own. Of an edited op, as much text is kept as is still right:
//
//   - If only names have changed, they are spliced into its text (splice.go).
//   - Otherwise its syntax hook writes it afresh (afresh.go), and the result takes over the comments and line breaks of the
//     old text (merge.go) and its spelling of numbers (literals.go). The blocks inside it are copied.
//
// A plan is made first, since what is written in one place can depend on edits further on. Nothing here changes the module.
package preserve

import (
	"io"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Module writes a whole module. If it cannot be written, nothing is, and the error is a diag.List.
func Module(out io.Writer, m *store.Module, workers int) error {
	if !m.Top.Has(store.Edited) {
		_, err := out.Write(bytesOf(m.Text.Text()))
		return err
	}
	if m.Text.Source == nil || needsTop(m) && !canEnclose(m) {
		return render.Module(out, m, render.Options{Workers: workers})
	}
	if err := render.CheckOpaque(m, false); err != nil {
		return err
	}
	p := newPrinter(makePlan(m, workers), out)
	if !render.NumbersDistinctAnew(m.Context) {
		p.workers = workers
	}
	p.file()
	p.sink.Write(p.W.Buf)
	return p.sink.Err
}

// bytesOf returns text for an io.Writer, which never changes what it is given.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// stringOf returns bytes as text, which is good until they change.
func stringOf(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }
