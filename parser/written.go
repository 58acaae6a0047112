package parser

import (
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file notes how the source spells what the IR has only one form of, for a reader that lacks the dialect. To such a
// reader a type or attribute is the same only with the same text, and an op only with each attribute where it was.

// notInMLIROpt names the built-in dialects that mlir-opt lacks. They stay generic unless the source shows that its reader
// knows them.
var notInMLIROpt = []string{"stablehlo", "chlo", "sdy"}

// genericDialects returns those of them that the user has given no definitions for.
func genericDialects(defs *ods.Registry, strict bool) []string {
	return slices.DeleteFunc(slices.Clone(notInMLIROpt), func(dialect string) bool {
		return strict || defs.Op(dialect+".constant") != ods.Builtin().Op(dialect+".constant")
	})
}

func (p *parser) mayStayGeneric(dialect string) bool {
	return slices.Contains(p.Ctx.GenericDialects, dialect)
}

// written holds what the source spells otherwise than it would be printed.
type written struct {
	// unknown and defined hold entries for store.Spellings.Others. Those in defined matter only if the dialect stays generic.
	unknown, defined map[string]string
	attrs            map[uint32]store.Written
	// sawCustom is set if an op that may stay generic is in custom syntax.
	sawCustom bool
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func putAll[K comparable, V any](m *map[K]V, more map[K]V) {
	for key, value := range more {
		put(m, key, value)
	}
}

func (w *written) merge(other written) {
	putAll(&w.unknown, other.unknown)
	putAll(&w.defined, other.defined)
	putAll(&w.attrs, other.attrs)
	w.sawCustom = w.sawCustom || other.sawCustom
}

// keepWritten gives the module what the printers need to follow the source.
func (p *parser) keepWritten() {
	m := p.module
	m.Spellings.Others = maps.Clone(p.written.unknown)
	if p.written.sawCustom {
		m.GenericDialects = nil
		return
	}
	putAll(&m.WrittenAttrs, p.written.attrs)
	putAll(&m.Spellings.Others, p.written.defined)
	for _, text := range slices.Sorted(maps.Keys(p.written.defined)) {
		if hasAlias := p.keyOf(text) != squeezed(text); !hasAlias { // which would not be defined everywhere
			put(&m.Spellings.Preferred, p.written.defined[text], text)
		}
	}
}

// mergeAndNoteProperties is mergeProperties for an op that may stay generic.
func (p *parser) mergeAndNoteProperties(f *frame, propsAt int) {
	written := store.Written{Props: f.Props, Attrs: f.dict}
	isInherent := func(entry store.NamedAttr) bool { return f.Name.Def.IsInherent(f.Name.Def.CurrentName(entry.Name)) }
	differs := f.Props == p.Ctx.EmptyDict || slices.ContainsFunc(f.dict.Entries, isInherent)
	p.mergeProperties(f, propsAt)
	if differs {
		written.Meaning = p.withDefaults(f.kind, f.Attrs)
		put(&p.written.attrs, uint32(f.start), written)
		f.dependsOnValues = true // a template would not leave this note
	}
}

// noteSpelling notes the text of a defined type or attribute, if it is not how that is printed.
func (p *parser) noteSpelling(s symbol, extent store.Extent, printed func() string) {
	// One that aliases make far larger than its text is not worth spelling out to compare.
	if int(extent.Nodes) > 2*(s.end-s.at) || p.isFragment || !p.mayStayGeneric(s.dialect) {
		return
	}
	text := p.symbolText(s)
	if p.compared[text] {
		return
	}
	add(&p.compared, text)
	usual := diag.NewSource("", []byte(printed()))
	if symbol, _ := syntax.SymbolAt(usual.Span(0, len(usual.Text())), 0); symbol != text {
		put(&p.written.defined, text, symbol)
	}
}

// symbolText returns a symbol in the form "!dialect.body", the same whichever line ends the file has.
func (p *parser) symbolText(s symbol) string {
	if s.start == s.at+len(s.dialect)+len("!.") && p.Text()[s.start-1] == '.' {
		return strings.ReplaceAll(p.Text()[s.at:s.end], "\r\n", "\n")
	}
	return s.name + "." + strings.ReplaceAll(p.Text()[s.start:s.end], "\r\n", "\n")
}

// opaqueBody returns the body of the first symbol that differs from s only in white space or in aliases.
func (p *parser) opaqueBody(s symbol) string {
	text := p.symbolText(s)
	first, known := p.firstSpellings[text]
	if !known {
		first = p.Ctx.Spellings.First(p.keyOf(text), text)
		put(&p.firstSpellings, text, first)
	}
	if first != text {
		put(&p.written.unknown, text, first)
	}
	return first[len("!.")+len(s.dialect):]
}

// keyOf returns text with its aliases written out, and with no white space that does not part two words.
func (p *parser) keyOf(text string) string {
	var key strings.Builder
	copied := 0
	for at, name := range syntax.Mentions(text, "#!") {
		if p.findAlias(name) != nil && !strings.HasPrefix(text[at+len(name):], "<") {
			key.WriteString(text[copied:at] + p.keyOfAlias(name))
			copied = at + len(name)
		}
	}
	return squeezed(key.String() + text[copied:])
}

func (p *parser) keyOfAlias(name string) string {
	const longest = 2 << 10 // beyond which the name stands for it, since aliases that share their parts never end
	if _, known := p.aliasKeys[name]; !known {
		put(&p.aliasKeys, name, name) // which an alias that mentions itself gets
		_, value, _ := strings.Cut(p.module.Place(p.findAlias(name).Span).Text(), "=")
		if key := p.keyOf(value); len(key) <= longest {
			p.aliasKeys[name] = key
		}
	}
	return p.aliasKeys[name]
}

// squeezed drops the white space outside strings, except for one space between two words that are not a size and its x.
func squeezed(text string) string {
	kept := make([]byte, 0, len(text))
	isSpaced := false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; c {
		case ' ', '\t', '\n', '\r':
			isSpaced = true
			continue
		case '"':
			end, _ := syntax.StringEnd(text, at)
			kept = append(kept, text[at:end]...)
			at = end - 1
		default:
			if isSpaced && needsSpace(kept, c) {
				kept = append(kept, ' ')
			}
			kept = append(kept, c)
		}
		isSpaced = false
	}
	return string(kept)
}

func needsSpace(before []byte, next byte) bool {
	n := len(before)
	if n == 0 || !ascii.IsWordPart(before[n-1]) || !ascii.IsWordPart(next) {
		return false
	}
	isAfterSize := func(n int) bool { return n > 0 && (ascii.IsDigit(before[n-1]) || before[n-1] == '?') }
	isInShape := next == 'x' && isAfterSize(n) || before[n-1] == 'x' && isAfterSize(n-1)
	return !isInShape
}
