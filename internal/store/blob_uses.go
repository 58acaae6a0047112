package store

import "strings"

// A blobSearch gathers the keys that dense resources name.
type blobSearch struct {
	keys      map[string]bool
	seenAttrs map[*Attr]bool
	seenTypes map[*Type]bool
}

// usedBlobs returns the keys that an op or an alias names.
func (m *Module) usedBlobs() map[string]bool {
	s := blobSearch{map[string]bool{}, map[*Attr]bool{}, map[*Type]bool{}}
	for _, alias := range m.Aliases {
		s.attrs(alias.Attr)
		s.types(alias.Type)
	}
	for _, op := range m.OpaqueOps {
		s.text(op.Place().Text())
	}
	for op := range m.Top.Walk() {
		s.attrs(op.Attrs(), op.Props(), op.Loc())
		s.types(op.Results().Types()...)
		for region := range op.Regions() {
			for block := range region.Blocks() {
				s.types(block.Args().Types()...)
			}
		}
	}
	return s.keys
}

func (s *blobSearch) attrs(attrs ...*Attr) {
	for _, a := range attrs {
		if a == nil || s.seenAttrs[a] {
			continue
		}
		s.seenAttrs[a] = true
		switch a.Kind {
		case DenseResourceAttr:
			s.keys[a.Text] = true
		case OpaqueAttr:
			s.text(a.Text)
		}
		s.types(a.Type, a.Value)
		s.attrs(a.Elems...)
		for _, entry := range a.Entries {
			s.attrs(entry.Value)
		}
	}
}

func (s *blobSearch) types(types ...*Type) {
	for _, t := range types {
		if t == nil || s.seenTypes[t] {
			continue
		}
		s.seenTypes[t] = true
		s.text(t.Text)
		s.attrs(t.Encoding, t.Layout, t.MemorySpace)
		s.attrs(t.Params...)
		s.types(t.Elem)
		s.types(t.Inputs...)
		s.types(t.Results...)
	}
}

// text searches what was not understood.
func (s *blobSearch) text(text string) {
	for _, after := range strings.Split(text, "dense_resource")[1:] {
		key, _, _ := strings.Cut(after, ">")
		s.keys[strings.Trim(key, "<\" \t\r\n")] = true
	}
}
