package store

// A symbolIndex is a snapshot of the symbols of one op. It never changes, so goroutines share it.
type symbolIndex map[string]Op

// Symbol returns the op with that sym_name directly in the first region of o, or none.
// A hit takes constant time. Edits need not report to the index: a stale entry, like a miss, has it made afresh.
func (o Op) Symbol(name string) Op {
	if o.NumRegions() == 0 || o.Region(0).IsEmpty() {
		return Op{}
	}
	block := o.Region(0).Entry()
	if kept, ok := o.m.symbols.Load(o.d); ok {
		if op := kept.(symbolIndex)[name]; op.Exists() && !op.Erased() && op.Block() == block && op.isSymbol(name) {
			return op
		}
	}
	index := symbolIndex{}
	for op := block.Last(); op.Exists(); op = op.Prev() {
		if a := op.Attr("sym_name"); a.IsKind(StringAttr) {
			index[a.Text] = op
		}
	}
	o.m.symbols.Store(o.d, index)
	return index[name]
}

func (o Op) isSymbol(name string) bool {
	a := o.Attr("sym_name")
	return a.IsKind(StringAttr) && a.Text == name
}
