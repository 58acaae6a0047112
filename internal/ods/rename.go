package ods

import (
	"cmp"
	"regexp"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// A Renaming gives a new name to an op or, if Attr is set, to that attribute of it.
type Renaming struct{ Attr, To string }

// Apply returns the definition that the op has after the renaming.
func (r Renaming) Apply(old *Op) *Op {
	def := *old
	def.RenamedFrom = cmp.Or(old.RenamedFrom, old.Name)
	if r.Attr == "" {
		def.Name = r.To
		return &def
	}
	variable := regexp.MustCompile(`\$` + regexp.QuoteMeta(r.Attr) + `\b`)
	def.Formats = mapped.Slice(old.Formats, func(format string) string { return variable.ReplaceAllLiteralString(format, "$"+r.To) })
	def.Attrs = mapped.Slice(old.Attrs, func(a Attribute) Attribute {
		a.Name = r.name(a.Name)
		return a
	})
	def.Operands = mapped.Slice(old.Operands, func(g Group) Group {
		g.SegmentsAttr = r.name(g.SegmentsAttr)
		return g
	})
	def.TypeRules = mapped.Slice(old.TypeRules, func(t TypeRule) TypeRule {
		return TypeRule{From: r.name(t.From), To: r.name(t.To), Transform: r.expr(t.Transform), Loose: t.Loose}
	})
	def.Checks = mapped.Slice(old.Checks, func(c Check) Check { return Check{Name: c.Name, Predicate: r.expr(c.Predicate)} })
	return &def
}

func (r Renaming) name(old string) string {
	if old == r.Attr {
		return r.To
	}
	return old
}

func (r Renaming) expr(e *Expr) *Expr {
	switch {
	case e == nil || len(e.Args) == 0:
		return e
	case e.Func == "ref":
		return Call("ref", Text(r.name(e.Args[0].Text)))
	}
	return Call(e.Func, mapped.Slice(e.Args, r.expr)...)
}
