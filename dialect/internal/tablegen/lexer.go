package tablegen

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
)

// A tokenKind is one of the constants below, or a punctuation character.
type tokenKind byte

const (
	tokenEnd tokenKind = iota
	tokenWord
	tokenKeyword
	tokenInt
	tokenBinary
	tokenString
	tokenCode
	tokenDagName
	tokenOperator
	tokenEllipsis
)

type token struct {
	kind   tokenKind
	text   string // without quotes, escapes, `$`, `!` or `0b`
	number int64
	span   diag.Span
}

func (t token) describe() string {
	if t.kind == tokenEnd {
		return "the end of the file"
	}
	line, _, _ := strings.Cut(t.span.Text(), "\n")
	return fmt.Sprintf("'%.40s'", strings.TrimSpace(line))
}

// A cursor is the place that the lexer has reached in one file.
type cursor struct {
	file *file
	text string
	at   int
	// skipped counts the bytes in branches that were not taken.
	skipped int
	// conditionals are the open #ifdef and #ifndef lines.
	conditionals []conditional
}

// A lexer yields the tokens of a file, with includes and preprocessor lines carried out.
type lexer struct {
	cursor
	includers []cursor
	macros    map[string]bool
	finder    finder
}

func newLexer(source *diag.Source, options Options, e *evaluator) *lexer {
	l := &lexer{
		macros: map[string]bool{},
		finder: finder{search: options.search(), records: e.records, budget: &e.budget, byName: map[inclusion]*file{}, byPlace: map[include.File]*file{}},
	}
	l.open(l.finder.add(source))
	return l
}

func (l *lexer) open(f *file) {
	text := f.source.Text()
	l.cursor = cursor{file: f, text: text, at: len(text) - len(strings.TrimPrefix(text, "\uFEFF"))}
}

func (l *lexer) spanFrom(start int) diag.Span { return l.file.source.Span(start, l.at) }

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.text) {
		return l.text[l.at+ahead]
	}
	return 0
}

func (l *lexer) next() token {
	for {
		startsLine := l.skipBlanks()
		switch {
		case l.at == len(l.text):
			if !l.closeFile() {
				return token{kind: tokenEnd, span: l.spanFrom(l.at)}
			}
		case startsLine && l.text[l.at] == '#' && l.directive():
		default:
			t := l.scan()
			if t.kind != tokenKeyword || t.text != "include" {
				return t
			}
			l.include()
		}
	}
}

// skipBlanks skips white space and comments, and reports whether only those precede the cursor on its line.
func (l *lexer) skipBlanks() (startsLine bool) {
	startsLine = l.at == 0 || l.text[:l.at] == "\uFEFF"
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == ' ' || c == '\t':
			l.at++
		case c == '\n' || c == '\r':
			l.at++
			startsLine = true
		case c == '/' && l.peek(1) == '/':
			l.skipLine()
		case c == '/' && l.peek(1) == '*':
			l.skipComment()
		default:
			return startsLine
		}
	}
	return startsLine
}

// skipLine stops at the line break.
func (l *lexer) skipLine() {
	if length := strings.IndexAny(l.text[l.at:], "\r\n"); length >= 0 {
		l.at += length
	} else {
		l.at = len(l.text)
	}
}

func (l *lexer) skipComment() {
	start := l.at
	for depth := 0; l.at < len(l.text); l.at++ {
		switch {
		case l.text[l.at] == '/' && l.peek(1) == '*':
			depth++
			l.at++
		case l.text[l.at] == '*' && l.peek(1) == '/':
			l.at++
			depth--
			if depth == 0 {
				l.at++
				return
			}
		}
	}
	fail(l.spanFrom(start), "this comment has no closing '*/'")
}

func (l *lexer) word() string {
	start, end := l.at, l.at
	for end < len(l.text) && ascii.IsWordPart(l.text[end]) {
		end++
	}
	l.at = end
	return l.text[start:end]
}

