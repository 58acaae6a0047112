// Package dlti holds what the dlti dialect keeps in code and not in its definitions.
package dlti

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const entryName = "dlti.dl_entry"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	attrs := map[string]syntax.Attr{entryName: {Parse: parseEntry, Print: printEntry}}
	for _, name := range []string{"dlti.dl_spec", "dlti.map", "dlti.target_device_spec", "dlti.target_system_spec"} {
		attrs[name] = syntax.Attr{
			Parse: func(r *syntax.Reader, _ *store.Type) *store.Attr { return r.Ctx.DialectAttr(name, readEntries(r)) },
			Print: printEntries,
		}
	}
	return &syntax.Dialect{Attrs: attrs}
}

// readKey reads a string, or a type as a type attribute.
func readKey(r *syntax.Reader) *store.Attr {
	if r.Peek() == '"' {
		return r.Ctx.String(r.Quoted())
	}
	t := r.OptionalType()
	if t == nil {
		r.Expected("a type or a string as the key")
	}
	return r.Ctx.TypeAttr(t)
}

func parseEntry(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<")
	key := readKey(r)
	r.Expect(",")
	value := r.Attr()
	r.Expect(">")
	return r.Ctx.DialectAttr(entryName, key, value)
}

func printEntry(w *syntax.Writer, a *store.Attr) {
	w.Byte('<')
	w.List(len(a.Elems), func(i int) { w.Attr(a.Elems[i]) })
	w.Byte('>')
}

// readEntries reads <key = value, ...>, where an entry may also be written in full.
func readEntries(r *syntax.Reader) *store.Attr {
	var entries []*store.Attr
	seen := map[*store.Attr]bool{}
	r.Delimited("<>", func() {
		at := r.Pos()
		var entry *store.Attr
		if r.Peek() == '#' {
			entry = r.Attr()
			if !entry.Is(entryName) {
				r.FailAtf(at, "expected 'key = value' or a '#dlti.dl_entry', but found %s", entry)
			}
		} else {
			key := readKey(r)
			r.Expect("=")
			entry = r.Ctx.DialectAttr(entryName, key, r.Attr())
		}
		key := entry.Elems[0]
		if seen[key] {
			r.FailAtf(at, "the key %s is given twice", key)
		}
		seen[key], entries = true, append(entries, entry)
	})
	return r.Ctx.Array(entries...)
}

func printEntries(w *syntax.Writer, a *store.Attr) {
	entries := a.Elems[0].Elems
	w.Byte('<')
	w.List(len(entries), func(i int) {
		w.Attr(entries[i].Elems[0])
		w.Text(" = ")
		w.Attr(entries[i].Elems[1])
	})
	w.Byte('>')
}
