package ods

// IsInherent reports whether the definition gives the op an attribute of that name, which the generic form shows as a property.
func (o *Op) IsInherent(name string) bool {
	return o.Attr(name) != nil ||
		name == OperandSegmentSizes && o.Traits.Has(AttrSizedOperandSegments) ||
		name == ResultSegmentSizes && o.Traits.Has(AttrSizedResultSegments)
}

// CurrentName translates the names that older files give the segment sizes.
func (o *Op) CurrentName(name string) string {
	switch {
	case name == "operand_segment_sizes" && o.IsInherent(OperandSegmentSizes):
		return OperandSegmentSizes
	case name == "result_segment_sizes" && o.IsInherent(ResultSegmentSizes):
		return ResultSegmentSizes
	}
	return name
}
