package preserve

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// literals holds the numbers, strings, elements and affine maps in an op's old text that mlir-opt may spell in another way.
// An attribute is written as one of them if that reads back as the same, so 0.5 does not become 5.000000e-01.
type literals struct {
	texts []string
	// types holds the types that the texts have been read with, and spellings the attributes that came of it.
	types     []*store.Type
	spellings map[*store.Attr]string
}

// spellLike gives a new op the aliases in the text of the op that gave rise to it.
// If that op has the same name, as the original of a copy does, the new one gets its literals too.
func (p *printer) spellLike(op store.Op, origin store.Span) {
	const longestRead = 1 << 16 // since one op may give rise to many
	if len(p.m.Aliases) > 0 {
		p.Aliases = p.aliases.tableFor(origin)
	}
	if op.NumRegions() == 0 && op.Props() == nil && len(op.Attrs().Entries) == 0 {
		return
	}
	if text := p.textIn(origin); len(text) <= longestRead && startsWithOp(text, op.Name().Text) {
		p.frame.literals = findLiterals(p.tokenize(text, origin))
	}
}

// startsWithOp reports whether the text of an op has that full name, in custom or in generic syntax.
func startsWithOp(text, name string) bool {
	if strings.HasPrefix(text, "%") {
		_, text, _ = strings.Cut(text, "=")
	}
	text = strings.TrimPrefix(text[skipSpaces(text, 0):], `"`)
	rest, ok := strings.CutPrefix(text, name)
	return ok && (rest == "" || !syntax.IsIdentifierPart(rest[0]))
}

// findLiterals returns the literals among the tokens, without their types. Each is on one line.
// It returns nil if there are none.
func findLiterals(tokens []token) *literals {
	var texts []string
	for len(tokens) > 0 {
		text, count := tokens[0].text, 1
		keyword, _, _ := strings.Cut(text, "<")
		switch {
		case keyword == "dense" || keyword == "sparse" || keyword == "affine_map" || keyword == "affine_set":
			text, count = joinToClosingAngle(tokens)
			texts = append(texts, text)
		case strings.HasPrefix(text, `"`) && syntax.Quote(strings.Trim(text, `"`)) != text:
			texts = append(texts, text)
		case len(text) > len("99") && strings.ContainsAny(text[:1], "-0123456789") || strings.HasSuffix(text, "."):
			texts = append(texts, text)
		}
		tokens = tokens[count:]
	}
	if texts == nil {
		return nil
	}
	return &literals{texts: texts, spellings: map[*store.Attr]string{}}
}

// joinToClosingAngle returns the text up to the first > that is no part of -> or >=, and how many tokens that is.
func joinToClosingAngle(tokens []token) (string, int) {
	var parts []string
	for i, t := range tokens {
		if i > 0 && t.gap != "" {
			parts = append(parts, " ")
		}
		parts = append(parts, t.text)
		if strings.HasSuffix(t.text, ">") && !strings.HasSuffix(t.text, "->") && tokens[i+1].text != "=" {
			return strings.Join(parts, ""), i + 1
		}
	}
	return "", 1
}

// spellingOf returns the literal that stands for an attribute, or "".
func (l *literals) spellingOf(a *store.Attr) string {
	const mostTypes = 32 // every text is read with each
	if l == nil {
		return ""
	}
	switch a.Kind {
	case store.IntegerAttr, store.FloatAttr, store.StringAttr, store.DenseAttr, store.SparseAttr, store.AffineMapAttr, store.IntegerSetAttr:
		if len(l.types) < mostTypes && !slices.Contains(l.types, a.Type) {
			l.readAs(a.Context(), a.Type)
		}
	}
	return l.spellings[a]
}

func (l *literals) readAs(ctx *store.Context, t *store.Type) {
	l.types = append(l.types, t)
	var colonType string
	if t != nil && t != ctx.None {
		colonType = " : " + render.TypeString(t)
	}
	for _, text := range l.texts {
		if a, err := ctx.ParseAttr(text + colonType); err == nil && l.spellings[a] == "" {
			l.spellings[a] = text
		}
	}
}

// AttrEliding writes an attribute with the spelling that the op's old text has for it.
func (p *printer) AttrEliding(a *store.Attr, elision syntax.Elision) {
	text := p.frame.literals.spellingOf(a)
	if text == "" || p.Aliases.OfAttr(a) != "" || a.Type == p.m.I1 {
		p.Spelling.AttrEliding(a, elision)
		return
	}
	p.W.Text(text)
	isDefault := a.Type == p.m.I64 || a.Type == p.m.F64 && strings.Contains(text, ".")
	if a.Type != nil && a.Type != p.m.None && elision != syntax.ElideAlways && (elision == syntax.ElideNever || !isDefault) {
		p.W.ColonType(a.Type)
	}
}

// Type writes a type in its usual spelling, since the text is used again for other ops.
func (p *printer) Type(t *store.Type) {
	own := p.frame.literals
	p.frame.literals = nil
	p.Spelling.Type(t)
	p.frame.literals = own
}
