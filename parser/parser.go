package parser

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/dominance"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A file holds what the parsers of one text share.
type file struct {
	// strict refuses every opaque op, and refusesMisfits what does not fit its definition. The first implies the second.
	strict, refusesMisfits bool
	// isFragment is set for a lone type or attribute, as a pattern has them.
	isFragment bool
	workers    int
	// aliasesInOrder keeps the workers from sharing runs of aliases.
	aliasesInOrder bool
	stop           atomic.Bool

	distinctLock sync.Mutex
	distinct     map[int64]*store.Attr
}

// A parser reads one stretch of text on one goroutine. It is the syntax.Grammar of its own Reader.
type parser struct {
	syntax.Reader
	*file
	module   *store.Module
	dialects syntax.Dialects

	aliases         *aliasTable
	spelled         spellings
	line            line
	templates       templateTable // empty if none are kept
	sharesTemplates bool
	kinds           map[string]*opKind

	names  *nameTable
	scopes []scope                // the open regions, innermost last
	labels []numberedTable[label] // for each of those, and kept for the next region at that depth
	opened uint32                 // counts the regions
	frames []*frame
	depth  int // how many frames are in use

	// blocks holds those of the ops that are being read, which are dropped if reading goes back.
	blocks []store.Block

	// mentions holds those of all the open regions, the innermost last.
	mentions  []mention
	dominance dominance.Info

	// reread counts the bytes that reading has gone back over.
	reread int
	// misfits holds the fault of each op, region, type and attribute that must be read as text, by where it starts.
	misfits map[int]*diag.Error
	// certain is the last fault that no other way of reading can mend.
	certain *diag.Error
	// hasReadSkimmed is set once a skimmed alias was needed after all, so that skimming does not pay in this file.
	hasReadSkimmed bool
	// room is how many more entries the lists of numbered names may take, so that #a99999999 takes little memory.
	room int
	// isClosed is set once the text has been read and Editor is closed.
	isClosed bool

	// What has been worked out about the texts of dialects' types and attributes, and of aliases.
	firstSpellings, aliasKeys map[string]string
	compared                  map[string]bool

	findings

	// defining is the number of the alias whose definition is being read, or 0. run is set if that is part of one.
	defining int
	run      *aliasRun
	ties     *ties // of the chunk at hand, or nil

	sharing

	// Memory for the op that is being created.
	plain   store.OpState // never has regions
	uses    []store.Mention
	entries []store.NamedAttr
}

// sharing holds what the main parser knows of the work that it has given to others.
type sharing struct {
	// isInRun is set while workers read a run.
	isInRun bool
	// shortRunEnd is the end of the definitions that were last found too few to share.
	shortRunEnd int

	// hasShared is set once helpers have read some of the text.
	hasShared  bool
	hasHelpers bool // for chunks
	// The text is cut at its functions only once.
	mayCutBlocks, mayCutFunctions bool
	helpers                       parallel.Group
	waiting                       []*chunk // those that are still ahead
}

// findings holds what reading has left for the end of the file.
type findings struct {
	opaque   []store.Op
	lateLocs []lateLoc
	// locAliases holds the offsets that store.Editor.SetLocAlias has been given, and adoptedLocAliases those of each chunk.
	locAliases        []uint32
	adoptedLocAliases [][]uint32
	warnings          diag.List
	// misfitWarnings holds the first warning for each name that is kept as it is written.
	misfitWarnings map[string]*diag.Error
	ambiguous      map[store.Op]map[string]store.Ambiguity // see store.Module.AmbiguousNames
	doubtful       []mention                               // arguments of opaque ops that may be later values
	written        written
}

func (f *findings) merge(other *findings) {
	f.opaque = append(f.opaque, other.opaque...)
	f.lateLocs = append(f.lateLocs, other.lateLocs...)
	f.adoptedLocAliases = append(f.adoptedLocAliases, other.locAliases)
	f.warnings = append(f.warnings, other.warnings...)
	for name, warning := range other.misfitWarnings {
		f.addMisfitWarning(name, warning)
	}
	putAll(&f.ambiguous, other.ambiguous)
	f.doubtful = append(f.doubtful, other.doubtful...)
	f.written.merge(other.written)
}

func newParser(m *store.Module, span diag.Span, f *file) *parser {
	p := &parser{file: f, module: m, dialects: syntax.DialectsOf(m.Context), names: newNameTable(m), aliases: &aliasTable{}}
	if !m.NoShortcuts {
		const bytesPerEntry = 16
		p.room = (span.End - span.Start) / bytesPerEntry
	}
	p.Reader = syntax.Reader{Grammar: p, Ctx: m.Context, Editor: m.Read()}
	p.Start(span)
	return p
}

func span(start, end int) store.Span { return store.Span{Start: uint32(start), End: uint32(end)} }

// place points into the text at hand, which for a fragment is not the module's.
func (p *parser) place(at int) diag.Span { return p.Span(at).Source.Span(at, at) }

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
