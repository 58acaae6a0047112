package store

// HasUnknownProps reports whether the op has properties that no definition explains.
func (o Op) HasUnknownProps() bool { return o.Props() != nil && len(o.Props().Entries) > 0 }
