// Package format interprets assembly formats. It compiles one to steps, which both parse and print an op, a type or an
// attribute the way that the code from mlir-tblgen does.
//
// Beyond upstream's elements, a format may hold:
//
//	same($a, $b, ...)                one type that stands for the types of all its arguments
//	functional-type($a, ..., $r)     any number of inputs
//	affine-operands($map, $indices)  subscripts such as %i + 1, %j
//	block-args($inits, $region)      a list such as %a = %init that names the region's arguments
//	function-signature               the whole syntax of a function
//
// Where there are several formats, the parser backtracks and the printer takes the first that can express its subject.
package format

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Scope holds what the formats of one dialect may refer to.
type Scope struct {
	Defs *ods.Registry
	// Directive returns the code behind custom<name>, which is empty if there is none.
	// It is also asked for the C++ type of a parameter that needs code.
	Directive func(name string) Directive
	// Function is the syntax that function-signature stands for.
	Function func() syntax.Op

	// onCall, if set, hears of each call of a directive.
	onCall func(name string, args []shape)
}

// A Directive is the code behind custom<...>, and what it asks of its arguments.
type Directive struct {
	syntax.Directive
	// Takes lists the arguments that it may get, or is nil to allow any. Each string has a letter for each argument that is not
	// a C++ string: o for operands, t for types, a for an attribute or parameter, d for attr-dict, r and s for regions and successors.
	Takes []string
	// Fits, if set, stands in for that of the code.
	Fits func(args []*syntax.Slot) bool
}

// A Fault is a mistake in a format.
type Fault struct {
	Format  string
	Offset  int
	Message string
}

func (f *Fault) Error() string { return f.Message }

// A Lack says why a sound format cannot be used: it needs something that is only in C++.
type Lack string

func (l Lack) Error() string { return string(l) }

func lackf(format string, args ...any) { panic(Lack(fmt.Sprintf(format, args...))) }

// compiling runs compile, and returns the *Fault or Lack that stopped it.
func compiling(compile func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Fault:
			err = r
		case Lack:
			err = r
		default:
			panic(r)
		}
	}()
	compile()
	return nil
}
