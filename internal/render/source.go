package render

import (
	"sort"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file reads names back from the source.

// SourceName returns the name of the value, or of its group, in the source: "%r". It is "" if there is none.
func SourceName(v store.Value) string {
	at := int(v.NameAt())
	if at == 0 {
		return ""
	}
	text := v.Module().Text.Source.Text()
	return text[at-1 : syntax.NameEnd(text, at)]
}

// Member returns the value's place among the results that share its source name, and whether any others do.
func Member(v store.Value) (index int, grouped bool) {
	op := v.Definer()
	if !op.Exists() || op.NumResults() == 1 {
		return 0, false
	}
	at, own := v.NameAt(), v.Index()
	index = own - sort.Search(own, func(i int) bool { return op.Result(i).NameAt() >= at })
	return index, index > 0 || own+1 < op.NumResults() && op.Result(own+1).NameAt() == at
}

// AppendMember appends "#1" if the value shares its source name with others.
func AppendMember(buf []byte, v store.Value) []byte {
	if index, grouped := Member(v); grouped {
		return strconv.AppendInt(append(buf, '#'), int64(index), 10)
	}
	return buf
}

// ValueName returns the name that a value has in the source, such as "%x" or "%r#1", or "" if it has none.
func ValueName(v store.Value) string {
	if v.NameAt() == 0 {
		return ""
	}
	return string(AppendMember([]byte(SourceName(v)), v))
}

// SourceLabel returns the name of a block in the source, such as "^exit", or "" if it has none.
func SourceLabel(b store.Block) string {
	if b.Label().IsEmpty() {
		return ""
	}
	text := b.Module().Place(b.Label()).Text()
	return text[:syntax.NameEnd(text, 1)]
}
