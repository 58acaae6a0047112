package spirv

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	addressingModel = "addressing_model"
	memoryModel     = "memory_model"
	triple          = "vce_triple"
	functionControl = "function_control"
	descriptorSet   = "descriptor_set"
	binding         = "binding"
	builtIn         = "built_in"
	initializer     = "initializer"
)

// readNamedCase reads the op's enum attribute of that name.
func readNamedCase(r *syntax.Reader, s *syntax.State, name string) {
	s.Set(name, readEnumAttr(r, s.Name.Def.Attr(name).Constraint.Class))
}

// writeName writes a space and the op's symbol name, if it has one.
func writeName(w *syntax.Writer, op store.Op) {
	if name := op.Attr(common.SymbolName); name != nil {
		w.Byte(' ')
		w.SymbolName(name.Text)
	}
}

func parseModule(r *syntax.Reader, s *syntax.State) {
	if r.Peek() == '@' {
		s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	}
	readNamedCase(r, s, addressingModel)
	readNamedCase(r, s, memoryModel)
	if r.Accept("requires") {
		s.Set(triple, readAttrNamed(r, "spirv.vce"))
	}
	r.AttrDictWithKeyword(s)
	body := r.Region(nil)
	common.EnsureBlock(r, body)
	s.AddRegion(body)
}

func printModule(w *syntax.Writer, op store.Op) {
	writeName(w, op)
	w.Text(" ", common.CaseOf(op, addressingModel), " ", common.CaseOf(op, memoryModel))
	if required := op.Attr(triple); required != nil {
		w.Text(" requires ")
		w.Attr(required)
	}
	w.AttrDictWithKeyword(op, common.SymbolName, addressingModel, memoryModel, triple)
	w.Byte(' ')
	w.Region(op.Region(0), 0)
}

// parseFunc reads a function, or a graph, which has no function control.
func parseFunc(r *syntax.Reader, s *syntax.State) {
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	sig := common.ReadSignature(r, false)
	s.Set(common.FunctionType, r.Ctx.TypeAttr(sig.Type(r.Ctx)))
	if s.Name.Def.IsInherent(functionControl) {
		readNamedCase(r, s, functionControl)
	}
	r.AttrDictWithKeyword(s)
	sig.SetAttrs(r.Ctx, s)
	s.AddRegion(r.OptionalRegion(sig.EntryArgs()))
}

func printFunc(w *syntax.Writer, op store.Op) {
	writeName(w, op)
	t := common.FunctionTypeOf(op)
	common.WriteSignature(w, op, t.Inputs, t.Results, false)
	if op.Def().IsInherent(functionControl) {
		w.Text(` "`, common.CaseOf(op, functionControl), `"`)
		common.WriteFunctionAttrs(w, op, functionControl)
	} else {
		common.WriteFunctionAttrs(w, op)
	}
	common.WriteBody(w, op)
}

func parseGlobal(r *syntax.Reader, s *syntax.State) {
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	if r.Accept(initializer) {
		r.Expect("(")
		s.Set(initializer, readSymbol(r))
		r.Expect(")")
	}
	if r.Accept("bind") {
		r.Expect("(")
		s.Set(descriptorSet, builtin.ReadInteger(r, r.Ctx.I32))
		r.Expect(",")
		s.Set(binding, builtin.ReadInteger(r, r.Ctx.I32))
		r.Expect(")")
	}
	if r.Accept(builtIn) {
		r.Expect("(")
		s.Set(builtIn, r.Ctx.String(r.Quoted()))
		r.Expect(")")
	}
	r.AttrDict(s)
	s.Set("type", r.Ctx.TypeAttr(readPointerType(r)))
}

func printGlobal(w *syntax.Writer, op store.Op) {
	writeName(w, op)
	shown := append(make([]string, 0, 6), common.SymbolName, "type", initializer, builtIn)
	if initial := op.Attr(initializer); initial != nil {
		w.Text(" initializer(")
		w.Attr(initial)
		w.Byte(')')
	}
	if set, slot := op.Attr(descriptorSet), op.Attr(binding); set != nil && slot != nil {
		shown = append(shown, descriptorSet, binding)
		w.Text(" bind(")
		w.Ints([]int64{set.Int, slot.Int})
		w.Byte(')')
	}
	if name := op.Attr(builtIn); name != nil {
		w.Text(" built_in(")
		w.Quoted(name.Text)
		w.Byte(')')
	}
	w.AttrDict(op, shown...)
	w.ColonType(op.Attr("type").Value)
}

func verifyGlobal(op store.Op) error {
	if t := op.Attr("type").Value; !t.Is(pointerType) {
		return fmt.Errorf(wantedPointer, t)
	}
	return nil
}

func nameAddress(op store.Op, name func(store.Value, string)) {
	if variable := op.Attr("variable"); variable != nil {
		name(op.Result(0), variable.Text+"_addr")
	}
}
