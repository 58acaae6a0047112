package ods

import (
	"maps"
	"slices"
	"strings"
)

// An Include is what a PDLL #include of one .td file declares: the ops and named constraints of that file
// and of all that it includes.
type Include struct {
	registry *Registry
	files    []string // sorted; nil if all that the registry holds is included
}

// Include returns what one of upstream's files declares, or nil if there is none of that path.
// The path is the one that an #include gives: "mlir/Dialect/Arith/IR/ArithOps.td".
func (r *Registry) Include(path string) *Include {
	file := find(r.tables.table(includesTable), fileLine, path, (*codec).file)
	if file == nil {
		return nil
	}
	return &Include{registry: r, files: file.Includes}
}

// IncludePaths returns every path that Include knows, sorted.
func (r *Registry) IncludePaths() []string {
	return slices.Collect(r.tables.table(includesTable).names(fileLine, ""))
}

// Include returns what the loaded file declares.
func (d *Definitions) Include() *Include { return &Include{registry: new(Registry).With(d)} }

func (in *Include) holds(file string) bool {
	_, found := slices.BinarySearch(in.files, file)
	return found || in.files == nil
}

// Op returns the op of that name, or nil if the file does not define it.
func (in *Include) Op(name string) *Op {
	if op := in.registry.Op(name); op != nil && in.holds(op.File) {
		return op
	}
	return nil
}

// Constraint returns the constraint of that name, or nil if the file does not define it.
func (in *Include) Constraint(name string) *NamedConstraint {
	if in.files == nil {
		return in.registry.constraints[name]
	}
	return in.registry.tables.namedConstraint(name, in.holds)
}

// OpNames returns the names of the file's ops, sorted. It decodes every op, so it is for listings only.
func (in *Include) OpNames() []string {
	var names []string
	for _, dialect := range in.registry.Dialects() {
		names = append(names, in.registry.OpNames(dialect)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return in.Op(name) == nil })
}

// ConstraintNames returns the names of the file's constraints, sorted.
func (in *Include) ConstraintNames() []string {
	if in.files == nil {
		return slices.Sorted(maps.Keys(in.registry.constraints))
	}
	var names []string
	for key := range in.registry.tables.table(includesTable).names(namedLine, "") {
		if name, file, _ := strings.Cut(key, " "); in.holds(file) {
			names = append(names, name)
		}
	}
	return names
}
