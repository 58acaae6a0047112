package stdlib

import (
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// cutTemplate returns the texts around each "{}".
func cutTemplate(template *store.Attr) ([]string, error) {
	if !template.IsKind(store.StringAttr) {
		return nil, fmt.Errorf("expected a string as the template, but found %s", template.Brief())
	}
	var texts []string
	var text strings.Builder
	for rest := template.Text; rest != ""; {
		switch pair := rest[:min(2, len(rest))]; {
		case pair == "{}":
			texts = append(texts, text.String())
			text.Reset()
			rest = rest[2:]
		case pair == "{{" || pair == "}}":
			text.WriteByte(rest[0])
			rest = rest[2:]
		case rest[0] == '{' || rest[0] == '}':
			return nil, fmt.Errorf("the template has a lone '%c'; write '{}' for an argument, and '%[1]c%[1]c' for a brace", rest[0])
		default:
			text.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return append(texts, text.String()), nil
}

func checkTemplate(template *store.Attr) error {
	_, err := cutTemplate(template)
	return err
}

// fillTemplate puts the elements of argument 1 into argument 0. spellString gives the text for a string.
func fillTemplate(c *native.Call, spellString func(*store.Attr) string) (string, bool) {
	texts, err := cutTemplate(c.Attr(0))
	if err != nil {
		return "", c.Check(err)
	}
	args, ok := elementsOf(c, c.Attr(1))
	if !ok || !isPrintable(c, c.Attr(1).Extent()) {
		return "", false
	}
	if len(args) != len(texts)-1 {
		return "", c.Failf("the template takes %s, but is given %d", phrase.Count(len(texts)-1, "argument"), len(args))
	}
	var filled strings.Builder
	for i, arg := range args {
		filled.WriteString(texts[i])
		switch {
		case arg.Kind == store.StringAttr:
			filled.WriteString(spellString(arg))
		case arg.Kind == store.IntegerAttr && arg.Type != c.Context().I1:
			filled.WriteString(arg.BigValue().String())
		default:
			filled.WriteString(arg.String())
		}
		if !fitsInMemory(c, filled.Len()) {
			return "", false
		}
	}
	return filled.String() + texts[len(args)], true
}

func format(c *native.Call) bool {
	text, ok := fillTemplate(c, func(a *store.Attr) string { return a.Text })
	return ok && c.ReturnAttr(c.Context().String(text))
}

func formatType(c *native.Call) bool {
	text, ok := fillTemplate(c, (*store.Attr).String)
	if !ok {
		return false
	}
	t, err := c.Parts().ParseType(text)
	return returnBuilt(c, t, err)
}

func formatAttr(c *native.Call) bool {
	text, ok := fillTemplate(c, (*store.Attr).String)
	if !ok {
		return false
	}
	a, err := c.Parts().ParseAttr(text)
	return c.Check(err) && returnNested(c, a)
}
