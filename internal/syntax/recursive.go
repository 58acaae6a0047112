package syntax

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// IsOpen reports whether the body of the identified type t is being read, so that its bare name may stand for it.
func (r *Reader) IsOpen(t *store.Type) bool { return slices.Contains(r.open, t) }

// InsideIdentified reports whether the body of any identified type is being read.
func (r *Reader) InsideIdentified() bool { return len(r.open) > 0 }

// IdentifiedBody reads the parameters of the identified type t with read, and makes them its body.
// After a fault, no type keeps a body that it was given in there.
func (r *Reader) IdentifiedBody(t *store.Type, read func() []*store.Attr) {
	start, given := r.Pos(), len(r.given)
	if r.IsOpen(t) {
		r.Failf("%q is given a body inside its own body", t.Text)
	}
	r.open = append(r.open, t)
	fault := Catch(func() {
		params := read()
		_, had := t.Body()
		if fault := t.SetBody(store.Body{Params: params, Span: r.Span(start)}); fault != nil {
			panic(fault)
		}
		if !had {
			r.given = append(r.given, t)
		}
	})
	r.open = r.open[:len(r.open)-1]
	if fault != nil {
		for _, inner := range r.given[given:] {
			inner.ClearBody()
		}
		r.given = r.given[:given]
		panic(fault)
	}
	if len(r.open) == 0 {
		r.given = r.given[:0]
	}
}

// IsOpen reports whether the body of the identified type t is being written, so that its bare name must stand for it.
func (w *Writer) IsOpen(t *store.Type) bool { return slices.Contains(w.open, t) }

// InsideIdentified reports whether the body of any identified type is being written.
func (w *Writer) InsideIdentified() bool { return len(w.open) > 0 }

// IdentifiedBody calls write with the body of the identified type t, which is nil if it has none.
func (w *Writer) IdentifiedBody(t *store.Type, write func(params []*store.Attr)) {
	body, _ := t.Body()
	w.open = append(w.open, t)
	write(body.Params)
	w.open = w.open[:len(w.open)-1]
}
