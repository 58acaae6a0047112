package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A namer names a region's own values first, and then those of the regions inside it, last to first.
// In custom syntax each of those starts from the same counters, so sibling regions use the same names.
type namer struct {
	*freshNames
	generic, implied bool
	hooks            syntax.HookCache
	counters

	taken    map[string]bool // the words of the regions around the one at hand
	given    []string        // the same, in order
	reserved Reserved
	avoided  map[string]bool // what reserved holds for the region at hand
	nested   []store.Region

	// A Names hook suggests names for results and arguments at once. Only the arguments in region are taken or, with none,
	// the results of owner.
	owner   store.Op
	region  store.Region
	suggest func(store.Value, string)
}

type counters struct{ value, argument, conflict uint32 }

// nameValues also reports, since it comes by every op, whether generic syntax adds to the attributes of any.
func nameValues(m *store.Module, options Options) (names *freshNames, implied bool) {
	names = &freshNames{values: grow.Zeroed[valueName](m.ValueLimit()), labels: make([]uint32, m.BlockLimit())}
	n := &namer{freshNames: names, generic: options.Generic, taken: map[string]bool{}, reserved: ReservedNames(m)}
	n.avoided = n.reserved[m.Top]
	n.suggest = n.takeSuggestion
	n.nameOp(m.Top)
	n.nameNested(0)
	return names, n.implied
}

// nameNested names the regions that were noted from an index on.
func (n *namer) nameNested(from int) {
	start, given, avoided := n.counters, len(n.given), n.avoided
	for len(n.nested) > from {
		region := n.nested[len(n.nested)-1]
		n.nested = n.nested[:len(n.nested)-1]
		if parent := region.Parent(); parent.MayBeIsolated() {
			n.avoided = n.reserved[parent]
		}
		n.nameRegion(region)

		for _, word := range n.given[given:] {
			delete(n.taken, word)
		}
		n.given, n.avoided = n.given[:given], avoided
		if !n.generic {
			n.counters = start
		}
	}
}

func (n *namer) nameRegion(region store.Region) {
	n.askHook(region.Parent(), region)
	from, label := len(n.nested), uint32(0)
	for b := range region.Blocks() {
		if !b.IsEntry() {
			label = n.skipAvoided("^bb", label)
		}
		n.labels[b.ID()] = label
		label++
		for _, arg := range b.Args().All() {
			switch name := &n.values[arg.ID()]; {
			case name.key != 0:
			case arg.IsHeaderArg():
				*name = n.addWord(SourceName(arg)[len("%"):])
			case b.IsEntry():
				*name = n.nextArgument()
			default:
				*name = n.nextNumber()
			}
		}
		for op := b.First(); op.Exists(); op = op.Next() {
			n.nameOp(op)
		}
	}
	n.nameNested(from)
}

func (n *namer) nameOp(op store.Op) {
	for i := range op.NumRegions() {
		n.nested = append(n.nested, op.Region(i))
	}
	n.implied = n.implied || n.generic && n.hooks.Of(op).GenericAttrs != nil
	if op.NumResults() == 0 {
		return
	}
	n.askHook(op, store.Region{})
	names := n.values[op.Result(0).ID():][:op.NumResults()]
	if names[0].key == 0 {
		names[0] = n.nextNumber()
	}
	// A result with no name joins the group of the one before it.
	for i := 1; i < len(names); i++ {
		if previous := &names[i-1]; names[i].key == 0 {
			previous.member = max(previous.member, 1)
			names[i] = valueName{previous.key, previous.member + 1}
		}
	}
}

// askHook takes the op's suggestions for the arguments in a region, or with none for its results.
func (n *namer) askHook(op store.Op, region store.Region) {
	if n.generic {
		return
	}
	if names := n.hooks.Of(op).Names; names != nil {
		n.owner, n.region = op, region
		names(op, n.suggest)
	}
}

func (n *namer) takeSuggestion(v store.Value, word string) {
	wanted := v.Definer() == n.owner
	if n.region.Exists() {
		wanted = v.IsArgument() && v.Block().Region() == n.region
	}
	switch name := &n.values[v.ID()]; {
	case !wanted || name.key != 0:
	case word == "":
		*name = n.nextNumber()
	default:
		*name = n.uniqueWord(sanitize(word, "$._-"))
	}
}

func (n *namer) nextNumber() valueName {
	n.value = n.skipAvoided("%", n.value) + 1
	return nameOf(numbered, n.value-1)
}

func (n *namer) nextArgument() valueName {
	n.argument = n.skipAvoided("%arg", n.argument) + 1
	if len(n.taken) > 0 {
		if word := "arg" + strconv.Itoa(int(n.argument-1)); n.taken[word] {
			return n.uniqueWord(word)
		}
	}
	return nameOf(argument, n.argument-1)
}

func (n *namer) skipAvoided(prefix string, number uint32) uint32 {
	for n.avoided != nil && n.avoided[prefix+strconv.Itoa(int(number))] {
		number++
	}
	return number
}

func (n *namer) uniqueWord(stem string) valueName {
	word := stem
	for n.isTaken(word) {
		word = stem + "_" + strconv.Itoa(int(n.conflict))
		n.conflict++
	}
	n.taken[word] = true
	n.given = append(n.given, word)
	return n.addWord(word)
}

func (n *namer) addWord(word string) valueName {
	n.words = append(n.words, word)
	return nameOf(worded, uint32(len(n.words)-1))
}

func (n *namer) isTaken(word string) bool {
	if digits, ok := strings.CutPrefix(word, "arg"); ok {
		if number, err := strconv.ParseUint(digits, 10, 32); err == nil && uint32(number) < n.argument {
			return true
		}
	}
	return n.taken[word] || n.avoided != nil && n.avoided["%"+word]
}

// sanitize makes a name of any text. Besides letters, digits and underscores, it keeps only the punctuation that is given.
func sanitize(text, punctuation string) string {
	isKept := func(c byte) bool { return ascii.IsWordPart(c) || strings.IndexByte(punctuation, c) >= 0 }
	if ascii.IsDigit(text[0]) {
		text = "_" + text
	}
	if !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf || !isKept(byte(c)) }) {
		return text
	}
	var name []byte
	for _, c := range []byte(strings.ReplaceAll(text, " ", "_")) {
		if isKept(c) {
			name = append(name, c)
		} else {
			name = fmt.Appendf(name, "%X", c)
		}
	}
	return sanitize(string(name), punctuation)
}
