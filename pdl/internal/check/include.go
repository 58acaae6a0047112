package check

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

const (
	standardLibrary = "std.pdll"
	maxIncludeDepth = 100
	// maxRepeatedBytes limits the text that is read again, each file counting as at least minFileBytes.
	maxRepeatedBytes = 4 << 20
	minFileBytes     = 1 << 10
)

// A place is where a file is.
type place struct {
	system int // 0 for the disk, or else one more than the index in fileSystems
	path   string
}

// includes is what the checker knows of the files that it has read. Its maps hold canonical places.
type includes struct {
	open          []place // the chain of includes, outermost first
	seen, once    map[place]bool
	includedAt    map[*diag.Source]diag.Span
	repeatedBytes int
	inLibrary     bool
	// missingInclude is set once an include has failed, which may explain any unknown name.
	missingInclude bool
	definitions    []definitions
}

// definitions are those of an included .td file.
type definitions struct {
	*ods.Include
	span diag.Span
}

func (c *checker) fileSystems() []fs.FS {
	if c.Home == nil {
		return c.Libraries
	}
	return append([]fs.FS{c.Home}, c.Libraries...)
}

func (c *checker) placeOf(source *diag.Source) place {
	if c.Home != nil {
		return place{1, source.Name()}
	}
	return place{0, source.Name()}
}

// canonical gives one place for all the paths to a file.
func (p place) canonical() place {
	if p.system == 0 {
		if resolved, err := filepath.EvalSymlinks(p.path); err == nil {
			p.path = resolved
		}
		if absolute, err := filepath.Abs(p.path); err == nil {
			p.path = absolute
		}
	}
	return p
}

// find looks in the including file's folder, the working directory, the include folders and then the libraries.
func (c *checker) find(name string) (place, bool) {
	from := c.open[len(c.open)-1]
	var candidates []place
	if from.system != 0 {
		candidates = append(candidates, place{from.system, path.Join(path.Dir(from.path), name)})
	} else if !filepath.IsAbs(name) {
		candidates = append(candidates, place{0, filepath.Join(filepath.Dir(from.path), name)})
	}
	candidates = append(candidates, place{0, name})
	for _, dir := range c.IncludeDirs {
		candidates = append(candidates, place{0, filepath.Join(dir, name)})
	}
	systems := c.fileSystems()
	for i := range systems {
		candidates = append(candidates, place{i + 1, path.Clean(name)})
	}
	for _, candidate := range candidates {
		stat := os.Stat
		if candidate.system != 0 {
			stat = func(name string) (fs.FileInfo, error) { return fs.Stat(systems[candidate.system-1], name) }
		}
		if info, err := stat(candidate.path); err == nil && info.Mode().IsRegular() {
			return candidate, true
		}
	}
	return place{}, false
}

func (c *checker) read(p place) ([]byte, error) {
	if p.system != 0 {
		return fs.ReadFile(c.fileSystems()[p.system-1], p.path)
	}
	c.recordRead(p.path)
	return os.ReadFile(p.path)
}

func (c *checker) recordRead(paths ...string) {
	for _, path := range paths {
		if !slices.Contains(c.file.Read, path) {
			c.file.Read = append(c.file.Read, path)
		}
	}
}

func (c *checker) checkFile(source *diag.Source, at place) {
	if c.seen == nil {
		c.seen, c.once, c.includedAt = map[place]bool{}, map[place]bool{}, map[*diag.Source]diag.Span{}
	}
	c.open = append(c.open, at)
	c.checkDeclarations(source)
	c.open = c.open[:len(c.open)-1]
}

func (c *checker) includeOnce() {
	if len(c.open) > 0 {
		c.once[c.open[len(c.open)-1].canonical()] = true
	}
}

