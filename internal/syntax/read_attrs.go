package syntax

import "github.com/mlirrewrite/mlir-rewrite/internal/store"

// Attr reads any attribute.
func (r *Reader) Attr() *store.Attr { return r.TypedAttr(nil) }

// TypedAttr reads an attribute whose type is t and is not written.
func (r *Reader) TypedAttr(t *store.Type) *store.Attr {
	a := r.OptionalAttr(t)
	if a == nil {
		r.Expected("an attribute")
	}
	return a
}

// StrippedAttr reads an attribute in full, or else the body of the dialect attribute with that name.
func (r *Reader) StrippedAttr(name string) *store.Attr {
	if r.Peek() == '#' {
		return r.Attr()
	}
	return r.AttrBody(name, nil)
}

// Entries reads "{name = value, flag}" and appends to entries. A name that is already among them is a fault.
func (r *Reader) Entries(entries []store.NamedAttr) []store.NamedAttr {
	const scanLimit = 16
	var seen map[string]bool
	r.Delimited("{}", func() {
		at := r.Pos()
		if r.Peek() != '"' && !IsIdentifierStart(r.Peek()) {
			r.Expected("an attribute name")
		}
		name := r.KeywordOrQuoted()
		if seen == nil && len(entries) > scanLimit {
			seen = map[string]bool{}
			for _, entry := range entries {
				seen[entry.Name] = true
			}
		}
		switch {
		case name == "":
			r.FailAtf(at, "an attribute's name cannot be empty")
		case seen[name] || seen == nil && store.Find(entries, name) != nil:
			r.FailAtf(at, "the attribute '%s' is given twice", name)
		case seen != nil:
			seen[name] = true
		}
		value := r.Ctx.Unit
		if r.AcceptByte('=') {
			value = r.Attr()
		}
		entries = append(entries, store.NamedAttr{Name: name, Value: value})
	})
	return entries
}

// AtBrace reports whether a dictionary or a region is next, and not the file's metadata.
func (r *Reader) AtBrace() bool { return r.Peek() == '{' && !r.At("{-#") }
