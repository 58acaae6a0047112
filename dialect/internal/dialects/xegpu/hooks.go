// Package xegpu holds what the xegpu dialect keeps in code and not in its definitions.
package xegpu

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		OpsLike: func(def *ods.Op) syntax.Op {
			if def.Attr("const_offsets") != nil {
				return syntax.Op{Fits: fitsLists}
			}
			return syntax.Op{}
		},
		Types: map[string]syntax.Type{
			tensorDesc: {Parse: parseTensorDesc, Print: printDescriptor},
			memDesc:    {Parse: parseMemDesc, Print: printDescriptor},
		},
		Attrs:      map[string]syntax.Attr{memLayout: {Parse: parseMemLayout, Print: printMemLayout}},
		Directives: map[string]syntax.Directive{"OptionalDynamicIndexList": {Parse: parseOffsets, Print: printOffsets}},
	}
}

func parseOffsets(r *syntax.Reader, args []*syntax.Slot) {
	if r.Peek() == '[' {
		list := common.ReadIndexList(r, "[]")
		list.RequireFixed(r)
		args[0].Operands, args[1].Attr = list.Operands, list.Static
	}
}

func printOffsets(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[1].Attr != nil {
		common.WriteIndexList(w, "[]", args[0].Values, args[1].Attr)
	}
}

// fitsLists reports whether each list of constants has a place for each of its operands.
func fitsLists(op store.Op) bool {
	for _, name := range [...]string{"const_offsets", "const_shape", "const_strides"} {
		group := strings.TrimPrefix(name, "const_")
		if op.Def().Attr(name) != nil && common.CheckIndexList(group, op.Group(group), op.Attr(name)) != nil {
			return false
		}
	}
	return (op.Attr("const_shape") == nil) == (op.Attr("const_strides") == nil)
}
