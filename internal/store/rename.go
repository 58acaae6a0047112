package store

import "github.com/mlirrewrite/mlir-rewrite/internal/ods"

// RenamedName returns a name whose definition is that of old, after a renaming. The dialects know nothing of it.
func (c *Context) RenamedName(old *OpName, renaming ods.Renaming) *OpName {
	c.namesLock.Lock()
	defer c.namesLock.Unlock()
	if name := old.renamed[renaming]; name != nil {
		return name
	}
	def := renaming.Apply(old.Def)
	name := &OpName{Text: def.Name, Dialect: old.Dialect, Def: def, Traits: def.Traits, id: c.nameSlots.take(&c.names, 1)}
	*c.names.at(name.id) = name
	if old.renamed == nil {
		old.renamed = map[ods.Renaming]*OpName{}
	}
	old.renamed[renaming] = name
	return name
}

// Original returns the name by which the definitions of other ops refer to this one.
func (n *OpName) Original() string {
	if n.Def != nil && n.Def.RenamedFrom != "" {
		return n.Def.RenamedFrom
	}
	return n.Text
}

// SetName gives an op a name that has the same syntax as its old one.
func (e *Editor) SetName(op Op, name *OpName) {
	op.d.name = name.id
	e.changed(op, Renamed)
}

// Redefine gives an op another definition, with other attributes and properties. props may be nil.
func (e *Editor) Redefine(op Op, name *OpName, attrs, props *Attr) {
	op.d.name = name.id
	extra := e.extraOf(op)
	extra.attrs, extra.props = attrs.KeptID(), props.KeptID()
	e.changed(op, Outdated)
}
