package main

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
)

func writeDiff(out io.Writer, in input, before, after []byte) error {
	name := in.name()
	if in.path != standardStream {
		name = filepath.ToSlash(pathForGit(in.path))
	}
	_, err := io.WriteString(out, udiff.Unified(diffLabel("a/"+name), diffLabel("b/"+name), string(before), string(after)))
	return err
}

// pathForGit returns a path from the working directory with no links in it, since git apply follows none.
func pathForGit(path string) string {
	here, hereErr := textfile.Resolve(".")
	target, targetErr := textfile.Resolve(path)
	relative, err := filepath.Rel(here, target)
	if cmp.Or(hereErr, targetErr, err) != nil {
		return filepath.Clean(path)
	}
	return relative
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
