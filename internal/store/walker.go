package store

// A Walker visits the types and attributes that it is given, and all their parts. They share parts, so it visits each once.
type Walker struct {
	// Attr, unless it is nil, is called for each attribute, and reports whether to visit its parts.
	Attr func(*Attr) bool
	// Unread is called with the text of each opaque op, type and attribute, whose parts are not known.
	Unread func(text string)

	attrs map[*Attr]bool
	types map[*Type]bool
}

// HasVisited reports whether the walker has come to what an alias stands for.
func (w *Walker) HasVisited(a Alias) bool { return w.attrs[a.Attr] || w.types[a.Type] }

// Op visits the attributes of op, and the types of its results and of its blocks' arguments. It leaves out nested ops.
func (w *Walker) Op(op Op) {
	if op.Has(Opaque) {
		for piece := range op.OwnText() {
			w.Unread(op.m.Place(piece).Text())
		}
	}
	w.Attrs(op.Attrs(), op.Props())
	w.typesOf(op.Results())
	for region := range op.Regions() {
		for block := range region.Blocks() {
			w.typesOf(block.Args())
		}
	}
}

// Tree visits what top and the ops in it have, with their locations.
func (w *Walker) Tree(top Op) {
	for op := range top.Walk() {
		w.Op(op)
		w.Attrs(op.Loc())
		for region := range op.Regions() {
			for block := range region.Blocks() {
				for i := range block.NumArgs() {
					w.Attrs(block.ArgLoc(i))
				}
			}
		}
	}
}

func (w *Walker) typesOf(values Range) {
	for _, v := range values.All() {
		w.Types(v.Type())
	}
}

// Attrs skips those that are nil.
func (w *Walker) Attrs(attrs ...*Attr) {
	for _, a := range attrs {
		if a == nil || w.attrs[a] {
			continue
		}
		put(&w.attrs, a, true)
		if w.Attr != nil && !w.Attr(a) {
			continue
		}
		if a.Kind == OpaqueAttr {
			w.Unread(a.Text)
		}
		w.Types(a.Type, a.Value)
		w.Attrs(a.Elems...)
		for _, entry := range a.Entries {
			w.Attrs(entry.Value)
		}
	}
}

// Types skips those that are nil.
func (w *Walker) Types(types ...*Type) {
	for _, t := range types {
		if t == nil || w.types[t] {
			continue
		}
		put(&w.types, t, true)
		if t.Kind == OpaqueType {
			w.Unread(t.Text)
		}
		w.Attrs(t.Encoding, t.Layout, t.MemorySpace)
		w.Attrs(t.Params...)
		w.Types(t.Elem)
		w.Types(t.Inputs...)
		w.Types(t.Results...)
	}
}

// put adds an entry to a map that may not have been made yet.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
