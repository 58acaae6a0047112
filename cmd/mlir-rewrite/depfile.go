package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func (c *command) writeDepfile(inputs []input) error {
	paths := []string{c.output}
	for _, in := range inputs {
		if in.path != standardStream {
			paths = append(paths, in.path)
		}
	}
	paths = append(paths, c.engine.Files()...)

	var rule strings.Builder
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$", ":", `\:`)
	for i, path := range paths {
		if strings.ContainsAny(path, "\n\r\t") {
			return fmt.Errorf("a depfile cannot name %q, which holds a tab or a line break", path)
		}
		if path = escape.Replace(filepath.ToSlash(path)); i == 0 {
			rule.WriteString(path + ":")
		} else {
			rule.WriteString(" " + path)
		}
	}
	return replaceFile(c.depfile, []byte(rule.String()+"\n"))
}
