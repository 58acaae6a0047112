// Package pdl reads rewrite patterns, written in PDLL or in MLIR's PDL dialect, and checks them.
// Package rewrite applies them.
package pdl

import (
	"io"
	"io/fs"
	"path"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlir/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/check"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/lint"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pdlmlir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// A File holds the checked patterns of one file and its includes. It never changes.
type File pattern.Handle

// An Option changes how Parse reads.
type Option func(*settings)

type settings struct{ check.Options }

// IncludeDirs adds folders in which an include is sought, after the including file's folder and the working directory.
func IncludeDirs(dirs ...string) Option {
	return func(s *settings) { s.IncludeDirs = append(s.IncludeDirs, dirs...) }
}

// IncludeFS adds a file system in which a .pdll include is sought after every folder. Pass patterns.FS for std.pdll.
func IncludeFS(files fs.FS) Option {
	return func(s *settings) { s.Libraries = append(s.Libraries, files) }
}

// From says that the name given to Parse is a path in files, so that the includes beside it are sought there.
func From(files fs.FS) Option { return func(s *settings) { s.Home = files } }

// Dialects makes Parse use the set in place of dialect.Builtin.
func Dialects(set *dialect.Set) Option {
	return func(s *settings) { s.Dialects = (*dialectset.Set)(set) }
}

// Parse reads patterns: the PDL dialect if name ends in ".mlir", and otherwise PDLL. The file shares text, which must not
// change afterwards. An error is a diag.List, which holds as many of the faults as one reading finds.
func Parse(name string, text []byte, options ...Option) (*File, error) {
	var s settings
	for _, option := range options {
		option(&s)
	}
	if s.Dialects == nil {
		s.Dialects = dialectset.Builtin()
	}
	var file *pattern.File
	var messages diag.List
	if path.Ext(name) == ".mlir" {
		module, err := parser.Parse(name, text, parser.Dialects((*dialect.Set)(s.Dialects)))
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
	return (*File)(file.Handle()), nil
}

func (f *File) graph() *pattern.File { return (*pattern.Handle)(f).File() }

// Warnings returns what is odd about the patterns, such as one that can never match.
func (f *File) Warnings() diag.List { return f.graph().Warnings }

// Includes returns the path of each file that was read from disk for an #include.
func (f *File) Includes() []string { return f.graph().Read }

// WritePDL prints the patterns as a module in the PDL dialect, which Parse accepts.
func (f *File) WritePDL(w io.Writer) error { return pdlmlir.Write(w, f.graph().Patterns) }
