package store

import (
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// SymbolName is the attribute that makes an op a symbol.
const SymbolName = "sym_name"

// A symbolIndex holds, by name, each op that has been a symbol of one block. Only an edit of that block changes it.
type symbolIndex struct{ named, opaque map[string][]Op }

// Symbol returns the first op with that sym_name directly in the first block of o, or none. It takes constant time.
func (o Op) Symbol(name string) (first Op) {
	for _, op := range o.symbols().named[name] {
		if op.Erased() || op.Parent() != o {
			continue
		}
		if a := op.Attr(SymbolName); a.IsKind(StringAttr) && a.Text == name && (!first.Exists() || op.IsBefore(first)) {
			first = op
		}
	}
	return first
}

// MayRepeatSymbol is false only if no two ops in the first block of o have the same sym_name.
func (o Op) MayRepeatSymbol() bool {
	for _, ops := range o.symbols().named {
		if len(ops) > 1 {
			return true
		}
	}
	return false
}

// OpaqueSymbol returns an opaque op directly in the first block of o that may define the symbol, or none.
func (o Op) OpaqueSymbol(name string) Op {
	if ops := o.symbols().opaque[name]; len(ops) > 0 {
		return ops[0]
	}
	return Op{}
}

// NearestSymbolTable returns o or the nearest op around it that is a symbol table.
// An op with no definition is taken for one if it has held a symbol.
func (o Op) NearestSymbolTable() Op {
	for o.Exists() && !o.HasTrait(ods.SymbolTable) && (o.Def() != nil || len(o.symbols().named) == 0) {
		o = o.Parent()
	}
	return o
}

func (o Op) symbols() symbolIndex {
	if o.NumRegions() == 0 || o.Region(0).IsEmpty() {
		return symbolIndex{}
	}
	block := o.Region(0).Entry()
	if index, ok := o.m.symbols.Load(block.d); ok {
		return index.(symbolIndex)
	}
	const mostExpected = 1 << 14
	index := symbolIndex{make(map[string][]Op, min(block.NumOps(), mostExpected)), map[string][]Op{}}
	for op := range block.Ops() {
		index.add(op)
	}
	o.m.symbols.Store(block.d, index)
	atomic.StoreUint32(&block.d.isIndexed, 1)
	return index
}

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@("[^"]*"|[\w$.]+)`) })

// FirstMention returns the first symbol in the text of an opaque op, which is the one that it defines if it defines any.
func (o Op) FirstMention() string { return strings.Trim(mention().FindString(o.Place().Text()), `@"`) }

func (index symbolIndex) add(op Op) {
	if name := op.Attr(SymbolName); name.IsKind(StringAttr) {
		index.named[name.Text] = append(index.named[name.Text], op)
	}
	if op.Has(Opaque) {
		name := op.FirstMention()
		index.opaque[name] = append(index.opaque[name], op)
	}
}

// indexSymbol follows an edit that may have made op a symbol of its block.
func (b Block) indexSymbol(op Op) {
	if b.Exists() && atomic.LoadUint32(&b.d.isIndexed) != 0 {
		index, _ := b.m.symbols.Load(b.d)
		index.(symbolIndex).add(op)
	}
}
