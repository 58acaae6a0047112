// Package amx holds what the amx dialect keeps in code and not in its definitions.
package amx

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const tileType = "amx.tile"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"amx.tile_load":  {Verify: verifyAccess},
			"amx.tile_store": {Verify: verifyAccess},
			"amx.tile_mulf":  {Verify: verifyProduct},
			"amx.tile_muli":  {Verify: verifyProduct},
		},
		Types: map[string]syntax.Type{tileType: {Parse: parseTile, Print: printTile}},
	}
}

func parseTile(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at, shape := r.Pos(), builtin.ReadDimensions(r, false, true)
	if len(shape) != 2 {
		r.FailAtf(at, "expected the 2 sizes of a tile, but found %d", len(shape))
	}
	elem := r.Type()
	r.Expect(">")
	params := []*store.Attr{common.IntList(r.Ctx.I64, shape...), r.Ctx.TypeAttr(elem)}
	return r.Ctx.Type(&store.Type{Kind: store.DialectType, Name: tileType, Shape: shape, Elem: elem, Params: params})
}

func printTile(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	builtin.WriteDimensions(w, t.Shape)
	w.Byte('x')
	w.Type(t.Elem)
	w.Byte('>')
}

func verifyAccess(op store.Op) error {
	return common.CheckIndices(op.Operand(0).Type(), op.Group("indices").Len())
}

// verifyProduct allows for the factors' packing: as many elements as fill 32 bits lie side by side.
func verifyProduct(op store.Op) error {
	a, b, c := op.Operand(0).Type(), op.Operand(1).Type(), op.Operand(2).Type()
	if !a.Is(tileType) || !b.Is(tileType) || !c.Is(tileType) {
		return errors.New("expected three tiles")
	}
	packed := max(1, 32/max(1, int64(a.Elem.Width)))
	if a.Shape[0] != c.Shape[0] || b.Shape[1]/packed != c.Shape[1] || a.Shape[1]/packed != b.Shape[0] {
		return fmt.Errorf("cannot multiply '%s' by '%s' to give '%s'", a, b, c)
	}
	return nil
}
