package parser

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/carried"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// This file reads the dialects that package carried covers.

type typeOrAttr interface {
	*store.Type | *store.Attr
	String() string
	Extent() store.Extent
}

// readCarried reads a type or attribute with read, which follows its definition. It returns asText, which is what an
// unknown dialect would give, if that fails or if the spelling must be kept. In the last case it also returns the meaning.
func readCarried[T typeOrAttr](p *parser, s symbol, read, asText func() T) (value, meaning T) {
	if p.insideCarried {
		return read(), nil
	}
	p.insideCarried = true
	fault := p.Try(func() { value = read() })
	p.insideCarried = false
	if fault != nil {
		return asText(), nil
	}
	// One that aliases make far larger than its text is not worth spelling out to compare.
	if written := p.Text()[s.at:p.End()]; int(value.Extent().Nodes) <= 2*len(written) && value.String() == written {
		return value, nil
	}
	if p.meanings != nil {
		return asText(), value
	}
	p.respelled.Store(true)
	return value, nil
}

// understood returns a with the meaning of each attribute in it that was kept as text only for its spelling.
func (p *parser) understood(a *store.Attr) *store.Attr {
	if len(p.meanings) == 0 || a == nil {
		return a
	}
	if meaning := p.meanings[a]; meaning != nil {
		return meaning
	}
	switch a.Kind {
	case store.ArrayAttr:
		elems := slices.Clone(a.Elems)
		for i, elem := range elems {
			elems[i] = p.understood(elem)
		}
		p.meanings[a] = p.Ctx.Array(elems...)
	case store.DictAttr:
		entries := slices.Clone(a.Entries)
		for i, entry := range entries {
			entries[i].Value = p.understood(entry.Value)
		}
		p.meanings[a] = p.Ctx.Dict(entries)
	default:
		return a
	}
	return p.meanings[a]
}

// mergeCarried is mergeProperties for an op that may have to be printed as it was written.
func (p *parser) mergeCarried(f *frame, record *carried.Record, propsAt int) {
	record.NoteGeneric()
	written := carried.Written{Props: f.Props, Attrs: f.dict}
	f.Props, f.dict = p.understood(f.Props), p.understood(f.dict)
	isInherent := func(entry store.NamedAttr) bool { return f.Name.Def.IsInherent(f.Name.Def.CurrentName(entry.Name)) }
	differs := f.Props != written.Props || f.dict != written.Attrs || f.Props == p.Ctx.EmptyDict || slices.ContainsFunc(f.dict.Entries, isInherent)
	if p.mergeProperties(f, propsAt); differs {
		start := f.At
		if len(f.groups) > 0 {
			start = f.groups[0].at
		}
		written.Meaning = p.withDefaults(f.kind, f.Attrs)
		record.NoteWritten(start, written)
		f.dependsOnValues = true // a template would not leave this note
	}
}

// needsSpellings reports whether the module must be read again, so that its types and attributes keep their text.
func (f *file) needsSpellings(m *store.Module) bool {
	record := carried.Of(m.Context)
	return f.respelled.Load() && !record.SawCustom()
}

// carryMisfits finds the generic ops of another revision in a module whose other ops are to be checked.
func carryMisfits(m *store.Module) {
	if record := carried.Of(m.Context); record == nil || !record.SawCustom() || !record.SawGeneric() {
		return
	}
	for op := range m.Top.Walk() {
		if !op.Has(store.WrittenGeneric) || op.Def() == nil {
			continue
		}
		if record := carried.For(m.Context, op.Name().Dialect); record != nil {
			if fault := verify.Op(op); fault != nil {
				record.NoteMisfit(op)
				m.Warnings = append(m.Warnings, diag.Warningf(op.Place(), "%s; it may follow another revision, and is kept as written", fault.Error.Message))
			}
		}
	}
}

// dialectsFor returns the dialects to make a module's context with.
func dialectsFor(set syntax.Dialects, strict bool) syntax.Dialects {
	if strict {
		return set
	}
	return carried.New(set)
}
