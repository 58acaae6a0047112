package tablegen

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

type file struct {
	source *diag.Source
	// branchEnds maps the start of a skipped branch to its end, so that a guarded file is not scanned for every include.
	branchEnds map[int]int
}

// A finder looks for included files, and reads each of them once.
type finder struct {
	options Options
	records *Records
	budget  *budget
	found   map[string]*file // by the name in the include
	byPath  map[string]*file
}

func (f *finder) add(source *diag.Source) *file {
	f.budget.left += allowancePerByte * int64(len(source.Text()))
	return &file{source: source, branchEnds: map[int]int{}}
}

func (f *finder) find(name string, at diag.Span) *file {
	if found := f.found[name]; found != nil {
		return found
	}
	if found := f.search(name, at); found != nil {
		f.found[name] = found
		return found
	}
	if found := f.fromDisk(filepath.Join(filepath.Dir(at.Source.Name()), name), at); found != nil {
		return found
	}
	advice := "name the directory that holds it with -I"
	if strings.HasPrefix(name, "mlir/") {
		advice = "it comes with LLVM's MLIR development package (libmlir-22-dev on Debian); " +
			`name that package's include directory with -I, as in -I "$(llvm-config-22 --includedir)"`
	}
	panic(diag.Errorf(at, "cannot find the included file '%s': %s", name, advice))
}

func (f *finder) search(name string, at diag.Span) *file {
	if found := f.fromDisk(filepath.Clean(name), at); found != nil {
		return found
	}
	for _, dir := range f.options.IncludeDirs {
		if found := f.fromDisk(filepath.Join(dir, name), at); found != nil {
			return found
		}
	}
	if f.options.Embedded != nil {
		if text, err := fs.ReadFile(f.options.Embedded, name); err == nil {
			return f.add(diag.NewSource(name, text))
		}
	}
	return nil
}

// fromDisk returns nil if path is not a regular file. A device or a pipe might never end.
func (f *finder) fromDisk(path string, at diag.Span) *file {
	if known := f.byPath[path]; known != nil {
		return known
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		fail(at, "cannot read the included file: %v", err)
	}
	if !slices.Contains(f.records.Files, path) {
		f.records.Files = append(f.records.Files, path)
	}
	f.byPath[path] = f.add(diag.NewSource(path, text))
	return f.byPath[path]
}
