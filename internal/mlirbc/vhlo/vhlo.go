// Package vhlo maps between StableHLO and VHLO, the versioned dialect in which a portable artifact stores it.
//
// It deals only in ops. VHLO's types and attributes stand one to one for builtin and StableHLO ones, so they are never
// made: the reader and the writer of the file translate their codes.
package vhlo

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An Op is one version of a VHLO op.
type Op struct {
	*op
	version int
	// Name has the dialect and the version: "vhlo.add_v1".
	Name string
	// Fields holds the names of its attributes, sorted.
	Fields []string
}

var ops = sync.OnceValue(func() map[string]*Op {
	byName := map[string]*Op{}
	add := func(row *op, version int) {
		o := &Op{op: row, version: version, Name: fmt.Sprintf("vhlo.%s_v%d", row.name, version)}
		for _, f := range row.fields {
			if o.has(f) {
				o.Fields = append(o.Fields, f.name)
			}
		}
		slices.Sort(o.Fields)
		byName[o.Name] = o
	}
	for _, row := range table() {
		add(&row, 1)
		if row.v2 != 0 {
			add(&row, 2)
		}
	}
	return byName
})

func (o *Op) has(f field) bool { return f.only == 0 || f.only == o.version }

// Named returns the op with a name such as "vhlo.add_v1", or nil.
func Named(name string) *Op { return ops()[name] }

// Since returns the version that brought the op.
func (o *Op) Since() Version {
	if o.version == 2 {
		return o.v2
	}
	return o.since
}

// StableName returns the name of the op that o stands for. Directly in a function, a return is that of func.
func (o *Op) StableName() string {
	if o.name == "func" || o.name == "call" {
		return "func." + o.name
	}
	return "stablehlo." + o.name
}

// Covers reports whether an artifact stores the ops of a dialect as VHLO.
func Covers(dialect string) bool { return dialect == "stablehlo" || dialect == "func" }

func firstVersionOf(name string) *Op {
	_, rest, _ := strings.Cut(name, ".")
	if o := Named("vhlo." + rest + "_v1"); o != nil && (o.StableName() == name || name == "func.return") {
		return o
	}
	return nil
}

// For returns what stands for a StableHLO or func op in an artifact for the target version.
func For(op store.Op, target Version) (*Op, error) {
	name := op.Name().Text
	o := firstVersionOf(name)
	if o == nil || op.Def() == nil {
		return nil, fmt.Errorf("a portable artifact cannot hold '%s', which no known version of StableHLO has", name)
	}
	if target < o.since {
		return nil, target.Lacks("'"+name+"'", o.since)
	}
	for _, limit := range o.limits {
		if err := limit(op, target); err != nil {
			return nil, err
		}
	}
	if o.v2 != 0 && target >= o.v2 {
		o = Named("vhlo." + o.name + "_v2")
	}
	return o, nil
}

// LaterAttr returns the attribute that a StableHLO op gained with its second version, or "".
func LaterAttr(name string) string {
	if o := firstVersionOf(name); o != nil {
		for _, f := range o.fields {
			if f.only == 2 && f.group == nil {
				return f.name
			}
			if f.only == 2 && f.group.isOptional {
				return f.group.attr
			}
		}
	}
	return ""
}
