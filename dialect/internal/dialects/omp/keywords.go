package omp

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// readCase reads a case of the enum that the named attribute holds.
func readCase(r *syntax.Reader, name string) *store.Attr {
	value := format.ReadEnum(r, r.Ctx.Defs().Attr(name).Params[0].Enum)
	return r.Ctx.DialectAttr(name, r.Ctx.Int(r.Ctx.I64, int64(value)))
}

// parseCase takes the attribute, and the name of its definition.
func parseCase(r *syntax.Reader, args []*syntax.Slot) {
	name := strings.Trim(args[len(args)-1].Text, `"`)
	if def := r.Ctx.Defs().Attr(name); def == nil || len(def.Params) != 1 || def.Params[0].Enum == nil {
		r.Failf("custom<ClauseAttr> needs an attribute that holds an enum")
	}
	args[0].Attr = readCase(r, name)
}

func printCase(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Text(common.EnumText(args[0].Attr))
}

// granularity returns the directive for "strict, %a: t", whose first word is optional and is kept in the named attribute.
func granularity(name string) syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) {
			if !r.AtOperand() {
				args[0].Attr = readCase(r, name)
				r.Expect(",")
			}
			common.ReadTypedInto(r, args[1:])
		},
		Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
			if args[0].Attr != nil {
				w.Text(common.EnumText(args[0].Attr), ", ")
			}
			w.Values(args[1].Values)
			w.Text(": ")
			w.Types(args[2].Types)
		},
		Fits: func(args []*syntax.Slot) bool { return args[1].Values.Len() > 0 },
	}
}

// parseOrder reads "concurrent" or "reproducible:concurrent".
func parseOrder(r *syntax.Reader, args []*syntax.Slot) {
	if !r.At("concurrent") {
		args[1].Attr = readCase(r, "omp.order_mod")
		r.Expect(":")
	}
	args[0].Attr = readCase(r, "omp.orderkind")
}

func printOrder(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[1].Attr != nil {
		w.Text(common.EnumText(args[1].Attr), ":")
	}
	w.Text(common.EnumText(args[0].Attr))
}

func fitsOrder(args []*syntax.Slot) bool { return args[0].Attr != nil }

func takesChunk(kind *store.Attr) bool {
	return slices.Contains([]string{"static", "dynamic", "guided"}, common.EnumText(kind))
}

// parseSchedule reads "dynamic = %chunk : t, monotonic, simd", of which only the kind is required.
// It takes the kind, the modifier, the flag for simd, the chunk and its type.
func parseSchedule(r *syntax.Reader, args []*syntax.Slot) {
	const modifier = "omp.sched_mod"
	args[0].Attr = readCase(r, "omp.schedulekind")
	if takesChunk(args[0].Attr) && r.AcceptByte('=') {
		common.ReadTypedInto(r, args[3:])
	}
	if !r.AcceptByte(',') {
		return
	}
	if r.At("simd") {
		args[1].Attr = common.EnumAttr(r.Ctx, modifier, "none")
	} else {
		args[1].Attr = readCase(r, modifier)
		if !r.AcceptByte(',') {
			return
		}
	}
	r.Expect("simd")
	args[2].Attr = r.Ctx.Unit
}

func printSchedule(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Text(common.EnumText(args[0].Attr))
	if args[3].Values.Len() > 0 {
		w.Text(" = ")
		w.TypedValues(args[3].Values)
	}
	if args[1].Attr != nil {
		w.Text(", ", common.EnumText(args[1].Attr))
	}
	if args[2].Attr != nil {
		w.Text(", simd")
	}
}

func fitsSchedule(args []*syntax.Slot) bool {
	return args[0].Attr != nil && (args[3].Values.Len() == 0 || takesChunk(args[0].Attr)) && common.EnumText(args[1].Attr) != "simd"
}

// hintWords returns the word for each bit of a synchronization hint.
func hintWords() []string {
	return []string{"uncontended", "contended", "nonspeculative", "speculative"}
}

func parseHint(r *syntax.Reader, args []*syntax.Slot) {
	var hint int64
	if !r.Accept("none") {
		r.List(func() { hint |= 1 << r.OneOf(hintWords()...) })
	}
	args[0].Attr = r.Ctx.Int(r.Ctx.I64, hint)
}

func printHint(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	var words []string
	for bit, word := range hintWords() {
		if args[0].Attr.Int&(1<<bit) != 0 {
			words = append(words, word)
		}
	}
	writeWords(w, words)
}

func fitsHint(args []*syntax.Slot) bool { return args[0].Attr.Int>>len(hintWords()) == 0 }

// writeWords writes the words for the bits that are set, or none.
func writeWords(w *syntax.Writer, words []string) {
	if len(words) == 0 {
		w.Text("none")
	}
	w.List(len(words), func(i int) { w.Text(words[i]) })
}
