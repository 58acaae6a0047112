package wasmssa

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	exported     = "exported"
	functionType = "functionType"
)

// parseFunc reads a function whose arguments are references to locals. Its type has what they hold.
func parseFunc(r *syntax.Reader, s *syntax.State) {
	if r.Accept(exported) {
		s.Set(exported, r.Ctx.Unit)
	}
	common.ReadVisibility(r, s)
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	sig := common.ReadSignature(r, false)
	inputs := common.TypesOf(sig.Args)
	for i, t := range inputs {
		if t.Is(localType) {
			inputs[i] = t.Params[0].Value
		}
	}
	s.Set(functionType, r.Ctx.TypeAttr(r.Ctx.FunctionType(inputs, common.TypesOf(sig.Results))))
	r.AttrDictWithKeyword(s)
	sig.SetAttrs(r.Ctx, s)
	s.AddRegion(common.ReadBody(r, sig))
}

func printFunc(w *syntax.Writer, op store.Op) {
	if op.Attr(exported) != nil {
		w.Text(" ", exported)
	}
	common.WriteVisibility(w, op)
	w.Byte(' ')
	w.SymbolName(op.Attr(common.SymbolName).Text)
	t := op.Attr(functionType).Value
	common.WriteSignature(w, op, t.Inputs, t.Results, false)
	w.AttrDictWithKeyword(op, common.SymbolName, common.SymbolVisibility, common.ArgAttrs, common.ResultAttrs, functionType, exported)
	common.WriteBody(w, op)
}

func verifyFunc(op store.Op) error {
	t := op.Attr(functionType).Value
	locals := make([]*store.Type, len(t.Inputs))
	for i, input := range t.Inputs {
		locals[i] = localOf(input)
	}
	return common.CheckSignature(op, locals, t.Results)
}
