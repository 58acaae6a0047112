// Package compile turns checked patterns into bytecode. It binds their natives, lowers each variant's match to a list
// of steps and its rewrite to straight-line code, and merges the lists into one tree for each root name.
package compile

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
)

type compiler struct {
	*code.Program
	dialects *dialectset.Set
	natives  []native.Native // the embedding program's
	faults   diag.List

	strings  map[string]uint32
	literals map[literalKey]uint32
	parsed   map[literal.Value]uint32
	scratch  *store.Module
	bound    map[string]uint32 // natives by signature
	reported map[fault]bool
}

// Patterns compiles patterns, whose calls bind to the given natives or else to the standard ones.
// The program is nil if the list holds an error.
func Patterns(patterns []*pattern.Pattern, dialects *dialectset.Set, natives []native.Native) (*code.Program, diag.List) {
	c := &compiler{
		Program: &code.Program{
			Code: []uint32{code.Reject}, Patterns: patterns, Names: []string{""}, NameIndex: map[string]uint32{"": 0},
			NativeIndex: map[*pattern.Native]uint32{}, Sought: map[string]bool{},
		},
		dialects: dialects, natives: natives,
		strings: map[string]uint32{}, literals: map[literalKey]uint32{}, parsed: map[literal.Value]uint32{},
		bound: map[string]uint32{}, reported: map[fault]bool{},
	}
	for i, p := range patterns {
		if p.Fault != nil {
			c.faults = append(c.faults, p.Fault)
			continue
		}
		for _, v := range p.Variants {
			c.Variants = append(c.Variants, code.Variant{Graph: v, Pattern: i})
			c.bindCalls(v)
		}
	}
	if c.faults.Err() != nil {
		return nil, c.faults
	}
	slices.SortStableFunc(c.Variants, func(a, b code.Variant) int {
		return cmp.Compare(b.Graph.Pattern.Benefit, a.Graph.Pattern.Benefit)
	})

	l := lowering{compiler: c}
	paths := make([]path, len(c.Variants))
	for i := range c.Variants {
		paths[i] = l.lower(uint32(i))
	}
	if c.faults.Err() != nil {
		return nil, c.faults
	}
	c.buildTrees(paths)
	return c.Program, c.faults
}

func (c *compiler) opName(name string) uint32 { return intern(c.NameIndex, &c.Names, name) }

func (c *compiler) attrName(name string) uint32 { return intern(c.strings, &c.Strings, name) }

func intern(index map[string]uint32, table *[]string, text string) uint32 {
	k, ok := index[text]
	if !ok {
		k = uint32(len(*table))
		index[text], *table = k, append(*table, text)
	}
	return k
}
