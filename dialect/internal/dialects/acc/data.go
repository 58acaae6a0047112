package acc

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// flangPointee returns the text of what one of Flang's pointer types points to, or "" for any other type.
// Flang writes most of the IR that holds this dialect, and its types are opaque to us.
func flangPointee(t *store.Type) string {
	mnemonic, rest, _ := strings.Cut(t.Text, "<")
	if t.Kind != store.OpaqueType || t.Name != "fir" || !slices.Contains([]string{"ref", "ptr", "heap", "llvm_ptr"}, mnemonic) {
		return ""
	}
	return strings.TrimSuffix(rest, ">")
}

func isPointer(t *store.Type) bool {
	return t.Kind == store.MemRefType || t.Is("llvm.ptr") || flangPointee(t) != ""
}

// writeOpening writes the keyword for a pointer or for any other value, a parenthesis and the value.
func writeOpening(w *syntax.Writer, v store.Value, pointer, other string) {
	if isPointer(v.Type()) {
		w.Text(pointer, "(")
	} else {
		w.Text(other, "(")
	}
	w.Value(v)
}

func parseAccVar(r *syntax.Reader, args []*syntax.Slot) {
	r.OneOf("accPtr", "accVar")
	r.Expect("(")
	common.ReadTypedInto(r, args)
	r.Expect(")")
}

func printAccVar(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeOpening(w, args[0].Values.At(0), "accPtr", "accVar")
	w.ColonType(args[1].Types[0])
	w.Byte(')')
}

// parseVar reads "varPtr(%a", whose parenthesis parseVarType closes.
func parseVar(r *syntax.Reader, args []*syntax.Slot) {
	r.OneOf("varPtr", "var")
	r.Expect("(")
	args[0].Operands = r.OneOperand()
}

func printVar(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeOpening(w, args[0].Values.At(0), "varPtr", "var")
}

// parseVarType reads "t) varType(u)". The last part may be left out if u is what t points to, or is t and no pointer.
func parseVarType(r *syntax.Reader, args []*syntax.Slot) {
	start, t := r.Pos(), r.Type()
	text := r.Text()[start:r.End()]
	r.Expect(")")
	held := t
	switch pointee := flangPointee(t); {
	case r.Accept("varType"):
		r.Expect("(")
		held = r.Type()
		r.Expect(")")
	case t.Kind == store.MemRefType:
		held = t.Elem
	case pointee != "" && strings.HasSuffix(text, pointee+">"):
		end := r.End()
		r.Seek(start + len(text) - len(pointee+">"))
		held = r.Type()
		r.Seek(end)
	case isPointer(t):
		r.Expected("'varType', since the pointer's type does not say what it points to")
	}
	args[0].Types, args[1].Attr = []*store.Type{t}, r.Ctx.TypeAttr(held)
}

func printVarType(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	t, held := args[0].Types[0], args[1].Attr.Value
	w.Type(t)
	w.Byte(')')
	if !impliesVarType(t, held) {
		w.Text(" varType(")
		w.Type(held)
		w.Byte(')')
	}
}

func impliesVarType(t, held *store.Type) bool {
	if t.Kind == store.MemRefType {
		return held == t.Elem
	}
	if pointee := flangPointee(t); pointee != "" {
		return held.String() == pointee
	}
	return held == t && !isPointer(t)
}

func parseRecipe(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = r.Attr() }

func printRecipe(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Attr(args[0].Attr) }
