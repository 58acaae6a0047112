package parser

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

func parseBinary(span diag.Span, s settings) (*ir.Module, error) {
	var parsers []*entryParser
	warned := warnedNames{}
	first, fault := mlirbc.Read(span, s.newModule, func(m *store.Module) mlirbc.TextParser {
		parsers = append(parsers, &entryParser{module: m, warned: warned, file: &file{strict: s.strict, refusesMisfits: s.refusesMisfits}})
		return parsers[len(parsers)-1]
	})
	if fault != nil {
		return nil, diag.List{fault}
	}
	for _, e := range parsers {
		if e.parser != nil {
			e.keepWritten()
		}
	}
	for m := range first.WithGradients() {
		// An artifact's ops have been upgraded to our revision, so one that does not fit is damaged.
		if !s.refusesMisfits && m.Binary.ArtifactVersion == 0 {
			m.Misfits = binaryMisfits{m, warned}
		}
		if s.unverified && m == first { // the caller cannot reach a gradient to verify it
			continue
		}
		if fault := verify.Module(context.Background(), m, s.workers); fault != nil {
			return nil, diag.List{fault.Error}
		}
	}
	return (*ir.Module)(first.Handle()), nil
}

// binaryMisfits keeps the ops of a binary file that break a rule of their definitions as unregistered ops.
type binaryMisfits struct {
	module *store.Module
	warned warnedNames
}

// Keep implements store.Misfits.
func (b binaryMisfits) Keep(op store.Op, reason string) {
	b.warned.warnOnce(b.module, fmt.Sprintf("'%s' is kept as an unregistered op: %s", op.Name().Text, reason))
	written, isWritten := op.Written()
	if !isWritten {
		written = store.Written{Props: op.Props(), Attrs: op.Attrs()}
	}
	editor := b.module.Read()
	defer editor.Close()
	editor.Unregister(op, written.Props, written.Attrs)
}

// Done implements store.Misfits.
func (b binaryMisfits) Done() {}

type warnedNames map[string]bool

// warnOnce warns of a misfit in a binary file, unless there is a warning for the name that the message starts with.
func (w warnedNames) warnOnce(m *store.Module, message string) {
	if name, _, _ := strings.Cut(message, " "); !w[name] {
		w[name] = true
		m.Warnings = append(m.Warnings, diag.Warningf(m.Text, "%s", message))
	}
}

// An entryParser reads the types and attributes that a binary file holds as text.
type entryParser struct {
	*parser
	module *store.Module
	file   *file
	warned warnedNames
	// numbered holds the distinct attributes of the text at hand.
	numbered map[int64]*store.Attr
}

func readEntry[T store.Type | store.Attr](e *entryParser, text string, read func(*syntax.Reader) *T) *T {
	span := diag.NewSource("<bytecode>", []byte(text)).Span(0, len(text))
	if e.parser == nil {
		e.parser = newParser(e.module, span, e.file)
		e.Grammar = e
		e.Editor.Close() // types and attributes need none
	}
	if len(e.numbered) > 0 { // the same text now means something else
		e.numbered = nil
		e.spelled = spellings{}
	}
	defer e.Release(e.Scratch())
	e.Start(span)
	value := read(&e.Reader)
	if !e.AtEnd() {
		e.Expected("nothing more")
	}
	if len(e.misfits)+len(e.misfitWarnings) > 0 {
		for _, name := range slices.Sorted(maps.Keys(e.misfitWarnings)) {
			e.warned.warnOnce(e.module, e.misfitWarnings[name].Message)
		}
		e.misfits, e.misfitWarnings = nil, nil
	}
	return value
}

// ParseType implements mlirbc.TextParser.
func (e *entryParser) ParseType(text string) *store.Type {
	return readEntry(e, text, (*syntax.Reader).Type)
}

// ParseAttr implements mlirbc.TextParser.
func (e *entryParser) ParseAttr(text string) *store.Attr {
	return readEntry(e, text, (*syntax.Reader).Attr)
}

// Distinct implements syntax.Grammar.
func (e *entryParser) Distinct(number int64, referenced *store.Attr, at int) *store.Attr {
	if e.numbered == nil {
		e.numbered = map[int64]*store.Attr{}
	}
	if e.numbered[number] == nil {
		e.numbered[number] = e.module.Binary.NewDistinct(referenced)
	}
	if first := e.numbered[number].Elems[0]; first != referenced {
		e.FailAtf(at, "distinct[%d] already refers to %s", number, first.Brief())
	}
	return e.numbered[number]
}
