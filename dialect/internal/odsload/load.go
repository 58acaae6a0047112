// Package odsload turns TableGen records into definitions, for the embedded tables and at run time.
package odsload

import (
	"embed"
	"io/fs"
	"iter"
	"maps"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

//go:embed include
var embedded embed.FS

// Embedded returns the files that any .td file can include with no -I: mlir-rewrite/Syntax.td.
func Embedded() fs.FS {
	files, _ := fs.Sub(embedded, "include") // the name is valid
	return files
}

// Load reads a .td file. A definition that base already has is taken from there. A fault is a *diag.Error or a diag.List.
func Load(path string, includeDirs []string, base *ods.Registry) (*ods.Definitions, error) {
	records, err := Read(path, includeDirs)
	if err != nil {
		return nil, err
	}
	return Convert(records, base)
}

// Read is the first half of Load, which does not depend on what else is loaded.
func Read(path string, includeDirs []string) (*tablegen.Records, error) {
	return tablegen.Read(path, tablegen.Options{IncludeDirs: includeDirs, Embedded: Embedded()})
}

// Convert is the second half of Load.
func Convert(records *tablegen.Records, base *ods.Registry) (*ods.Definitions, error) {
	c := newConverter([]*tablegen.Records{records}, base)
	c.convert()
	if err := c.errors.Err(); err != nil {
		return nil, err
	}
	c.out.Files = records.Files
	return &c.out, nil
}

// A converter makes one set of definitions from the records of one or more files.
// Where files define the same thing, as they do by including one another, the first is kept.
type converter struct {
	units []*tablegen.Records
	base  *ods.Registry
	// fileOf gives the File of a definition. It is set only when the tables are generated.
	fileOf func(*tablegen.Record) string

	names       cppNames
	predicates  map[*tablegen.Record]string
	lowered     map[loweredKey]*ods.Expr
	constraints map[constraintKey]*ods.Constraint

	ops       map[string]*ods.Op
	opRecords map[string]*tablegen.Record
	types     map[string]*ods.Def
	attrs     map[string]*ods.Def
	named     map[string]*ods.NamedConstraint
	out       ods.Definitions
	errors    diag.List
}

func newConverter(units []*tablegen.Records, base *ods.Registry) *converter {
	return &converter{
		units: units, base: base,
		fileOf:      func(*tablegen.Record) string { return "" },
		names:       newCppNames(base),
		predicates:  map[*tablegen.Record]string{},
		lowered:     map[loweredKey]*ods.Expr{},
		constraints: map[constraintKey]*ods.Constraint{},
		ops:         map[string]*ods.Op{},
		opRecords:   map[string]*tablegen.Record{},
		types:       map[string]*ods.Def{},
		attrs:       map[string]*ods.Def{},
		named:       map[string]*ods.NamedConstraint{},
	}
}

func (c *converter) convert() {
	c.index()
	for r := range c.derivedFrom("Dialect") {
		if r.Text("name") == "" {
			c.errorf(r.Span, "dialect '%s' needs a name, as in: let name = \"toy\";", r.Name)
		}
		c.addDialect(r.Text("name"))
	}
	c.convertDefs()
	c.convertNamedConstraints()
	c.convertOps()
	c.declare()
	c.amend()
	c.collect()
}

func (c *converter) derivedFrom(class string) iter.Seq[*tablegen.Record] {
	return func(yield func(*tablegen.Record) bool) {
		for _, unit := range c.units {
			for _, r := range unit.DerivedFrom(class) {
				if !yield(r) {
					return
				}
			}
		}
	}
}

func (c *converter) addDialect(name string) { c.out.Dialects = append(c.out.Dialects, name) }

func (c *converter) errorf(span diag.Span, format string, args ...any) {
	c.errors = append(c.errors, diag.Errorf(span, format, args...))
}

func (c *converter) definedTwice(name string, r, other *tablegen.Record) {
	c.errors = append(c.errors, diag.Errorf(r.Span, "'%s' is defined twice", name).Note(other.Span, "the other definition is here"))
}

// collect fills the lists of the result, sorted by name.
func (c *converter) collect() {
	slices.Sort(c.out.Dialects)
	c.out.Dialects = slices.Compact(c.out.Dialects)
	c.out.Ops, c.out.Types, c.out.Attrs = sortedValues(c.ops), sortedValues(c.types), sortedValues(c.attrs)
	c.out.Enums = sortedValues(c.names.enums)
}

func sortedValues[T any](byName map[string]T) []T {
	values := make([]T, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}
