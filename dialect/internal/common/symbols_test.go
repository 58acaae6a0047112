package common_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func TestResolveFollowsEdits(t *testing.T) {
	parsed, err := parser.Parse("in.mlir", []byte(`
func.func private @a()
module @inner { func.func private @b() }
"my.user"() : () -> ()`))
	require.NoError(t, err)
	m := (*store.ModuleHandle)(parsed).Module()
	a, user := m.Top.Region(0).Entry().First(), m.Top.Region(0).Entry().Last()
	resolve := func(ref *store.Attr) (store.Op, error) { return common.Resolve(user, ref, "func.func") }

	found, err := resolve(m.SymbolRef("a"))
	require.NoError(t, err)
	require.Equal(t, a, found)
	found, err = resolve(m.SymbolRef("inner", m.SymbolRef("b")))
	require.NoError(t, err)
	require.Equal(t, a.Next(), found.Parent())
	_, err = resolve(m.SymbolRef("inner"))
	require.ErrorContains(t, err, "found a 'builtin.module'")

	editor := m.Edit(store.Op{})
	defer editor.Close()
	editor.SetAttr(a, common.SymbolName, m.String("renamed"))
	_, err = resolve(m.SymbolRef("a"))
	require.ErrorContains(t, err, "not defined")
	found, err = resolve(m.SymbolRef("renamed"))
	require.NoError(t, err)
	require.Equal(t, a, found)

	editor.Erase(a)
	_, err = resolve(m.SymbolRef("renamed"))
	require.ErrorContains(t, err, "not defined")
}

func TestOnlyAnOpaqueOpThatNamesASymbolMayDefineIt(t *testing.T) {
	const caller = `
func.func @caller() {
  call @f() : () -> ()
  return
}`
	for opaque, mayDefine := range map[string]bool{
		`my.func @f {}`:                true,
		`my.import @lib as @f`:         true,
		`my.func "f"`:                  true,
		`my.func @"\66"`:               true,
		`my.func @f2`:                  false,
		`my.func @g { my.call @f }`:    false,
		`module @inner { my.func @f }`: false,
	} {
		_, err := parser.Parse("in.mlir", []byte(opaque+caller))
		if mayDefine {
			require.NoError(t, err, opaque)
		} else {
			require.ErrorContains(t, err, "refers to @f, which is not defined", opaque)
		}
	}
}
