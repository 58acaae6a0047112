package llvm

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	globalType  = "global_type"
	globalValue = "value"
	aliasType   = "alias_type"
)

// readStorage reads the keywords that a global and an alias start with.
func readStorage(r *syntax.Reader, s *syntax.State) {
	readKeyword(r, s, linkage)
	readKeyword(r, s, visibility)
	readFlag(r, s, "thread_local", threadLocal)
	readKeyword(r, s, unnamedAddr)
}

func writeStorage(w *syntax.Writer, op store.Op) {
	writeKeyword(w, op, linkage, "")
	writeKeyword(w, op, visibility, "")
	writeFlag(w, op, "thread_local", threadLocal)
	writeKeyword(w, op, unnamedAddr, "")
}

func parseGlobal(r *syntax.Reader, s *syntax.State) {
	readStorage(r, s)
	readFlag(r, s, constant, constant)
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	r.Expect("(")
	if !r.AcceptByte(')') {
		s.Set(globalValue, r.Attr())
		r.Expect(")")
	}
	readClause(r, s, comdat)
	r.AttrDict(s)
	implyLinkage(r.Ctx, s)
	if t := typeOfText(s.Get(globalValue)); t != nil && r.Peek() != ':' {
		s.Set(globalType, r.Ctx.TypeAttr(t))
		s.AddRegion(r.Editor.NewRegion())
		return
	}
	s.Set(globalType, r.Ctx.TypeAttr(r.ColonType()))
	s.AddRegion(r.OptionalRegion(nil))
}

// typeOfText returns the type of a global whose value is a string, and nil for any other value.
func typeOfText(value *store.Attr) *store.Type {
	if !value.IsKind(store.StringAttr) {
		return nil
	}
	ctx := value.Context()
	return arrayOf(ctx, ctx.TypeAttr(ctx.I8), uint64(len(value.Text)))
}

func printGlobal(w *syntax.Writer, op store.Op) {
	writeStorage(w, op)
	writeFlag(w, op, constant, constant)
	writeSymbol(w, op)
	value := op.Attr(globalValue)
	w.Byte('(')
	if value != nil {
		w.Attr(value)
	}
	w.Byte(')')
	writeClause(w, comdat, op.Attr(comdat))
	w.AttrDict(op, linkage, visibility, threadLocal, unnamedAddr, constant, common.SymbolName, globalValue, comdat, globalType)
	if t := op.Attr(globalType).Value; t != typeOfText(value) {
		w.ColonType(t)
		common.WriteBody(w, op)
	}
}

func verifyGlobal(op store.Op) error {
	value, t := op.Attr(globalValue), op.Attr(globalType).Value
	if text := typeOfText(value); text != nil && !holdsText(t, value) {
		return fmt.Errorf("expected the type '%s' for its string, but found '%s'", text, t)
	}
	if op.Region(0).IsEmpty() {
		return nil
	}
	if value != nil {
		return errors.New("expected either a value or an initializer, but found both")
	}
	if end := common.Terminator(op.Region(0)); end.Is("llvm.return") {
		if err := common.CheckTypes("returned value", end.Operands(), []*store.Type{t}, "the type of the global"); err != nil {
			return err
		}
	}
	return verifyInitializer(op)
}

func verifyInitializer(op store.Op) error {
	return common.CheckNoEffects(op, "the initializer")
}

func hasNoEntryArgs(op store.Op) bool {
	entry := op.Region(0).Entry()
	return !entry.Exists() || entry.NumArgs() == 0
}

func parseAlias(r *syntax.Reader, s *syntax.State) {
	readStorage(r, s)
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	r.AttrDict(s)
	implyLinkage(r.Ctx, s)
	s.Set(aliasType, r.Ctx.TypeAttr(r.ColonType()))
	s.AddRegion(r.Region(nil))
}

func printAlias(w *syntax.Writer, op store.Op) {
	writeStorage(w, op)
	writeSymbol(w, op)
	w.AttrDict(op, linkage, visibility, threadLocal, unnamedAddr, common.SymbolName, aliasType)
	w.ColonType(op.Attr(aliasType).Value)
	common.WriteBody(w, op)
}

func verifyAddressOf(op store.Op) error {
	target, err := common.Resolve(op, op.Attr("global_name"), "llvm.mlir.global", "llvm.mlir.alias", funcOp, "llvm.mlir.ifunc")
	if !target.Is("llvm.mlir.global") {
		return err
	}
	t, space := op.Result(0).Type(), target.Attr("addr_space")
	if t.Is(pointerType) && space.IsKind(store.IntegerAttr) && t.Params[0] != nil && t.Params[0].Int != space.Int {
		return fmt.Errorf("expected a pointer into the global's address space %d, but found '%s'", space.Int, t)
	}
	return nil
}
