package convert

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// findKept fills in the ops for which Keep holds, and those whose types must agree with theirs.
func (c *conversion) findKept(top store.Op) error {
	if c.policy.Keep == nil {
		return nil
	}
	c.kept = map[store.Op]store.Op{}
	hasSymbols := false
	var branches []store.Op
	for op := range top.Walk() {
		keeps, err := c.policy.keeps(op)
		if err != nil {
			return err
		}
		if keeps {
			c.keep(op, op)
			hasSymbols = hasSymbols || op.Attr(store.SymbolName) != nil
		}
		if op.NumSuccessors() > 0 {
			branches = append(branches, op)
		}
	}
	if hasSymbols {
		c.keepReferences(top)
	}
	c.keepSuccessors(branches)
	return nil
}

// keepReferences keeps the ops that refer to a kept symbol.
func (c *conversion) keepReferences(top store.Op) {
	for op := range top.Walk() {
		if symbol := c.keptSymbolOf(op); symbol.Exists() && !c.isKept(op) {
			c.keep(op, symbol)
		}
	}
}

// keepSuccessors keeps the arguments of the blocks that kept ops branch to, and so the other branches to those blocks.
func (c *conversion) keepSuccessors(branches []store.Op) {
	var pending []store.Op
	branchesTo := map[store.Block][]store.Op{}
	for _, op := range branches {
		if c.isKept(op) {
			pending = append(pending, op)
		}
		for i := range op.NumSuccessors() {
			branchesTo[op.Successor(i)] = append(branchesTo[op.Successor(i)], op)
		}
	}
	c.keptBlocks = map[store.Block]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for i := range pending[0].NumSuccessors() {
			block := pending[0].Successor(i)
			if c.keptBlocks[block] || block.NumArgs() == 0 {
				continue
			}
			c.keptBlocks[block] = true
			for _, other := range branchesTo[block] {
				if !c.isKept(other) {
					c.keep(other, c.kept[pending[0]])
					pending = append(pending, other)
				}
			}
		}
	}
}

// keptSymbolOf returns a kept symbol that op refers to, or none. One symbol does not follow another.
func (c *conversion) keptSymbolOf(op store.Op) store.Op {
	for _, entry := range entriesOf(op) {
		if entry.Value.Kind != store.SymbolRefAttr || op.Attr(store.SymbolName) != nil {
			continue
		}
		if symbol := lookUp(op, entry.Value); c.isKept(symbol) {
			return symbol
		}
	}
	return store.Op{}
}

func (c *conversion) keep(op, cause store.Op) {
	c.kept[op] = cause
	for region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last.Exists() && returns(last) {
				c.kept[last] = cause
			}
		}
	}
}

// returns reports whether the last op of a block gives values to the op around it.
func returns(last store.Op) bool {
	if last.Def() == nil {
		return last.NumResults()+last.NumSuccessors() == 0 && !last.Parent().HasTrait(ods.NoTerminator)
	}
	return last.HasTrait(ods.IsTerminator) && last.NumSuccessors() == 0
}

// lookUp returns the symbol that op refers to, or none.
func lookUp(op store.Op, ref *store.Attr) store.Op {
	var symbol store.Op
	for table := op.Parent(); table.Exists() && !symbol.Exists(); table = table.Parent() {
		if table.HasTrait(ods.SymbolTable) || table.Def() == nil {
			symbol = table.Symbol(ref.Text)
		}
	}
	for _, nested := range ref.Elems {
		if symbol.Exists() {
			symbol = symbol.Symbol(nested.Text)
		}
	}
	return symbol
}

func (c *conversion) isKept(op store.Op) bool { return c.kept[op].Exists() }

// whyKept completes "found ...".
func (c *conversion) whyKept(op store.Op) string {
	cause, relation := c.kept[op], "refers to"
	if cause == op {
		return fmt.Sprintf("that %s holds for it", c.policy.Keep)
	}
	if cause.Contains(op) {
		relation = "returns from"
	} else if cause.NumSuccessors() > 0 {
		relation = "must agree with, since they pass values to the same blocks"
	}
	return fmt.Sprintf("that %s holds for the '%s' that it %s", c.policy.Keep, cause.Name().Text, relation)
}

func (c *conversion) keepsType(v store.Value) bool {
	if v.IsArgument() {
		return v.Block().IsEntry() && c.isKept(v.Block().Parent()) || c.keptBlocks[v.Block()]
	}
	return c.isKept(v.Definer())
}

func (c *conversion) hasConvertedUser(v store.Value) bool {
	for use := range v.Uses() {
		if !c.isKept(use.User()) {
			return true
		}
	}
	return false
}
