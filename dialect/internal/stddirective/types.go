package stddirective

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// bare is a dialect whose types are written with no "!dialect." ahead of them.
type bare string

func (d bare) isType(a *store.Attr) bool {
	return a.IsKind(store.TypeAttr) && a.Value.Kind == store.DialectType && ods.DialectOf(a.Value.Name) == string(d)
}

func (d bare) isTypes(a *store.Attr) bool { return isArrayOf(a, d.isType) }

func (d bare) readType(r *syntax.Reader) *store.Attr {
	name, defs := string(d)+"."+r.PeekKeyword(), r.Ctx.Defs()
	if r.PeekKeyword() == "" {
		r.Expected("a type of the " + string(d) + " dialect, without its '!" + string(d) + ".'")
	}
	if defs.Type(name) == nil {
		r.Failf("the %s dialect has no type '%s'%s", d, name, phrase.Hint(name, defs.TypeNames(string(d))))
	}
	r.Keyword()
	return r.Ctx.TypeAttr(r.TypeBody(name))
}

func (d bare) writeType(w *syntax.Writer, a *store.Attr) {
	w.Text(strings.TrimPrefix(a.Value.Name, string(d)+"."))
	w.TypeBody(a.Value)
}

func (d bare) readTypes(r *syntax.Reader) *store.Attr {
	var types []*store.Attr
	if strings.IndexByte(">)]", r.Peek()) < 0 {
		r.List(func() { types = append(types, d.readType(r)) })
	}
	return r.Ctx.Array(types...)
}

func (d bare) writeTypes(w *syntax.Writer, types *store.Attr) {
	w.List(len(types.Elems), func(i int) { d.writeType(w, types.Elems[i]) })
}

func isTypes(a *store.Attr) bool {
	return isArrayOf(a, func(t *store.Attr) bool { return t.IsKind(store.TypeAttr) }) && len(a.Elems) > 0
}

// readLeadingTypes reads at least one type, and leaves a comma that no type follows.
func readLeadingTypes(r *syntax.Reader) *store.Attr {
	var types []*store.Attr
	end := r.End()
	for t := r.Type(); t != nil; t = r.OptionalType() {
		types, end = append(types, r.Ctx.TypeAttr(t)), r.End()
		if !r.AcceptByte(',') {
			break
		}
	}
	r.Seek(end)
	return r.Ctx.Array(types...)
}

func writeTypes(w *syntax.Writer, types *store.Attr) {
	w.List(len(types.Elems), func(i int) { w.Type(types.Elems[i].Value) })
}

// redundantTypes reads types that the op holds elsewhere, and drops them. A format that has it is never printed.
func redundantTypes() format.Directive {
	return format.Directive{
		Directive: syntax.Directive{
			Parse: func(r *syntax.Reader, _ []*syntax.Slot) { r.Types() },
			Print: func(*syntax.Writer, store.Op, []*syntax.Slot) {},
		},
		Takes: []string{""},
		Fits:  func([]*syntax.Slot) bool { return false },
	}
}
