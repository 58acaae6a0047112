package render

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// BufferSize is how much text is gathered before it is sent on.
const BufferSize = 64 << 10

// A layout is what all the goroutines that write one module share.
type layout struct {
	Options
	m     *store.Module
	names naming
	// implied is set if all ops are written in generic syntax, and some of them imply attributes that it shows.
	implied bool
}

// A naming gives the names of values and blocks.
type naming interface {
	Names
	// appendResults appends the names that an op with results defines.
	appendResults(buf []byte, op store.Op) []byte
	// shadow gives arg the name of outer.
	shadow(arg, outer store.Value)
}

// A renderer writes ops with their regions, for one goroutine.
type renderer struct {
	Spelling
	*layout
	send    func([]byte)
	shares  bool // large blocks are shared out among helpers
	helpers []*renderer

	depth   int
	dialect string // the default at the op that is being written
	inside  string // the default in that op's regions
	used    resourceList
	// predecessors holds the IDs of the blocks that branch to a block, in order and once for each branch.
	predecessors store.SideTable[[]uint32]
}

func newRenderer(shared *layout, send func([]byte)) *renderer {
	r := &renderer{layout: shared, send: send, dialect: TopDialect}
	r.Start(shared.m.Context, r)
	r.Names, r.showsImplied = shared.names, shared.implied
	r.Drain = func() {
		if len(r.W.Buf) >= BufferSize {
			r.sendAll()
		}
	}
	return r
}

func (r *renderer) sendAll() {
	r.send(r.W.Buf)
	r.W.Buf = r.W.Buf[:0]
}

// line writes an op on lines of its own.
func (r *renderer) line(op store.Op) {
	r.indentation()
	r.op(op)
	r.W.Byte('\n')
	r.Flush()
}

func (r *renderer) op(op store.Op) {
	w := &r.W
	if op.NumResults() > 0 {
		w.Buf = append(r.names.appendResults(w.Buf, op), " = "...)
	}
	r.NestedOp(op)
	if r.DebugInfo && !holdsLoc(op) {
		w.Text(" loc(")
		r.NestedLoc(LocationOf(op))
		w.Byte(')')
	}
}

func (r *renderer) NamesResults(op store.Op) bool { return op.NumResults() > 0 }

func (r *renderer) ShowsLoc(store.Op) bool { return r.DebugInfo }

func (r *renderer) IsGeneric(op store.Op) bool {
	return !op.Has(store.Opaque) && (!r.HasCustomForm(op) || r.swallowsNext(op))
}

// swallowsNext is false for an op that is written on its own.
func (r *renderer) swallowsNext(op store.Op) bool {
	return r.Hooks(op).Swallows != nil && !r.once && r.SwallowedToken(op, r) != ""
}

func (r *renderer) NestedOp(op store.Op) {
	outer := r.inside
	generic := r.Options.Generic || r.swallowsNext(op)
	switch {
	case op.Has(store.Opaque):
		r.inside = ""
		r.opaque(op)
	case r.Plain(op, r.dialect, generic):
	case !generic && r.HasCustomForm(op):
		r.inside = DialectInside(op)
		r.Custom(op, r.dialect)
	default:
		r.inside = ""
		r.Generic(op)
	}
	r.inside = outer
}

func (r *renderer) Region(region store.Region, style syntax.RegionStyle) {
	w := &r.W
	w.Text("{\n")
	outer := r.dialect
	r.dialect = r.inside
	r.notePredecessors(region)
	for b := range region.Blocks() {
		if ShowsLabel(b, style) {
			r.indentation()
			r.Label(b)
			r.listPredecessors(b)
			w.Byte('\n')
		}
		r.depth++
		if end := HiddenTerminator(b, style); r.shares && isLarge(region) {
			r.shareLines(b.First(), end)
		} else {
			r.lines(b.First(), end)
		}
		r.depth--
	}
	r.dialect = outer
	r.indentation()
	w.Byte('}')
}

// lines writes the ops of a block from first up to end, which may be none.
func (r *renderer) lines(first, end store.Op) {
	for op := first; op != end; op = op.Next() {
		r.line(op)
	}
}

func (r *renderer) notePredecessors(region store.Region) {
	if region.HasOneBlock() {
		return
	}
	for b := range region.Blocks() {
		if last := b.Last(); last.Exists() {
			for i := range last.NumSuccessors() {
				list := r.predecessors.At(last.Successor(i).ID())
				*list = append(*list, b.ID())
			}
		}
	}
}

func (r *renderer) listPredecessors(b store.Block) {
	w := &r.W
	var predecessors []uint32
	if !b.IsEntry() {
		predecessors = *r.predecessors.At(b.ID())
	}
	switch n := len(predecessors); {
	case n > 1:
		w.Text("  // ")
		w.Int(int64(n))
		w.Text(" preds: ")
	case n == 1:
		w.Text("  // pred: ")
	case !b.IsEntry():
		w.Text("  // no predecessors")
	}
	w.List(len(predecessors), func(i int) { r.Successor(r.m.Block(predecessors[i])) })
}

func (r *renderer) ArgLoc(arg store.Value) {
	if r.DebugInfo {
		r.TrailingLoc(LocationOfArg(arg))
	}
}

func (r *renderer) Shadow(region store.Region, outer store.Range) {
	for i, arg := range region.Entry().Args().Slice(0, outer.Len()).All() {
		r.names.shadow(arg, outer.At(i))
	}
}

func (r *renderer) Newline() {
	r.W.Byte('\n')
	r.indentation()
}

func (r *renderer) Indent(levels int) { r.depth += levels }

func (r *renderer) indentation() {
	buf := r.W.Buf
	for range r.depth {
		buf = append(buf, ' ', ' ')
	}
	r.W.Buf = buf
}
