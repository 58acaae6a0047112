package tablegen

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
)

type file struct {
	source *diag.Source
	// branchEnds maps the start of a skipped branch to its end, so that a guarded file is not scanned for every include.
	branchEnds map[int]int
}

// A finder looks for included files, and reads each of them once.
type finder struct {
	search  include.Search
	records *Records
	budget  *budget
	byName  map[inclusion]*file
	byPlace map[include.File]*file
}

// An inclusion is the name in an include, and the file that has it.
type inclusion struct {
	name string
	from *diag.Source
}

func (f *finder) add(source *diag.Source) *file {
	f.budget.left += allowancePerByte * int64(len(source.Text()))
	return &file{source: source, branchEnds: map[int]int{}}
}

func (f *finder) find(name string, at diag.Span) *file {
	key := inclusion{name, at.Source}
	if f.byName[key] == nil {
		place, ok := f.search.Find(name, include.OnDisk(at.Source.Name()))
		if !ok {
			fail(at, "cannot find the included file '%s': %s", name, adviceOnMissing(name))
		}
		f.byName[key] = f.read(place, at)
	}
	return f.byName[key]
}

func adviceOnMissing(name string) string {
	if strings.HasPrefix(name, "mlir/") {
		return "it comes with LLVM's MLIR development package (libmlir-22-dev on Debian); " +
			`name that package's include directory with -I, as in -I "$(llvm-config-22 --includedir)"`
	}
	return "name the directory that holds it with -I"
}

func (f *finder) read(place include.File, at diag.Span) *file {
	if known := f.byPlace[place]; known != nil {
		return known
	}
	text, err := place.Read()
	if err != nil {
		fail(at, "cannot read the included file: %v", err)
	}
	if place.IsOnDisk() && !slices.Contains(f.records.Files, place.Path) {
		f.records.Files = append(f.records.Files, place.Path)
	}
	f.byPlace[place] = f.add(diag.NewSource(place.Path, text))
	return f.byPlace[place]
}
