package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

//go:embed usage.txt
var usage string

const (
	standardStream = "-"
	emitPDL        = "pdl"
	emitBytecode   = "bytecode"
)

// flags holds the command line.
type flags struct {
	inputs []string
	// flagFiles holds the path of each @FILE.
	flagFiles []string
	// engineFlags holds the options for the engine, in the order in which they were given.
	engineFlags               []rewrite.Option
	hasPatterns, hasSteps     bool
	includeDirs, dialectFiles []string
	strict                    bool
	workers                   int

	output, depfile, emit            string
	inPlace, diff, check             bool
	reformat, generic, debugInfo     bool
	emitsBinary                      bool
	splitInput, verifyDiagnostics    bool
	find, dot, stats, json, timing   bool
	validate                         bool
	explain                          int
	tests                            []string
	update, list, lsp, version, help bool
}

// parseFlags returns the flags that it has read, even with an error.
func parseFlags(args []string) (*flags, error) {
	f := &flags{workers: runtime.GOMAXPROCS(0)}
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	f.definePatternFlags(set)
	f.defineStepFlags(set)
	f.defineDriverFlags(set)
	f.defineOutputFlags(set)

	err := f.parseArguments(set, args, nil)
	if f.help {
		return &flags{help: true}, nil
	}
	if err != nil {
		f.json = f.json || slices.Contains(args, "--json") || slices.Contains(args, "-json")
		return f, err
	}
	if len(f.tests) > 0 {
		f.tests, f.inputs = append(f.tests, f.inputs...), nil // as from --test *.txtar
	}
	if len(f.inputs) == 0 {
		f.inputs = []string{standardStream}
	}
	if f.emit == emitPDL || f.list {
		f.add(rewrite.Unbound())
	}
	return f, f.checkCombination()
}

// printsIR reports whether the result for an input is IR, and not a report on it.
func (f *flags) printsIR() bool {
	return !f.find && !f.dot && f.explain == 0 && f.emit == "" && !f.list
}

func (f *flags) printsAfresh() bool { return f.reformat || f.generic || f.debugInfo }

// comparesWithInput reports whether the IR is used only if it differs from the input.
func (f *flags) comparesWithInput() bool { return f.inPlace || f.diff || f.check }

func (f *flags) add(option rewrite.Option) { f.engineFlags = append(f.engineFlags, option) }

func (f *flags) definePatternFlags(set *flag.FlagSet) {
	source := func(option func(string) rewrite.Option) func(string) error {
		return func(value string) error {
			f.add(option(value))
			f.hasPatterns = true
			return nil
		}
	}
	set.Func("p", "", source(rewrite.File))
	set.Func("patterns", "", source(rewrite.File))
	set.Func("use", "", source(func(names string) rewrite.Option { return rewrite.Use(splitNames(names)...) }))
	inline := 0
	set.Func("e", "", source(func(text string) rewrite.Option {
		inline++
		return rewrite.Text(fmt.Sprintf("<-e %d>", inline), text)
	}))
	for name, option := range map[string]func(...string) rewrite.Option{"enable-patterns": rewrite.Enable, "disable-patterns": rewrite.Disable} {
		set.Func(name, "", func(names string) error {
			f.add(option(splitNames(names)...))
			return nil
		})
	}
	set.Func("I", "", appendTo(&f.includeDirs))
	set.Func("dialect", "", appendTo(&f.dialectFiles))
	set.BoolVar(&f.strict, "strict", false, "")
	set.Bool("allow-unregistered-dialect", true, "")
}

func (f *flags) defineStepFlags(set *flag.FlagSet) {
	add := func(step rewrite.Option) {
		f.add(step)
		f.hasSteps = true
	}
	for name, step := range map[string]rewrite.Option{
		"then": rewrite.Then(), "dce": rewrite.DCE(), "cse": rewrite.CSE(), "symbol-dce": rewrite.SymbolDCE(),
	} {
		set.BoolFunc(name, "", ifTrue(func() { add(step) }))
	}
	set.Func("convert-type", "", func(rule string) error {
		from, to := splitRule(rule)
		if from == "" || to == "" {
			return errors.New("expected two types, as in f64=f32")
		}
		add(rewrite.ConvertType(from, to))
		return nil
	})
}

// splitRule cuts at the first = outside angle brackets.
func splitRule(rule string) (from, to string) {
	for i := range len(rule) {
		from = rule[:i]
		if rule[i] == '=' && strings.Count(from, "<") == strings.Count(from, ">")-strings.Count(from, "->") {
			return from, rule[i+1:]
		}
	}
	return "", ""
}

