package native

import (
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/plural"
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

	created      []store.Op     // by the current rewrite
	copies       []store.Region // likewise
	placeholders []placeholder  // the first numNamed are in use
	numNamed     int
	copied       int // see Copied

	defaults store.SideTable[defaulted]
	types    []*store.Type
}

type placeholder struct {
	value store.Value
	op    store.Op
}

// Begin starts a rewrite, with the insertion point just before root.
func (b *Builder) Begin(editor *store.Editor, root store.Op) {
	b.editor, b.root, b.numNamed, b.copied, b.intact = editor, root, 0, 0, false
	b.points, b.created, b.copies = append(b.points[:0], store.Before(root)), b.created[:0], b.copies[:0]
}

// BeginMatched is like Begin, for a caller whose handles all come from a match that has just succeeded.
func (b *Builder) BeginMatched(editor *store.Editor, root store.Op) {
	b.Begin(editor, root)
	b.intact = true
}

// End finishes a rewrite. It drops the copied regions that no op took, whose ops would otherwise count as users.
func (b *Builder) End() {
	for _, region := range b.copies {
		for block := range region.Blocks() {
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

// Insert puts an op that is in no block, such as a clone, at the insertion point.
func (b *Builder) Insert(op store.Op) error {
	point, err := b.Point()
	if err == nil {
		b.insert(op, point)
	}
	return err
}

func (b *Builder) insert(op store.Op, at store.Point) {
	b.editor.Insert(op, at)
	b.created = append(b.created, op)
}

// Move takes an op to a point. The insertion point stays behind.
func (b *Builder) Move(op store.Op, to store.Point) error {
	switch {
	case op.Contains(to.Block.Parent()):
		return fmt.Errorf("'%s' cannot move into itself", op.Name().Text)
	case to.Before != op:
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

// A StillUsedError reports an op that cannot be erased.
type StillUsedError struct{ Op, User store.Op }

func (e *StillUsedError) Error() string {
	return fmt.Sprintf("'%s' cannot be erased, because '%s' still uses a value of it", e.Op.Name().Text, e.User.Name().Text)
}

// Erase removes an op with all that is nested in it, unless something else still uses one of their values.
func (b *Builder) Erase(op store.Op) error {
	if err := checkRemovable(op); err != nil {
		return err
	}
	if user := OutsideUser(op); user.Exists() {
		return &StillUsedError{op, user}
	}
	b.remove(op)
	return nil
}

func (b *Builder) remove(op store.Op) {
	b.stepOver(op)
	b.intact = false
	b.editor.Erase(op)
}

func checkRemovable(op store.Op) error {
	switch {
	case op.Erased():
		return fmt.Errorf("'%s' has already been erased", op.Name().Text)
	case op.Has(store.Opaque):
		return fmt.Errorf("'%s' is in an unknown syntax, so it cannot be erased or replaced", op.Name().Text)
	case !op.Block().Exists():
		return fmt.Errorf("'%s' is the outermost op, so it cannot be erased or replaced", op.Name().Text)
	}
	return nil
}

// OutsideUser returns an op outside op that uses a value defined by it or in it, or none.
func OutsideUser(op store.Op) store.Op {
	if op.NumRegions() == 0 && !op.IsUsed() {
		return store.Op{}
	}
	for inner := range op.Walk() {
		if user := userOutside(op, inner.Results()); user.Exists() {
			return user
		}
		for region := range inner.Regions() {
			for block := range region.Blocks() {
				if user := userOutside(op, block.Args()); user.Exists() {
					return user
				}
			}
		}
	}
	return store.Op{}
}

func userOutside(op store.Op, values store.Range) store.Op {
	for _, v := range values.All() {
		for use := range v.Uses() {
			if !op.Contains(use.User()) {
				return use.User()
			}
		}
	}
	return store.Op{}
}

// Replace gives the uses of op's results to as many values, and erases it.
// New ops that define those values take over its names, its place in the text and its location.
func (b *Builder) Replace(op store.Op, values []store.Value) error {
	if err := checkRemovable(op); err != nil {
		return err
	}
	if len(values) != op.NumResults() {
		return fmt.Errorf("'%s' has %s, but is replaced with %s",
			op.Name().Text, plural.Count(op.NumResults(), "result"), plural.Count(len(values), "value"))
	}
	for _, v := range values {
		if err := b.CheckValue(v); err != nil {
			return err
		}
		if v.Definer() == op {
			return fmt.Errorf("'%s' is replaced with its own result", op.Name().Text)
		}
	}
	b.bequeath(op, values)
	for i, v := range values {
		b.editor.ReplaceUses(op.Result(i), v)
	}
	return b.Erase(op)
}

// TryHandOver is a short way to Replace op with the one result of heir, the op that was created last.
// It reports false, and does nothing, in any other case.
func (b *Builder) TryHandOver(op, heir store.Op) bool {
	if !b.intact || op != b.root || op.NumRegions() > 0 || op.NumResults() != 1 || heir.NumResults() != 1 ||
		len(b.created) == 0 || b.created[len(b.created)-1] != heir || heir.Has(store.Heir) {
		return false
	}
	from, to := op.Result(0), heir.Result(0)
	to.SetNameAt(from.NameAt())
	b.inherit(heir, op)
	b.editor.ReplaceUses(from, to)
	b.remove(op)
	return true
}

// Placeholder returns what stands for result 0 of an op that has no results, until the rewrite ends.
func (b *Builder) Placeholder(op store.Op) store.Value {
	if b.numNamed == len(b.placeholders) {
		b.placeholders = append(b.placeholders, placeholder{value: b.editor.NewPlaceholder(op.Context().None)})
	}
	p := &b.placeholders[b.numNamed]
	p.op = op
	b.numNamed, b.intact = b.numNamed+1, false
	return p.value
}

// OpNamedBy returns the op that defines a value or that a placeholder names, and none for a block argument.
func (b *Builder) OpNamedBy(v store.Value) store.Op {
	for _, p := range b.placeholders[:b.numNamed] {
		if p.value == v {
			return p.op
		}
	}
	return v.Definer()
}

// CheckValue returns an error if v is a placeholder or has been erased.
func (b *Builder) CheckValue(v store.Value) error {
	switch {
	case b.intact:
	case v.IsPlaceholder():
		return fmt.Errorf("'%s' has no results, so there is no result 0 to use", b.OpNamedBy(v).Name().Text)
	case v.IsArgument():
		if isErased(v.Block()) {
			return errors.New("an argument of a block is used after the block was erased")
		}
	case v.Definer().Erased():
		return fmt.Errorf("a result of '%s' is used after that op was erased", v.Definer().Name().Text)
	}
	return nil
}

// CheckOp returns an error if op has been erased.
func CheckOp(op store.Op) error {
	if op.Erased() {
		return fmt.Errorf("'%s' is used after it was erased", op.Name().Text)
	}
	return nil
}

func isErased(block store.Block) bool {
	parent := block.Parent()
	return !block.Region().Exists() || parent.Exists() && parent.Erased()
}
