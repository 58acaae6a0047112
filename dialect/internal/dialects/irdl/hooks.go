// Package irdl holds what the irdl dialect keeps in code and not in its definitions.
package irdl

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const variadicity = "irdl.variadicity"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	named := syntax.Directive{Parse: parseNamed, Print: printNamed, Fits: fitsNamed}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			// With no list ahead of it, a dictionary would be read as one.
			"irdl.attributes": {Fits: func(op store.Op) bool { return op.NumOperands() > 0 || len(op.Attrs().Entries) == 1 }},
		},
		Directives: map[string]syntax.Directive{
			"AttributesOp":                  {Parse: parseAttributes, Print: printAttributes, Fits: hasEntryForEach},
			"NamedValueList":                named,
			"NamedValueListWithVariadicity": named,
			"SingleBlockRegion":             {Parse: parseBody, Print: printBody, Fits: fitsBody},
		},
	}
}

// parseBody reads a region, which may be left out if its block is empty.
func parseBody(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Regions = []store.Region{r.OptionalRegion(nil)}
	common.EnsureBlock(r, args[0].Regions[0])
}

func printBody(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if body := args[0].Regions[0]; common.Terminator(body).Exists() {
		w.Region(body, 0)
	}
}

func fitsBody(args []*syntax.Slot) bool {
	body := args[0].Regions[0]
	return body.HasOneBlock() && (body.Entry().First().Exists() || body.Entry().NumArgs() == 0)
}

// parseNamed reads "(name: %a, ...)". With a third argument, a value may follow a word such as optional.
func parseNamed(r *syntax.Reader, args []*syntax.Slot) {
	var names, variadicities []*store.Attr
	r.Delimited("()", func() {
		names = append(names, r.Ctx.String(r.Keyword()))
		r.Expect(":")
		if len(args) > 2 {
			words := [...]string{"single", "optional", "variadic"}
			variadicities = append(variadicities, common.EnumAttr(r.Ctx, variadicity, words[max(0, r.AcceptOneOf(words[:]...))]))
		}
		args[0].Operands = append(args[0].Operands, r.Operand())
	})
	args[1].Attr = r.Ctx.Array(names...)
	if len(args) > 2 {
		args[2].Attr = r.Ctx.DialectAttr("irdl.variadicity_array", r.Ctx.Array(variadicities...))
	}
}

func printNamed(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Byte('(')
	w.List(args[0].Values.Len(), func(i int) {
		w.Text(args[1].Attr.Elems[i].Text, ": ")
		if len(args) > 2 {
			if word := common.EnumText(args[2].Attr.Elems[0].Elems[i]); word != "single" {
				w.Text(word, " ")
			}
		}
		w.Value(args[0].Values.At(i))
	})
	w.Byte(')')
}

func fitsNamed(args []*syntax.Slot) bool {
	return hasEntryForEach(args) && (len(args) == 2 || args[2].Attr.Elems[0].Len() == args[0].Values.Len()) &&
		!slices.ContainsFunc(args[1].Attr.Elems, func(name *store.Attr) bool { return !syntax.IsIdentifier(name.Text) })
}

func hasEntryForEach(args []*syntax.Slot) bool { return args[1].Attr.Len() == args[0].Values.Len() }

// parseAttributes reads {"name" = %a, ...} or nothing.
func parseAttributes(r *syntax.Reader, args []*syntax.Slot) {
	var names []*store.Attr
	if r.AtBrace() {
		r.Delimited("{}", func() {
			names = append(names, r.Attr())
			r.Expect("=")
			args[0].Operands = append(args[0].Operands, r.Operand())
		})
	}
	args[1].Attr = r.Ctx.Array(names...)
}

func printAttributes(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Values.Len() == 0 {
		return
	}
	w.Byte('{')
	w.List(args[0].Values.Len(), func(i int) {
		w.Attr(args[1].Attr.Elems[i])
		w.Text(" = ")
		w.Value(args[0].Values.At(i))
	})
	w.Byte('}')
}
