package verify

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// blockEnd checks that a block of op has the terminator that it needs, and that this branches where it may.
func blockEnd(op store.Op, block store.Block) *Fault {
	last := block.Last()
	needsTerminator := !block.Region().HasOneBlock() && !op.Has(store.Opaque) || op.Def() != nil && !op.HasTrait(ods.NoTerminator)
	switch {
	case !last.Exists() && needsTerminator:
		return faultf(op, "has an empty block, but a block must end in a terminator").byRuleOf(op)
	case !last.Exists():
		return nil
	case needsTerminator && last.Def() != nil && !last.HasTrait(ods.IsTerminator):
		return faultf(last, "ends a block, but is not a terminator").note(op, "the block belongs to this op").byRuleOf(op)
	}
	for i := range last.NumSuccessors() {
		if target := last.Successor(i); target.Region() != block.Region() {
			return faultf(last, "branches to a block that is not in its region")
		} else if target.IsEntry() {
			return faultf(last, "branches to the entry block of its region")
		}
	}
	return nil
}

const symbolName = "sym_name"

func uniqueSymbols(table store.Op) *Fault {
	if table.NumRegions() != 1 || !table.Region(0).HasOneBlock() {
		return faultf(table, "is a symbol table, and so must have one region with one block").byRuleOf(table)
	}
	if !table.MayRepeatSymbol() {
		return nil
	}
	for op := range table.Region(0).Entry().Ops() {
		if name := op.Attr(symbolName); name.IsKind(store.StringAttr) {
			if first := table.Symbol(name.Text); first != op {
				fault := faultf(op, "defines the symbol '%s' a second time", name.Text).note(first, "it is first defined here")
				if isLoadedCustom(table) {
					fault.misfit = table
				}
				return fault
			}
		}
	}
	return nil
}

func symbol(op store.Op) *Fault {
	if op.Attr(symbolName) == nil {
		return nil
	}
	if visibility := op.Attr("sym_visibility"); visibility != nil {
		if text := visibility.Text; !visibility.IsKind(store.StringAttr) || text != "public" && text != "private" && text != "nested" {
			return faultf(op, `has the visibility %s, but it must be "public", "private" or "nested"`, visibility)
		}
	}
	if parent := op.Parent(); parent.Exists() && parent.Def() != nil && !parent.HasTrait(ods.SymbolTable) {
		return faultf(op, "defines a symbol, but '%s' around it is not a symbol table", parent.Name().Text)
	}
	return nil
}