func (f *flags) defineDriverFlags(set *flag.FlagSet) {
	for name, option := range map[string]rewrite.Option{"bottom-up": rewrite.BottomUp(), "once": rewrite.Once(), "trace": rewrite.Trace()} {
		set.BoolFunc(name, "", ifTrue(func() { f.add(option) }))
	}
	set.BoolFunc("keep-dead", "", func(value string) error {
		keep, err := strconv.ParseBool(value)
		if keep {
			f.add(rewrite.KeepDead())
		} else {
			f.add(rewrite.EraseDead())
		}
		return err
	})
	set.BoolFunc("validate", "", ifTrue(func() {
		f.validate = true
		f.add(rewrite.Validate())
	}))
	set.Func("validate-tolerance", "", func(value string) error {
		relative, err := strconv.ParseFloat(value, 64)
		if err != nil || !(relative >= 0) {
			return errors.New("expected a number from 0 up, such as 1e-5")
		}
		f.validate = true
		f.add(rewrite.ValidateTolerance(relative))
		return nil
	})
	set.Func("max-iterations", "", positive(func(n int) { f.add(rewrite.MaxIterations(n)) }))
	set.Func("max-rewrites", "", positive(func(n int) { f.add(rewrite.MaxRewrites(n)) }))
	set.Func("j", "", positive(func(n int) { f.workers = n }))
}

func (f *flags) defineOutputFlags(set *flag.FlagSet) {
	for name, value := range map[string]*bool{
		"w": &f.inPlace, "diff": &f.diff, "check": &f.check, "reformat": &f.reformat, "emit-bytecode": &f.emitsBinary,
		"mlir-print-op-generic": &f.generic, "mlir-print-debuginfo": &f.debugInfo,
		"split-input-file": &f.splitInput, "verify-diagnostics": &f.verifyDiagnostics,
		"find": &f.find, "dot": &f.dot, "stats": &f.stats, "json": &f.json, "timing": &f.timing,
		"update": &f.update, "list": &f.list, "lsp": &f.lsp, "version": &f.version, "h": &f.help, "help": &f.help,
	} {
		set.BoolVar(value, name, false, "")
	}
	set.Bool("stdio", true, "") // editors add it to --lsp
	set.StringVar(&f.output, "o", standardStream, "")
	set.StringVar(&f.depfile, "depfile", "", "")
	set.Func("explain", "", positive(func(line int) { f.explain = line }))
	set.Func("test", "", appendTo(&f.tests))
	set.Func("emit", "", func(value string) error {
		if value != emitPDL && value != emitBytecode {
			return errors.New("expected pdl or bytecode")
		}
		f.emit = value
		return nil
	})
}

func splitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

func ifTrue(use func()) func(string) error {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		if on {
			use()
		}
		return err
	}
}

func positive(use func(int)) func(string) error {
	return func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 {
			return errors.New("expected a number from 1 up")
		}
		use(n)
		return nil
	}
}

func (f *flags) checkCombination() error {
	var modes []string
	for name, on := range map[string]bool{
		"-w": f.inPlace, "--diff": f.diff, "--check": f.check, "--emit": f.emit != "", "--find": f.find && !f.dot,
		"--explain": f.explain > 0, "--dot": f.dot, "--test": len(f.tests) > 0, "--list": f.list, "--lsp": f.lsp,
	} {
		if on {
			modes = append(modes, name)
		}
	}
	slices.Sort(modes)
	switch {
	case len(modes) > 1:
		return fmt.Errorf("%s and %s cannot be used together", modes[0], modes[1])
	case f.emitsBinary && len(modes) > 0 && !f.inPlace:
		return fmt.Errorf("--emit-bytecode and %s cannot be used together", modes[0])
	case f.emitsBinary && f.splitInput:
		return errors.New("--emit-bytecode and --split-input-file cannot be used together, since bytecode holds one module")
	case f.inPlace && f.output != standardStream:
		return errors.New("-w and -o cannot be used together")
	case f.inPlace && slices.Contains(f.inputs, standardStream):
		return errors.New("-w needs files to rewrite, not standard input")
	case f.depfile != "" && f.output == standardStream:
		return errors.New("--depfile needs -o to name the file that it is about")
	case f.output == "":
		return errors.New("-o needs the name of a file")
	case f.validate && (f.find || f.explain > 0):
		return errors.New("--validate tests rewrites, and --find and --explain make none")
	case f.update && len(f.tests) == 0:
		return errors.New("--update needs --test")
	case (f.find || f.explain > 0 && !f.hasSteps) && !f.hasPatterns:
		return errors.New("--find and --explain need patterns: give -p, -e or --use")
	}
	return nil
}
