// Package rocdl holds what the rocdl dialect keeps in code and not in its definitions.
package rocdl

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	access := syntax.Op{Parse: parseAccess, Print: printAccess, Fits: fitsAccess}
	return &syntax.Dialect{Ops: map[string]syntax.Op{
		"rocdl.raw.buffer.load":        access,
		"rocdl.raw.buffer.store":       access,
		"rocdl.raw.buffer.atomic.fadd": access,
		"rocdl.raw.buffer.atomic.fmax": access,
		"rocdl.raw.buffer.atomic.smax": access,
		"rocdl.raw.buffer.atomic.umin": access,
	}}
}

// addressTypes returns the types of the last operands of a raw buffer op: the resource, two offsets and the flags.
func addressTypes(ctx *store.Context) []*store.Type {
	return []*store.Type{ctx.Shaped(store.VectorType, []int64{4}, ctx.I32), ctx.I32, ctx.I32, ctx.I32}
}

// parseAccess reads "operands : type". The type is that of the data, which is the result or else the first operand.
func parseAccess(r *syntax.Reader, s *syntax.State) {
	operands, types := r.Operands(), addressTypes(r.Ctx)
	if data := r.ColonType(); len(s.Name.Def.Results) > 0 {
		s.AddResults(data)
	} else {
		types = slices.Insert(types, 0, data)
	}
	s.Add(r.SetTypes(operands, types)...)
}

func printAccess(w *syntax.Writer, op store.Op) {
	data := op.Operand(0)
	if op.NumResults() > 0 {
		data = op.Result(0)
	}
	w.Byte(' ')
	w.Values(op.Operands())
	w.ColonType(data.Type())
}

func fitsAccess(op store.Op) bool {
	address := op.Operands().From(1 - op.NumResults())
	return len(op.Attrs().Entries) == 0 && slices.Equal(address.Types(), addressTypes(op.Context()))
}
