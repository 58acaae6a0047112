package lsp

import (
	"os"
	"path/filepath"

	"go.lsp.dev/uri"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lint"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// A document is one version of an open file, with what checking it found.
type document struct {
	uri      uri.URI
	source   *diag.Source
	index    check.Index
	defs     *ods.Registry
	messages diag.List
}

func newDocument(name uri.URI, text string, options check.Options) *document {
	d := &document{uri: name, source: diag.NewSource(name.FsPath(), []byte(text))}
	options.Index = &d.index
	file, messages := check.File(d.source, options)
	d.defs = file.Dialects.Defs()
	d.messages = lint.Distinct(append(messages, lint.File(file)...))
	return d
}

func (d *document) diagnostics() []protocol.Diagnostic {
	diagnostics := []protocol.Diagnostic{}
	for _, e := range d.messages {
		diagnostic := protocol.Diagnostic{Severity: protocol.DiagnosticSeverityError, Source: "mlir-rewrite", Message: e.Message}
		if e.Warning {
			diagnostic.Severity = protocol.DiagnosticSeverityWarning
		}
		// A fault in an included file is shown at the first of its notes that is in this one.
		placed := false
		for i, note := range append([]diag.Note{{Span: e.Span, Message: e.Message}}, e.Notes...) {
			here := note.Span.Source == d.source
			if here && !placed {
				diagnostic.Range = rangeOf(note.Span)
				placed = true
			}
			if location := d.locate(note.Span); location != nil && (i > 0 || !here) {
				diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: *location, Message: note.Message})
			}
		}
		if placed || !e.Warning {
			diagnostics = append(diagnostics, diagnostic)
		}
	}
	return diagnostics
}

// locate returns nil for a span that is in no file that the editor could open.
func (d *document) locate(span diag.Span) *protocol.Location {
	switch span.Source {
	case nil:
		return nil
	case d.source:
		return &protocol.Location{URI: d.uri, Range: rangeOf(span)}
	}
	location := locateFile(span.Source.Name())
	if location != nil {
		location.Range = rangeOf(span)
	}
	return location
}

func locateFile(name string) *protocol.Location {
	path, err := filepath.Abs(name)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || info.IsDir() {
		return nil
	}
	return &protocol.Location{URI: uri.File(path)}
}

func (d *document) covers(span diag.Span, offset int) bool {
	return span.Source == d.source && span.Start <= offset && offset <= span.End
}

// symbolAt returns the symbol that is used or declared at an offset, or nil.
func (d *document) symbolAt(offset int) *check.Symbol {
	for _, use := range d.index.Uses {
		if d.covers(use.Span, offset) {
			return use.Symbol
		}
	}
	for _, symbol := range d.index.Symbols {
		if d.covers(symbol.Span, offset) {
			return symbol
		}
	}
	return nil
}

// opAt returns the definition of the op whose name is at an offset, or nil.
func (d *document) opAt(offset int) *ods.Op {
	for _, use := range d.index.Ops {
		if d.covers(use.Name.Span, offset) {
			return d.defs.Op(use.Name.Text)
		}
	}
	return nil
}

func (d *document) definition(offset int) *protocol.Location {
	if symbol := d.symbolAt(offset); symbol != nil {
		return d.locate(symbol.Span)
	}
	if op := d.opAt(offset); op != nil {
		return d.locate(op.Span)
	}
	for _, include := range d.index.Includes {
		if d.covers(include.Span, offset) {
			return locateFile(include.File)
		}
	}
	return nil
}
