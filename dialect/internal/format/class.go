package format

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A class is what a format knows about a type or attribute ahead of reading it, and so may leave out.
type class struct {
	name string // see ods.Constraint.Class
	// isA accepts the members of the class. Only the class of a parameter has it.
	isA *ods.Constraint
	// stripped is set if only the body of the dialect's type or attribute is written.
	stripped bool
	// element is the element type of a dense array that is written as [1, 2].
	element func(*store.Context) *store.Type
}

func hasBody(def *ods.Def) bool { return def != nil && (len(def.Formats) > 0 || def.SyntaxInCpp) }

func (s *Scope) typeClass(name string, qualified bool) class {
	return class{name: name, stripped: !qualified && strings.Contains(name, ".") && hasBody(s.Defs.Type(name))}
}

func (s *Scope) attrClass(name string, qualified bool) class {
	if qualified {
		return class{name: name}
	}
	return class{name: name, stripped: strings.Contains(name, ".") && hasBody(s.Defs.Attr(name)), element: denseElement(name)}
}

func denseElement(name string) func(*store.Context) *store.Type {
	switch name {
	case "DenseBoolArrayAttr":
		return func(c *store.Context) *store.Type { return c.I1 }
	case "DenseI8ArrayAttr":
		return func(c *store.Context) *store.Type { return c.I8 }
	case "DenseI16ArrayAttr":
		return func(c *store.Context) *store.Type { return c.I16 }
	case "DenseI32ArrayAttr":
		return func(c *store.Context) *store.Type { return c.I32 }
	case "DenseI64ArrayAttr":
		return func(c *store.Context) *store.Type { return c.I64 }
	case "DenseF32ArrayAttr":
		return func(c *store.Context) *store.Type { return c.F32 }
	case "DenseF64ArrayAttr":
		return func(c *store.Context) *store.Type { return c.F64 }
	}
	return nil
}

// readType returns nil only if the type is optional and none is next.
func (c *class) readType(r *syntax.Reader, optional bool) *store.Type {
	switch {
	case c.stripped && r.Peek() == '<' && syntax.DialectsOf(r.Ctx).Type(c.name) == nil:
		dialect, text := c.readOpaque(r)
		return r.Ctx.Type(&store.Type{Kind: store.OpaqueType, Name: dialect, Text: text})
	case c.stripped && (!optional || r.Peek() == '<'):
		return r.StrippedType(c.name)
	case optional:
		return r.OptionalType()
	}
	return r.Type()
}

// readOpaque reads a body whose syntax is unknown, and returns the text that it would have with its mnemonic.
func (c *class) readOpaque(r *syntax.Reader) (dialect, text string) {
	start := r.Pos()
	r.Seek(r.BalancedEnd(start))
	dialect, mnemonic, _ := strings.Cut(c.name, ".")
	return dialect, mnemonic + r.Text()[start:r.End()]
}

func (c *class) writeType(w *syntax.Writer, t *store.Type) {
	if c.stripped && t.Is(c.name) {
		w.StrippedType(t)
	} else {
		w.Type(t)
	}
}

// readAttr is like readType. t is the attribute's type if the format implies it.
func (c *class) readAttr(r *syntax.Reader, t *store.Type, optional bool) *store.Attr {
	switch {
	case c.element != nil && r.Peek() == '[':
		return readDenseArray(r, c.element(r.Ctx))
	case c.stripped && r.Peek() == '<' && syntax.DialectsOf(r.Ctx).Attr(c.name) == nil:
		dialect, text := c.readOpaque(r)
		return r.Ctx.Attr(&store.Attr{Kind: store.OpaqueAttr, Name: dialect, Text: text, Type: r.Ctx.None})
	case c.stripped && r.Peek() != '#':
		return c.readBody(r, t, optional)
	case !optional:
		return r.TypedAttr(t)
	case c.mayStartAttr(r):
		return r.OptionalAttr(t)
	}
	return nil
}

func (c *class) readBody(r *syntax.Reader, t *store.Type, optional bool) (a *store.Attr) {
	switch next := r.Peek(); {
	case !optional || next == '<':
		return r.AttrBody(c.name, t)
	case syntax.IsIdentifierStart(next) || next == '(' || next == '[':
		// Only the body's own syntax can tell whether this is its start, and a fault means that it is not.
		_ = r.Try(func() { a = r.AttrBody(c.name, t) })
	}
	return a
}

// mayStartAttr keeps an optional attribute from taking the dictionary, the location or the op that follows.
func (c *class) mayStartAttr(r *syntax.Reader) bool {
	next := r.Peek()
	switch c.name {
	case "", "Attribute", "LocationAttr":
		return true
	case "StringAttr":
		return next == '"'
	case "ArrayAttr":
		return next == '['
	case "SymbolRefAttr", "FlatSymbolRefAttr":
		return next == '@'
	case "DictionaryAttr":
		return next == '{' || next == '#'
	}
	return next != '{' && next != '"' && next != '[' && next != '@' && !r.At("loc") && (next != '(' || c.name == "TypeAttr")
}

func (c *class) writeAttr(w *syntax.Writer, a *store.Attr) {
	switch {
	case c.element != nil && a.Kind == store.DenseArrayAttr && a.Value == c.element(w.Ctx):
		writeDenseArray(w, a)
	case c.stripped && (a.Is(c.name) || c.hasUnreadBody(a)):
		w.StrippedAttr(a)
	default:
		w.Attr(a)
	}
}

// hasUnreadBody reports whether readOpaque could have given a. In full, it would take a type that follows it for its own.
func (c *class) hasUnreadBody(a *store.Attr) bool {
	dialect, mnemonic, _ := strings.Cut(c.name, ".")
	return a.Kind == store.OpaqueAttr && a.Type == a.Context().None && a.Name == dialect &&
		strings.HasPrefix(a.Text, mnemonic+"<") && strings.HasSuffix(a.Text, ">") && syntax.DialectsOf(a.Context()).Attr(c.name) == nil
}

func readDenseArray(r *syntax.Reader, element *store.Type) *store.Attr {
	if element.Kind != store.FloatType && element != r.Ctx.I1 {
		values := make([]int64, 0, 8)
		r.Delimited("[]", func() { values = append(values, builtin.ReadInteger(r, element).Int) })
		return r.Ctx.IntArray(element, values...)
	}
	at := r.Pos()
	var elements []*store.Attr
	r.Delimited("[]", func() {
		if element == r.Ctx.I1 {
			elements = append(elements, readBool(r))
		} else {
			elements = append(elements, builtin.ReadFloat(r, element))
		}
	})
	a, err := builtin.DenseArray(element, elements)
	if err != nil {
		r.FailAtf(at, "%v", err)
	}
	return a
}

func writeDenseArray(w *syntax.Writer, a *store.Attr) {
	w.Byte('[')
	w.List(a.Len(), func(i int) {
		if a.Value.Kind == store.FloatType || a.Value == w.Ctx.I1 {
			w.AttrEliding(builtin.Element(a, i), syntax.ElideAlways)
		} else {
			w.Int(a.IntAt(i))
		}
	})
	w.Byte(']')
}

func readBool(r *syntax.Reader) *store.Attr {
	if r.AtNumber() {
		return builtin.ReadInteger(r, r.Ctx.I1)
	}
	return r.Ctx.Bool(r.OneOf("false", "true") == 1)
}
