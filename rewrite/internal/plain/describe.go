package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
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

// failCall reports a call that failed, or that held where it must not.
func (m *matcher) failCall(call *pattern.Node, args []*handle, reason string) bool {
	name := call.Native.Name
	if noun := countedByBraces(call); noun != "" {
		return m.fail(call.Span, phrase.Count(int(args[1].Attr.Int), noun), phrase.Count(int(args[0].Attr.Int), noun))
	}
	if name == pattern.SameSize {
		wanted := phrase.Count(int(args[0].Attr.Int), "element") + " in " + quote(call.Span) + ", as in the loop's first sequence"
		return m.fail(call.Span, wanted, phrase.Count(int(args[1].Attr.Int), "element"))
	}
	if relations, ok := relationsOf(name); ok {
		side, verb := subjectOf(call), " to "
		if call.Negated {
			verb = " not to "
		}
		return m.fail(call.Span, describeSide(call.Args[side])+verb+relations[side]+" "+describe(args[1-side]), describe(args[side]))
	}
	spelled := name + "(" + phrase.List(args, describe) + ")"
	if strings.HasPrefix(name, pattern.BuiltinPrefix) {
		spelled = quote(call.Span)
	}
	if reason != "" {
		reason = ": " + reason
	}
	switch {
	case call.Negated:
		return m.fail(call.Span, spelled+" not to hold", "that it does")
	case len(call.Results) > 0:
		return m.fail(call.Span, "a result from "+spelled, "that it fails"+reason)
	}
	return m.fail(call.Span, spelled+" to hold", "that it does not"+reason)
}

// countedByBraces returns what a comparison counts, if it is one that a block pattern lowers to.
func countedByBraces(call *pattern.Node) (noun string) {
	if !call.IsBinding() || !call.Args[0].IsResultOf("size") || call.Args[0].Span != call.Span {
		return ""
	}
	switch counted := call.Args[0].Parent.Args[0]; {
	case counted.Kind == pattern.Region:
		return "block"
	case counted.IsResultOf("argsOf"):
		return "block argument"
	}
	return ""
}

func quote(span diag.Span) string {
	return "'" + shorten(strings.Join(strings.Fields(span.Text()), " ")) + "'"
}

// relationsOf returns what a comparison asks of its first argument, and the same as said of its second.
func relationsOf(builtin string) (relations [2]string, ok bool) {
	switch builtin {
	case pattern.Equals, "isIdentical":
		return [2]string{"be", "be"}, true
	case pattern.Less:
		return [2]string{"be less than", "be greater than"}, true
	case pattern.LessEqual:
		return [2]string{"be at most", "be at least"}, true
	}
	return relations, false
}

// subjectOf returns the argument of a comparison that comes from the input: the second if the first is a constant,
// as it is once "n > 5" has been lowered.
func subjectOf(call *pattern.Node) int {
	first := call.Args[0]
	if first.IsResultOf(pattern.Adapt) {
		first = first.Parent.Args[0]
	}
	if first.IsLiteral && !call.Args[1].IsLiteral {
		return 1
	}
	return 0
}

// describeSide returns one side of a comparison as the pattern spells it.
func describeSide(n *pattern.Node) string {
	switch {
	case n.Name != "":
		return "'" + n.Name + "'"
	case n.Form == pattern.FormCallResult && n.Parent.Form == pattern.FormCall && !strings.HasPrefix(n.Parent.Native.Name, pattern.BuiltinPrefix):
		return "the result of '" + n.Parent.Native.Name + "'"
	}
	return quote(n.Span)
}
