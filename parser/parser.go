package parser

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A file holds what the parsers of one text share.
type file struct {
	strict bool
	stop   atomic.Bool

	// respelled is set if a carried type or attribute would be printed otherwise than it is written.
	respelled atomic.Bool

	distinctLock sync.Mutex
	distinct     map[int64]*store.Attr
}

// A parser reads one stretch of text on one goroutine. It is the syntax.Grammar of its own Reader.
type parser struct {
	syntax.Reader
	*file
	module   *store.Module
	dialects syntax.Dialects

	aliases   map[string]store.Alias
	spelled   spellings
	line      line
	templates map[string]*template
	kinds     map[string]*opKind

	names  *nameTable
	scopes []scope // the open regions, innermost last
	frames []*frame
	depth  int // how many frames are in use

	insideCarried bool // set in the body of a carried type or attribute
	// meanings is nil unless respelled types and attributes are kept as text. It then holds what each attribute stands for.
	meanings map[*store.Attr]*store.Attr

	findings

	workers int
	helpers parallel.Group
	chunks  []*chunk // nil until the text has been cut
	waiting []*chunk // those that are still ahead

	// Memory for the op that is being created.
	plain   store.OpState // never has regions or successors
	uses    []store.Mention
	entries []store.NamedAttr
}

// findings holds what reading has left for the end of the file.
type findings struct {
	opaque   []store.Op
	lateLocs []lateLoc
	warnings diag.List
}

func newParser(m *store.Module, span diag.Span, f *file) *parser {
	p := &parser{file: f, module: m, dialects: syntax.DialectsOf(m.Context), names: newNameTable(m)}
	p.Reader = syntax.Reader{Grammar: p, Ctx: m.Context, Editor: m.Read()}
	p.Start(span)
	return p
}

func span(start, end int) store.Span { return store.Span{Start: uint32(start), End: uint32(end)} }

func (p *parser) place(at int) diag.Span { return p.module.Place(span(at, at)) }

// Distinct implements syntax.Grammar.
func (p *parser) Distinct(number int64, referenced *store.Attr, at int) *store.Attr {
	p.distinctLock.Lock()
	defer p.distinctLock.Unlock()
	a := p.Ctx.Attr(&store.Attr{Kind: store.DistinctAttr, Int: number, Elems: []*store.Attr{referenced}})
	if first := p.distinct[number]; first != nil && first != a {
		p.FailAtf(at, "distinct[%d] already refers to %s", number, first.Elems[0])
	}
	if p.distinct == nil {
		p.distinct = map[int64]*store.Attr{}
	}
	p.distinct[number] = a
	return a
}
