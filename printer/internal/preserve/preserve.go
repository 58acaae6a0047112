// Package preserve writes a module as its source, with only the edited ops changed.
//
// An op that is still in its place is a resident. A cursor copies the source from one resident to the next, and leaves out
// the text of the ops that have gone. A new or moved op is a guest, and gets lines of its own at its anchor.
// Of an op itself, as much text is kept as is still true: all of it, all but some names, or only the blocks inside it.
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
	sink := &render.Sink{Out: out}
	if m.Text.End-m.Text.Start < 2*render.BatchSize {
		workers = 1
	}
	p := newPrinter(makePlan(m, workers), sink.Write)
	p.shares = workers > 1 && !hasDistinctAttrs(m)
	p.file()
	sink.Write(p.W.Buf)
	return sink.Err
}

// bytesOf returns text for an io.Writer, which never changes what it is given.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
