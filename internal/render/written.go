package render

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// One type or attribute of a dialect may have several spellings in the source, which a reader that lacks the dialect
// tells apart. This file writes each op with the spellings of its own text.

func (s *Spelling) hasOtherSpellings() bool { return len(s.W.Ctx.Spellings.Others) > 0 }

// followSpellings has the spellings of op's text be used, in their order, until the function that it returns is called.
func (s *Spelling) followSpellings(op store.Op) (restore func()) {
	outer, m := s.written, op.Module()
	s.written = map[string][]string{}
	seen := map[string]bool{}
	for piece := range op.OwnText() {
		s.noteSpellings(m, piece, seen)
	}
	for _, region := range op.RegionsInText() {
		for b := range region.Blocks() {
			s.noteSpellings(m, b.Label(), seen)
		}
	}
	return func() { s.written = outer }
}

// noteSpellings notes those in a span, and in the aliases that it uses and that have not been seen.
func (s *Spelling) noteSpellings(m *store.Module, span store.Span, seen map[string]bool) {
	if span.IsEmpty() {
		return
	}
	text := m.Place(span)
	for at, name := range syntax.Mentions(text.Text(), "#!") {
		if symbol, _ := syntax.SymbolAt(text, text.Start+at); symbol != "" {
			usual, isOther := m.Spellings.Others[symbol]
			if !isOther {
				usual = symbol
			}
			s.written[usual] = append(s.written[usual], symbol)
		} else if alias := m.Alias(name); alias.Name != "" && !seen[name] && !alias.Extent().HasAlias {
			seen[name] = true
			s.noteSpellings(m, alias.Span, seen)
		}
	}
}

// respell replaces the body that has just been written from an offset on with the next spelling of it. The last one repeats.
func (s *Spelling) respell(body int) {
	start := bytes.LastIndexAny(s.W.Buf[:body], "#!")
	usual := strings.ReplaceAll(string(s.W.Buf[start:]), "\r\n", "\n")
	spellings := s.written[usual]
	if preferred := s.W.Ctx.Spellings.Preferred[usual]; len(spellings) == 0 && preferred != "" {
		spellings = []string{preferred}
	}
	if len(spellings) == 0 {
		return
	}
	if len(spellings) > 1 {
		s.written[usual] = spellings[1:]
	}
	s.W.Buf = append(s.W.Buf[:start], s.withLineEnds(spellings[0])...)
}

// otherSpellings returns the source's spellings that are not the usual ones, in order.
func otherSpellings(m *store.Module) []string { return slices.Sorted(maps.Keys(m.Spellings.Others)) }
