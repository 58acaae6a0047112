package parser

import (
	"hash/maphash"
	"math/bits"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// A templateTable may be shared among parsers. Each key has two places, and a new template may drive an old one out.
type templateTable [][2]atomic.Pointer[template]

var templateSeed = maphash.MakeSeed()

func newTemplateTable(textSize int) templateTable {
	const textPerPair, mostPairs = 256, 1 << 15
	return grow.Zeroed[[2]atomic.Pointer[template]](min(textSize/textPerPair+1, mostPairs))
}

func (table templateTable) placesOf(key []byte) *[2]atomic.Pointer[template] {
	i, _ := bits.Mul64(maphash.Bytes(templateSeed, key), uint64(len(table)))
	return &table[i]
}

func (table templateTable) find(key []byte) *template {
	places := table.placesOf(key)
	for i := range places {
		if t := places[i].Load(); t == nil || t.key == string(key) {
			return t
		}
	}
	return nil
}

func (table templateTable) add(key []byte, t *template) {
	t.key = string(key)
	places := table.placesOf(key)
	if old := places[0].Swap(t); old != nil && old.key != t.key {
		places[1].Store(old)
	}
}

// hasNotedText reports whether the parser has noted something about a type or attribute, which a template would not note again.
func (p *parser) hasNotedText() bool {
	return len(p.misfitWarnings)+len(p.written.unknown)+len(p.written.defined) > 0
}

// forgetTemplates gives the parser an empty table of its own.
func (p *parser) forgetTemplates() {
	p.templates, p.sharesTemplates = make(templateTable, len(p.templates)), false
}
