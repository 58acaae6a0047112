// Package stdlib holds the natives that std.pdll declares, and the builtins that operators and regions lower to.
// A native that is given the wrong thing fails with a reason; none panics.
package stdlib

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/engine/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
)

// Lookup returns the signatures of the native with exactly that name, in the order in which they are tried.
func Lookup(name string) []native.Native { return natives()[name] }

// Names returns the names that std.pdll declares, sorted.
func Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(natives())), func(name string) bool { return strings.HasPrefix(name, pattern.BuiltinPrefix) })
}

var natives = sync.OnceValue(func() library {
	l := library{}
	l.addStructure()
	l.addAttributes()
	l.addTypes()
	l.addSequences()
	l.addConversions()
	l.addComparisons()
	l.addOperators()
	l.addBitOperations()
	l.addActions()
	return l
})

const (
	anAttr      = pattern.Attr
	aType       = pattern.Type
	aTypeRange  = pattern.TypeRange
	aValue      = pattern.Value
	aValueRange = pattern.ValueRange
	anOp        = pattern.Op
	anOpRange   = pattern.OpRange
	aRegion     = pattern.Region
	aBlock      = pattern.Block
	nothing     = pattern.None
)

type (
	library  map[string][]native.Native
	function = func(*native.Call) bool
)

// add returns the new signature, for the caller to set its flags.
func (l library) add(section native.Section, name string, run function, result pattern.Kind, params ...pattern.Kind) *native.Native {
	n := native.Native{Name: name, Params: params, Section: section, Func: run}
	if result != nothing {
		n.Results = []pattern.Kind{result}
	}
	l[name] = append(l[name], n)
	return &l[name][len(l[name])-1]
}

func (l library) condition(name string, run function, params ...pattern.Kind) *native.Native {
	return l.add(native.InMatch, name, run, nothing, params...)
}

func (l library) query(name string, run function, result pattern.Kind, params ...pattern.Kind) *native.Native {
	return l.add(native.Anywhere, name, run, result, params...)
}

func (l library) action(name string, run function, result pattern.Kind, params ...pattern.Kind) *native.Native {
	return l.add(native.InRewrite, name, run, result, params...)
}
