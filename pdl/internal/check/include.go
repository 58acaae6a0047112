package check

import (
	"errors"
	"path"
	"path/filepath"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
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

// includes is what the checker knows of the files that it has read. Its maps hold canonical files.
type includes struct {
	open          []include.File // the chain of includes, outermost first
	seen, once    map[include.File]bool
	includedAt    map[*diag.Source]diag.Span
	repeatedBytes int
	inLibrary     bool
	// missingInclude is set once an include has failed, which may explain any unknown name.
	missingInclude bool
	definitions    []definitions
	// undefined holds the names that were sought among the definitions in vain, as that of every variable is.
	undefined map[string]bool
}

// definitions are those of an included .td file.
type definitions struct {
	*ods.Include
	span diag.Span
}

func (c *checker) recordRead(paths ...string) {
	for _, path := range paths {
		if !slices.Contains(c.file.Read, path) {
			c.file.Read = append(c.file.Read, path)
		}
	}
}

func (c *checker) checkFile(source *diag.Source, at include.File) {
	if c.seen == nil {
		c.seen, c.once, c.includedAt = map[include.File]bool{}, map[include.File]bool{}, map[*diag.Source]diag.Span{}
	}
	c.open = append(c.open, at)
	c.checkDeclarations(source.Span(0, len(source.Text())))
	c.open = c.open[:len(c.open)-1]
}

func (c *checker) includeOnce() {
	if len(c.open) > 0 {
		c.once[c.open[len(c.open)-1].Canonical()] = true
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
	at, found := c.Search.Find(name, c.open[len(c.open)-1])
	if found && c.Index != nil {
		use := IncludeUse{Span: span}
		if at.IsOnDisk() {
			use.File = at.Path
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

func (c *checker) includePDLL(at include.File, span diag.Span, isLibrary bool) {
	key := at.Canonical()
	if c.once[key] {
		return
	}
	if slices.ContainsFunc(c.open, func(p include.File) bool { return p.Canonical() == key }) {
		c.errorf(span, "'%s' includes itself; start it with #once to allow that", at.Path)
		return
	}
	if at.IsOnDisk() {
		c.recordRead(at.Path)
	}
	text, err := at.Read()
	if c.seen[key] {
		c.repeatedBytes += max(len(text), minFileBytes)
	}
	switch {
	case err != nil:
		c.errorf(span, "cannot read the include: %v", err)
	case len(c.open) > maxIncludeDepth:
		c.errorf(span, "includes are nested too deeply; the limit is %d", maxIncludeDepth)
	case c.repeatedBytes > maxRepeatedBytes:
		c.errorf(span, "files are included again too often; start '%s' with #once", at.Path)
	default:
		source := diag.NewSource(at.Path, text)
		c.seen[key], c.once[key] = true, isLibrary
		c.includedAt[source] = span
		if isLibrary && !at.IsOnDisk() && c.Index == nil && c.deferPrototypes(source) {
			return
		}
		outerNames, wasLibrary := c.names, c.inLibrary
		if isLibrary {
			c.names, c.inLibrary = map[string]*symbol{}, true
		}
		c.checkFile(source, at)
		c.names, c.inLibrary = outerNames, wasLibrary
	}
}

func (c *checker) includeTableGen(at include.File, span diag.Span) {
	key := at.Canonical()
	if c.seen[key] {
		return
	}
	c.seen[key] = true
	if !at.IsOnDisk() {
		c.errorf(span, "a .td file must be on disk, but '%s' is not", at.Path)
		return
	}
	dirs := append([]string{filepath.Dir(c.open[len(c.open)-1].Path), "."}, c.Search.Dirs...)
	extended, loaded, err := c.file.Dialects.Load(at.Path, dirs)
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

func (c *checker) addDefinitions(included *ods.Include, span diag.Span) {
	if slices.ContainsFunc(c.definitions, func(d definitions) bool { return d.Include == included }) {
		return
	}
	c.definitions = append(c.definitions, definitions{included, span})
	c.undefined = map[string]bool{}
	if c.Index != nil {
		c.Index.Definitions = append(c.Index.Definitions, included)
	}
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
