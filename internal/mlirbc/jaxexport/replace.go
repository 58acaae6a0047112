package jaxexport

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"
)

// schema gives the fields of each kind of table: "-" is a scalar, "s" a string or a vector of scalars, a capital
// letter a table of that kind, and a small word after "[" a vector of those.
var schema = map[string][]string{
	"Exported": strings.Fields(`- s PyTreeDef [Value PyTreeDef [Value - [Sharding [Sharding [s [Effect [Effect [Check s - s -
		Exported - [Value [Mesh [Named s s s s s`),
	"PyTreeDef": strings.Fields(`- [PyTreeDef [s s s`),
	"Value":     strings.Fields(`- [s - -`),
	"Sharding":  strings.Fields(`- s Named`),
	"Effect":    strings.Fields(`s`),
	"Check":     strings.Fields(`- s`),
	"Mesh":      strings.Fields(`s [s s Device`),
	"Device":    strings.Fields(`s - s`),
	"Named":     strings.Fields(`Mesh Spec s -`),
	"Spec":      strings.Fields(`[Axes [s [s`),
	"Axes":      strings.Fields(`[s`),
}

// A link is a word that says how far away something else is.
type link struct {
	target   int
	isVTable bool // the distance counts backwards
}

// A survey finds every link in a file.
type survey struct {
	buffer
	links map[int]link
	// pending holds the links whose targets are yet to be looked at.
	pending []pendingLink
	steps   int
}

type pendingLink struct {
	at   int
	kind string
}

// allLinks returns nil if the file has a field that the schema lacks, which may be a link too, or if it is damaged.
func (b buffer) allLinks() map[int]link {
	s := survey{buffer: b, links: map[int]link{}, pending: []pendingLink{{0, "Exported"}}}
	for len(s.pending) > 0 {
		next := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		if !s.visit(next.at, next.kind) || s.steps > len(b) {
			return nil
		}
	}
	return s.links
}

func (s *survey) visit(at int, kind string) bool {
	if _, isSeen := s.links[at]; isSeen || kind == "-" {
		return true
	}
	target := s.follow(at)
	s.links[at] = link{target: target}
	if kind == "s" {
		return target >= 0
	}
	if item, isVector := strings.CutPrefix(kind, "["); isVector {
		start, length := s.vector(target, wordSize)
		for i := range length {
			s.pending = append(s.pending, pendingLink{start + i*wordSize, item})
		}
		s.steps += length
		return start >= 0
	}
	t, ok := s.table(target)
	if !ok {
		return false
	}
	s.links[target] = link{t.vtable, true}
	s.steps += t.numFields
	for i := range t.numFields {
		if t.field(i) == 0 {
			continue
		}
		if i >= len(schema[kind]) {
			return false
		}
		s.pending = append(s.pending, pendingLink{t.field(i), schema[kind][i]})
	}
	return true
}

// alignment is kept by all that moves, and given to each new module.
const alignment = 16

// A gap is a stretch of the old file that is left out.
type gap struct{ start, end int }

// gapsFor returns the old modules, in order, as far as they can go without upsetting alignment.
// It returns none if anything else lies in them.
func gapsFor(modules []module, links map[int]link) []gap {
	var gaps []gap
	for _, m := range modules {
		gaps = append(gaps, gap{m.start, m.start + m.length&^(alignment-1)})
	}
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Compare(a.start, b.start) })
	for i, g := range gaps {
		if i > 0 && g.start < gaps[i-1].end {
			return nil
		}
		for at, l := range links {
			if at+wordSize > g.start && at < g.end || l.target >= g.start && l.target < g.end {
				return nil
			}
		}
	}
	return gaps
}

// Replace returns a file with other modules in place of those that Modules gave. Each file is given as its pieces.
//
// The new modules go at the end. The old ones are cut out, unless the file is of a later schema, whose links cannot all
// be mended. They then stay, unused.
func Replace(file string, replacements [][]string) ([]string, error) {
	b := bufferOf(file)
	modules, err := b.modules()
	if err != nil {
		return nil, err
	}
	var gaps []gap
	links := b.allLinks()
	if links != nil {
		gaps = gapsFor(modules, links)
	}
	moved := func(at int) int {
		shift := 0
		for _, g := range gaps {
			if g.end <= at {
				shift += g.end - g.start
			}
		}
		return at - shift
	}

	words := map[int]int{} // what to store in place of the old word at each offset
	for at, l := range links {
		distance := moved(l.target) - moved(at)
		if l.isVTable {
			distance = -distance
		}
		words[at] = distance
	}
	var added []string
	size := moved(len(file))
	for i, m := range modules {
		padding := -(size + wordSize) & (alignment - 1)
		length := 0
		for _, piece := range replacements[i] {
			length += len(piece)
		}
		words[m.field] = size + padding - moved(m.field)
		added = append(append(added, strings.Repeat("\x00", padding)+word(length)), replacements[i]...)
		size += padding + wordSize + length
	}
	if size > math.MaxInt32 {
		return nil, errors.New("the export would be 2 GiB or larger, which its format cannot hold")
	}
	return append(patch(file, words, gaps), added...), nil
}

func word(value int) string {
	bytes := make([]byte, wordSize)
	flatbuffers.WriteInt32(bytes, int32(value))
	return string(bytes)
}

// patch returns the file with the words changed and without the gaps.
func patch(file string, words map[int]int, gaps []gap) (pieces []string) {
	done := 0
	copyUpTo := func(end int) {
		for ; len(gaps) > 0 && gaps[0].start <= end; gaps = gaps[1:] {
			pieces = append(pieces, file[min(done, gaps[0].start):gaps[0].start])
			done = gaps[0].end
		}
		pieces = append(pieces, file[min(done, end):end])
	}
	for _, at := range slices.Sorted(maps.Keys(words)) {
		copyUpTo(at)
		pieces = append(pieces, word(words[at]))
		done = at + wordSize
	}
	copyUpTo(len(file))
	return pieces
}
