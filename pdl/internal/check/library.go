package check

import (
	"io/fs"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// prototypesOf returns the lines that declare each name, or nil unless the file is only such lines, comments and #once.
func prototypesOf(source *diag.Source) map[string][]diag.Span {
	lines, end := map[string][]diag.Span{}, 0
	for line := range strings.Lines(source.Text()) {
		span := source.Span(end, end+len(line))
		line, end = strings.TrimSpace(line), span.End
		keyword, rest, _ := strings.Cut(line, " ")
		name, _, _ := strings.Cut(rest, "(")
		switch {
		case line == "" || line == "#once" || strings.HasPrefix(line, "//"):
		case keyword != "Constraint" && keyword != "Rewrite", strings.Index(line, ";") != len(line)-1, strings.ContainsAny(line, "={"):
			return nil
		default:
			name = strings.TrimSpace(name)
			lines[name] = append(lines[name], span)
		}
	}
	return lines
}

// deferPrototypes leaves each declaration of the library until its name is used, if it can.
// A file uses few of them, and reading them all would take a third of a small run.
func (c *checker) deferPrototypes(library *diag.Source) bool {
	if len(c.library)+len(c.unread) > 0 {
		return false
	}
	c.unread = prototypesOf(library)
	return c.unread != nil
}

// lookupLibrary returns nil for a name that the standard library lacks.
func (c *checker) lookupLibrary(name string) *symbol {
	if lines := c.unread[name]; lines != nil {
		delete(c.unread, name)
		inner := checker{Options: c.Options, file: c.file, names: map[string]*symbol{}, library: c.library}
		inner.inLibrary = true
		for _, line := range lines {
			inner.checkDeclarations(line)
		}
		c.report(inner.messages...)
	}
	return c.library[name]
}

// inStandardLibrary reports whether including std.pdll would declare name.
func (c *checker) inStandardLibrary(name string) bool {
	for _, library := range c.Search.Libraries {
		if text, err := fs.ReadFile(library, standardLibrary); err == nil {
			return prototypesOf(diag.NewSource(standardLibrary, text))[name] != nil
		}
	}
	return false
}
