// Package pdl reads rewrite patterns, written in PDLL or in MLIR's PDL dialect, and checks them.
// Package bytecode compiles them, and package rewrite applies them.
package pdl

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lint"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/pdlmlir"
)

// A File holds the checked patterns of one file and its includes. It never changes.
type File pattern.Handle

// An Option changes how Parse reads.
type Option func(*settings)

type settings struct {
	check.Options
	earlier *File
	from    fs.FS
}

func settingsOf(options []Option) settings {
	var s settings
	Dialects(nil)(&s)
	for _, option := range options {
		option(&s)
	}
	if s.from != nil {
		s.IsInLibrary, s.Search.Libraries = true, slices.Insert(s.Search.Libraries, 0, s.from)
	}
	return s
}

// IncludeDirs adds folders in which an include is sought, after the including file's folder and the working directory.
func IncludeDirs(dirs ...string) Option {
	return func(s *settings) { s.Search.Dirs = append(s.Search.Dirs, dirs...) }
}

// IncludeFS adds a file system in which a .pdll include is sought after every folder. Pass patterns.FS for std.pdll.
func IncludeFS(files fs.FS) Option {
	return func(s *settings) { s.Search.Libraries = append(s.Search.Libraries, files) }
}

// From says that the name given to Parse is a path in files, so that the includes beside it are sought there.
func From(files fs.FS) Option { return func(s *settings) { s.from = files } }

// Dialects makes Parse use the set in place of dialect.Builtin.
func Dialects(set *dialect.Set) Option {
	return func(s *settings) { s.Dialects = (*syntax.DialectsHandle)(cmp.Or(set, dialect.Builtin())).Dialects() }
}

// After makes the file continue an earlier one: it starts with that file's patterns and steps, and knows its dialects.
// The two share no names. Of After and Dialects, the later option gives the dialects.
func After(earlier *File) Option {
	return func(s *settings) { s.earlier, s.Dialects = earlier, earlier.graph().Dialects }
}

// Parse reads patterns: the PDL dialect if name ends in ".mlir", and otherwise PDLL. The file shares text, which must not
// change afterwards. An error is a diag.List, which holds as many of the faults as one reading finds.
func Parse(name string, text []byte, options ...Option) (*File, error) {
	s := settingsOf(options)
	var file *pattern.File
	var messages diag.List
	if path.Ext(name) == ".mlir" {
		module, err := parser.Parse(name, text, parser.RefuseMisfits(), parser.Dialects((*dialect.Set)(syntax.HandleOf(s.Dialects))))
		if err != nil {
			return nil, err
		}
		file = &pattern.File{Dialects: s.Dialects}
		file.Patterns, messages = pdlmlir.Read((*store.ModuleHandle)(module).Module())
	} else {
		file, messages = check.File(diag.NewSource(name, text), s.Options)
	}
	if err := lint.Distinct(messages).Err(); err != nil {
		return nil, err
	}
	file.Warnings = lint.Distinct(append(messages, lint.File(file)...))
	if s.earlier != nil {
		earlier := s.earlier.graph()
		for _, p := range file.Patterns {
			p.Stage += len(earlier.Steps)
		}
		file.Patterns = slices.Concat(earlier.Patterns, file.Patterns)
		file.Steps = slices.Concat(earlier.Steps, file.Steps)
		file.Read = slices.Concat(earlier.Read, file.Read)
		file.Warnings = slices.Concat(earlier.Warnings, file.Warnings)
	}
	return (*File)(file.Handle()), nil
}

func (f *File) graph() *pattern.File { return (*pattern.Handle)(f).File() }

// Warnings returns what is odd about the patterns, such as one that can never match.
func (f *File) Warnings() diag.List { return f.graph().Warnings }

// Includes returns the path of each file that was read from disk for an #include.
func (f *File) Includes() []string { return f.graph().Read }

// Filter returns a file with only the patterns whose names keep accepts. A pattern with no name goes by its "file:line".
func (f *File) Filter(keep func(name string) bool) *File {
	filtered := *f.graph()
	filtered.Patterns = slices.DeleteFunc(slices.Clone(filtered.Patterns), func(p *pattern.Pattern) bool { return !keep(p.Label()) })
	return (*File)(filtered.Handle())
}

// WritePDL prints the patterns as a module in the PDL dialect, which Parse accepts.
// It refuses what PDL cannot express, such as a step, and then writes nothing.
func (f *File) WritePDL(w io.Writer) error { return pdlmlir.Write(w, f.graph()) }
