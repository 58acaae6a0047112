package dialect

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// namesResultsByGroup reports whether upstream derives the names of the op's results from its definition.
func namesResultsByGroup(def *ods.Op) bool {
	return len(def.Results) > 1 && !def.HasTrait("OpAsmOpInterface")
}

// nameResultGroups names the first result of each group after the group.
func nameResultGroups(op store.Op, name func(store.Value, string)) {
	for i, group := range op.Def().Results {
		if results := op.ResultGroup(i); results.Len() > 0 {
			name(results.At(0), group.Name)
		}
	}
}
