package llvm

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	funcOp      = "llvm.func"
	comdat      = "comdat"
	vscaleRange = "vscale_range"
)

func parseFunc(r *syntax.Reader, s *syntax.State) {
	for _, name := range [...]string{linkage, visibility, unnamedAddr, convention} {
		readKeyword(r, s, name)
	}
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	sig := common.ReadSignature(r, true)
	s.Set(common.FunctionType, r.Ctx.TypeAttr(typeOfSignature(r, sig)))
	if r.Accept(vscaleRange) {
		r.Expect("(")
		least := builtin.ReadInteger(r, r.Ctx.I32)
		r.Expect(",")
		s.Set(vscaleRange, r.Ctx.DialectAttr("llvm.vscale_range", least, builtin.ReadInteger(r, r.Ctx.I32)))
		r.Expect(")")
	}
	readClause(r, s, comdat)
	r.AttrDictWithKeyword(s)
	implyLinkage(r.Ctx, s)
	sig.SetAttrs(r.Ctx, s)
	s.AddRegion(r.OptionalRegion(sig.EntryArgs()))
}

func typeOfSignature(r *syntax.Reader, sig common.Signature) *store.Type {
	ctx := r.Ctx
	inputs := make([]*store.Attr, len(sig.Args))
	for i, arg := range sig.Args {
		if arg.Type.Is(voidType) || arg.Type.Is(functionType) {
			r.FailAtf(arg.At, "expected a type that can be an argument, but found '%s'", arg.Type)
		}
		inputs[i] = ctx.TypeAttr(arg.Type)
	}
	result := onlyResult(r, sig)
	if result == nil {
		result = ctx.DialectType(voidType)
	}
	return ctx.DialectType(functionType, ctx.TypeAttr(result), ctx.Array(inputs...), ctx.Bool(sig.Variadic))
}

// onlyResult returns the type of a signature's result, or nil if it has none.
func onlyResult(r *syntax.Reader, sig common.Signature) *store.Type {
	if len(sig.Results) == 0 {
		return nil
	}
	if len(sig.Results) > 1 {
		r.FailAtf(sig.Results[1].At, "expected at most one result, but found %d", len(sig.Results))
	}
	return sig.Results[0].Type
}

func printFunc(w *syntax.Writer, op store.Op) {
	writeKeyword(w, op, linkage, "external")
	writeKeyword(w, op, visibility, "")
	writeKeyword(w, op, unnamedAddr, "")
	writeKeyword(w, op, convention, "ccc")
	writeSymbol(w, op)
	t := typeOfFunc(op)
	common.WriteSignature(w, op, appendInputs(nil, t), resultsOf(t), isVariadic(t))
	if bounds := op.Attr(vscaleRange); bounds != nil {
		w.Text(" ", vscaleRange, "(")
		w.Ints([]int64{bounds.Elems[0].Int, bounds.Elems[1].Int})
		w.Byte(')')
	}
	writeClause(w, comdat, op.Attr(comdat))
	common.WriteFunctionAttrs(w, op, linkage, visibility, unnamedAddr, convention, vscaleRange, comdat)
	common.WriteBody(w, op)
}

func fitsFunc(op store.Op) bool {
	bounds, i32 := op.Attr(vscaleRange), op.Context().I32
	return bounds == nil || bounds.Elems[0].IsIntOf(i32) && bounds.Elems[1].IsIntOf(i32)
}

func writeSymbol(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.SymbolName(op.Attr(common.SymbolName).Text)
}

// typeOfFunc returns the type of an llvm.func, and nil for any other op or one that has none.
func typeOfFunc(op store.Op) *store.Type {
	if !op.Is(funcOp) {
		return nil
	}
	if a := op.Attr(common.FunctionType); a.IsKind(store.TypeAttr) && a.Value.Is(functionType) {
		return a.Value
	}
	return nil
}

func verifyFunc(op store.Op) error {
	t := typeOfFunc(op)
	if t == nil {
		return errors.New("expected an !llvm.func in 'function_type'")
	}
	if kind := common.CaseOf(op, linkage); op.Region(0).IsEmpty() && kind != "" && kind != "external" && kind != "extern_weak" {
		return fmt.Errorf("expected the linkage 'external' or 'extern_weak' for a function with no body, but found '%s'", kind)
	}
	return common.CheckSignature(op, appendInputs(nil, t), resultsOf(t))
}

func verifyReturn(op store.Op) error {
	if t := typeOfFunc(op.Parent()); t != nil {
		return common.CheckTypes("operand", op.Operands(), resultsOf(t), "the result of the function")
	}
	return nil
}
