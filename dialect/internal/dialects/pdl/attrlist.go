package pdl

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An AttrList is the syntax {"name" = %handle, ...} of an op that creates or matches another.
type AttrList struct {
	// Names and OpName are the attributes that are not in the op's own dictionary.
	Names, OpName string
	// Types is the operand group that is written ahead of that dictionary.
	Types string
}

// Directive returns the directive, whose arguments are the handles and the names.
func (l AttrList) Directive() syntax.Directive {
	return syntax.Directive{Parse: parseAttributes, Print: func(w *syntax.Writer, op store.Op, args []*syntax.Slot) {
		if handles := args[0].Values; handles.Len() > 0 {
			w.Text(" {")
			w.List(handles.Len(), func(i int) {
				w.Attr(args[1].Attr.Elems[i])
				w.Text(" = ")
				w.Value(handles.At(i))
			})
			w.Byte('}')
		} else if l.mustBeShownEmpty(op) {
			w.Text("{}")
		}
	}}
}

// Fits keeps the empty list, which upstream cannot read, for the ops with regions, which it cannot run.
func (l AttrList) Fits(op store.Op) bool {
	return !l.mustBeShownEmpty(op) || op.Attr("numRegions") != nil
}

// mustBeShownEmpty reports whether the list is empty, and the op's own dictionary would otherwise be read as it.
func (l AttrList) mustBeShownEmpty(op store.Op) bool {
	inDictionary := func(entry store.NamedAttr) bool {
		return entry.Name != l.Names && entry.Name != l.OpName && entry.Name != ods.OperandSegmentSizes
	}
	return op.Attr(l.Names).Len() == 0 && op.Group(l.Types).Len() == 0 && op.Attr("inferredResultTypes") == nil &&
		slices.ContainsFunc(op.Attrs().Entries, inDictionary)
}

func parseAttributes(r *syntax.Reader, args []*syntax.Slot) {
	var names []*store.Attr
	if r.AtBrace() {
		r.Delimited("{}", func() {
			names = append(names, r.Ctx.String(r.Quoted()))
			r.Expect("=")
			args[0].Operands = append(args[0].Operands, r.Operand())
		})
	}
	args[1].Attr = r.Ctx.Array(names...)
}
