package rewrite

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

// A source is a pattern file on disk, unless it has an fsys or is inline.
type source struct {
	name            string
	fsys            fs.FS
	text            string
	isInline, isSet bool
}

// Sets returns the names that [Use] takes, sorted.
func Sets() (names []string) {
	files, _ := fs.Glob(patterns.FS, "*.pdll") // fails only on a malformed glob
	for _, file := range files {
		if file != "std.pdll" {
			names = append(names, strings.TrimSuffix(file, ".pdll"))
		}
	}
	return names
}

func (s source) parse(options ...pdl.Option) (*pdl.File, error) {
	if s.isSet {
		if !slices.Contains(Sets(), s.name) {
			return nil, &UnknownNameError{Kind: "pattern set", Name: s.name, known: Sets()}
		}
		s.name, s.fsys = s.name+".pdll", patterns.FS
	}
	var text []byte
	var err error
	switch {
	case s.isInline:
		text = []byte(s.text)
	case s.fsys != nil:
		text, err = fs.ReadFile(s.fsys, s.name)
		options = append(options, pdl.From(s.fsys))
	default:
		text, err = os.ReadFile(s.name)
	}
	if err != nil {
		return nil, err
	}
	return pdl.Parse(s.name, text, options...)
}
