package store

// Symbol returns the op with that sym_name directly in the first region of o, or none.
func (o Op) Symbol(name string) Op {
	if o.NumRegions() == 0 || o.Region(0).IsEmpty() {
		return Op{}
	}
	for op := range o.Region(0).Entry().Ops() {
		if a := op.Attr("sym_name"); a.IsKind(StringAttr) && a.Text == name {
			return op
		}
	}
	return Op{}
}
