package stdlib

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// checkLiteralKinds has the compiler refuse a literal of the wrong kind, with which a match would always fail in silence.
func (l library) checkLiteralKinds() {
	text, integer := checkKind(store.StringAttr, "a string"), checkKind(store.IntegerAttr, "an integer")
	for name, checks := range map[string]native.Checks{
		"getAttr":            {1: text},
		"getAttrOrDefault":   {1: text},
		"hasAttr":            {1: text},
		"isInside":           {1: text},
		"outermostInvariant": {1: text},
		"symbolRef":          {0: text},
		"affineMap":          {0: integer},
		"iota":               {0: integer},
		"regionOf":           {1: integer},
		"slice":              {1: integer, 2: integer},
		"lookupSymbol":       {1: checkKind(store.SymbolRefAttr, `a symbol reference, such as attr<"@f">`)},
	} {
		for i := range l[name] {
			l[name][i].Checks = checks
		}
	}
}

func checkKind(kind store.AttrKind, noun string) func(*store.Attr) error {
	return func(a *store.Attr) error {
		if !a.IsKind(kind) {
			return fmt.Errorf("expected %s, but found %s", noun, a.Brief())
		}
		return nil
	}
}
