// Package wasmssa holds what the wasmssa dialect keeps in code and not in its definitions.
package wasmssa

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const localType = "wasmssa.local"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	const mutable = " (`mutable` $isMutable^)? attr-dict `:` "
	access := syntax.Op{Infer: inferHeld, Verify: common.Inferred(inferHeld)}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"wasmssa.func": {Parse: parseFunc, Print: printFunc, Verify: verifyFunc},
			"wasmssa.global": {
				Format: "(`exported` $exported^)? $sym_name $type" + mutable + "($initializer^)?", Fits: common.HasPlainRegion,
			},
			"wasmssa.import_global": {
				Format: "$importName `from` $moduleName `as` $sym_name" + mutable + "$type", Fits: common.HasOnlyInherent,
			},
			"wasmssa.local":     {Infer: inferLocal, Verify: common.Inferred(inferLocal)},
			"wasmssa.local_get": access,
			"wasmssa.local_tee": access,
		},
		Directives: map[string]syntax.Directive{"ElseRegion": {Parse: parseElse, Print: printElse}},
	}
}

func localOf(t *store.Type) *store.Type {
	return t.Context().DialectType(localType, t.Context().TypeAttr(t))
}

func inferLocal(_ *store.Context, _ []*store.Type, attrs *store.Attr) ([]*store.Type, error) {
	held := attrs.Get("type")
	if !held.IsKind(store.TypeAttr) {
		return nil, errors.New("expected a type in 'type'")
	}
	return []*store.Type{localOf(held.Value)}, nil
}

func inferHeld(_ *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if len(operands) == 0 || !operands[0].Is(localType) {
		return nil, errors.New("expected a reference to a local")
	}
	return []*store.Type{operands[0].Params[0].Value}, nil
}

// parseElse also takes the keyword in the quotes that upstream writes, and then cannot read.
func parseElse(r *syntax.Reader, args []*syntax.Slot) {
	if r.AcceptOneOf("else", `"else"`, `"else "`) >= 0 {
		args[0].Regions = []store.Region{r.Region(nil)}
	}
}

func printElse(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if region := args[0].Regions[0]; !region.IsEmpty() {
		w.Text("else ")
		w.Region(region, 0)
	}
}
