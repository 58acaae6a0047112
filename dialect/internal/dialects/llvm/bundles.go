package llvm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// bundles holds the operand bundles of a call: ["tag"(%a : t), "other"()].
type bundles struct {
	operands []syntax.Operand
	sizes    []int
	tags     *store.Attr // nil if there is no bundle
}

// readBundles reads the bundles, if they are next.
func readBundles(r *syntax.Reader) (b bundles) {
	var tags []*store.Attr
	r.OptionalDelimited("[]", func() {
		tags = append(tags, r.Ctx.String(r.Quoted()))
		r.Expect("(")
		operands := r.TypedOperands()
		r.Expect(")")
		b.operands, b.sizes = append(b.operands, operands...), append(b.sizes, len(operands))
	})
	if len(tags) > 0 {
		b.tags = r.Ctx.Array(tags...)
	}
	return b
}

func (b bundles) setAttrs(ctx *store.Context, s *syntax.State) {
	sizes := make([]int64, len(b.sizes))
	for i, size := range b.sizes {
		sizes[i] = int64(size)
	}
	s.Set(bundleSizes, ctx.IntArray(ctx.I32, sizes...))
	if b.tags != nil {
		s.Set(bundleTags, b.tags)
	}
}

// parseBundles takes the operands, their types and the tags.
func parseBundles(r *syntax.Reader, args []*syntax.Slot) {
	b := readBundles(r)
	common.AddTyped(args[0], args[1], b.operands)
	args[0].Sizes, args[1].Sizes, args[2].Attr = b.sizes, b.sizes, b.tags
}

func printBundles(w *syntax.Writer, op store.Op, _ []*syntax.Slot) {
	operands, sizes, tags := op.Group("op_bundle_operands"), op.Attr(bundleSizes), op.Attr(bundleTags)
	w.Byte('[')
	w.List(sizes.Len(), func(i int) {
		size := int(sizes.IntAt(i))
		w.Quoted(tags.Elems[i].Text)
		w.Byte('(')
		w.TypedValues(operands.Slice(0, size))
		w.Byte(')')
		operands = operands.From(size)
	})
	w.Byte(']')
}

func verifyBundles(op store.Op) error {
	tags := op.Attr(bundleTags)
	for i := range tags.Len() {
		if tag := tags.Elems[i]; tag.Kind != store.StringAttr {
			return fmt.Errorf("expected a string as the tag of an operand bundle, but found '%s'", tag)
		}
	}
	return common.CheckCount("tags, one for each operand bundle", tags.Len(), op.Attr(bundleSizes).Len())
}
