package common

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// AccessEffects returns the Effects of a load or a store. One that is volatile or ordered may read and write any memory.
func AccessEffects(plain ods.Effects) func(store.Op) ods.Effects {
	const unordered = 1
	return func(op store.Op) ods.Effects {
		if ordering := op.Attr("ordering"); op.Attr("volatile_").IsKind(store.UnitAttr) || ordering != nil && ordering.Int > unordered {
			return ods.Reads | ods.Writes
		}
		return plain
	}
}

// ReadPrefetchHints reads ", read, locality<3>, data".
func ReadPrefetchHints(r *syntax.Reader, s *syntax.State) {
	r.Expect(",")
	s.Set("isWrite", r.Ctx.Bool(r.OneOf("read", "write") == 1))
	r.Expect(",", "locality", "<")
	s.Set("localityHint", r.TypedAttr(r.Ctx.I32))
	r.Expect(">", ",")
	s.Set("isDataCache", r.Ctx.Bool(r.OneOf("instr", "data") == 1))
}
