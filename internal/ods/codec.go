package ods

import (
	"strings"

	"golang.org/x/exp/constraints"
)

// A codec moves a definition into or out of the Expr on its line. One list of fields serves both ways.
// A field is a call named by its key, and is left out if it has its zero value.
type codec struct {
	node   *Expr
	table  *table       // set when decoding
	writer *tableWriter // set when encoding
}

func (c *codec) op(name string, o *Op) {
	c.name(name, &o.Name)
	each(c, "operand", &o.Operands, (*codec).group)
	each(c, "result", &o.Results, (*codec).group)
	each(c, "attr", &o.Attrs, (*codec).attribute)
	each(c, "region", &o.Regions, func(c *codec, r *Region) {
		c.text("name", &r.Name)
		c.flag("variadic", &r.Variadic)
		number(c, "min", &r.MinBlocks)
		number(c, "max", &r.MaxBlocks)
	})
	each(c, "successor", &o.Successors, func(c *codec, s *Successor) {
		c.text("name", &s.Name)
		c.flag("variadic", &s.Variadic)
	})
	c.texts("syntax", &o.Formats)
	c.flag("syntaxInCpp", &o.SyntaxInCpp)
	number(c, "flags", &o.Traits)
	c.texts("traits", &o.TraitNames)
	number(c, "effects", &o.Effects)
	each(c, "rule", &o.TypeRules, func(c *codec, r *TypeRule) {
		c.text("from", &r.From)
		c.text("to", &r.To)
		c.expr("by", &r.Transform)
		c.flag("loose", &r.Loose)
	})
	each(c, "check", &o.Checks, func(c *codec, k *Check) {
		c.text("name", &k.Name)
		c.expr("is", &k.Predicate)
	})
	c.text("terminator", &o.ImplicitTerminator)
	c.text("defaultDialect", &o.DefaultDialect)
	c.texts("parents", &o.Parents)
	c.text("file", &o.File)
}

func (c *codec) group(g *Group) {
	c.text("name", &g.Name)
	number(c, "arity", &g.Arity)
	c.constraintRef(&g.Type)
	c.text("segments", &g.SegmentsAttr)
}

func (c *codec) attribute(a *Attribute) {
	c.text("name", &a.Name)
	c.constraintRef(&a.Constraint)
	number(c, "kind", &a.Kind)
	c.flag("optional", &a.Optional)
	c.expr("default", &a.Default)
	c.expr("type", &a.ValueType)
	c.enumRef(&a.Enum)
	c.flag("property", &a.Property)
	c.text("keyword", &a.Keyword)
}

func (c *codec) constraint(_ string, k *Constraint) {
	c.text("name", &k.Name)
	c.text("class", &k.Class)
	c.expr("build", &k.Build)
	c.expr("is", &k.Predicate)
}

func (c *codec) def(name string, d *Def) {
	c.name(name, &d.Name)
	c.text("class", &d.CppClass)
	each(c, "param", &d.Params, func(c *codec, p *Param) {
		c.text("name", &p.Name)
		number(c, "kind", &p.Kind)
		c.flag("list", &p.List)
		c.flag("optional", &p.Optional)
		c.expr("default", &p.Default)
		number(c, "bits", &p.Bits)
		c.text("of", &p.CppType)
		c.text("class", &p.Class)
		c.enumRef(&p.Enum)
		c.flag("unquoted", &p.Unquoted)
		c.flag("syntaxInCpp", &p.SyntaxInCpp)
	})
	c.texts("syntax", &d.Formats)
	c.flag("syntaxInCpp", &d.SyntaxInCpp)
	c.flag("noMnemonic", &d.NoMnemonic)
	c.flag("alias", &d.Alias)
	c.texts("traits", &d.TraitNames)
}

