package verify_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestAnOpLikeASoundOneMayBeAtFault(t *testing.T) {
	for want, text := range map[string]string{
		"in.mlir:2:25: error: 'func.call' op is not valid: refers to @g": `module { func.func private @g() func.func @f() { call @g() : () -> () return } }
module { func.func @f(){call @g() : () -> () return } }`,
		"in.mlir:2:17: error: 'func.call' op is not valid: refers to @g": `"my.holder"() ({ func.call @g() : () -> () }) : () -> ()
module {        func.call @g() : () -> () }`,
		"in.mlir:2:17: error: 'llvm.linker_options' op is not valid": `llvm.linker_options ["a"]
llvm.func @f() {llvm.linker_options ["a"] llvm.return }`,
		"in.mlir:2:7: error: 'cf.br' op needs 1 successor": `func.func @f() { "cf.br"()[^a] : () -> ()
^a:   "cf.br"()[^a, ^a] : () -> () }`,
	} {
		_, err := parser.Parse("in.mlir", []byte(text), parser.Strict())
		require.ErrorContains(t, err, want)
	}
}

func TestAnEditMayUpsetAnUneditedOp(t *testing.T) {
	const text = `
module @kernels {
  func.func private @callee()
  func.func @caller() {
    call @callee() : () -> ()
    return
  }
  func.func @branches() -> i32 {
    cf.br ^first
  ^first:
    %one = arith.constant 1 : i32
    cf.br ^second
  ^second:
    return %one : i32
  }
}`
	for want, change := range map[string]func(e *store.Editor, table store.Op){
		"refers to @callee, which is not defined": func(e *store.Editor, table store.Op) { e.Erase(table.Symbol("callee")) },
		"defines the symbol 'branches' a second time": func(e *store.Editor, table store.Op) {
			e.SetAttr(table.Symbol("caller"), store.SymbolName, table.Context().String("branches"))
		},
		"does not dominate this use": func(e *store.Editor, table store.Op) {
			body := table.Symbol("branches").Region(0)
			old := body.Entry().Last()
			e.Append(body.Entry(), &store.OpState{Name: old.Name(), Successors: []store.Block{body.Last()}})
			e.Erase(old)
		},
	} {
		module, err := parser.Parse("in.mlir", []byte(text))
		require.NoError(t, err)
		m := inside(module)
		editor := m.Edit(store.Op{})
		change(editor, m.Top)
		editor.Close()
		fault := verify.Edits(t.Context(), m, 1)
		require.NotNil(t, fault, want)
		require.Contains(t, fault.Error.Message, want)
	}
}
