package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func shorten(text string) string {
	const longest = 160
	return phrase.Shorten(text, longest)
}

func describe(h *handle) string {
	switch h.Kind {
	case pattern.Attr:
		return shorten(h.Attr.String())
	case pattern.Type:
		return describeType(h.Type)
	case pattern.TypeRange:
		return "(" + phrase.List(h.Types, describeType) + ")"
	case pattern.Value:
		return describeValue(h.Value)
	case pattern.ValueRange:
		return "(" + phrase.List(h.Values, describeValue) + ")"
	case pattern.Op:
		return describeOp(h.Op)
	case pattern.OpRange:
		return "(" + phrase.List(h.Ops, describeOp) + ")"
	case pattern.Region:
		return "a region of " + describeOp(h.Region.Parent())
	}
	return "a block of " + describeOp(h.Block.Parent())
}

// spell returns a handle as MLIR writes it, with the input's names. An absent attribute and an empty range give "".
func spell(h *handle) string {
	switch {
	case h.Kind.IsRange():
		texts := make([]string, h.Len())
		for i := range texts {
			texts[i] = spell(elementOf(h, i))
		}
		return strings.Join(texts, ", ")
	case h.Kind == pattern.Attr && h.Attr == nil:
		return ""
	case h.Kind == pattern.Attr:
		return spellWithin(h.Attr.Extent(), h.Attr.String, h.Attr.Brief)
	case h.Kind == pattern.Type:
		return spellWithin(h.Type.Extent(), h.Type.String, h.Type.Brief)
	case h.Kind == pattern.Op:
		return render.OpLine(h.Op)
	}
	return describe(h)
}

// spellWithin abbreviates what aliases have made too large to write out.
func spellWithin(extent store.Extent, whole, brief func() string) string {
	const mostNodes = 1 << 20
	if extent.Nodes > mostNodes {
		return brief()
	}
	return whole()
}

func describeType(t *store.Type) string { return shorten(t.String()) }

func describeValue(v store.Value) string { return cmp.Or(render.ValueName(v), "a value with no name") }

func describeOp(op store.Op) string {
	return fmt.Sprintf("the '%s' on line %d", op.Name().Text, op.Place().Position().Line)
}

func describeWanted(op *pattern.Node) string {
	if names := op.OtherNames(); names != nil {
		return "'" + strings.Join(names, "' or '") + "'"
	}
	if op.OpName == "" {
		return "an op"
	}
	return "'" + op.OpName + "'"
}

func describeUsers(v store.Value) string {
	var users []store.Op
	if v.Exists() {
		for use := range v.Uses() {
			users = append(users, use.User())
		}
	}
	if slices.Reverse(users); len(users) == 0 {
		return "no users"
	}
	return "only " + phrase.List(slices.Compact(users), describeOp)
}

func describeAttrNames(op store.Op) string {
	entries := op.AllAttrs().Entries
	if len(entries) == 0 {
		return "no attributes"
	}
	return "only " + phrase.List(entries, func(entry store.NamedAttr) string { return "'" + entry.Name + "'" })
}

func describeMismatch(mismatch compiled.Mismatch, list pattern.List, op store.Op) (wanted, found string) {
	values, nouns := op.Operands(), list.Noun()+"s"
	if list.OfResults {
		values = op.Results()
	}
	found = "the " + nouns + " " + describe(valuesHandle(values, pattern.ValueRange))
	switch mismatch {
	case compiled.NoSizes:
		return "'" + list.SizesAttr() + "' to say where each range of " + nouns + " ends", describeAttrNames(op)
	case compiled.OtherGroups:
		groups := len(list.Groups(op.Def()))
		if sizes := op.Attr(list.SizesAttr()); sizes.IsKind(store.DenseArrayAttr) {
			groups = sizes.Len()
		}
		return fmt.Sprintf("%d groups of %s, one for each entry", len(list.Entries), nouns), phrase.Count(groups, "group")
	case compiled.NotResults:
		return "the results of an op wherever the list names one", found
	}
	return "as many " + nouns + " as the entries take", found
}
