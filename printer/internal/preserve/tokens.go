package preserve

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A token is a bracket, a separator or a word, with the spaces and comments ahead of it.
// A word may be several tokens to a parser, such as 4x?xf32.
type token struct{ gap, text string }

const punctuation = "()[]{},:="

func (t token) isWord() bool { return t.text != "" && strings.IndexByte(punctuation, t.text[0]) < 0 }

// tokenize splits text where a space or a comment makes no difference. The last token is empty, and marks the end.
// It is for comparison with the old text of a span. If that is one line, a list of elements is one word: it has no layout to
// lose, and may be very long.
func (p *plan) tokenize(text string, old store.Span) []token {
	var tokens []token
	splitsElements := strings.ContainsAny(p.textIn(old), "\r\n")
	for at := 0; ; {
		start := syntax.SkipTrivia(text, at)
		end := p.tokenEnd(text, start)
		if !splitsElements && strings.HasPrefix(text[start:], "dense<") {
			end = bodyEnd(text, start+len("dense"))
		}
		tokens = append(tokens, token{text[at:start], text[start:end]})
		if start == end {
			return tokens
		}
		at = end
	}
}

func (p *plan) tokenEnd(text string, start int) int {
	if strings.HasPrefix(text[start:], "::") {
		return start + len("::")
	}
	at := start
	for at < len(text) && syntax.SkipTrivia(text, at) == at {
		switch c := text[at]; {
		case strings.IndexByte(punctuation, c) >= 0:
			return max(at, start+1)
		case c == '"':
			at, _ = syntax.StringEnd(text, at)
		case c == '!' || c == '#':
			name := text[at+1 : syntax.NameEnd(text, at+1)]
			at += 1 + len(name)
			if p.opaque.mayHaveBody(name) {
				at = bodyEnd(text, at)
			}
		default:
			at++
		}
	}
	return at
}

// takeGaps gives fresh tokens the gaps of the old ones that they stand for. It keeps every comment, and returns how many
// of the old tokens have changed.
func takeGaps(fresh, old []token) (changed int) {
	texts := func(tokens []token) []string {
		return mapped.Slice(tokens[:len(tokens)-1], func(t token) string { return t.text })
	}
	changes := lcs.DiffLines(texts(old), texts(fresh))
	// A token that has stayed takes its old gap, unless a change lies just ahead of it.
	from, to := 0, 0
	keepUpTo := func(end int) {
		for ; from < end; from, to = from+1, to+1 {
			fresh[to].gap = old[from].gap
		}
	}
	for _, c := range changes {
		keepUpTo(c.Start)
		takeGapsOfChange(fresh[c.ReplStart:c.ReplEnd+1], old[c.Start:c.End+1])
		if c.Start == c.End && isImpliedType(fresh, c.ReplStart, c.ReplEnd) {
			clear(fresh[c.ReplStart:c.ReplEnd])
		}
		from, to = c.End+1, c.ReplEnd+1
		changed += c.End - c.Start
	}
	keepUpTo(len(old))
	return changed
}

// isImpliedType reports whether the tokens between two indexes are the ": i64" that {count = 1 : i64} can do without.
func isImpliedType(tokens []token, from, to int) bool {
	if from < 2 || to != from+2 || tokens[from-2].text != "=" || tokens[from].text != ":" || tokens[to].text != "," && tokens[to].text != "}" {
		return false
	}
	number, numberType := strings.TrimPrefix(tokens[from-1].text, "-"), tokens[from+1].text
	return number != "" && ascii.IsDigit(number[0]) && (numberType == "i64" || numberType == "f64" && strings.Contains(number, "."))
}

// takeGapsOfChange is takeGaps for tokens that differ. Both lists end with the token that follows the change.
func takeGapsOfChange(fresh, old []token) {
	first, next := &fresh[0], &fresh[len(fresh)-1]
	switch {
	case slices.EqualFunc(fresh, old, func(a, b token) bool { return a.text == b.text || a.isWord() && b.isWord() }):
		for i := range fresh {
			fresh[i].gap = old[i].gap
		}
		return
	case len(fresh) == len(old):
		for i := range fresh {
			fresh[i].gap = betterGap(old[i].gap, fresh[i].gap)
		}
		return
	case len(old) == 1 && hasComment(old[0].gap) && first.text != ",":
		first.gap = old[0].gap // the comment stays behind what it is about
		return
	case len(old) > 1 && len(fresh) > 1:
		first.gap = betterGap(old[0].gap, first.gap)
		old = old[1:]
	case len(old) > 1 && next.gap != "" && !hasComment(old[0].gap):
		next.gap = betterGap(old[0].gap, next.gap) // what follows a deletion moves up to where that started
	}
	next.gap = betterGap(old[len(old)-1].gap, next.gap)
	for _, dropped := range slices.Backward(old[:len(old)-1]) {
		if hasComment(dropped.gap) {
			next.gap = joinGaps(dropped.gap, next.gap)
		}
	}
}

func hasComment(gap string) bool { return strings.Contains(gap, "//") }

// betterGap returns the old gap if it ends a line, or if both are spaces within a line.
func betterGap(old, fresh string) string {
	if strings.ContainsAny(old, "\r\n") || old != "" && fresh == " " {
		return old
	}
	return fresh
}

// joinGaps puts a gap with a comment ahead of another, and leaves no blank line between them.
func joinGaps(commented, gap string) string {
	line, _, endsLine := strings.Cut(gap, "\n")
	if !endsLine || hasComment(line) {
		return commented + strings.TrimLeft(gap, " \t")
	}
	return strings.TrimRight(commented, spaces) + gap
}
