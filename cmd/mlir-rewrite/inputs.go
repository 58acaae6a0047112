package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/textfile"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/folder"
)

// An input is a file to read, or the reason why a folder could not be searched for them.
type input struct {
	path string
	err  error
}

// name returns what messages call the input.
func (in input) name() string {
	if in.path == standardStream {
		return "<stdin>"
	}
	return in.path
}

// expandFolders replaces each folder with the files under it that have one of the extensions. It fails if that leaves nothing.
func expandFolders(paths []string, extensions ...string) ([]input, error) {
	var inputs []input
	for _, path := range paths {
		if path == standardStream || !folder.Is(path) {
			inputs = append(inputs, input{path: path})
			continue
		}
		for _, entry := range folder.Files(path, extensions...) {
			inputs = append(inputs, input{entry.Path, entry.Err})
		}
	}
	if len(inputs) == 0 {
		return nil, fmt.Errorf("there is no %s file in %s", extensions[0], strings.Join(paths, " or "))
	}
	return inputs, nil
}

// onceEach drops the inputs that name an earlier one again, directly or through a link, since a file must be changed only once.
func onceEach(inputs []input) []input {
	seen := map[string]bool{}
	return slices.DeleteFunc(inputs, func(in input) bool {
		path, err := textfile.Resolve(in.path)
		repeated := err == nil && seen[path]
		seen[path] = true
		return repeated
	})
}

// sizeOfOnly returns the size of the only input, or 0 if there are several or it is not known.
func sizeOfOnly(inputs []input) int64 {
	if len(inputs) != 1 || inputs[0].path == standardStream {
		return 0
	}
	info, err := os.Stat(inputs[0].path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func (c *command) read(in input) ([]byte, error) {
	switch {
	case in.err != nil:
		return nil, in.err
	case in.path == standardStream:
		return readAll(c.stdin)
	}
	return os.ReadFile(in.path)
}

// readAll makes room ahead for a redirected file, since io.ReadAll needs twice its size.
func readAll(stream io.Reader) ([]byte, error) {
	if file, isFile := stream.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
			_, err := text.ReadFrom(file)
			return text.Bytes(), err
		}
	}
	return io.ReadAll(stream)
}
