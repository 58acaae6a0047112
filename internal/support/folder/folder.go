// Package folder finds the files that a folder stands for.
package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Entry is a file, or a place that could not be searched and the reason.
type Entry struct {
	Path string
	Err  error
}

// Is reports whether path names a folder, directly or through a link.
func Is(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Files returns the files under root with one of the extensions, sorted by path. It follows links to files, but not to folders.
func Files(root string, extensions ...string) []Entry {
	var found []Entry
	// The final separator makes the walk follow a root that is a link. Each error is kept with its path.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || slices.Contains(extensions, filepath.Ext(path)) && !isLitter(entry.Name()) && !isSpecial(path) {
			found = append(found, Entry{path, err})
		}
		return nil
	})
	slices.SortFunc(found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return found
}

// isLitter reports whether a name is that of a macOS resource fork or an Emacs lock, which take the extension of their file.
func isLitter(name string) bool {
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#")
}

// isSpecial reports whether path is a folder, a pipe or a device. A broken link is not, so that reading it is reported.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
