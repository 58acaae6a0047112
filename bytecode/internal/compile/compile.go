// Package compile turns checked patterns into bytecode. It binds their natives, lowers each variant's match to a list
// of steps and its rewrite to code, and merges the lists into one tree for each root name.
package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type compiler struct {
	*code.Program
	out      writer
	dialects syntax.Dialects
	natives  []native.Native // the embedding program's
	faults   diag.List

	strings     map[string]uint32
	lists       map[string]uint32 // by shape
	literals    map[literalKey]uint32
	parsed      map[literal.Value]uint32
	scratch     *store.Module
	bound       map[string]uint32          // natives by signature
	nativeIndex map[*pattern.Native]uint32 // by declaration
	reported    map[fault]bool
}

// Stage compiles patterns and the functions of a step, which may be nil. Their calls bind to the given natives or else to the standard ones.
// The program is nil if the list holds an error.
func Stage(patterns []*pattern.Pattern, step *pattern.Step, dialects syntax.Dialects, natives []native.Native) (*code.Program, diag.List) {
	c := &compiler{
		Program: &code.Program{
			Program: compiled.Program{Patterns: patterns, Step: step, Bindings: map[*pattern.Native]*native.Native{}, Sought: map[string]bool{}},
			Code:    []uint32{code.Reject}, Names: []string{""}, NameIndex: map[string]uint32{"": 0},
		},
		nativeIndex: map[*pattern.Native]uint32{}, natives: natives, dialects: dialects,
		strings: map[string]uint32{}, lists: map[string]uint32{}, literals: map[literalKey]uint32{}, parsed: map[literal.Value]uint32{},
		bound: map[string]uint32{}, reported: map[fault]bool{},
	}
	c.out = writer{Program: c.Program, places: []uint32{rejection: 0}}
	c.addVariants(patterns)
	slices.SortStableFunc(c.Accepted, func(a, b compiled.Variant) int {
		return cmp.Compare(b.Graph.Pattern.Benefit, a.Graph.Pattern.Benefit)
	})
	ofPatterns := len(c.Accepted)
	c.addVariants(step.Functions())
	c.Variants = c.Accepted[:ofPatterns]
	if c.faults.Err() != nil {
		return nil, c.faults
	}

	l := lowering{compiler: c}
	paths := make([]path, len(c.Accepted))
	for i := range paths {
		paths[i] = l.lower(uint32(i))
	}
	if c.faults.Err() != nil {
		return nil, c.faults
	}
	c.buildTrees(paths)
	c.out.resolveJumps()
	return c.Program, c.faults
}

func (c *compiler) addVariants(patterns []*pattern.Pattern) {
	for i, p := range patterns {
		if p.Fault != nil {
			c.faults = append(c.faults, p.Fault)
			continue
		}
		for _, v := range p.Variants {
			c.Accepted = append(c.Accepted, compiled.Variant{Graph: v, Pattern: i})
			c.bindCalls(v)
		}
	}
}

func (c *compiler) opName(name string) uint32 { return intern(c.NameIndex, &c.Names, name, name) }

func (c *compiler) attrName(name string) uint32 { return intern(c.strings, &c.Strings, name, name) }

// list returns one constant for all the lists that are cut alike, so that patterns can share the cut.
func (c *compiler) list(list pattern.List) uint32 {
	shape := fmt.Append(nil, list.OfResults, list.ByGroup)
	for _, entry := range list.Entries {
		shape = fmt.Append(shape, " ", entry.Kind.IsRange(), entry.IsOpenRange(), entry.Index)
	}
	return intern(c.lists, &c.Lists, string(shape), list)
}

func intern[T any](index map[string]uint32, table *[]T, key string, value T) uint32 {
	k, ok := index[key]
	if !ok {
		k = uint32(len(*table))
		index[key] = k
		*table = append(*table, value)
	}
	return k
}
