package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialects/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/compile"
	"github.com/mlirrewrite/mlir-rewrite/internal/engine/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/check"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

const defaultMaxIterations = 10

// Compile reads, checks and compiles patterns, and binds the natives that they call.
// Faults in the patterns are a diag.List.
func Compile(options ...Option) (*Engine, error) {
	var c config
	for _, option := range options {
		option(&c)
	}
	if min(c.MaxIterations, c.MaxRewrites, c.Workers) < 0 {
		return nil, errors.New("a limit on sweeps, rewrites or workers must not be negative")
	}
	c.MaxIterations, c.Workers = cmp.Or(c.MaxIterations, defaultMaxIterations), cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	e := &Engine{config: c.Config, dialects: (*dialectset.Set)(cmp.Or(c.dialects, dialect.Builtin()))}
	if err := e.read(&c); err != nil {
		return nil, err
	}
	if err := e.choose(c.enable, c.disable); err != nil {
		return nil, err
	}
	if c.unbound {
		return e, nil
	}
	natives, err := declare(c.natives)
	if err != nil {
		return nil, asList(err)
	}
	var messages diag.List
	if e.program, messages = compile.Patterns(e.patterns, e.dialects, natives); e.program == nil {
		return nil, messages
	}
	e.warnings = append(e.warnings, messages...)
	return e, nil
}

// read checks every source, even after a faulty one. Each knows the dialects that those before it included.
func (e *Engine) read(c *config) error {
	var faults diag.List
	for i, s := range c.sources {
		if s.isSet && slices.ContainsFunc(c.sources[:i], func(earlier source) bool { return earlier.isSet && earlier.name == s.name }) {
			continue
		}
		file, err := s.parse(pdl.IncludeDirs(c.includeDirs...), pdl.IncludeFS(patterns.FS), pdl.Dialects(e.Dialects()))
		if list, ok := errors.AsType[diag.List](err); ok {
			faults = append(faults, list...)
			continue
		} else if err != nil {
			return err
		}
		graph := (*pattern.Handle)(file).File()
		e.patterns, e.warnings, e.dialects = append(e.patterns, graph.Patterns...), append(e.warnings, graph.Warnings...), graph.Dialects
		if !s.isSet && !s.isInline && s.fsys == nil {
			e.addFiles(s.name)
		}
		e.addFiles(graph.Read...)
	}
	e.addFiles(e.dialects.Files()...)
	return faults.Err()
}

func (e *Engine) addFiles(paths ...string) {
	for _, path := range paths {
		if !slices.Contains(e.files, path) {
			e.files = append(e.files, path)
		}
	}
}

// choose drops the patterns that are not enabled.
func (e *Engine) choose(enable, disable []string) error {
	if len(enable)+len(disable) == 0 {
		return nil
	}
	known := mapped.Slice(e.patterns, (*pattern.Pattern).Label)
	for _, name := range slices.Concat(enable, disable) {
		if !slices.Contains(known, name) {
			return &UnknownNameError{Kind: "pattern", Name: name, known: known}
		}
	}
	e.patterns = slices.DeleteFunc(e.patterns, func(p *pattern.Pattern) bool {
		return len(enable) > 0 && !slices.Contains(enable, p.Label()) || slices.Contains(disable, p.Label())
	})
	return nil
}

// declare reads the prototypes of the embedding program's natives.
func declare(given []userNative) (natives []native.Native, err error) {
	for _, user := range given {
		prototypes, err := check.ParsePrototypes("<native>", user.prototype)
		if err != nil {
			return nil, err
		} else if len(prototypes) != 1 {
			return nil, fmt.Errorf("a native needs one prototype, but %q has %d", user.prototype, len(prototypes))
		}
		p := prototypes[0]
		// Nothing is known of what the function reads, so it may read anything.
		n := native.Native{Name: p.Name, Params: p.Params, Results: p.Results, Section: native.InMatch, SeesOutside: true}
		if p.IsRewrite {
			n.Section = native.InRewrite
		}
		n.Func = func(call *native.Call) bool {
			ok, err := user.run((*bytecode.Call)(call))
			if err != nil {
				return call.Abort(err)
			}
			return ok
		}
		natives = append(natives, n)
	}
	return natives, nil
}
