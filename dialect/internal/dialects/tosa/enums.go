package tosa

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseWithEnums reads the usual syntax of a tosa op, in whose dictionary an enum may be its bare case.
func parseWithEnums(r *syntax.Reader, s *syntax.State) {
	operands := r.Operands()
	if r.AtBrace() {
		seen := map[string]bool{}
		r.Delimited("{}", func() {
			at := r.Pos()
			name := r.KeywordOrQuoted()
			if name == "" || seen[name] {
				r.FailAtf(at, "expected the name of another attribute, but found '%s'", name)
			}
			seen[name] = true
			s.Set(name, readEntryValue(r, s.Name.Def.Attr(name)))
		})
	}
	r.Expect(":")
	t := r.FunctionType()
	s.Add(r.SetTypes(operands, t.Inputs)...)
	s.AddResults(t.Results...)
}

func readEntryValue(r *syntax.Reader, inherent *ods.Attribute) *store.Attr {
	switch {
	case !r.AcceptByte('='):
		return r.Ctx.Unit
	case inherent == nil || inherent.Enum == nil || r.Peek() == '#':
		return r.Attr()
	}
	return r.Ctx.DialectAttr(inherent.Constraint.Class, r.Ctx.Int(r.Ctx.I64, int64(format.ReadEnum(r, inherent.Enum))))
}

func printWithEnums(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Values(op.Operands())
	lead, end := " {", ""
	for _, entry := range op.Attrs().Entries {
		var bare string
		if inherent := op.Def().Attr(entry.Name); inherent != nil && inherent.Enum != nil {
			bare = common.EnumText(entry.Value)
		}
		if entry.Name == "nan_mode" && bare == "PROPAGATE" {
			continue
		}
		w.Text(lead)
		lead, end = ", ", "}"
		w.KeywordOrQuoted(entry.Name)
		w.Text(" = ", bare)
		if bare == "" {
			w.Attr(entry.Value)
		}
	}
	w.Text(end, " : ")
	w.FunctionalType(op.Operands(), op.Results())
}
