package dialect

import (
	"strings"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/stddirective"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func (s *set) scope(dialect string) *format.Scope {
	return &format.Scope{
		Defs:     s.defs,
		Function: common.Function,
		Directive: func(name string) format.Directive {
			if code, found := s.Dialect(dialect).Directives[name]; found {
				return format.Directive{Directive: code}
			}
			if strings.HasPrefix(name, "std::") {
				return stddirective.Lookup(name, dialect)
			}
			return sharedDirective(name)
		},
	}
}

var commonDirectives = sync.OnceValue(common.Directives)

// sharedDirective returns a directive that any dialect may name. A project may have one of its own with the same name,
// and no verifier of ours stands behind its ops, so the arguments are checked here.
func sharedDirective(name string) format.Directive {
	d := format.Directive{Directive: commonDirectives()[name]}
	switch name {
	case "DynamicIndexList":
		d.Takes = []string{"oa", "oaa", "oat", "oaat"}
		d.Fits = fitsIndexList
	case "DimensionList":
		d.Takes = []string{"a"}
		d.Fits = func(args []*syntax.Slot) bool { return countDynamic(args[0].Attr) >= 0 }
	}
	return d
}

// fitsIndexList wants a value for each dynamic entry, and a scalable flag for each entry, as reading would give them.
func fitsIndexList(args []*syntax.Slot) bool {
	static := args[1].Attr
	if countDynamic(static) != args[0].Values.Len() {
		return false
	}
	return len(args) == 2 || args[2].Attr == nil || args[2].Attr.Len() == static.Len()
}

// countDynamic returns how many entries of an array<i64> are dynamic, or -1 for any other attribute.
func countDynamic(static *store.Attr) (count int) {
	if static != nil && (static.Kind != store.DenseArrayAttr || static.Value != static.Context().I64) {
		return -1
	}
	for i := range static.Len() {
		if static.IntAt(i) == store.Dynamic {
			count++
		}
	}
	return count
}
