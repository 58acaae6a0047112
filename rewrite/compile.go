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
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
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
	p := (*compiled.Handle)(program).Program()
	e := &Engine{file: p.File, config: c.Config}
	e.addProgram(p)
	for _, step := range c.cuts {
		if err := e.addStep(step); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Compile is the short form of [pdl.Parse] for each source, [bytecode.CompileWith] and [New].
// Faults in the patterns are a diag.List.
func Compile(options ...Option) (*Engine, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	file, ends, err := c.parseSources()
	if err != nil {
		return nil, err
	}
	all := *(*pattern.Handle)(file).File()
	if err := c.checkNames(all.Patterns); err != nil {
		return nil, err
	}
	enabled := all
	enabled.Patterns = c.enabled(all.Patterns)
	e := &Engine{file: &enabled, sources: c.sources, config: c.Config, isUnbound: c.unbound}
	start := 0
	for _, step := range c.cuts {
		if err := c.compileStage(e, all.Patterns[start:ends[step.at]]); err != nil {
			return nil, err
		}
		if err := e.addStep(step); err != nil {
			return nil, err
		}
		start = ends[step.at]
	}
	if err := c.compileStage(e, all.Patterns[start:]); err != nil {
		return nil, err
	}
	return e, nil
}

func (c *config) compileStage(e *Engine, patterns []*pattern.Pattern) error {
	file := pattern.File{Patterns: c.enabled(patterns), Dialects: e.file.Dialects, Natives: e.file.Natives}
	if c.unbound {
		e.addEntries(file.Patterns)
		return nil
	}
	program, err := bytecode.CompileWith((*pdl.File)(file.Handle()), c.natives...)
	if err != nil {
		return err
	}
	p := (*compiled.Handle)(program).Program()
	e.file.Warnings = slices.Concat(e.file.Warnings, p.Warnings)
	e.addProgram(p)
	return nil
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
// The first i sources have ends[i] patterns.
func (c *config) parseSources() (all *pdl.File, ends []int, err error) {
	all, err = pdl.Parse("", nil, pdl.Dialects(c.dialects))
	if err != nil {
		return nil, nil, err
	}
	var faults diag.List
	var stageSets []string
	for i, s := range c.sources {
		ends = append(ends, len((*pattern.Handle)(all).File().Patterns))
		if slices.ContainsFunc(c.cuts, func(step cut) bool { return step.at == i }) {
			stageSets = nil
		}
		if s.isSet {
			if slices.Contains(stageSets, s.name) {
				continue
			}
			stageSets = append(stageSets, s.name)
		}
		file, err := s.parse(pdl.IncludeDirs(c.includeDirs...), pdl.IncludeFS(patterns.FS), pdl.After(all))
		if list, ok := errors.AsType[diag.List](err); ok {
			faults = append(faults, list...)
			continue
		} else if err != nil {
			return nil, nil, err
		}
		all = file
	}
	return all, append(ends, len((*pattern.Handle)(all).File().Patterns)), faults.Err()
}

func (c *config) checkNames(patterns []*pattern.Pattern) error {
	for _, name := range slices.Concat(c.enable, c.disable) {
		if known := mapped.Slice(patterns, (*pattern.Pattern).Label); !slices.Contains(known, name) {
			return &UnknownNameError{Kind: "pattern", Name: name, known: known}
		}
	}
	return nil
}

func (c *config) enabled(patterns []*pattern.Pattern) []*pattern.Pattern {
	return slices.DeleteFunc(slices.Clone(patterns), func(p *pattern.Pattern) bool {
		return len(c.enable) > 0 && !slices.Contains(c.enable, p.Label()) || slices.Contains(c.disable, p.Label())
	})
}
