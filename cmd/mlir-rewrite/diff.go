package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

func writeDiff(out io.Writer, name string, before, after []byte) error {
	// git apply takes paths from the working directory, and does not follow a link.
	if info, err := os.Lstat(name); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(name); err == nil {
			name = target
		}
	}
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(name) {
		if relative, err := filepath.Rel(here, name); err == nil {
			name = relative
		}
	}
	name = filepath.ToSlash(filepath.Clean(name))
	_, err := io.WriteString(out, udiff.Unified(diffLabel("a/"+name), diffLabel("b/"+name), string(before), string(after)))
	return err
}

// diffLabel writes a path so that git reads it back.
func diffLabel(path string) string {
	if strings.ContainsAny(path, "\"\\\n\r\t") {
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(path) + `"`
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}