func (c *codec) enum(name string, e *Enum) {
	dialect, name, _ := strings.Cut(name, ".")
	c.name(dialect, &e.Dialect)
	c.name(name, &e.Name)
	number(c, "width", &e.Width)
	c.flag("bits", &e.Bits)
	c.text("separator", &e.Separator)
	c.flag("primaryGroups", &e.PrimaryGroups)
	c.flag("quoted", &e.Quoted)
	each(c, "case", &e.Cases, func(c *codec, k *EnumCase) {
		c.text("symbol", &k.Symbol)
		c.text("text", &k.Text)
		number(c, "value", &k.Value)
	})
}

func (c *codec) named(key string, n *NamedConstraint) {
	name, file, _ := strings.Cut(key, " ")
	c.name(name, &n.Name)
	c.name(file, &n.File)
	number(c, "on", &n.Kind)
	c.text("interface", &n.Interface)
	if c.writer == nil {
		c.table = c.table.set.table(constraintsTable)
	}
	switch n.Kind {
	case OnType:
		c.constraintRef(&n.Constraint)
	case OnAttr:
		if c.writer == nil {
			n.Attr = new(Attribute)
			defer func() { n.Constraint = n.Attr.Constraint }()
		}
		c.attribute(n.Attr)
	}
}

func (c *codec) file(_ string, f *File) { c.texts("includes", &f.Includes) }

// name sets a field that the line's name holds.
func (c *codec) name(name string, field *string) {
	if c.writer == nil {
		*field = name
	}
}

func (c *codec) put(key string, args ...*Expr) { c.node.Args = append(c.node.Args, Call(key, args...)) }

// get returns the field of that key when decoding, or nil.
func (c *codec) get(key string) *Expr {
	if c.writer == nil {
		for _, field := range c.node.Args {
			if field.Func == key {
				return field
			}
		}
	}
	return nil
}

func (c *codec) flag(key string, value *bool) {
	if c.get(key) != nil {
		*value = true
	} else if *value {
		c.put(key)
	}
}

func (c *codec) text(key string, value *string) {
	if field := c.get(key); field != nil {
		*value = field.Args[0].Text
	} else if *value != "" {
		c.put(key, Text(*value))
	}
}

func (c *codec) expr(key string, value **Expr) {
	if field := c.get(key); field != nil {
		*value = field.Args[0]
	} else if *value != nil {
		c.put(key, *value)
	}
}

func number[T constraints.Integer](c *codec, key string, value *T) {
	if field := c.get(key); field != nil {
		*value = T(field.Args[0].Int)
	} else if *value != 0 {
		c.put(key, Int(int64(*value)))
	}
}

func (c *codec) texts(key string, values *[]string) {
	if field := c.get(key); field != nil {
		*values = make([]string, len(field.Args))
		for i, arg := range field.Args {
			(*values)[i] = arg.Text
		}
	} else if len(*values) > 0 {
		args := make([]*Expr, len(*values))
		for i, value := range *values {
			args[i] = Text(value)
		}
		c.put(key, args...)
	}
}

// each gives every element of a list a field of its own.
func each[T any](c *codec, key string, values *[]T, fields func(*codec, *T)) {
	inner := *c
	if c.writer != nil {
		for i := range *values {
			inner.node = Call(key)
			fields(&inner, &(*values)[i])
			c.node.Args = append(c.node.Args, inner.node)
		}
		return
	}
	for _, inner.node = range c.node.Args {
		if inner.node.Func == key {
			*values = append(*values, *new(T))
			fields(&inner, &(*values)[len(*values)-1])
		}
	}
}

func (c *codec) constraintRef(value **Constraint) {
	var name string
	if *value != nil {
		name = c.writer.share(*value)
	}
	if c.text("of", &name); c.writer == nil && name != "" {
		*value = find(c.table, constraintLine, name, (*codec).constraint)
	}
}

func (c *codec) enumRef(value **Enum) {
	var name string
	if *value != nil {
		name = (*value).FullName()
	}
	if c.text("enum", &name); c.writer == nil && name != "" {
		*value = c.table.set.enum(name)
	}
}
