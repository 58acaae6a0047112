package parts

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// ParseType returns the type that text spells.
func (r *Reader) ParseType(text string) (*store.Type, error) {
	t, err := r.ctx.ParseType(text)
	return t, inText(text, "type", err)
}

// ParseAttr returns the attribute that text spells.
func (r *Reader) ParseAttr(text string) (*store.Attr, error) {
	a, err := r.ctx.ParseAttr(text)
	return a, inText(text, "attribute", err)
}

// inText drops the place of a parser's error, which is in no file.
func inText(text, noun string, err error) error {
	const longestQuoted = 200
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		return fmt.Errorf("'%s' is not a valid %s: %s", phrase.Shorten(text, longestQuoted), noun, fault.Message)
	}
	return err
}

// Spell returns an attribute as MLIR prints it inside an array, where an i64 or an f64 has no type.
func Spell(a *store.Attr) string {
	text := a.Context().Array(a).String()
	return text[1 : len(text)-1]
}

func mnemonicOf(body string) string {
	body = strings.TrimSpace(body)
	end := 0
	for end < len(body) && syntax.IsIdentifierPart(body[end]) {
		end++
	}
	return body[:end]
}

// An item is one of the texts between the outer brackets of an undefined type or attribute.
type item struct {
	key        string // of "key = value"
	start, end int    // of the value, in the body
}

// itemsOf cuts a body, such as "poly<17, degree = 4>", at the commas between its outer brackets.
func itemsOf(body string) []item {
	start, end := 0, len(strings.TrimRight(body, blanks))
	switch rest := strings.TrimLeft(strings.TrimLeft(body[:end], blanks)[len(mnemonicOf(body)):], blanks); {
	case rest == "":
		return nil
	case rest[0] == '<' && itemEnd(rest, 1, "") == len(rest)-1:
		start, end = end-len(rest)+1, end-1
	}
	if strings.TrimSpace(body[start:end]) == "" {
		return nil
	}
	var items []item
	for start <= end {
		comma := itemEnd(body[:end], start, ",")
		items = append(items, newItem(body, start, comma))
		start = comma + 1
	}
	return items
}

const blanks = " \t\r\n"

func newItem(body string, start, end int) item {
	text := strings.Trim(body[start:end], blanks)
	end = start + len(strings.TrimRight(body[start:end], blanks))
	key, value, found := strings.Cut(text, "=")
	key = strings.TrimSpace(key)
	if !found || !syntax.IsIdentifier(key) || strings.HasPrefix(value, "=") {
		return item{start: end - len(text), end: end}
	}
	return item{key, end - len(strings.TrimLeft(value, blanks)), end}
}

// itemEnd returns the offset of the first of the stops outside brackets and strings, or of a bracket that closes one
// from before the start, or else the length of the text.
func itemEnd(text string, start int, stops string) int {
	var open []byte
	for at := start; at < len(text); at++ {
		c := text[at]
		isComparison := (c == '<' || c == '>') && strings.HasPrefix(text[at+1:], "=") && len(open) > 0 && open[len(open)-1] == '('
		switch {
		case isComparison || c == '>' && at > 0 && text[at-1] == '-':
		case c == '"':
			end, _ := syntax.StringEnd(text, at)
			at = max(at, end-1)
		case strings.IndexByte("<([{", c) >= 0:
			open = append(open, c)
		case len(open) == 0 && strings.IndexByte(">)]}"+stops, c) >= 0:
			return at
		case strings.IndexByte(">)]}", c) >= 0:
			open = open[:len(open)-1]
		}
	}
	return len(text)
}

func (r *Reader) textParts(body string) []Part {
	return mapped.Slice(itemsOf(body), func(it item) Part { return Part{it.key, r.readItem(body[it.start:it.end])} })
}

// readItem gives the text as a string if it is neither an attribute nor a type.
func (r *Reader) readItem(text string) *store.Attr {
	if r.items[text] == nil {
		value, err := r.ParseAttr(text)
		if err != nil {
			value = r.ctx.String(text)
		}
		r.items[text] = value
	}
	return r.items[text]
}

// buildText returns a body with the items that have changed written anew.
func (r *Reader) buildText(body string, values []*store.Attr) (string, error) {
	var built strings.Builder
	copied := 0
	for i, it := range itemsOf(body) {
		old, value := body[it.start:it.end], values[i]
		switch {
		case value == r.readItem(old):
			continue
		case value == nil:
			return "", errors.New("with no definition, no parameter can be left out")
		case value.Extent().Nodes > longestList:
			return "", ErrTooLarge
		}
		built.WriteString(body[copied:it.start])
		built.WriteString(r.spellItem(old, value))
		copied = it.end
	}
	return built.String() + body[copied:], nil
}

// spellItem writes a string bare in the place of bare text, as long as it reads back as that one string.
func (r *Reader) spellItem(old string, value *store.Attr) string {
	isBare := func(text string) bool {
		return r.readItem(text) == r.ctx.String(text) && !strings.Contains(text, "//") &&
			len(itemsOf("a<"+text+",>")) == 2 && newItem(text, 0, len(text)) == item{end: len(text)}
	}
	if value.Kind == store.StringAttr && isBare(old) && isBare(value.Text) {
		return value.Text
	}
	return Spell(value)
}
