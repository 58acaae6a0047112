package builtin

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ReadLoc reads what stands inside loc(...).
func ReadLoc(r *syntax.Reader) *store.Attr {
	r.Nest()
	loc := readLoc(r)
	r.Unnest()
	return loc
}

func readLoc(r *syntax.Reader) *store.Attr {
	switch at := r.Pos(); {
	case r.Peek() == '"':
		return readNameOrFileLoc(r)
	case r.Peek() == '#':
		loc := r.Attr()
		if !loc.IsLocation() && loc.Kind != store.OpaqueAttr {
			r.FailAtf(at, "expected a location, but found '%s'", loc)
		}
		return loc
	case r.Accept("unknown"):
		return unknownLoc(r.Ctx)
	case r.Accept("callsite"):
		r.Expect("(")
		callee := ReadLoc(r)
		r.Expect("at")
		caller := ReadLoc(r)
		r.Expect(")")
		return r.Ctx.Attr(&store.Attr{Kind: store.CallSiteLoc, Elems: []*store.Attr{callee, caller}})
	case !r.Accept("fused"):
		r.Expected("a location")
	}
	var metadata *store.Attr
	if r.AcceptByte('<') {
		metadata = r.Attr()
		r.Expect(">")
	}
	var locs []*store.Attr
	r.Delimited("[]", func() { locs = append(locs, ReadLoc(r)) })
	return FusedLoc(r.Ctx, metadata, locs...)
}

func unknownLoc(ctx *store.Context) *store.Attr { return ctx.Attr(&store.Attr{Kind: store.UnknownLoc}) }

func readNameOrFileLoc(r *syntax.Reader) *store.Attr {
	text := r.Quoted()
	if !r.AcceptByte(':') {
		child := unknownLoc(r.Ctx)
		if r.AcceptByte('(') {
			child = ReadLoc(r)
			r.Expect(")")
		}
		return r.Ctx.Attr(&store.Attr{Kind: store.NameLoc, Text: text, Elems: []*store.Attr{child}})
	}
	positions, count := ReadFilePositions(r)
	return r.Ctx.Attr(&store.Attr{Kind: store.FileLoc, Text: text, Ints: positions[:count]})
}

// ReadFilePositions reads what follows the colon after a file's name, and returns the Ints of a store.FileLoc.
func ReadFilePositions(r *syntax.Reader) (positions [4]int64, count int) {
	line, column := readPosition(r), int64(0)
	endLine, endColumn := line, column
	if r.AcceptByte(':') {
		column = readPosition(r)
		endColumn = column
		if r.Accept("to") {
			if r.Peek() != ':' {
				endLine = readPosition(r)
			}
			r.Expect(":")
			endColumn = readPosition(r)
		}
	}
	positions = [4]int64{line, column, endLine, endColumn}
	if endLine == line && endColumn == column {
		return positions, 2
	}
	return positions, len(positions)
}

func readPosition(r *syntax.Reader) int64 {
	at := r.Pos()
	position := r.Uint()
	if position > math.MaxUint32 {
		r.FailAtf(at, "expected a line or column that fits in 32 bits")
	}
	return int64(position)
}

// FusedLoc returns the location that stands for all of locs. metadata may be nil.
// It drops unknown and repeated locations, and opens fused ones that have the same metadata.
func FusedLoc(ctx *store.Context, metadata *store.Attr, locs ...*store.Attr) *store.Attr {
	elems := append(make([]*store.Attr, 0, 8), metadata)
	seen := make(map[*store.Attr]bool)
	for i, loc := range locs {
		parts := locs[i : i+1]
		switch {
		case loc == nil || loc.Kind == store.UnknownLoc:
			continue
		case loc.Kind == store.FusedLoc && loc.Elems[0] == metadata:
			parts = loc.Elems[1:]
		}
		for _, part := range parts {
			if !seen[part] {
				seen[part] = true
				elems = append(elems, part)
			}
		}
	}
	if len(elems) == 1 {
		elems = append(elems, unknownLoc(ctx))
	}
	if len(elems) == 2 && metadata == nil {
		return elems[1]
	}
	return ctx.Attr(&store.Attr{Kind: store.FusedLoc, Elems: elems})
}

// WriteLoc writes what stands inside loc(...).
func WriteLoc(w *syntax.Writer, a *store.Attr) {
	switch a.Kind {
	case store.UnknownLoc:
		w.Text("unknown")
	case store.FileLoc:
		writeFileLoc(w, a)
	case store.NameLoc:
		w.Quoted(a.Text)
		if len(a.Elems) > 0 && a.Elems[0].Kind != store.UnknownLoc {
			w.Byte('(')
			writeNestedLoc(w, a.Elems[0])
			w.Byte(')')
		}
	case store.CallSiteLoc:
		w.Text("callsite(")
		writeNestedLoc(w, a.Elems[0])
		w.Text(" at ")
		writeNestedLoc(w, a.Elems[1])
		w.Byte(')')
	case store.FusedLoc:
		w.Text("fused")
		if metadata := a.Elems[0]; metadata != nil {
			w.Byte('<')
			w.Attr(metadata)
			w.Byte('>')
		}
		w.Byte('[')
		w.List(len(a.Elems)-1, func(i int) { writeNestedLoc(w, a.Elems[i+1]) })
		w.Byte(']')
	default:
		w.Attr(a)
	}
}

func writeFileLoc(w *syntax.Writer, a *store.Attr) {
	w.Quoted(a.Text)
	w.Byte(':')
	w.Int(a.Ints[0])
	w.Byte(':')
	w.Int(a.Ints[1])
	if len(a.Ints) > 2 {
		w.Text(" to ")
		if a.Ints[2] != a.Ints[0] {
			w.Int(a.Ints[2])
		}
		w.Byte(':')
		w.Int(a.Ints[3])
	}
}

// writeNestedLoc lets a printer that gives locations aliases use them.
func writeNestedLoc(w *syntax.Writer, a *store.Attr) {
	if speller, ok := w.Speller.(interface{ NestedLoc(*store.Attr) }); ok {
		speller.NestedLoc(a)
	} else {
		WriteLoc(w, a)
	}
}
