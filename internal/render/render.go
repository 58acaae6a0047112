// Package render writes IR afresh, byte for byte as mlir-opt does.
//
// A module takes three passes: its values are named while a dry run of the ops' syntax collects the aliases, and then the text
// is streamed. Spelling, which writes types, attributes and single ops, also serves the printer that preserves the source.
package render

import (
	"io"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
)

// Options say how a module is written.
type Options struct {
	Generic, DebugInfo bool
	Workers            int
}

// Module writes a whole module. If it cannot be written as asked, nothing is, and the error is a diag.List.
func Module(out io.Writer, m *store.Module, options Options) error {
	if err := CheckOpaque(m, options.Generic); err != nil {
		return err
	}
	census := takeCensus(m)
	shared := &layout{Options: options, m: m}
	aliases := shared.chooseNames(census)
	sink := &Sink{Out: out}
	r := newRenderer(shared, sink.Write)
	// Distinct attributes and resources are listed in the order in which they are written.
	r.shares = options.Workers > 1 && len(m.DistinctAttrs()) == 0 && len(m.Resources) == 0
	if census.opaqueDistinct {
		r.Numbering = SourceNumbering(m.Context)
	}

	r.defineAliases(aliases, false)
	r.line(m.Top)
	r.defineAliases(aliases, true)
	r.resources(census.opaqueResources)
	r.W.Byte('\n')
	sink.Write(r.W.Buf)
	return sink.Err
}

// chooseNames names the values, and returns the aliases.
func (l *layout) chooseNames(c census) (aliases []*alias) {
	collect := func() {
		if c.aliasable || l.DebugInfo || l.implied {
			aliases = collectAliases(l, c.pinned)
		}
	}
	if l.Generic { // naming finds out what is implied, which may have aliases
		l.names, l.implied = nameValues(l.m, l.Options)
		collect()
		return aliases
	}
	passes := []func(){collect, func() { l.names, _ = nameValues(l.m, l.Options) }}
	parallel.Each(len(passes), l.Workers, func(_, i int) { passes[i]() })
	return aliases
}

// A Sink keeps a writer's first error, and writes nothing after it.
type Sink struct {
	Out io.Writer
	Err error
}

// Write sends text on.
func (s *Sink) Write(text []byte) {
	if s.Err == nil && len(text) > 0 {
		_, s.Err = s.Out.Write(text)
	}
}
