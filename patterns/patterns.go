// Package patterns holds the standard library, both its declarations and its natives, and the pattern sets.
package patterns

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/patterns/internal/stdlib"
)

// FS holds std.pdll, and NAME.pdll for each pattern set.
//
//go:embed *.pdll
var FS embed.FS

// A Library holds natives. It never changes.
type Library native.LibraryHandle

var standard = sync.OnceValue(func() *Library { return (*Library)(stdlib.Natives().Handle()) })

// Standard returns the natives that std.pdll declares. Every program may call them.
func Standard() *Library { return standard() }

// Signatures returns each signature of each native, as in "size(Region) -> Attr", sorted by name.
func (l *Library) Signatures() (signatures []string) {
	natives := (*native.LibraryHandle)(l).Library()
	for _, name := range slices.Sorted(maps.Keys(natives)) {
		if strings.HasPrefix(name, pattern.BuiltinPrefix) {
			continue
		}
		for _, n := range natives[name] {
			signatures = append(signatures, n.String())
		}
	}
	return signatures
}
