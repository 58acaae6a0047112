package ods

// IsInherent reports whether the definition gives the op an attribute of that name, which the generic form shows as a property.
func (o *Op) IsInherent(name string) bool {
	return o.Attr(name) != nil ||
		name == OperandSegmentSizes && o.Traits.Has(AttrSizedOperandSegments) ||
		name == ResultSegmentSizes && o.Traits.Has(AttrSizedResultSegments)
}
