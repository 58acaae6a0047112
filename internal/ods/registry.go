package ods

import (
	"maps"
	"slices"
	"sync"
)

// A Registry is an immutable set of definitions. It is safe for concurrent use.
// A look-up gives nil for an unknown name, and the same pointer each time for a known one.
type Registry struct {
	tables *tableSet // nil if there are only loaded definitions

	dialects    map[string]bool
	ops         map[string]*Op
	types       map[string]*Def
	attrs       map[string]*Def
	enums       map[string]*Enum
	constraints map[string]*NamedConstraint
}

// Definitions are what one .td file, with all that it includes, defines.
type Definitions struct {
	Dialects    []string
	Ops         []*Op
	Types       []*Def
	Attrs       []*Def
	Enums       []*Enum
	Constraints []*NamedConstraint
	// Files holds the path of each file that was read from disk.
	Files []string
}

var builtin = sync.OnceValue(func() *Registry { return &Registry{tables: newTableSet(embeddedTables, "tables")} })

// Builtin returns the definitions that are embedded in the program.
func Builtin() *Registry { return builtin() }

// With returns a registry that also holds the loaded definitions. They replace those of the same name.
func (r *Registry) With(loaded *Definitions) *Registry {
	dialects := map[string]bool{}
	maps.Copy(dialects, r.dialects)
	for _, name := range loaded.Dialects {
		dialects[name] = true
	}
	defName := func(d *Def) string { return d.Name }
	return &Registry{
		tables:      r.tables,
		dialects:    dialects,
		ops:         extend(r.ops, loaded.Ops, func(o *Op) string { return o.Name }),
		types:       extend(r.types, loaded.Types, defName),
		attrs:       extend(r.attrs, loaded.Attrs, defName),
		enums:       extend(r.enums, loaded.Enums, (*Enum).FullName),
		constraints: extend(r.constraints, loaded.Constraints, func(c *NamedConstraint) string { return c.Name }),
	}
}

func extend[T any](old map[string]T, added []T, name func(T) string) map[string]T {
	all := make(map[string]T, len(old)+len(added))
	maps.Copy(all, old)
	for _, def := range added {
		all[name(def)] = def
	}
	return all
}

// HasDialect reports whether the dialect is known.
func (r *Registry) HasDialect(name string) bool {
	return r.dialects[name] || r.tables.table(name).isDialect
}

// Op returns the definition of an op, such as "arith.addi".
func (r *Registry) Op(name string) *Op {
	if op := r.ops[name]; op != nil {
		return op
	}
	return find(r.tables.table(DialectOf(name)), opLine, name, (*codec).op)
}

// Type returns the definition of a dialect's type, such as "llvm.ptr".
func (r *Registry) Type(name string) *Def {
	if def := r.types[name]; def != nil {
		return def
	}
	return find(r.tables.table(DialectOf(name)), typeLine, name, (*codec).def)
}

// Attr returns the definition of a dialect's attribute, such as "arith.fastmath".
func (r *Registry) Attr(name string) *Def {
	if def := r.attrs[name]; def != nil {
		return def
	}
	return find(r.tables.table(DialectOf(name)), attrLine, name, (*codec).def)
}

// Enum returns an enum by its dialect and C++ name, such as "arith.CmpIPredicate".
func (r *Registry) Enum(name string) *Enum {
	if enum := r.enums[name]; enum != nil {
		return enum
	}
	return r.tables.enum(name)
}

// Constraint returns a type constraint, attribute constraint or op interface by the name of its def, such as "I32".
// If several of upstream's files define the name, it is that of the first by path.
func (r *Registry) Constraint(name string) *NamedConstraint {
	if c := r.constraints[name]; c != nil {
		return c
	}
	return r.tables.namedConstraint(name, func(string) bool { return true })
}

// Dialects returns the names of all dialects, sorted.
func (r *Registry) Dialects() []string {
	names := slices.AppendSeq(r.tables.names(), maps.Keys(r.dialects))
	names = slices.DeleteFunc(names, func(name string) bool { return !r.HasDialect(name) })
	slices.Sort(names)
	return slices.Compact(names)
}

// OpNames returns the full names of a dialect's ops, sorted.
func (r *Registry) OpNames(dialect string) []string { return list(r, dialect, opLine, r.ops) }

// TypeNames returns the full names of a dialect's types, sorted.
func (r *Registry) TypeNames(dialect string) []string { return list(r, dialect, typeLine, r.types) }

// AttrNames returns the full names of a dialect's attributes, sorted.
func (r *Registry) AttrNames(dialect string) []string { return list(r, dialect, attrLine, r.attrs) }

// EnumNames returns the full names of a dialect's enums, sorted.
func (r *Registry) EnumNames(dialect string) []string { return list(r, dialect, enumLine, r.enums) }

func list[T any](r *Registry, dialect, kind string, loaded map[string]T) []string {
	names := slices.Collect(r.tables.table(dialect).names(kind, ""))
	for name := range loaded {
		if DialectOf(name) == dialect {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
