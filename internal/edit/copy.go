package edit

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxCopied caps the weight that one rewrite copies, since each copy may double what the next one takes.
// An edit of the whole module is no rewrite, and has no cap.
const maxCopied = 1 << 22

// Weight is the measure of an op, without those nested in it, that the limits on growth use.
func Weight(op store.Op) int { return 1 + op.NumOperands() + op.NumResults() }

// Copied returns the weight of the ops in the regions that the current rewrite has copied.
// They are never inserted one by one, so the editor's listener does not hear of them.
func (b *Builder) Copied() int { return b.copied }

// Clone puts a deep copy of op at the insertion point.
func (b *Builder) Clone(op store.Op) (store.Op, error) {
	point, pointErr := b.Point()
	if err := cmp.Or(pointErr, b.checkCopy(op, 0)); err != nil {
		return store.Op{}, err
	}
	twin := b.editor.Clone(op)
	b.insert(twin, point)
	return twin, nil
}

// A regionCopy is what CloneRegion made. It has no op around it to say whether its blocks end in terminators.
type regionCopy struct {
	region            store.Region
	needsNoTerminator bool
}

// CloneRegion returns a deep copy that belongs to no op. Blocks that are still in it when the rewrite ends are dropped.
func (b *Builder) CloneRegion(r store.Region) (store.Region, error) {
	if err := b.checkRegionCopy(r, 1); err != nil {
		return store.Region{}, err
	}
	twin := b.editor.CloneRegion(r)
	b.copies = append(b.copies, regionCopy{twin, b.needsNoTerminator(r)})
	return twin, nil
}

func (b *Builder) checkCopy(op store.Op, depth int) error {
	if op.Has(store.Opaque) {
		return fmt.Errorf("'%s' is in an unknown syntax, so it cannot be copied", op.Name().Text)
	}
	for i := range op.NumRegions() {
		if err := b.checkRegionCopy(op.Region(i), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) checkRegionCopy(r store.Region, depth int) error {
	if depth > syntax.MaxNesting {
		return fmt.Errorf("the copy would be nested more than %d deep, which is the limit", syntax.MaxNesting)
	}
	for block := r.Entry(); block.Exists(); block = block.Next() {
		for op := block.First(); op.Exists(); op = op.Next() {
			b.copied += Weight(op)
			if b.copied > maxCopied && b.root != r.Module().Top {
				return fmt.Errorf("one rewrite may copy at most %d ops, operands and results", maxCopied)
			}
			if err := b.checkCopy(op, depth); err != nil {
				return err
			}
		}
	}
	return nil
}
