package rewrite

import (
	"cmp"
	"errors"
	"runtime"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

const defaultMaxIterations = 10

// New returns an engine that applies a compiled program. It takes the options that say how patterns are applied,
// and refuses those that say where they come from.
func New(program *bytecode.Program, options ...Option) (*Engine, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	if len(c.sources)+len(c.includeDirs)+len(c.natives)+len(c.enable)+len(c.disable) > 0 || c.dialects != nil || c.unbound {
		return nil, errors.New("the program is already compiled, so New takes no options for patterns, dialects or natives")
	}
	return newEngine(program, c), nil
}

// Compile is the short form of [pdl.Parse] for each source, [bytecode.CompileWith] and [New].
// Faults in the patterns are a diag.List.
func Compile(options ...Option) (*Engine, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	file, err := c.parseSources()
	if err != nil {
		return nil, err
	}
	file, err = c.choose(file)
	if err != nil {
		return nil, err
	}
	if c.unbound {
		return &Engine{file: (*pattern.Handle)(file).File(), sources: c.sources}, nil
	}
	program, err := bytecode.CompileWith(file, c.natives...)
	if err != nil {
		return nil, err
	}
	return newEngine(program, c), nil
}

func newEngine(program *bytecode.Program, c config) *Engine {
	p := (*compiled.Handle)(program).Program()
	return &Engine{file: p.File, program: p, sources: c.sources, config: c.Config}
}

func configure(options []Option) (c config, err error) {
	for _, option := range options {
		option(&c)
	}
	if min(c.MaxIterations, c.MaxRewrites, c.Workers) < 0 {
		return c, errors.New("a limit on sweeps, rewrites or workers must not be negative")
	}
	c.MaxIterations = cmp.Or(c.MaxIterations, defaultMaxIterations)
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	return c, nil
}

// parseSources checks every source, even after a faulty one. Each knows the dialects that those before it included.
func (c *config) parseSources() (*pdl.File, error) {
	all, err := pdl.Parse("", nil, pdl.Dialects(c.dialects))
	if err != nil {
		return nil, err
	}
	var faults diag.List
	for i, s := range c.sources {
		if s.isSet && slices.ContainsFunc(c.sources[:i], func(earlier source) bool { return earlier.isSet && earlier.name == s.name }) {
			continue
		}
		file, err := s.parse(pdl.IncludeDirs(c.includeDirs...), pdl.IncludeFS(patterns.FS), pdl.After(all))
		if list, ok := errors.AsType[diag.List](err); ok {
			faults = append(faults, list...)
			continue
		} else if err != nil {
			return nil, err
		}
		all = file
	}
	return all, faults.Err()
}

// choose drops the patterns that are not enabled.
func (c *config) choose(file *pdl.File) (*pdl.File, error) {
	if len(c.enable)+len(c.disable) == 0 {
		return file, nil
	}
	var known []string
	chosen := file.Filter(func(name string) bool {
		known = append(known, name)
		return (len(c.enable) == 0 || slices.Contains(c.enable, name)) && !slices.Contains(c.disable, name)
	})
	for _, name := range slices.Concat(c.enable, c.disable) {
		if !slices.Contains(known, name) {
			return nil, &UnknownNameError{Kind: "pattern", Name: name, known: known}
		}
	}
	return chosen, nil
}
