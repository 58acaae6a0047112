package render

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A resourceList gives each blob that has been referred to its place in that order, from 1.
type resourceList map[resourceKey]int

type resourceKey struct{ dialect, key string }

func (r *renderer) UseResource(dialect, key string) {
	if r.used == nil {
		r.used = resourceList{}
	}
	if id := (resourceKey{dialect, key}); r.used[id] == 0 {
		r.used[id] = len(r.used) + 1
	}
}

// resources writes the file's metadata. Builtin blobs that nothing refers to are left out, unless keepAll is set.
func (r *renderer) resources(keepAll bool) {
	rank := func(e store.Resource) int { return r.used[resourceKey{e.Group, e.Key}] }
	groups := map[string]int{}
	var entries []store.Resource
	for _, e := range r.m.CurrentResources() {
		if keepAll || !e.IsBlob() || rank(e) > 0 {
			entries = append(entries, e)
			groups[e.Group] = cmp.Or(groups[e.Group], len(entries))
		}
	}
	if len(entries) == 0 {
		return
	}
	slices.SortStableFunc(entries, func(a, b store.Resource) int {
		return cmp.Or(strings.Compare(a.Section, b.Section), groups[a.Group]-groups[b.Group], rank(a)-rank(b))
	})

	w := &r.W
	w.Text("\n{-#\n")
	var last store.Resource
	for i, e := range entries {
		newSection := e.Section != last.Section
		newGroup := newSection || e.Group != last.Group
		if i > 0 {
			if newGroup {
				w.Text("\n    }")
			}
			if newSection {
				w.Text("\n  }")
			}
			w.Text(",\n")
		}
		if newSection {
			w.Text("  ", e.Section, ": {\n")
		}
		if newGroup {
			w.Text("    ", e.Group, ": {\n")
		}
		w.Text("      ")
		w.KeywordOrQuoted(e.Key)
		w.Text(": ")
		if e.Value != "" {
			r.resourceValue(e.Value)
		} else {
			r.blob(e)
		}
		last = e
	}
	w.Text("\n    }\n  }\n#-}\n")
}

// resourceValue writes a value as it was written, but a blob in capitals.
func (r *renderer) resourceValue(value string) {
	const blobStart = "\"0x"
	digits, isBlob := strings.CutPrefix(value, blobStart)
	if !isBlob {
		r.W.Text(value)
		return
	}
	r.W.Text(blobStart)
	for digits != "" {
		n := min(len(digits), BufferSize)
		r.W.Text(strings.ToUpper(digits[:n]))
		digits = digits[n:]
		r.Flush()
	}
}

// blob writes a blob that has no text.
func (r *renderer) blob(e store.Resource) {
	r.W.Buf = fmt.Appendf(r.W.Buf, `"0x%08X`, bits.ReverseBytes32(e.Alignment))
	for data := e.Blob.Bytes(); data != ""; {
		n := min(len(data), BufferSize)
		r.W.Buf = fmt.Appendf(r.W.Buf, "%X", data[:n])
		data = data[n:]
		r.Flush()
	}
	r.W.Byte('"')
}
