// Package stdlib holds the natives that std.pdll declares, and the builtins that operators and regions lower to.
// A native that is given the wrong thing fails with a reason; none panics.
package stdlib

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// Natives builds the library.
func Natives() native.Library {
	l := library{}
	l.addStructure()
	l.addAttributes()
	l.addTypes()
	l.addParts()
	l.addSequences()
	l.addConversions()
	l.addComparisons()
	l.addOperators()
	l.addBitOperations()
	l.addActions()
	l.addFunctions()
	l.addConservative()
	l.addSpeculation()
	l.addMatched()
	l.addLoops()
	l.addEvaluation()
	l.checkLiteralKinds()
	return native.Library(l)
}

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
	library  native.Library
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
