package odsload

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// unregisteredDialect has .td files, but upstream's tools do not load it.
const unregisteredDialect = "vcix"

// Tables returns the text of each embedded table by its file name.
// It reads every .td file of upstream's under upstreamDir, and then our own files.
func Tables(upstreamDir string, ownFiles []string) (map[string]string, error) {
	paths, units, err := readUpstream(upstreamDir)
	if err != nil {
		return nil, err
	}
	upstream := units
	for _, file := range ownFiles {
		records, err := tablegen.Read(file, tablegen.Options{IncludeDirs: []string{filepath.Dir(file), upstreamDir}, Embedded: Embedded()})
		if err != nil {
			return nil, err
		}
		units = append(units, records)
	}
	relative := func(file string) string {
		if rel, err := filepath.Rel(upstreamDir, file); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel)
		}
		return ""
	}

	c := newConverter(units, new(ods.Registry))
	c.fileOf = func(r *tablegen.Record) string { return relative(r.Span.Source.Name()) }
	c.convert()
	if err := c.errors.Err(); err != nil {
		return nil, err
	}
	c.out.Constraints = slices.DeleteFunc(c.out.Constraints, func(k *ods.NamedConstraint) bool { return k.File == "" })

	defining := map[string]bool{}
	for _, op := range c.out.Ops {
		defining[op.File] = true
	}
	for _, k := range c.out.Constraints {
		defining[k.File] = true
	}
	files := make([]*ods.File, len(paths))
	for i, p := range paths {
		includes := []string{p}
		for _, file := range upstream[i].Files {
			if rel := relative(file); defining[rel] && rel != "" {
				includes = append(includes, rel)
			}
		}
		slices.Sort(includes)
		files[i] = &ods.File{Path: p, Includes: slices.Compact(includes)}
	}
	tables := ods.EncodeTables(&c.out, files)
	delete(tables, unregisteredDialect+".txt")
	return tables, nil
}

// readUpstream reads each file that can stand alone; the others work only where they are included.
// A file comes before those that include it, unless upstream generates no C++ from it directly,
// so that an op is first met with the includes that upstream's build gives it.
func readUpstream(dir string) (paths []string, units []*tablegen.Records, err error) {
	read := map[string]*tablegen.Records{}
	generated := map[string]int{}
	err = fs.WalkDir(os.DirFS(dir), "mlir", func(p string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(p) != ".td" {
			return err
		}
		file := filepath.Join(dir, p)
		if records, err := tablegen.Read(file, tablegen.Options{IncludeDirs: []string{dir, filepath.Dir(file)}}); err == nil {
			paths, read[p] = append(paths, p), records
		}
		if _, err := os.Stat(strings.TrimSuffix(file, ".td") + ".h.inc"); err == nil {
			generated[p] = 1
		}
		return nil
	})
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(generated[b]-generated[a], len(read[a].Files)-len(read[b].Files))
	})
	for _, p := range paths {
		units = append(units, read[p])
	}
	return paths, units, err
}
