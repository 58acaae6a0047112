package odsload

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// maxFormats bounds the spellings of one definition, which multiply with each directive that has several.
const maxFormats = 256

// A directive is a DirectiveSyntax, ready to be spelled out.
type directive struct {
	call        *regexp.Regexp // up to the opening parenthesis
	placeholder *regexp.Regexp
	anchor      *regexp.Regexp
	syntax      []string
}

// applyDirective spells out a custom directive in every format of its dialect.
func (c *converter) applyDirective(r *tablegen.Record) {
	dialect, name := r.Text("dialect"), r.Text("directive")
	if !isIdentifier(name) || len(r.Texts("syntax")) == 0 {
		c.errorf(r.Span, "a DirectiveSyntax needs the name of a directive and at least one format")
		return
	}
	if !slices.Contains(c.out.Dialects, dialect) && !c.base.HasDialect(dialect) {
		c.errorf(r.Span, "there is no dialect '%s'; include its definition", dialect)
	}
	d := directive{
		call:        regexp.MustCompile(`\bcustom ?< ?` + regexp.QuoteMeta(name) + ` ?> ?\(`),
		placeholder: regexp.MustCompile(`\$(\d+|init|last|args)\b`),
		anchor:      regexp.MustCompile(`\w+\([^()]*(\([^()]*\)[^()]*)*\)|\$\w+`),
		syntax:      formatsOf(r),
	}
	expand := func(name string, formats []string) []string {
		if ods.DialectOf(name) != dialect || !slices.ContainsFunc(formats, d.call.MatchString) {
			return nil
		}
		expanded, err := d.expandAll(formats)
		if err != nil {
			c.errorf(r.Span, "in the syntax of '%s': %v", name, err)
		}
		return expanded
	}
	for _, name := range allNames(c.ops, c.base.OpNames(dialect)) {
		op := c.findOp(name)
		if formats := expand(name, op.Formats); formats != nil {
			c.editOp(op).Formats = formats
		}
	}
	for isAttr, inBase := range map[bool][]string{false: c.base.TypeNames(dialect), true: c.base.AttrNames(dialect)} {
		for _, name := range allNames(c.defsOf(isAttr), inBase) {
			def := *c.findDef(isAttr, name, r.Span)
			def.Formats = expand(name, def.Formats)
			if def.Formats != nil {
				c.defsOf(isAttr)[name] = &def
			}
		}
	}
}

func allNames[T any](loaded map[string]T, inBase []string) []string {
	names := slices.AppendSeq(inBase, maps.Keys(loaded))
	slices.Sort(names)
	return slices.Compact(names)
}

func (d *directive) expandAll(formats []string) ([]string, error) {
	var all []string
	for _, format := range formats {
		expanded, err := d.expand(format)
		if err != nil {
			return nil, err
		}
		all = append(all, expanded...)
	}
	if len(all) > maxFormats {
		return nil, errTooManyFormats
	}
	return all, nil
}

var errTooManyFormats = errors.New("its directives give too many spellings")

// expand returns a format for each choice of a spelling at each use of the directive.
func (d *directive) expand(format string) ([]string, error) {
	heads := []string{""}
	for {
		at := d.call.FindStringIndex(format)
		if at == nil {
			break
		}
		end := at[1] + closingParenthesis(format[at[1]:])
		if end < at[1] {
			return nil, errors.New("a custom directive has no closing parenthesis")
		}
		if len(heads)*len(d.syntax) > maxFormats {
			return nil, errTooManyFormats
		}
		rest, anchored := strings.CutPrefix(strings.TrimLeft(format[end+1:], " "), "^")
		var longer []string
		for _, spelling := range d.syntax {
			text, err := d.spell(spelling, splitArguments(format[at[1]:end]), anchored)
			if err != nil {
				return nil, err
			}
			for _, head := range heads {
				longer = append(longer, head+format[:at[0]]+text+" ")
			}
		}
		heads, format = longer, rest
	}
	for i := range heads {
		heads[i] = tidyFormat(heads[i] + format)
	}
	return heads, nil
}

// spell fills in one spelling. If the directive anchored an optional group, its first variable now does.
func (d *directive) spell(spelling string, args []string, anchored bool) (text string, err error) {
	text = d.placeholder.ReplaceAllStringFunc(spelling, func(placeholder string) string {
		switch placeholder {
		case "$args":
			return strings.Join(args, ", ")
		case "$init":
			return strings.Join(args[:len(args)-1], ", ")
		case "$last":
			return args[len(args)-1]
		}
		if i, bad := strconv.Atoi(placeholder[1:]); bad == nil && i < len(args) {
			return args[i]
		}
		err = fmt.Errorf("the directive has %d arguments, so there is no %s", len(args), placeholder)
		return ""
	})
	if at := d.anchor.FindStringIndex(text); anchored && at != nil {
		text = text[:at[1]] + "^" + text[at[1]:]
	}
	return text, err
}

// closingParenthesis returns the offset of the first ")" that text does not open, or -1.
func closingParenthesis(text string) int {
	depth, quoted := 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return -1
}
