package parser

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Exporters define thousands of aliases in a row, one on each line. The names of such a run are entered first. Workers then
// take a few definitions at a time, in order, and wait for each other only where one needs what another has at hand.
// If anything is amiss, the text is read again with its aliases in order, which tells what.

// An aliasRun is the entries of a table from one number up to and with another.
type aliasRun struct {
	table       *aliasTable
	first, last int
	skims       bool
	hasFailed   atomic.Bool
}

const (
	leastRun        = 1 << 10
	aliasesPerBatch = 64
)

// readRun reads a long run of definitions, if one starts here, and reports whether it did.
func (p *parser) readRun(maySkim bool) bool {
	if p.workers == 1 || p.aliasesInOrder || p.Pos() < p.shortRunEnd {
		return false
	}
	text, t := p.Text(), p.aliases
	count, end := 0, p.Pos()
	for next := nextDefinition(text, end); next >= 0; next = nextDefinition(text, end) {
		count, end = count+1, next
	}
	if count < leastRun {
		p.shortRunEnd = syntax.LineEnd(text, end)
		return false
	}

	run := aliasRun{table: t, first: len(t.entries) + 1, last: len(t.entries) + count, skims: maySkim && !p.hasReadSkimmed}
	p.isInRun = true
	t.entries = slices.Grow(t.entries, count+leastRun) // with room for the few that follow
	for range count {
		at := p.Pos()
		p.addAlias()
		p.Seek(at + strings.IndexByte(text[at:], '\n'))
	}
	p.Ctx.Unsettled(func() {
		helpers := run.read(p, func(helper *parser, number int) {
			helper.readDefinition(number, run.skims)
			next := end
			if number < run.last {
				next = int(t.entries[number].Start)
			}
			if helper.Pos() != next || len(helper.misfitWarnings) > 0 {
				helper.failInRun()
			}
		})
		for _, helper := range helpers {
			p.merge(&helper.findings)
		}
	})
	p.isInRun, p.hasShared = false, true
	if !run.skims {
		p.module.Aliases = slices.Grow(p.module.Aliases, count+count/2) // with room for those below the ops
	}
	p.finishAliases(run.first)
	p.Seek(int(t.entries[run.last-1].End))
	return true
}

// failInRun has the text read again with its aliases in order.
func (p *parser) failInRun() {
	p.failCertainly(diag.Errorf(p.place(p.Pos()), "this must be read in order"))
}

// nextDefinition returns the start of the line after a definition of an attribute, if both seem to be such, and else -1.
// So the last definition is no part of a run, since it may go on over more lines.
func nextDefinition(text string, at int) int {
	next := at + strings.IndexByte(text[at:], '\n') + 1
	if text[at] != '#' || next == at || !strings.HasPrefix(text[next:], "#") || !strings.HasPrefix(text[syntax.NameEnd(text, next+1):], " =") {
		return -1
	}
	return next
}

// read calls readOne for each number, and returns the parsers that it has used. It fails if any of those does.
func (r *aliasRun) read(p *parser, readOne func(helper *parser, number int)) []*parser {
	batches := (r.last-r.first)/aliasesPerBatch + 1
	helpers := make([]*parser, min(p.workers, batches*aliasesPerBatch/leastRun+1))
	for i := range helpers {
		helpers[i] = newParser(p.module, p.module.Text, p.file)
		helpers[i].aliases, helpers[i].run = r.table, r
		defer helpers[i].Editor.Close()
	}
	var first atomic.Pointer[diag.Error]
	parallel.Until(batches, len(helpers), func(worker, batch int) (stop bool) {
		stop = true
		defer func() { r.hasFailed.CompareAndSwap(false, stop) }() // after any panic too, or the others would wait for ever
		from := r.first + batch*aliasesPerBatch
		fault := syntax.Catch(func() {
			for number := from; number <= min(from+aliasesPerBatch-1, r.last); number++ {
				readOne(helpers[worker], number)
			}
		})
		first.CompareAndSwap(nil, fault)
		return fault != nil
	})
	if fault := first.Load(); fault != nil {
		panic(fault)
	}
	return helpers
}

// await waits for the entry with that number, and reports whether the one that is being defined can use it.
func (r *aliasRun) await(number, defining int) bool {
	entry := &r.table.entries[number-1]
	for number >= r.first && entry.value.Load() == 0 && (!r.skims || entry.depth.Load() == 0) {
		if number > defining || r.hasFailed.Load() {
			return false
		}
		runtime.Gosched()
	}
	return number < defining
}
