// Package tablegen reads TableGen files into records, as TableGen 22 does.
//
// The parser binds every name and runs each outermost statement as soon as it ends. A class is parsed once into a body
// that lists, for each field, the one expression that survives all `let`s. A record evaluates those expressions on
// demand, so fields resolve late and overridden ones cost nothing. Types are checked on values, not on expressions:
// a mistyped expression that nothing evaluates is not reported.
package tablegen

import (
	"io/fs"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
)

// Options say where included files are found: in the working directory, then as below, and last beside the file that includes them.
type Options struct {
	// IncludeDirs are searched in order.
	IncludeDirs []string
	// Embedded, if set, is searched for an include that is not on disk.
	Embedded fs.FS
}

func (o Options) search() include.Search {
	search := include.Search{Dirs: o.IncludeDirs, NeighboursLast: true}
	if o.Embedded != nil {
		search.Libraries = []fs.FS{o.Embedded}
	}
	return search
}

// Read reads the file at path, which like an include may also lie in one of the IncludeDirs.
// A fault in its content is a *diag.Error.
func Read(path string, options Options) (*Records, error) {
	if found, ok := (include.Search{Dirs: options.IncludeDirs}).Find(path, include.File{}); ok {
		path = found.Path
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return read(diag.NewSource(path, text), options, []string{path})
}

func read(source *diag.Source, options Options, files []string) (records *Records, err error) {
	e := newEvaluator()
	e.records.Files = files
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *diag.Error:
			if def := e.defining; def != nil && def.Span != fault.Span {
				fault = fault.Note(def.Span, "while defining '%s'", def.Name)
			}
			records, err = nil, fault
		default:
			panic(fault)
		}
	}()
	newParser(newLexer(source, options, e), e).file()
	return e.records, nil
}

// fail ends the reading with an error.
func fail(at diag.Span, format string, args ...any) {
	panic(diag.Errorf(at, format, args...))
}
