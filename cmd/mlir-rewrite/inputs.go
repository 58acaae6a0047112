package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// expandFolders replaces each folder with the files under it that have the extension, sorted by path.
func expandFolders(paths []string, extension string) []input {
	var inputs []input
	for _, root := range paths {
		if info, err := os.Stat(root); root == standardStream || err != nil || !info.IsDir() {
			inputs = append(inputs, input{path: root})
			continue
		}
		first := len(inputs)
		// The final separator makes the walk follow a root that is a link. Each error is kept with its path.
		_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() && filepath.Ext(path) == extension {
				inputs = append(inputs, input{path, err})
			}
			return nil
		})
		slices.SortFunc(inputs[first:], func(a, b input) int { return strings.Compare(a.path, b.path) })
	}
	return inputs
}

// onceEach drops the inputs that name an earlier one again, directly or through a link, since a file must be changed only once.
func onceEach(inputs []input) []input {
	seen := map[string]bool{}
	return slices.DeleteFunc(inputs, func(in input) bool {
		path, err := filepath.Abs(in.path)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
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
		return io.ReadAll(c.stdin)
	}
	return os.ReadFile(in.path)
}
