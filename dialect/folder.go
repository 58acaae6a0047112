package dialect

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/folder"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/parallel"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// A folderFile is a .td file under a folder that is being loaded.
type folderFile struct {
	path      string
	info      os.FileInfo
	includers []*folderFile
	// tried is set once it has been read on its own, and loaded once its definitions are in the set, by any route.
	tried, loaded bool
	fault         error
	// isFallback is set if it was tried because a file that includes it failed. That file's fault is the one to report.
	isFallback bool
}

// A folderLoader adds the files of one folder to a set.
type folderLoader struct {
	set         *set
	includeDirs []string
	files       []*folderFile
	byName      map[string][]*folderFile // by the last part of the path
	warnings    diag.List
}

// loadFolder starts with the files that no other includes. That reads shared files as seldom as it can, and many files
// make sense only where they are included. A file is read on its own only if all that include it have failed.
func (s *set) loadFolder(root string, includeDirs []string) (*set, error) {
	l := &folderLoader{set: s, includeDirs: includeDirs, byName: map[string][]*folderFile{}}
	l.find(root)
	if len(l.files) == 0 {
		return nil, fmt.Errorf("there is no .td file in %s", root)
	}
	for files := l.outermost(); len(files) > 0; files = l.outermost() {
		l.load(files)
	}
	l.warnOfFailures()
	files := slices.Clone(l.set.files)
	for _, f := range l.files {
		if !f.loaded && f.info != nil {
			files = append(files, f.path) // a build must run again once it is mended
		}
	}
	return &set{defs: l.set.defs, files: files, warnings: slices.Concat(s.warnings, l.warnings), foreign: s.foreign}, nil
}

// find lists the files, and which of them include which.
func (l *folderLoader) find(root string) {
	includes := map[*folderFile][]string{}
	for _, entry := range folder.Files(root, ".td") {
		f := &folderFile{path: entry.Path}
		f.info, _ = os.Stat(f.path)
		text, _ := os.ReadFile(f.path) // a fault shows when the file is loaded
		includes[f] = includeLines(string(text))
		l.files = append(l.files, f)
		l.byName[filepath.Base(f.path)] = append(l.byName[filepath.Base(f.path)], f)
	}
	search := include.Search{Dirs: l.includeDirs, NeighboursLast: true}
	for _, f := range l.files {
		for _, name := range includes[f] {
			found, ok := search.Find(name, include.OnDisk(f.path))
			if included := l.fileAt(found.Path); ok && included != nil {
				included.includers = append(included.includers, f)
			}
		}
	}
}

// includeLines returns the names that a text seems to include. They decide only the order of loading.
func includeLines(text string) (names []string) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), `include "`); ok {
			name, _, _ := strings.Cut(rest, `"`)
			names = append(names, name)
		}
	}
	return names
}

// fileAt returns the folder's file that a path leads to, or nil.
func (l *folderLoader) fileAt(path string) *folderFile {
	candidates := l.byName[filepath.Base(path)]
	if len(candidates) == 0 {
		return nil
	}
	info, err := os.Stat(path)
	for _, f := range candidates {
		if err == nil && os.SameFile(info, f.info) {
			return f
		}
	}
	return nil
}

func (f *folderFile) isPending() bool { return !f.tried && !f.loaded }

// outermost returns the pending files that no pending file includes or, if the includes form a cycle, the first pending one.
func (l *folderLoader) outermost() (files []*folderFile) {
	for _, f := range l.files {
		if f.isPending() && !slices.ContainsFunc(f.includers, (*folderFile).isPending) {
			files = append(files, f)
		}
	}
	if first := slices.IndexFunc(l.files, (*folderFile).isPending); len(files) == 0 && first >= 0 {
		return l.files[first : first+1]
	}
	return files
}

// load reads the files at once, and adds them in order. One that amends the ops of another may come before it,
// so each that does not convert is tried again at the end.
func (l *folderLoader) load(files []*folderFile) {
	postponed := make([]*tablegen.Records, len(files))
	parallel.Ordered(len(files), runtime.GOMAXPROCS(0), func(_, i int, awaitTurn func()) {
		records, err := odsload.Read(files[i].path, l.includeDirs)
		awaitTurn()
		files[i].isFallback = slices.ContainsFunc(files[i].includers, func(by *folderFile) bool { return by.fault != nil })
		files[i].tried = true
		files[i].fault = err
		if err == nil && l.add(records) != nil {
			postponed[i] = records
		}
	})
	for i, records := range postponed {
		if records != nil {
			files[i].fault = l.add(records)
		}
	}
}

func (l *folderLoader) add(records *tablegen.Records) error {
	loaded, err := odsload.Convert(records, l.set.defs)
	if err != nil {
		return err
	}
	l.set = l.set.extend(loaded)
	for _, path := range loaded.Files {
		if f := l.fileAt(path); f != nil {
			f.loaded = true
		}
	}
	// A faulty format costs only its own op, type or attribute, which stays opaque.
	faults, _ := errors.AsType[diag.List](l.set.check(loaded))
	for _, fault := range faults {
		if !slices.ContainsFunc(l.warnings, func(known *diag.Error) bool { return known.Message == fault.Message }) {
			fault.Warning = true
			l.warnings = append(l.warnings, fault)
		}
	}
	return nil
}

// warnOfFailures gives one warning for all the files that fail for one cause, as they do for want of an -I.
func (l *folderLoader) warnOfFailures() {
	var faults []*diag.Error
	paths := map[string][]string{}
	for _, f := range l.files {
		if f.loaded || f.isFallback {
			continue
		}
		fault, located := errors.AsType[*diag.Error](f.fault)
		if !located {
			fault = &diag.Error{Message: f.fault.Error()}
		}
		cause := causeOf(fault)
		if paths[cause] == nil {
			faults = append(faults, fault)
		}
		paths[cause] = append(paths[cause], f.path)
	}
	for _, fault := range faults {
		failed := paths[causeOf(fault)]
		subject := failed[0] + " is"
		if len(failed) > 1 {
			subject = fmt.Sprintf("%s and %s are", failed[0], phrase.Count(len(failed)-1, "other file"))
		}
		warning := diag.Warningf(fault.Span, "%s not loaded: %s", subject, fault.Message)
		warning.Notes = fault.Notes
		l.warnings = append(l.warnings, warning)
	}
}

// causeOf returns a fault's message without its subject, which is the start of "cannot find the file 'a.td': give -I".
func causeOf(fault *diag.Error) string {
	if _, cause, found := strings.Cut(fault.Message, "': "); found {
		return cause
	}
	return fault.Message
}
