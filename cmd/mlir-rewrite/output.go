package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// writeOutput runs write on standard output or, if it succeeds, puts what it wrote in the -o file.
func (c *command) writeOutput(inputs []input, write func(io.Writer) error) error {
	if c.output == standardStream {
		return write(c.stdout)
	}
	// Room that stays untouched costs nothing, whereas growing leaves copies behind.
	const mostRoom = 1 << 30
	text := bytes.NewBuffer(make([]byte, 0, min(2*sizeOfOnly(inputs), mostRoom)))
	fault := write(text)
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
