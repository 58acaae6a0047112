package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
)

// writeOutput runs write on standard output or, if it succeeds, puts what it wrote in the -o file.
func (c *command) writeOutput(inputs []input, write func(io.Writer) error) error {
	if c.output == standardStream {
		return write(c.stdout)
	}
	text, fault := c.gather(write)
	if fault != nil && (!c.check || !errors.Is(fault, errReported)) {
		return fault
	}
	if c.depfile != "" {
		if err := c.writeDepfile(inputs); err != nil {
			return err
		}
	}
	if err := textfile.Write(c.output, text...); err != nil {
		return err
	}
	return fault
}

// gather returns what write writes.
func (c *command) gather(write func(io.Writer) error) (pieces, error) {
	var output pieces
	var out io.Writer = &output
	if c.emitsBinary {
		out = sharing{&output}
	}
	err := write(out)
	return output, err
}

// pieces holds a copy of each thing that is written to it. One buffer would leave copies behind as it grew.
type pieces [][]byte

func (p *pieces) Write(data []byte) (int, error) {
	*p = append(*p, bytes.Clone(data))
	return len(data), nil
}

// sharing does not copy strings, so that weights take no more memory on their way to a file. The input must outlive it.
type sharing struct{ *pieces }

func (s sharing) WriteString(data string) (int, error) {
	*s.pieces = append(*s.pieces, unsafe.Slice(unsafe.StringData(data), len(data)))
	return len(data), nil
}

// filesRead returns the path of every file that the run reads from disk.
func (c *command) filesRead(inputs []input) []string {
	var paths []string
	for _, in := range inputs {
		if in.path != standardStream {
			paths = append(paths, in.path)
		}
	}
	return slices.Concat(paths, c.engine.Files(), c.flagFiles)
}

// protectInputs refuses an -o or --depfile that would overwrite a file which the run reads.
// The one exception is IR that replaces the only input, which is made the same as -w.
func (c *command) protectInputs(inputs []input) error {
	if c.output == standardStream {
		return nil
	}
	if len(inputs) == 1 && c.printsIR() && !c.diff && !c.check && c.depfile == "" && sameFile(c.output, inputs[0].path) {
		c.inPlace = true
		c.output = standardStream
		return nil
	}
	if c.depfile != "" && sameDestination(c.depfile, c.output) {
		return usageError{errors.New("-o and --depfile name the same file")}
	}
	read := c.filesRead(inputs)
	if !c.printsIR() || c.diff || c.check {
		read = append(read, "/dev/stdin") // it may be redirected from a file
	}
	for _, path := range read {
		if sameFile(c.output, path) {
			return usageError{fmt.Errorf("-o would overwrite %s, which this run reads", c.output)}
		}
		if sameFile(c.depfile, path) {
			return usageError{fmt.Errorf("--depfile would overwrite %s, which this run reads", c.depfile)}
		}
	}
	return nil
}

// sameFile reports whether two paths lead to one regular file.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil || !first.Mode().IsRegular() {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// sameDestination is like sameFile, but the file need not exist yet.
func sameDestination(a, b string) bool {
	if _, err := os.Stat(a); !errors.Is(err, fs.ErrNotExist) {
		return sameFile(a, b)
	}
	first, err := textfile.Resolve(a)
	second, _ := textfile.Resolve(b)
	return err == nil && first == second
}
