// Package include finds the files that PDLL and TableGen files include.
package include

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// A File is where a file is. Files can be compared, once they are Canonical.
type File struct {
	Path    string
	library *fs.FS // nil on disk; a pointer, since not every fs.FS can be compared
}

// OnDisk returns the file at a path on disk.
func OnDisk(path string) File { return File{Path: path} }

// IsOnDisk reports whether f is in no library.
func (f File) IsOnDisk() bool { return f.library == nil }

// Read returns the file's content.
func (f File) Read() ([]byte, error) {
	if f.IsOnDisk() {
		return os.ReadFile(f.Path)
	}
	return fs.ReadFile(*f.library, f.Path)
}

// Canonical gives one File for all the paths to a file.
func (f File) Canonical() File {
	if !f.IsOnDisk() {
		return f
	}
	if resolved, err := filepath.EvalSymlinks(f.Path); err == nil {
		f.Path = resolved
	}
	if absolute, err := filepath.Abs(f.Path); err == nil {
		f.Path = absolute
	}
	return f
}

// exists accepts only a regular file, since a device or a pipe might never end.
func (f File) exists() bool {
	var info fs.FileInfo
	var err error
	if f.IsOnDisk() {
		info, err = os.Stat(f.Path)
	} else {
		info, err = fs.Stat(*f.library, f.Path)
	}
	return err == nil && info.Mode().IsRegular()
}

// neighbour returns the file of that name in f's folder.
func (f File) neighbour(name string) File {
	switch {
	case !f.IsOnDisk():
		f.Path = path.Join(path.Dir(f.Path), name)
	case filepath.IsAbs(name):
		f.Path = name
	default:
		f.Path = filepath.Join(filepath.Dir(f.Path), name)
	}
	return f
}

// A Search says where includes are sought: beside the including file, in the working directory, in Dirs, and then in Libraries.
type Search struct {
	Dirs      []string
	Libraries []fs.FS
	// NeighboursLast puts the including file's folder at the end. Upstream's TableGen never looks there,
	// and the files that it accepts must keep their meaning.
	NeighboursLast bool
}

// InLibrary returns the file at a path in Libraries[i].
func (s Search) InLibrary(i int, path string) File { return File{path, &s.Libraries[i]} }

// Find returns the file that a name in an include of the file from stands for.
func (s Search) Find(name string, from File) (found File, ok bool) {
	candidates := []File{OnDisk(filepath.Clean(name))}
	for _, dir := range s.Dirs {
		candidates = append(candidates, OnDisk(filepath.Join(dir, name)))
	}
	for i := range s.Libraries {
		candidates = append(candidates, s.InLibrary(i, path.Clean(name)))
	}
	if s.NeighboursLast {
		candidates = append(candidates, from.neighbour(name))
	} else {
		candidates = slices.Insert(candidates, 0, from.neighbour(name))
	}
	if i := slices.IndexFunc(candidates, File.exists); i >= 0 {
		return candidates[i], true
	}
	return File{}, false
}
