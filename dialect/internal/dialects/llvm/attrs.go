package llvm

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	dwarfEncoding  = "llvm.DwarfEncoding"
	dwarfOperation = "llvm.DwarfOperation"
	rangeAttr      = "llvm.constant_range"
	memberAttr     = "llvm.tbaa_member"
)

func attrHooks() map[string]syntax.Attr {
	dwarf := syntax.Attr{Params: map[string]syntax.Directive{
		"tag":               dwarfConstant("llvm.DwarfTag"),
		"encoding":          dwarfConstant(dwarfEncoding),
		"sourceLanguage":    dwarfConstant("llvm.DwarfLanguage"),
		"callingConvention": dwarfConstant("llvm.DwarfCallingConvention"),
		"opcode":            dwarfConstant(dwarfOperation),
	}}
	return map[string]syntax.Attr{
		"llvm.di_basic_type":      dwarf,
		"llvm.di_compile_unit":    dwarf,
		"llvm.di_composite_type":  dwarf,
		"llvm.di_derived_type":    dwarf,
		"llvm.di_expression_elem": dwarf,
		"llvm.di_imported_entity": dwarf,
		"llvm.di_string_type":     dwarf,
		"llvm.di_subroutine_type": dwarf,
		"llvm.tbaa_type_desc":     {Params: map[string]syntax.Directive{"members": {Parse: parseMembers, Print: printMembers}}},
		rangeAttr:                 {Parse: parseRange, Print: printRange},
	}
}

// dwarfConstant is the syntax of an integer parameter that is written as its name in one of the enums of dwarf.td.
func dwarfConstant(enum string) syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = readCase(r, enum) },
		Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Text(caseText(w.Ctx, enum, args[0].Attr)) },
	}
}

// readCase reads a case of the named enum as an i64.
func readCase(r *syntax.Reader, enum string) *store.Attr {
	return r.Ctx.Int(r.Ctx.I64, int64(format.ReadEnum(r, r.Ctx.Defs().Enum(enum))))
}

func caseText(ctx *store.Context, enum string, value *store.Attr) string {
	text, _ := ctx.Defs().Enum(enum).Text(uint64(value.Int))
	return text
}

// takesEncoding reports whether the arguments of the DWARF operation, after the first, are type encodings.
func takesEncoding(opcode *store.Attr) bool {
	return caseText(opcode.Context(), dwarfOperation, opcode) == "DW_OP_LLVM_convert"
}

func parseExpressionArgs(r *syntax.Reader, args []*syntax.Slot) {
	var values []*store.Attr
	r.List(func() {
		if len(values) > 0 && !r.AtNumber() && takesEncoding(args[0].Attr) {
			values = append(values, readCase(r, dwarfEncoding))
		} else {
			values = append(values, builtin.ReadInteger(r, r.Ctx.I64))
		}
	})
	args[1].Attr = r.Ctx.Array(values...)
}

func printExpressionArgs(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	values := args[1].Attr.Elems
	w.List(len(values), func(i int) {
		if name := caseText(w.Ctx, dwarfEncoding, values[i]); i > 0 && name != "" && takesEncoding(args[0].Attr) {
			w.Text(name)
		} else {
			w.Uint(uint64(values[i].Int))
		}
	})
}

func parseMembers(r *syntax.Reader, args []*syntax.Slot) {
	var members []*store.Attr
	r.Delimited("{}", func() {
		at := r.Pos()
		member := r.StrippedAttr(memberAttr)
		if !member.Is(memberAttr) {
			r.FailAtf(at, "expected a member such as <#type, 0>, but found '%s'", member)
		}
		members = append(members, member)
	})
	args[0].Attr = r.Ctx.Array(members...)
}

func printMembers(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	members := args[0].Attr.Elems
	w.Byte('{')
	w.List(len(members), func(i int) { w.StrippedAttr(members[i]) })
	w.Byte('}')
}

// parseRange reads "<i32, 0, 8>", and keeps each bound as an integer of that width.
func parseRange(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<")
	t := r.Ctx.IntType(r.TypeOfKind(store.IntegerType, "an integer type").BitWidth())
	r.Expect(",")
	lower := builtin.ReadInteger(r, t)
	r.Expect(",")
	upper := builtin.ReadInteger(r, t)
	r.Expect(">")
	return r.Ctx.DialectAttr(rangeAttr, lower, upper)
}

func printRange(w *syntax.Writer, a *store.Attr) {
	w.Byte('<')
	w.Type(a.Elems[0].Type)
	for _, bound := range a.Elems {
		w.Text(", ")
		writeSigned(w, bound)
	}
	w.Byte('>')
}

func writeSigned(w *syntax.Writer, value *store.Attr) {
	switch {
	case value.Big != nil:
		w.Buf = value.Big.Append(w.Buf, 10)
	case value.Type.Width == 1 && value.Int != 0:
		w.Int(-1)
	default:
		w.Int(value.Int)
	}
}