func (c *checker) include(d *ast.Include) {
	name, span := d.Path.Text, d.Path.Span
	extension := path.Ext(name)
	if len(c.open) == 0 || extension != ".pdll" && extension != ".td" {
		c.errorf(span, "expected the name of a .pdll or .td file in a pattern file, but found '%s'", name)
		return
	}
	defs := c.file.Dialects.Defs()
	if embedded := defs.Include(name); extension == ".td" && embedded != nil {
		c.addDefinitions(embedded, span)
		return
	}
	at, found := c.find(name)
	if found && c.Index != nil {
		use := IncludeUse{Span: span}
		if at.system == 0 {
			use.File = at.path
		}
		c.Index.Includes = append(c.Index.Includes, use)
	}
	switch {
	case !found:
		hint := phrase.Hint(name, append([]string{standardLibrary}, defs.IncludePaths()...))
		c.errorf(span, "cannot find '%s' beside this file, in the working directory or in an include folder%s", name, hint)
		c.missingInclude = true
	case extension == ".td":
		c.includeTableGen(at, span)
	default:
		c.includePDLL(at, span, name == standardLibrary)
	}
}

func (c *checker) includePDLL(at place, span diag.Span, isLibrary bool) {
	key := at.canonical()
	if c.once[key] {
		return
	}
	if slices.ContainsFunc(c.open, func(p place) bool { return p.canonical() == key }) {
		c.errorf(span, "'%s' includes itself; start it with #once to allow that", at.path)
		return
	}
	text, err := c.read(at)
	if c.seen[key] {
		c.repeatedBytes += max(len(text), minFileBytes)
	}
	switch {
	case err != nil:
		c.errorf(span, "cannot read the include: %v", err)
	case len(c.open) > maxIncludeDepth:
		c.errorf(span, "includes are nested too deeply; the limit is %d", maxIncludeDepth)
	case c.repeatedBytes > maxRepeatedBytes:
		c.errorf(span, "files are included again too often; start '%s' with #once", at.path)
	default:
		source := diag.NewSource(at.path, text)
		c.seen[key], c.once[key], c.includedAt[source] = true, isLibrary, span
		outerNames, wasLibrary := c.names, c.inLibrary
		if isLibrary {
			c.names, c.inLibrary = map[string]*symbol{}, true
		}
		c.checkFile(source, at)
		c.names, c.inLibrary = outerNames, wasLibrary
	}
}

func (c *checker) includeTableGen(at place, span diag.Span) {
	key := at.canonical()
	if c.seen[key] {
		return
	}
	if c.seen[key] = true; at.system != 0 {
		c.errorf(span, "a .td file must be on disk, but '%s' is not", at.path)
		return
	}
	dirs := append([]string{filepath.Dir(c.open[len(c.open)-1].path), "."}, c.IncludeDirs...)
	extended, loaded, err := c.file.Dialects.Load(at.path, dirs)
	if err != nil {
		c.missingInclude = true
		if located, ok := errors.AsType[*diag.Error](err); ok {
			c.report(located.Note(span, "included from here"))
		} else {
			c.errorf(span, "cannot read the include: %v", err)
		}
		return
	}
	c.file.Dialects = extended
	c.recordRead(loaded.Files...)
	c.addDefinitions(loaded.Include(), span)
}

func (c *checker) addDefinitions(include *ods.Include, span diag.Span) {
	if slices.ContainsFunc(c.definitions, func(d definitions) bool { return d.Include == include }) {
		return
	}
	if c.definitions = append(c.definitions, definitions{include, span}); c.Index != nil {
		c.Index.Definitions = append(c.Index.Definitions, include)
	}
}

// inStandardLibrary reports whether including std.pdll would declare name.
func (c *checker) inStandardLibrary(name string) bool {
	if len(c.open) == 0 {
		return false
	}
	for _, library := range c.Libraries {
		if text, err := fs.ReadFile(library, standardLibrary); err == nil {
			inner := newChecker(Options{})
			inner.inLibrary = true
			inner.checkDeclarations(diag.NewSource(standardLibrary, text)) // its faults show when it is included
			return inner.library[name] != nil
		}
	}
	return false
}

// noteIncludes tells, for each message about an included file, how the file was reached.
func (c *checker) noteIncludes(messages diag.List) diag.List {
	for _, message := range messages {
		for at, ok := c.includedAt[message.Span.Source]; ok; at, ok = c.includedAt[at.Source] {
			message = message.Note(at, "included from here")
		}
	}
	return messages
}
