package plain

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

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
