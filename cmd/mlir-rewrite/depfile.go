package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
)

func (c *command) writeDepfile(inputs []input) error {
	var rule strings.Builder
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$", ":", `\:`)
	for i, path := range append([]string{c.output}, c.filesRead(inputs)...) {
		path = filepath.ToSlash(path)
		isTarget := i == 0
		if syntax := makeSyntaxIn(path, isTarget); syntax != "" {
			return fmt.Errorf("a depfile cannot name '%s', since Make and Ninja share no way to write its %q", path, syntax)
		}
		if isTarget {
			rule.WriteString(escape.Replace(path) + ":")
		} else {
			rule.WriteString(" " + escape.Replace(path))
		}
	}
	return textfile.Write(c.depfile, []byte(rule.String()+"\n"))
}

// makeSyntaxIn returns a character of path that Make would not take as part of a name, or "".
func makeSyntaxIn(path string, isTarget bool) string {
	switch at := strings.IndexAny(path, "\n\r\t=;|*?[\\"); {
	case at >= 0:
		return path[at : at+1]
	case isTarget && strings.Contains(path, "%"):
		return "%" // a pattern rule
	case strings.HasPrefix(path, "~"):
		return "~" // a home directory
	case strings.HasSuffix(path, ")"):
		return ")" // a member of an archive
	}
	return ""
}
