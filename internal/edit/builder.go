// Package edit changes the IR, and refuses the edits that would corrupt it. Patterns, natives and embedding programs all use it.
package edit

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Builder makes the edits of one worker's rewrites, and refuses those that would corrupt the IR.
// It keeps the insertion point, so ops are erased and moved through it and never through its Editor.
type Builder struct {
	editor *store.Editor
	root   store.Op
	points []store.Point // the last is the insertion point, and the others are saved

	// intact is set while every handle that a rewrite can hold is known to be good, so that none needs checking.
	intact bool

	created      []store.Op    // by the current rewrite
	copies       []regionCopy  // likewise
	placeholders []placeholder // the first numNamed are in use
	numNamed     int
	copied       int // see Copied

	functions *Functions // see SetFunctions

	defaults store.SideTable[defaulted]
	types    []*store.Type
}

// Begin starts a rewrite, with the insertion point just before root.
func (b *Builder) Begin(editor *store.Editor, root store.Op) {
	b.editor = editor
	b.root = root
	b.points = append(b.points[:0], store.Before(root))
	b.intact = false
	b.created = b.created[:0]
	b.copies = b.copies[:0]
	b.numNamed = 0
	b.copied = 0
}

// BeginMatched is like Begin, for a caller whose handles all come from a match that has just succeeded.
func (b *Builder) BeginMatched(editor *store.Editor, root store.Op) {
	b.Begin(editor, root)
	b.intact = true
}

// Distrust has every handle checked from now on, because other code may have erased what it names.
func (b *Builder) Distrust() { b.intact = false }

// End finishes a rewrite. It drops the copied regions that no op took, whose ops would otherwise count as users.
func (b *Builder) End() {
	for _, copied := range b.copies {
		for block := range copied.region.Blocks() {
			b.editor.EraseBlock(block)
		}
	}
}

// Editor returns the editor, whose edits all reach the driver.
func (b *Builder) Editor() *store.Editor { return b.editor }

// Root returns the op that the pattern matched, which may have been erased.
func (b *Builder) Root() store.Op { return b.root }

// Point returns the insertion point, or an error if its block has been erased.
func (b *Builder) Point() (store.Point, error) {
	point := b.points[len(b.points)-1]
	if !b.intact && isErased(point.Block) {
		return point, errors.New("the block that new ops go into has been erased")
	}
	return point, nil
}

// Enter saves the insertion point and sets another.
func (b *Builder) Enter(point store.Point) { b.points = append(b.points, point) }

// Leave restores the insertion point that the last Enter saved, and reports whether there is one.
func (b *Builder) Leave() bool {
	if len(b.points) == 1 {
		return false
	}
	b.points = b.points[:len(b.points)-1]
	return true
}

func (b *Builder) insert(op store.Op, at store.Point) {
	b.editor.Insert(op, at)
	b.created = append(b.created, op)
}

// Move takes an op to a point. The insertion point stays behind.
func (b *Builder) Move(op store.Op, to store.Point) error {
	switch {
	case !op.Block().Exists():
		return fmt.Errorf("'%s' is the outermost op, so it cannot move", op.Name().Text)
	case op.Contains(to.Block.Parent()):
		return fmt.Errorf("'%s' cannot move into itself", op.Name().Text)
	case to.Before != op:
		if err := checkStaysInside(op.Block().Region(), to.Block.Region()); err != nil {
			return fmt.Errorf("'%s' %w", op.Name().Text, err)
		}
		b.stepOver(op)
		b.editor.Move(op, to)
	}
	return nil
}

func (b *Builder) stepOver(op store.Op) {
	for i := range b.points {
		if b.points[i].Before == op {
			b.points[i] = b.points[i].Skip()
		}
	}
}
