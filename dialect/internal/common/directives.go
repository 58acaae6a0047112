// Package common holds the syntax and the checks that many dialects share.
//
// A check may meet ops, other than the one being verified, that have not been verified yet, and so assumes nothing of them.
package common

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/affine"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Directives returns the custom directives that any dialect's formats may name.
func Directives() map[string]syntax.Directive {
	return map[string]syntax.Directive{
		"DynamicIndexList": {Parse: parseDynamicIndexList, Print: printDynamicIndexList},
		"DimensionList":    {Parse: parseDimensionList, Print: printDimensionList},
		"AffineMap":        {Parse: parseBareMap, Print: printBareMap},
	}
}

// bracketsOf returns the delimiter that the last of a directive's C++ arguments names.
func bracketsOf(args []*syntax.Slot) string {
	if strings.Contains(args[len(args)-1].Text, "Paren") {
		return "()"
	}
	return "[]"
}

// parseDynamicIndexList takes the operands, the integers, and then perhaps the scalable flags or the operands' types.
func parseDynamicIndexList(r *syntax.Reader, args []*syntax.Slot) {
	list := ReadIndexList(r, bracketsOf(args))
	args[0].Operands, args[1].Attr = list.Operands, list.Static
	if len(args) > 2 && args[2].Text == "" {
		args[2].Attr, args[2].Types = list.ScalableFlags(r.Ctx), list.Types()
	} else {
		list.RequireFixed(r)
	}
}

func printDynamicIndexList(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	style := IndexListStyle{Brackets: bracketsOf(args)}
	if len(args) > 2 {
		style.Scalable, style.Typed = args[2].Attr, len(args[2].Types) > 0
	}
	style.Write(w, args[0].Values, args[1].Attr)
}

// parseDimensionList reads sizes such as 4x?x8, or [] for none.
func parseDimensionList(r *syntax.Reader, args []*syntax.Slot) {
	var sizes []int64
	if r.AcceptByte('[') {
		r.Expect("]")
	} else {
		sizes = builtin.ReadDimensions(r, true, false)
		if len(sizes) == 0 {
			r.Expected("sizes such as 4x?, or [] for none")
		}
	}
	args[0].Attr = r.Ctx.IntArray(r.Ctx.I64, sizes...)
}

func printDimensionList(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr.Len() == 0 {
		w.Text("[]")
		return
	}
	builtin.WriteDimensions(w, Ints(args[0].Attr))
}

// parseBareMap reads a parameter of the C++ type AffineMap, which has no affine_map<...> around it.
func parseBareMap(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = r.Ctx.AffineMap(builtin.ReadAffineMap(r, false))
}

func printBareMap(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	affine.Printer{Buf: &w.Buf}.Map(args[0].Attr.Map)
}
