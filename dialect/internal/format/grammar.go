package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type elementKind uint8

const (
	literalElement   elementKind = iota // `text`
	variableElement                     // $text
	stringElement                       // "text"
	directiveElement                    // text, text(args) or custom<custom>(args)
	groupElement                        // (lists[0]):(lists[1])?
)

// An element is a piece of a format as it is written.
type element struct {
	kind     elementKind
	text     string
	custom   string
	args     []*element
	lists    [][]*element // the branches of a group, or the clauses of an oilist
	isAnchor bool

	format string
	offset int
}

func (e *element) failf(format string, args ...any) {
	panic(&Fault{Format: e.format, Offset: e.offset, Message: fmt.Sprintf(format, args...)})
}

func (e *element) is(directive string) bool { return e.kind == directiveElement && e.text == directive }

func (e *element) isSpace() bool {
	return e.kind == literalElement && (e.text == "" || e.text == " " || e.text == `\n`)
}

// wantArgs returns the arguments of a directive that takes exactly n.
func (e *element) wantArgs(n int) []*element {
	if len(e.args) != n {
		e.failf("'%s' takes %d in parentheses, but has %d", e.text, n, len(e.args))
	}
	return e.args
}

func (e *element) String() string {
	switch e.kind {
	case literalElement:
		return "`" + e.text + "`"
	case variableElement:
		return "'$" + e.text + "'"
	case stringElement:
		return "a string"
	case groupElement:
		return "an optional group"
	}
	return "'" + e.text + "'"
}

const maxNesting = 100

type grammar struct {
	text  string
	pos   int
	depth int
}

func readElements(text string) []*element {
	g := grammar{text: text}
	elements := g.list()
	if g.peek() != 0 {
		g.expected("a literal, a variable, a directive or an optional group")
	}
	return elements
}

func (g *grammar) peek() byte {
	g.pos = len(g.text) - len(strings.TrimLeft(g.text[g.pos:], " \t\r\n\x00"))
	if g.pos == len(g.text) {
		return 0
	}
	return g.text[g.pos]
}

func (g *grammar) accept(c byte) bool {
	if g.peek() != c {
		return false
	}
	g.pos++
	return true
}

func (g *grammar) expect(c byte) {
	if !g.accept(c) {
		g.expected("'" + string(c) + "'")
	}
}

func (g *grammar) here() *element {
	g.peek()
	return &element{format: g.text, offset: g.pos}
}

func (g *grammar) expected(what string) {
	if g.peek() == 0 {
		g.here().failf("expected %s, but found the end of the format", what)
	}
	g.here().failf("expected %s, but found '%.20s'", what, strings.Fields(g.text[g.pos:] + " ?")[0])
}

func (g *grammar) list() (elements []*element) {
	for c := g.peek(); c != 0 && c != ')' && c != '|'; c = g.peek() {
		elements = append(elements, g.element())
	}
	return elements
}

func (g *grammar) element() *element {
	e := g.here()
	g.depth++
	if g.depth > maxNesting {
		e.failf("this is nested more than %d deep, which is the limit", maxNesting)
	}
	switch {
	case g.accept('`'):
		e.kind, e.text = literalElement, g.until(e, '`')
		if !e.isSpace() && !isToken(e.text) {
			e.failf("a literal must be one keyword or one punctuation mark, but is %s", e)
		}
	case g.accept('"'):
		e.kind, e.text = stringElement, g.until(e, '"')
	case g.accept('$'):
		e.kind, e.text = variableElement, g.word("", "a name after '$'")
	case g.accept('('):
		g.group(e)
	default:
		g.directive(e)
	}
	e.isAnchor = g.accept('^')
	g.depth--
	return e
}

func isToken(text string) bool {
	return syntax.IsIdentifier(text) || text == "->" || text == "..." || len(text) == 1 && strings.Contains(":,=<>()[]{}?+*-/|", text)
}

func (g *grammar) until(e *element, closing byte) string {
	for end := g.pos; end < len(g.text); end++ {
		if g.text[end] == closing {
			text := g.text[g.pos:end]
			g.pos = end + 1
			return text
		}
		if g.text[end] == '\\' && closing == '"' {
			end++
		}
	}
	e.failf("this %c is never closed", closing)
	return ""
}

// word reads letters, digits, underscores and the bytes in extra.
func (g *grammar) word(extra, what string) string {
	start := g.pos
	for ; g.pos < len(g.text); g.pos++ {
		if c := g.text[g.pos]; !syntax.IsIdentifierStart(c) && !ascii.IsDigit(c) && strings.IndexByte(extra, c) < 0 {
			break
		}
	}
	if g.pos == start {
		g.expected(what)
	}
	return g.text[start:g.pos]
}

func (g *grammar) group(e *element) {
	e.kind, e.lists = groupElement, [][]*element{g.list(), nil}
	g.expect(')')
	if g.accept(':') {
		g.expect('(')
		e.lists[1] = g.list()
		g.expect(')')
	}
	g.expect('?')
}

func (g *grammar) directive(e *element) {
	e.kind, e.text = directiveElement, g.word("-", "a literal, a variable, a directive or an optional group")
	switch e.text {
	case "attr-dict", "attr-dict-with-keyword", "prop-dict", "operands", "results", "regions", "successors", "params", "function-signature":
	case "oilist":
		g.expect('(')
		for more := true; more; more = g.accept('|') {
			e.lists = append(e.lists, g.list())
		}
		g.expect(')')
	case "custom":
		g.expect('<')
		g.peek()
		e.custom = g.word(":", "the name of a directive")
		g.expect('>')
		g.arguments(e)
	case "type", "qualified", "ref", "functional-type", "struct", "same", "affine-operands", "block-args":
		g.arguments(e)
	default:
		e.failf("there is no directive '%s'; a keyword stands between backquotes", e.text)
	}
}

func (g *grammar) arguments(e *element) {
	g.expect('(')
	for more := g.peek() != ')'; more; more = g.accept(',') {
		e.args = append(e.args, g.element())
	}
	g.expect(')')
}

// firstToken returns the index of the first element that is not white space, or -1.
func firstToken(elements []*element) int {
	return slices.IndexFunc(elements, func(e *element) bool { return !e.isSpace() })
}
