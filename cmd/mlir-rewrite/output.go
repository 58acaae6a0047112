package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2/maybe"
)

// writeOutput runs write on standard output or, if it succeeds, puts what it wrote in the -o file.
func (c *command) writeOutput(inputs []input, write func(io.Writer) error) error {
	if c.output == standardStream {
		return write(c.stdout)
	}
	var text bytes.Buffer
	fault := write(&text)
	if fault != nil && (!c.check || !errors.Is(fault, errReported)) {
		return fault
	}
	if c.depfile != "" {
		if err := c.writeDepfile(inputs); err != nil {
			return err
		}
	}
	if err := replaceFile(c.output, text.Bytes()); err != nil {
		return err
	}
	return fault
}

// replaceFile leaves at path either what was there or all of text. It keeps the file's mode, and links to it.
func replaceFile(path string, text []byte) error {
	const newFileMode = 0o666
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	write := maybe.WriteFile
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		write = os.WriteFile // a device, a pipe or a link to a file that is yet to be made must not be replaced
	}
	if err := write(path, text, newFileMode); err != nil {
		if inner, ok := errors.AsType[*os.PathError](err); ok {
			err = inner.Err // its path is that of a temporary file
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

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
