package convert

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// findKept fills in the ops for which Keep holds, with the terminators that return from them and the ops that refer to them.
func (c *conversion) findKept(top store.Op) error {
	if c.policy.Keep == nil {
		return nil
	}
	c.kept = map[store.Op]store.Op{}
	hasSymbols := false
	for op := range top.Walk() {
		keeps, err := c.policy.keeps(op)
		if err != nil {
			return err
		}
		if keeps {
			c.keep(op, op)
			hasSymbols = hasSymbols || op.Attr(store.SymbolName) != nil
		}
	}
	if !hasSymbols {
		return nil
	}
	for op := range top.Walk() {
		if symbol := c.keptSymbolOf(op); symbol.Exists() && !c.isKept(op) {
			c.keep(op, symbol)
		}
	}
	return nil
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
	}
	return fmt.Sprintf("that %s holds for the '%s' that it %s", c.policy.Keep, cause.Name().Text, relation)
}

func (c *conversion) keepsType(v store.Value) bool {
	if v.IsArgument() {
		return v.Block().IsEntry() && c.isKept(v.Block().Parent())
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
