package preserve

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The own text of an op comes in pieces: ahead of its first block, between its regions, and behind the last. When the op is
// written afresh, each new piece is compared with the old one, token by token. The tokens are always the new ones, but the
// gaps between them come from the source, so that a long signature keeps its lines and comments.

// A merge is a piece that is being written afresh.
type merge struct {
	old   store.Span // empty if no merge is under way
	start position
}

// hasLayout reports whether the op's span may hold something to keep: its own spacing, or what a replacement takes over.
func (p *printer) hasLayout(op store.Op) bool {
	text := p.textIn(op.Span())
	return hasText(op) || op.Has(store.Renamed) || strings.Contains(text, "\n") || mayReorder(op) && strings.Contains(text, "{")
}

func mayReorder(op store.Op) bool {
	return op.NumRegions() > 0 || op.Props() != nil || len(op.Attrs().Entries) > 1
}

// startMerges cuts the op's span into pieces, and starts the merge of the first.
func (p *printer) startMerges(op store.Op, generic bool) {
	var blocks []store.Span
	for region := range op.Regions() {
		for b := range region.Blocks() {
			if b.HasText() && !b.IsTaken() {
				blocks = append(blocks, p.textOf(b))
			}
		}
	}
	pieces := p.piecesOf(op.Span(), blocks)
	p.Aliases = p.aliases.tableFor(pieces...)
	var tokens []token
	for _, piece := range pieces {
		tokens = append(tokens, p.tokenize(p.textIn(piece), piece)...)
	}
	p.frame.literals = findLiterals(tokens)
	if mayReorder(op) {
		p.W.EntryOrder = orderIn(tokens)
	}
	if op.NumRegions() > 0 && op.Region(0).Span().IsEmpty() && op.Region(0).IsEmpty() {
		p.W.DeclaredNames = declaredNames(tokens)
	}
	p.frame.pieces = pieces[1:]
	p.frame.keepsSyntax = hasText(op) && op.Has(store.WrittenGeneric) == (generic || p.needsGeneric(op))
	p.startMerge(pieces[0])
}

// declaredNames returns the names that are written as "%name:".
func declaredNames(tokens []token) (names []string) {
	for i, t := range tokens {
		if strings.HasPrefix(t.text, "%") && tokens[i+1].text == ":" {
			names = append(names, t.text)
		}
	}
	return names
}

// orderIn returns an order for the entries of dictionaries: that in which the tokens first name them, and then the new ones.
func orderIn(tokens []token) func(a, b store.NamedAttr) int {
	ranks := map[string]int{} // negative, so that a new name comes last
	for i, t := range slices.Backward(tokens) {
		ranks[strings.Trim(t.text, `"`)] = i - len(tokens)
	}
	return func(a, b store.NamedAttr) int { return ranks[a.Name] - ranks[b.Name] }
}

// pieceAfter takes from the frame the piece that follows a block, and returns it from its first token on. It may be empty.
func (p *printer) pieceAfter(b store.Block) store.Span {
	pieces := p.frame.pieces
	end := p.textOf(b).End
	i := firstFrom(pieces, int(end))
	if !b.HasText() || i == len(pieces) || pieces[i].Start != end {
		return store.Span{}
	}
	piece := store.Span{Start: uint32(syntax.SkipTrivia(p.text, int(end))), End: pieces[i].End}
	pieces[i].End = end // which leaves it empty
	return piece
}

// startMerge says that the output from here on takes the place of a span, unless that is empty.
func (p *printer) startMerge(old store.Span) {
	if !old.IsEmpty() {
		p.merge = merge{old, p.hold()}
	}
}

// finishMerges ends the last merge of an op. Pieces may be left that no new text was compared with, such as that of a region
// which has gone. Their comments go ahead of the last new piece, which is taken back to make room for them.
func (p *printer) finishMerges() {
	if p.merge.old.IsEmpty() && len(p.frame.pieces) == 0 {
		return
	}
	var fresh string
	if !p.merge.old.IsEmpty() {
		fresh = p.takeBack(p.merge.start)
	}
	for _, piece := range p.frame.pieces {
		p.keepComments(piece, p.deepestKept(piece))
	}
	p.startMerge(p.merge.old)
	p.W.Text(fresh)
	p.finishMerge(p.isAtLineEnd(p.frame.op.Span().End))
}

// finishMerge ends the merge that is under way, if any, and reports whether the old layout was kept. If the texts have little
// in common it is not, and the old comments go above the new text.
// lineEndFollows says that the source ends the line behind the piece, so that a comment at its end needs no line end.
func (p *printer) finishMerge(lineEndFollows bool) bool {
	span := p.merge.old
	if span.IsEmpty() {
		return false
	}
	p.merge.old = store.Span{}
	text := p.takeBack(p.merge.start)
	old, fresh := p.tokenize(p.textIn(span), span), p.tokenize(text, span)
	for i := range old {
		old[i].gap = p.shift.apply(old[i].gap)
	}
	changed := takeGaps(fresh, old)
	if p.holdsErased(span) || !p.frame.keepsSyntax && changed > len(old)/4 {
		p.keepComments(span, p.deepestKept(span))
		p.W.Text(text)
		return false
	}
	if last := &fresh[len(fresh)-1]; lineEndFollows {
		last.gap = strings.TrimRight(last.gap, spaces)
	}
	for _, t := range fresh {
		p.W.Text(t.gap, t.text)
	}
	return true
}

// mergeLabel writes a block's label in the layout of its old one.
func (p *printer) mergeLabel(b store.Block) {
	aliases, keepsSyntax := p.Aliases, p.frame.keepsSyntax
	p.Aliases, p.frame.keepsSyntax = p.aliases.tableFor(b.Label()), true
	p.startMerge(b.Label())
	p.Label(b)
	p.finishMerge(p.isAtLineEnd(b.Body().Start))
	p.Aliases, p.frame.keepsSyntax = aliases, keepsSyntax
}

// holdsErased reports whether a piece holds the text of an erased op. The op that starts the first piece may have moved.
func (p *printer) holdsErased(piece store.Span) bool {
	return len(startingIn(p.gone, piece.Start+1, piece.End)) > 0
}

// deepestKept tells keepComments to drop the trailing comments of the ops that were erased from a piece.
func (p *printer) deepestKept(piece store.Span) int {
	if hasText(p.frame.op) && !p.holdsErased(piece) {
		return allTrailing
	}
	return outerTrailing
}

// apply returns the text between two tokens with its lines shifted.
func (s *shift) apply(gap string) string {
	if s.isNone() {
		return gap
	}
	lines := strings.Split(gap, "\n")
	for i := 1; i < len(lines); i++ {
		if i == len(lines)-1 || hasComment(lines[i]) {
			lines[i] = s.to + syntax.Outdent(lines[i], s.from)
		}
	}
	return strings.Join(lines, "\n")
}
