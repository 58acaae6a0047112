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
// and refuses those that say where they come from. The steps among them run after the program.
func New(program *bytecode.Program, options ...Option) (*Engine, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	if len(c.sources)+len(c.includeDirs)+len(c.natives)+len(c.enable)+len(c.disable) > 0 || c.dialects != nil || c.unbound {
		return nil, errors.New("the program is already compiled, so New takes no options for patterns, dialects or natives")
	}
	file := (*compiled.Handle)(program).File()
	stages := slices.Clone(file.Stages)
	for _, cut := range c.cuts {
		stages = append(stages, &compiled.Program{Step: cut.step})
	}
	e := &Engine{file: c.withCuts((*pdl.File)(file.Source), 0), warnings: file.Warnings, config: c.Config}
	return e.withStages(stages)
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
	e := &Engine{file: file, sources: c.sources, config: c.Config, isUnbound: c.unbound}
	if c.unbound {
		for patterns, step := range graphOf(file).Stages() {
			e.entries = appendEntries(e.entries, patterns, step)
		}
		return e, nil
	}
	program, err := bytecode.CompileWith(file, c.natives...)
	if err != nil {
		return nil, err
	}
	result := (*compiled.Handle)(program).File()
	e.warnings = result.Warnings
	return e.withStages(result.Stages)
}

func configure(options []Option) (c config, err error) {
	for _, option := range options {
		option(&c)
	}
	if min(c.MaxIterations, c.MaxRewrites, c.Workers) < 0 {
		return c, errors.New("a limit on sweeps, rewrites or workers must not be negative")
	}
	if !(c.Tolerance >= 0) {
		return c, errors.New("a tolerance must be a number from 0 up")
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
	type use struct {
		set   string
		stage int
	}
	used := map[use]bool{}
	for i, s := range c.sources {
		all = c.withCuts(all, i)
		if s.isSet {
			key := use{s.name, len(graphOf(all).Steps)}
			if used[key] {
				continue
			}
			used[key] = true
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
	return c.withCuts(all, len(c.sources)), faults.Err()
}

// withCuts returns the file, followed by the steps that options ask for after so many sources.
func (c *config) withCuts(file *pdl.File, sources int) *pdl.File {
	var steps []*pattern.Step
	for _, cut := range c.cuts {
		if cut.at == sources {
			steps = append(steps, cut.step)
		}
	}
	if steps == nil {
		return file
	}
	longer := *graphOf(file)
	longer.Steps = slices.Concat(longer.Steps, steps)
	return (*pdl.File)(longer.Handle())
}

func graphOf(file *pdl.File) *pattern.File { return (*pattern.Handle)(file).File() }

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
