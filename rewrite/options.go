package rewrite

import (
	"io/fs"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/driver"
)

// An Option tells Compile where patterns come from, or how the Engine applies them.
// Patterns rank, and steps run, in the order of the options that name them.
type Option func(*config)

type config struct {
	driver.Config
	sources         []source
	cuts            []cut
	includeDirs     []string
	dialects        *dialect.Set
	natives         []bytecode.Native
	enable, disable []string
	unbound         bool
}

// File reads patterns from a file: PDLL, or the PDL dialect if the name ends in .mlir.
func File(path string) Option {
	return func(c *config) { c.sources = append(c.sources, source{name: path}) }
}

// Text takes patterns from text, as File would from a file of that name.
func Text(name, text string) Option {
	return func(c *config) { c.sources = append(c.sources, source{name: name, text: text, isInline: true}) }
}

// FS reads pattern files from fsys, where their includes are sought as well.
func FS(fsys fs.FS, names ...string) Option {
	return func(c *config) {
		for _, name := range names {
			c.sources = append(c.sources, source{name: name, fsys: fsys})
		}
	}
}

// Use takes the patterns of the named sets, which [Sets] lists. An unknown name gives an [*UnknownNameError].
func Use(sets ...string) Option {
	return func(c *config) {
		for _, name := range sets {
			c.sources = append(c.sources, source{name: name, isSet: true})
		}
	}
}

// IncludeDirs adds folders in which includes are sought.
func IncludeDirs(dirs ...string) Option {
	return func(c *config) { c.includeDirs = append(c.includeDirs, dirs...) }
}

// Dialects sets the known dialects, to which the .td files that patterns include are added.
// The default is [dialect.Builtin].
func Dialects(set *dialect.Set) Option { return func(c *config) { c.dialects = set } }

// Native registers a function for patterns to call. [bytecode.Native] describes the prototype and the function.
func Native(prototype string, run func(*bytecode.Call) (bool, error)) Option {
	return func(c *config) { c.natives = append(c.natives, bytecode.Native{Prototype: prototype, Run: run}) }
}

// Enable leaves out every pattern but the named ones. An unknown name gives an [*UnknownNameError].
func Enable(names ...string) Option {
	return func(c *config) { c.enable = append(c.enable, names...) }
}

// Disable leaves out the named patterns. An unknown name gives an [*UnknownNameError].
func Disable(names ...string) Option {
	return func(c *config) { c.disable = append(c.disable, names...) }
}

// BottomUp visits the last op first. The default is text order.
func BottomUp() Option { return func(c *config) { c.BottomUp = true } }

// Once tries the patterns once on each op of the input, and never on a new op.
func Once() Option { return func(c *config) { c.Once = true } }

// KeepDead keeps the ops that were unused, and the blocks that were unreachable, before any rewrite.
// It is the default, and undoes an earlier [EraseDead].
func KeepDead() Option { return func(c *config) { c.EraseDead = false } }

// EraseDead also erases the ops that were unused, and the blocks that were unreachable, before any rewrite,
// as upstream's driver does.
func EraseDead() Option { return func(c *config) { c.EraseDead = true } }

// MaxIterations limits the sweeps over a module, the last of which must change nothing. The default, or 0, is 10.
func MaxIterations(n int) Option { return func(c *config) { c.MaxIterations = n } }

// MaxRewrites limits the rewrites in a module. The default, or 0, is a limit that grows with the module.
func MaxRewrites(n int) Option { return func(c *config) { c.MaxRewrites = n } }

// Workers limits the goroutines that work on one module. The default, or 0, is one for each core.
// It has no bearing on the outcome.
func Workers(n int) Option { return func(c *config) { c.Workers = n } }

// Trace makes Apply record each rewrite in [Result.Trace].
func Trace() Option { return func(c *config) { c.Trace = true } }

// Validate makes Apply test each rewrite, by running the matched ops and their replacement on the same inputs.
// A difference is an error that gives those inputs. [Result.Validated] and [Result.Unchecked] count the other rewrites.
func Validate() Option { return func(c *config) { c.Validate = true } }

// ValidateTolerance is like [Validate], but allows floats a relative error, and tries only finite ones of moderate size.
func ValidateTolerance(relative float64) Option {
	return func(c *config) { c.Validate, c.Tolerance = true, relative }
}

// Unbound stops Compile once the patterns are checked, so that natives which nothing implements are no error.
// The engine can then describe its patterns and write them as PDL, but not run them.
func Unbound() Option { return func(c *config) { c.unbound = true } }
