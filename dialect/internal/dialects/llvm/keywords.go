package llvm

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The attributes that are written as a bare keyword ahead of a symbol or a callee.
const (
	linkage     = "linkage"
	visibility  = "visibility_"
	unnamedAddr = "unnamed_addr"
	convention  = "CConv"
	tailCall    = "TailCallKind"
	threadLocal = "thread_local_"
	constant    = "constant"
)

const linkageAttr = "llvm.linkage"

// readKeyword reads a case of the op's enum attribute, if one is next.
func readKeyword(r *syntax.Reader, s *syntax.State, name string) {
	word := r.PeekKeyword()
	if word == "" {
		return
	}
	var value *store.Attr
	if attr := s.Name.Def.Attr(name); attr.Kind != ods.AttrIntEnum {
		value = common.EnumAttr(r.Ctx, attr.Constraint.Class, word)
	} else if number, found := attr.Enum.Value(word); found {
		value = r.Ctx.Int(r.Ctx.I64, int64(number))
	}
	if value != nil {
		r.Keyword()
		s.Set(name, value)
	}
}

// writeKeyword writes a space and the case of the op's enum attribute, unless that is the implied one.
func writeKeyword(w *syntax.Writer, op store.Op, name, implied string) {
	if word := common.CaseOf(op, name); word != "" && word != implied {
		w.Text(" ", word)
	}
}

// readFlag gives the op a unit attribute if the keyword is next.
func readFlag(r *syntax.Reader, s *syntax.State, keyword, name string) {
	if r.Accept(keyword) {
		s.Set(name, r.Ctx.Unit)
	}
}

func writeFlag(w *syntax.Writer, op store.Op, keyword, name string) {
	if op.Attr(name) != nil {
		w.Text(" ", keyword)
	}
}

func externalLinkage(ctx *store.Context) *store.Attr {
	return common.EnumAttr(ctx, linkageAttr, "external")
}

// implyLinkage gives a symbol the attributes that its syntax implies and its definition does not.
func implyLinkage(ctx *store.Context, s *syntax.State) {
	if s.Get(linkage) == nil {
		s.Set(linkage, externalLinkage(ctx))
	}
	if s.Get(unnamedAddr) == nil {
		s.Set(unnamedAddr, ctx.Int(ctx.I64, 0))
	}
}

func parseLinkage(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = common.EnumAttr(r.Ctx, linkageAttr, r.PeekKeyword())
	if args[0].Attr != nil {
		r.Keyword()
	} else {
		args[0].Attr = externalLinkage(r.Ctx)
	}
}

func printLinkage(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Text(common.EnumText(args[0].Attr))
}

// readClause reads "keyword(attribute)", if that is next, into the attribute of the same name.
func readClause(r *syntax.Reader, s *syntax.State, keyword string) {
	if r.Accept(keyword) {
		r.Expect("(")
		s.Set(keyword, r.Attr())
		r.Expect(")")
	}
}

// writeClause writes " keyword(value)", if there is a value.
func writeClause(w *syntax.Writer, keyword string, value *store.Attr) {
	if value != nil {
		w.Text(" ", keyword, "(")
		w.Attr(value)
		w.Byte(')')
	}
}
