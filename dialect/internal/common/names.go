package common

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Named returns a Names hook that gives the op's first results those names.
func Named(names ...string) func(store.Op, func(store.Value, string)) {
	return func(op store.Op, name func(store.Value, string)) {
		for i := range min(len(names), op.NumResults()) {
			name(op.Result(i), names[i])
		}
	}
}

// NamedByValue returns a Names hook that names an integer constant by a prefix and its value, as in "idx4".
func NamedByValue(prefix string) func(store.Op, func(store.Value, string)) {
	return func(op store.Op, name func(store.Value, string)) {
		name(op.Result(0), prefix+strconv.FormatInt(op.Attr("value").Int, 10))
	}
}
