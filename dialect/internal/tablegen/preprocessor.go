package tablegen

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

type conditional struct {
	span    diag.Span
	hasElse bool
}

// directiveName consumes the start of a preprocessor line. It returns "" if the `#` at the cursor starts none.
func (l *lexer) directiveName() string {
	start := l.at
	l.at++
	switch name := l.word(); name {
	case "define", "ifdef", "ifndef", "else", "endif":
		if strings.IndexByte(" \t\r\n/\x00", l.peek(0)) >= 0 {
			return name
		}
	}
	l.at = start
	return ""
}

// directive carries out the preprocessor line at the cursor, if there is one.
func (l *lexer) directive() bool {
	start := l.at
	name := l.directiveName()
	at := l.spanFrom(start)
	switch name {
	case "":
		return false
	case "define":
		l.macros[l.macroName(name)] = true
	case "ifdef", "ifndef":
		l.conditionals = append(l.conditionals, conditional{span: at})
		if l.macros[l.macroName(name)] != (name == "ifdef") {
			l.skipBranch()
		}
	default:
		l.endBranch(name, at)
		if name == "else" {
			l.skipBranch()
		}
	}
	return true
}

func (l *lexer) macroName(directive string) string {
	for l.peek(0) == ' ' || l.peek(0) == '\t' {
		l.at++
	}
	if !ascii.IsWordStart(l.peek(0)) {
		fail(l.spanFrom(l.at), "expected a macro name after '#%s'", directive)
	}
	name := l.word()
	end := l.at
	if !l.skipBlanks() && l.at < len(l.text) {
		fail(l.spanFrom(l.at), "only a comment may follow '#%s %s' on its line", directive, name)
	}
	l.at = end
	return name
}

// endBranch accounts for an #else or #endif.
func (l *lexer) endBranch(directive string, at diag.Span) {
	last := len(l.conditionals) - 1
	switch {
	case last < 0:
		fail(at, "'#%s' has no '#ifdef' or '#ifndef' before it in this file", directive)
	case directive == "endif":
		l.conditionals = l.conditionals[:last]
	case l.conditionals[last].hasElse:
		fail(at, "this conditional already has an '#else'")
	default:
		l.conditionals[last].hasElse = true
	}
}

// skipBranch moves past the #else or #endif that ends the current branch.
func (l *lexer) skipBranch() {
	start := l.at
	end, known := l.file.branchEnds[start]
	if !known {
		end = l.findBranchEnd()
		l.file.branchEnds[start] = end
	}
	l.skipped += end - start
	l.at = end
	if end < len(l.text) {
		name := l.directiveName()
		l.endBranch(name, l.spanFrom(end))
	}
}

func (l *lexer) findBranchEnd() int {
	for depth := 0; l.at < len(l.text); {
		l.skipLine()
		l.skipBlanks()
		if l.peek(0) != '#' {
			continue
		}
		start := l.at
		switch name := l.directiveName(); {
		case name == "ifdef" || name == "ifndef":
			depth++
		case depth == 0 && (name == "else" || name == "endif"):
			return start
		case name == "endif":
			depth--
		}
	}
	return l.at
}

func (l *lexer) include() {
	l.skipBlanks()
	if l.peek(0) != '"' {
		fail(l.spanFrom(l.at), "expected a file name in quotes after 'include'")
	}
	name := l.scan()
	if len(l.includers) == maxIncludeDepth {
		fail(name.span, "includes are nested more than %d deep; a file that includes itself needs an '#ifndef' guard", maxIncludeDepth)
	}
	included := l.finder.find(name.text, name.span)
	l.finder.budget.spend(name.span, 1, includeCost)
	l.includers = append(l.includers, l.cursor)
	l.open(included)
}

// closeFile returns to the including file, if there is one.
func (l *lexer) closeFile() bool {
	if open := len(l.conditionals); open > 0 {
		fail(l.conditionals[open-1].span, "this conditional has no '#endif'")
	}
	last := len(l.includers) - 1
	if last < 0 {
		return false
	}
	l.finder.budget.spend(l.spanFrom(l.at), len(l.text)-l.skipped, sourceByteCost)
	l.cursor, l.includers = l.includers[last], l.includers[:last]
	return true
}
