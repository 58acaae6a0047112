package render

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// A plainSpeller writes types and attributes outside any op.
type plainSpeller struct {
	Spelling
	Mute
}

func spell(ctx *store.Context, write func(*syntax.Writer)) string {
	var s plainSpeller
	s.Start(ctx, &s)
	s.Numbering = func(a *store.Attr) int { return int(a.Int) }
	s.once = true
	write(&s.W)
	return string(s.W.Buf)
}

// TypeString spells out a type with no aliases.
func TypeString(t *store.Type) string {
	return spell(t.Context(), func(w *syntax.Writer) { w.Type(t) })
}

// AttrString spells out an attribute with no aliases.
func AttrString(a *store.Attr) string {
	return spell(a.Context(), func(w *syntax.Writer) { w.Attr(a) })
}

// OpString returns the text of an op with its regions, with values named as in the source. The op need not be valid.
func OpString(op store.Op) string { return describe(op, false) }

// OpLine is like OpString, but gives one line, with "{...}" for each region and large constants cut short.
func OpLine(op store.Op) string {
	line, _, cut := strings.Cut(describe(op, true), "\n")
	if cut {
		return strings.TrimSpace(line) + " ..."
	}
	return line
}

func describe(op store.Op, brief bool) string {
	names := &sourceNames{values: map[store.Value]string{}, labels: map[store.Block]string{}}
	// Custom syntax relies on what the verifier checks, and an op in the middle of a rewrite has not been verified.
	options := Options{Generic: !verify.IsWellFormed(op)}
	r := newRenderer(&layout{Options: options, m: op.Module(), names: names}, nil)
	r.Drain, r.dialect, r.once = nil, "", true
	r.Numbering = func(a *store.Attr) int { return int(a.Int) }
	if brief {
		r.W.Speller = briefSpeller{r}
	}
	r.op(op)
	return string(r.W.Buf)
}

// A briefSpeller keeps an op to one short line.
type briefSpeller struct{ *renderer }

func (s briefSpeller) Region(store.Region, syntax.RegionStyle) { s.W.Text("{...}") }
func (s briefSpeller) Newline()                                { s.W.Byte(' ') }

func (s briefSpeller) AttrEliding(a *store.Attr, elision syntax.Elision) {
	const mostElements = 16
	if a.Kind != store.DenseAttr || a.Splat || a.Len() <= mostElements {
		s.renderer.AttrEliding(a, elision)
		return
	}
	if s.W.Text("dense<...>"); elision != syntax.ElideAlways {
		s.W.ColonType(a.Type)
	}
}

// sourceNames names values and blocks as the source does, and makes names up for the others.
type sourceNames struct {
	values map[store.Value]string
	labels map[store.Block]string
}

func (n *sourceNames) appendGroup(buf []byte, v store.Value) []byte {
	if name := SourceName(v); name != "" {
		return append(buf, name...)
	}
	if op := v.Definer(); op.Exists() {
		v = op.Result(0)
	}
	if n.values[v] == "" {
		n.values[v] = "%new" + strconv.Itoa(len(n.values))
	}
	return append(buf, n.values[v]...)
}

func (n *sourceNames) AppendValue(buf []byte, v store.Value) []byte {
	return AppendMember(n.appendGroup(buf, v), v)
}

func (n *sourceNames) appendResults(buf []byte, op store.Op) []byte {
	return AppendResults(buf, op, n.appendGroup)
}

func (n *sourceNames) AppendLabel(buf []byte, b store.Block) []byte {
	if label := SourceLabel(b); label != "" {
		return append(buf, label...)
	}
	if n.labels[b] == "" {
		n.labels[b] = "^new" + strconv.Itoa(len(n.labels))
	}
	return append(buf, n.labels[b]...)
}

func (n *sourceNames) shadow(_, _ store.Value) {}

// AppendResults appends an op's results, grouped as in the source. appendGroup gives the name of a group's first value.
func AppendResults(buf []byte, op store.Op, appendGroup func([]byte, store.Value) []byte) []byte {
	for start, n := 0, op.NumResults(); start < n; {
		end := start + 1
		for end < n && op.Result(end).NameAt() == op.Result(start).NameAt() {
			end++
		}
		if start > 0 {
			buf = append(buf, ", "...)
		}
		if buf = appendGroup(buf, op.Result(start)); end-start > 1 {
			buf = strconv.AppendInt(append(buf, ':'), int64(end-start), 10)
		}
		start = end
	}
	return buf
}
