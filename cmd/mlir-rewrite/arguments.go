package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

const byteOrderMark = "\uFEFF"

// parseArguments reads what LLVM's tools take and package flag does not: flags after files, -IDIR, -jN and @FILE.
// within holds the @FILEs that led to these arguments.
func (f *flags) parseArguments(set *flag.FlagSet, args, within []string) error {
	for len(args) > 0 {
		var err error
		used := 1
		switch arg := args[0]; {
		case arg == "--":
			f.inputs = append(f.inputs, args[1:]...)
			return nil
		case strings.HasPrefix(arg, "@") && !exists(arg):
			err = f.parseFlagFile(set, arg[1:], within)
		case arg == standardStream || !strings.HasPrefix(arg, "-"):
			f.inputs = append(f.inputs, arg)
		case strings.HasPrefix(arg, "-I") && arg != "-I" && !strings.HasPrefix(arg, "-I="):
			f.includeDirs = append(f.includeDirs, arg[len("-I"):])
		case strings.HasPrefix(arg, "-j") && arg != "-j" && strings.Trim(arg[len("-j"):], "0123456789") == "":
			_, err = parseFlag(set, []string{"-j", arg[len("-j"):]})
		default:
			used, err = parseFlag(set, args)
		}
		if err != nil {
			return err
		}
		args = args[used:]
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// parseFlag reads the flag that args starts with, and returns how many arguments it takes up.
func parseFlag(set *flag.FlagSet, args []string) (used int, err error) {
	written, _, hasValue := strings.Cut(args[0], "=")
	name := strings.TrimLeft(written, "-")
	defined := set.Lookup(name)
	if defined == nil {
		var names []string
		set.VisitAll(func(known *flag.Flag) {
			if len(known.Name) > 1 {
				names = append(names, "--"+known.Name)
			}
		})
		return 0, fmt.Errorf("there is no flag '%s'%s", written, phrase.SlipHint("--"+name, names))
	}
	if !hasValue && len(args) > 1 && takesValue(defined, args[1]) {
		return 2, set.Parse([]string{written + "=" + args[1]})
	}
	return 1, set.Parse(args[:1])
}

// takesValue reports whether next is the value of the flag before it. Of the switches, only --keep-dead is meant to have one.
func takesValue(defined *flag.Flag, next string) bool {
	_, isSwitch := defined.Value.(interface{ IsBoolFlag() bool })
	return !isSwitch || defined.Name == "keep-dead" && (next == "true" || next == "false")
}

func (f *flags) parseFlagFile(set *flag.FlagSet, path string, within []string) error {
	if slices.Contains(within, path) {
		return fmt.Errorf("@%s names itself", path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read flags from @%s: %w", path, err)
	}
	args, err := splitArguments(diag.NewSource(path, text))
	if err != nil {
		return err
	}
	f.flagFiles = append(f.flagFiles, path)
	if err := f.parseArguments(set, args, append(within, path)); err != nil {
		return fmt.Errorf("in @%s: %w", path, err)
	}
	return nil
}

// splitArguments cuts text at white space, as LLVM does: quotes group, and a backslash takes the next character as it is.
// As in a shell, a # before an argument starts a comment, and a backslash may end a line.
func splitArguments(source *diag.Source) ([]string, error) {
	text := source.Text()
	if strings.ContainsRune(text, 0) {
		return nil, diag.Errorf(source.Span(0, 0), "this is not UTF-8 text; if it is UTF-16, save it as UTF-8")
	}
	var args []string
	for rest := strings.TrimPrefix(text, byteOrderMark); rest != ""; {
		switch {
		case isBlank(rest[0]):
			rest = rest[1:]
		case rest[0] == '#' || continuesLine(rest):
			rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r != '\n' && r != '\r' })
		default:
			arg, after, isClosed := cutArgument(rest)
			if !isClosed {
				return nil, diag.Errorf(source.Span(len(text)-len(rest), len(text)), "a quote in this argument is never closed")
			}
			args = append(args, arg)
			rest = after
		}
	}
	return args, nil
}

// cutArgument returns the argument that text starts with, without its quotes and escapes.
func cutArgument(text string) (arg, rest string, isClosed bool) {
	var kept []byte
	var quote byte
	for ; text != ""; text = text[1:] {
		switch c := text[0]; {
		case quote == 0 && (isBlank(c) || continuesLine(text)):
			return string(kept), text, true
		case c == '\\' && len(text) > 1:
			text = text[1:]
			kept = append(kept, text[0])
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote:
			quote = 0
		default:
			kept = append(kept, c)
		}
	}
	return string(kept), "", quote == 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func continuesLine(text string) bool {
	return strings.HasPrefix(text, "\\\n") || strings.HasPrefix(text, "\\\r")
}
