package parser

import (
	"context"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/carried"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

func parseBinary(span diag.Span, s settings) (*ir.Module, error) {
	newContext := func() *store.Context {
		return store.NewContext(dialectsFor((*syntax.DialectsHandle)(s.dialects).Dialects(), s.strict))
	}
	first, fault := mlirbc.Read(span, newContext, func(m *store.Module) mlirbc.TextParser { return &entryParser{module: m} })
	if fault != nil {
		return nil, diag.List{fault}
	}
	for m := range first.WithGradients() {
		if s.unverified && m == first { // the caller cannot reach a gradient to verify it
			continue
		}
		if fault := verify.Module(context.Background(), m, s.workers); fault != nil {
			return nil, diag.List{fault.Error}
		}
	}
	return (*ir.Module)(first.Handle()), nil
}

// An entryParser reads the types and attributes that a binary file holds as text.
type entryParser struct {
	*parser
	module *store.Module
	// numbered holds the distinct attributes of the text at hand.
	numbered map[int64]*store.Attr
}

func readEntry[T store.Type | store.Attr](e *entryParser, text string, read func(*syntax.Reader) *T) *T {
	span := diag.NewSource("<bytecode>", []byte(text)).Span(0, len(text))
	if e.parser == nil {
		e.parser = newParser(e.module, span, &file{})
		e.Grammar = e
		e.Editor.Close() // types and attributes need none
		if record := carried.Of(e.Ctx); record != nil && !record.SawCustom() {
			e.meanings = map[*store.Attr]*store.Attr{}
		}
	}
	if len(e.numbered) > 0 { // the same text now means something else
		e.numbered = nil
		e.spelled = spellings{}
	}
	e.Start(span)
	value := read(&e.Reader)
	if !e.AtEnd() {
		e.Expected("nothing more")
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

// Understood implements mlirbc.TextParser.
func (e *entryParser) Understood(a *store.Attr) *store.Attr {
	if e.parser == nil {
		return a
	}
	return e.understood(a)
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
