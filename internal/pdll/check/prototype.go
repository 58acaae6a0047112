package check

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll/pattern"
)

// A Prototype declares a native.
type Prototype struct {
	pattern.Native
	IsRewrite bool
}

// ParsePrototypes returns the natives that text declares, in order. As in the standard library, a name may have several
// signatures. The last semicolon may be left out.
func ParsePrototypes(name, text string) ([]Prototype, error) {
	if trimmed := strings.TrimSpace(text); !strings.HasSuffix(trimmed, ";") {
		text = trimmed + ";"
	}
	c := newChecker(Options{})
	c.inLibrary = true
	c.checkDeclarations(diag.NewSource(name, []byte(text)))
	var prototypes []Prototype
	for _, s := range c.library {
		for _, f := range s.signatures {
			if f.Native != nil {
				prototypes = append(prototypes, Prototype{Native: *f.Native, IsRewrite: f.IsRewrite})
			}
		}
	}
	slices.SortFunc(prototypes, func(a, b Prototype) int { return a.Span.Start - b.Span.Start })
	return prototypes, c.messages.Err()
}
