package render

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// LocationOf returns the location that was written for an op, or else the place of its name.
func LocationOf(op store.Op) *store.Attr {
	if loc := op.Loc(); loc != nil {
		return loc
	}
	m := op.Module()
	if op.Has(store.Implicit) {
		parent := op.Parent()
		if !parent.Exists() {
			return fileLoc(m, 0, 0)
		}
		if def := parent.Def(); def == nil || !op.Is(def.ImplicitTerminator) {
			return unknownLoc(m)
		}
		op = parent
	}
	if op.Span().IsEmpty() {
		return unknownLoc(m)
	}
	return locationAt(m, syntax.NameOffset(m.Text.Source.Text(), int(op.Span().Start)))
}

// LocationOfArg is like LocationOf, for the argument of a block.
func LocationOfArg(arg store.Value) *store.Attr {
	if loc := arg.Block().ArgLoc(arg.Index()); loc != nil {
		return loc
	}
	if arg.NameAt() == 0 {
		return unknownLoc(arg.Module())
	}
	return locationAt(arg.Module(), int(arg.NameAt())-1)
}

func locationAt(m *store.Module, offset int) *store.Attr {
	position := m.Text.Source.Span(offset, offset).Position()
	return fileLoc(m, position.Line, position.Column)
}

func fileLoc(m *store.Module, line, column int) *store.Attr {
	return m.Attr(&store.Attr{Kind: store.FileLoc, Text: m.Text.Source.Name(), Ints: []int64{int64(line), int64(column)}})
}

func unknownLoc(m *store.Module) *store.Attr { return m.Attr(&store.Attr{Kind: store.UnknownLoc}) }
