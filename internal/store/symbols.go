package store

// A symbolIndex is a snapshot of the symbols of one op. It never changes, so goroutines share it.
type symbolIndex map[string]Op

// Symbol returns the op with that sym_name directly in the first region of o, or none.
// A hit takes constant time. Edits need not report to the index, since a miss has it made afresh.
func (o Op) Symbol(name string) Op {
	if op := o.IndexedSymbol(name); op.Exists() {
		return op
	}
	return o.indexSymbols()[name]
}

// HasSymbols reports whether an op directly in the first region of o has a sym_name. It may miss one that an edit has added.
func (o Op) HasSymbols() bool {
	if index, ok := o.m.symbols.Load(o.d); ok {
		return len(index.(symbolIndex)) > 0
	}
	return len(o.indexSymbols()) > 0
}

// IndexedSymbol is like Symbol, and misses in constant time too. It may miss a symbol that an edit has added.
func (o Op) IndexedSymbol(name string) Op {
	index, ok := o.m.symbols.Load(o.d)
	if !ok {
		return o.indexSymbols()[name]
	}
	op := index.(symbolIndex)[name]
	if !op.Exists() || op.Erased() || op.Parent() != o {
		return Op{}
	}
	if a := op.Attr("sym_name"); !a.IsKind(StringAttr) || a.Text != name {
		return Op{}
	}
	return op
}

func (o Op) indexSymbols() symbolIndex {
	index := symbolIndex{}
	if o.NumRegions() > 0 && !o.Region(0).IsEmpty() {
		for op := o.Region(0).Entry().Last(); op.Exists(); op = op.Prev() {
			if a := op.Attr("sym_name"); a.IsKind(StringAttr) {
				index[a.Text] = op
			}
		}
	}
	o.m.symbols.Store(o.d, index)
	return index
}