func (l *lexer) scan() token {
	start := l.at
	var t token
	switch c := l.peek(0); {
	case ascii.IsWordStart(c):
		t = token{kind: tokenWord, text: l.word()}
		if isKeyword(t.text) {
			t.kind = tokenKeyword
		}
	case ascii.IsDigit(c), (c == '-' || c == '+') && ascii.IsDigit(l.peek(1)):
		t = l.number()
	case c == '"':
		t = token{kind: tokenString, text: l.quoted()}
	case c == '[' && l.peek(1) == '{':
		code, _, closed := strings.Cut(l.text[start+2:], "}]")
		if !closed {
			fail(l.spanFrom(start), "this code block has no closing '}]'")
		}
		l.at += len("[{}]") + len(code)
		t = token{kind: tokenCode, text: strings.ReplaceAll(code, "\r\n", "\n")}
	case c == '$' && ascii.IsWordStart(l.peek(1)):
		l.at++
		t = token{kind: tokenDagName, text: l.word()}
	case c == '!' && ascii.IsWordStart(l.peek(1)):
		l.at++
		t = token{kind: tokenOperator, text: l.word()}
	case strings.HasPrefix(l.text[start:], "..."):
		l.at += len("...")
		t.kind = tokenEllipsis
	case strings.IndexByte("-+[]{}()<>:;,.=?#", c) >= 0:
		l.at++
		t.kind = tokenKind(c)
	default:
		r, _ := utf8.DecodeRuneInString(l.text[start:])
		fail(l.spanFrom(start), "unexpected character %q", r)
	}
	t.span = l.spanFrom(start)
	return t
}

func isKeyword(word string) bool {
	switch word {
	case "assert", "bit", "bits", "class", "code", "dag", "def", "defm", "defset", "deftype", "defvar", "dump", "else",
		"false", "field", "foreach", "if", "in", "include", "int", "let", "list", "multiclass", "string", "then", "true":
		return true
	}
	return false
}

// number scans a number, or a name such as `2D` that starts like one.
func (l *lexer) number() token {
	start := l.at
	if !ascii.IsDigit(l.peek(0)) {
		l.at++
	}
	word := l.word()
	t, base := token{kind: tokenInt, text: word}, 10
	switch {
	case strings.Trim(word, "0123456789") == "":
	case len(word) > 2 && word[:2] == "0x" && strings.Trim(word[2:], "0123456789abcdefABCDEF") == "":
		t.text, base = word[2:], 16
	case len(word) > 2 && word[:2] == "0b" && strings.Trim(word[2:], "01") == "":
		t.kind, t.text, base = tokenBinary, word[2:], 2
	case ascii.IsDigit(l.text[start]):
		return token{kind: tokenWord, text: word}
	default:
		fail(l.spanFrom(start), "expected a number after the sign, but found '%.40s'", word)
	}
	magnitude, err := strconv.ParseUint(t.text, base, 64)
	negative := l.text[start] == '-'
	if err != nil || negative && magnitude > 1<<63 {
		fail(l.spanFrom(start), "this number does not fit in 64 bits")
	}
	t.number = int64(magnitude)
	if negative {
		t.number = -t.number
	}
	return t
}

func (l *lexer) quoted() string {
	start := l.at
	var unescaped []byte
	l.at++
	for from := l.at; l.at < len(l.text) && l.text[l.at] != '\n'; l.at++ {
		switch l.text[l.at] {
		case '"':
			rest := l.text[from:l.at]
			l.at++
			if unescaped == nil {
				return rest
			}
			return string(unescaped) + rest
		case '\\':
			escape := strings.IndexByte(`\'"tn`, l.peek(1))
			if escape < 0 {
				fail(l.spanFrom(l.at), `unknown escape; a string may hold \\, \', \", \t and \n`)
			}
			unescaped = append(append(unescaped, l.text[from:l.at]...), "\\'\"\t\n"[escape])
			l.at++
			from = l.at + 1
		}
	}
	panic(diag.Errorf(l.spanFrom(start), "this string has no closing quote on its line"))
}
