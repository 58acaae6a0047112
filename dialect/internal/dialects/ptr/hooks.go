// Package ptr holds what the ptr dialect keeps in code and not in its definitions.
package ptr

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	read := syntax.Op{Effects: common.AccessEffects(ods.Reads), Verify: verifyAccess}
	write := syntax.Op{Effects: common.AccessEffects(ods.Writes), Verify: verifyAccess}
	return &syntax.Dialect{
		Attrs: map[string]syntax.Attr{"ptr.address": {Params: map[string]syntax.Directive{"value": {Parse: parseAddress, Print: printAddress}}}},
		Ops: map[string]syntax.Op{
			"ptr.load":         read,
			"ptr.masked_load":  read,
			"ptr.gather":       read,
			"ptr.store":        write,
			"ptr.masked_store": write,
			"ptr.scatter":      write,
			"ptr.ptr_add":      {Infer: inferAdd, Verify: common.Inferred(inferAdd)},
		},
	}
}

// parseAddress takes any signed or unsigned address, since the width of a pointer is not known here.
func parseAddress(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = builtin.ReadInteger(r, r.Ctx.IntTypeWithSign(256, store.Signed))
}

func printAddress(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.AttrEliding(args[0].Attr, syntax.ElideAlways)
}

func verifyAccess(op store.Op) error {
	isAtomic := op.Attr("ordering") != nil && op.Attr("ordering").Int != 0
	if !isAtomic && op.Attr("syncscope") != nil {
		return errors.New("expected a 'syncscope' only on an atomic access")
	}
	if isAtomic && op.Attr("alignment").Len() == 0 {
		return errors.New("expected an alignment, since the access is atomic")
	}
	if given := op.Attr("alignment"); given.Len() > 0 {
		if alignment := given.IntAt(0); alignment <= 0 || alignment&(alignment-1) != 0 {
			return fmt.Errorf("expected a power of 2 as the alignment, but found %d", alignment)
		}
	}
	return nil
}

func inferAdd(_ *store.Context, operands []*store.Type, _ *store.Attr) ([]*store.Type, error) {
	if err := common.CheckCount("operands", len(operands), 2); err != nil {
		return nil, err
	}
	base, offset := operands[0], operands[1]
	if !base.IsShaped() {
		return []*store.Type{offset.WithElem(base)}, nil
	}
	if offset.IsShaped() && (base.Kind != offset.Kind || !slices.Equal(base.Shape, offset.Shape)) {
		return nil, fmt.Errorf("expected offsets with the shape of '%s', but found '%s'", base, offset)
	}
	return []*store.Type{base}, nil
}
