// Package tablegen reads TableGen files into records, as TableGen 22 does.
package tablegen

import (
	"errors"
	"io/fs"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// Options say where included files are found.
type Options struct {
	// IncludeDirs are searched in order.
	IncludeDirs []string
	// Embedded, if set, is searched for an include that is not on disk.
	Embedded fs.FS
}

// Read reads the file at path. A fault in its content is a *diag.Error.
func Read(path string, options Options) (*Records, error) {
	return nil, errors.ErrUnsupported
}

// ReadSource is like Read, for text that is already in memory.
func ReadSource(source *diag.Source, options Options) (*Records, error) {
	return nil, errors.ErrUnsupported
}
