package pdlmlir

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A marker is a call on one op that says what pdl.operation cannot. It stands for a flag of that op's node, and is
// written only if the flag is not what a reader would assume.
type marker struct {
	name  string
	flag  func(op *pattern.Node) *bool
	value bool
}

func markers() [5]marker {
	operands := func(op *pattern.Node) *bool { return &op.OperandsByGroup }
	results := func(op *pattern.Node) *bool { return &op.ResultsByGroup }
	return [...]marker{
		{"__builtin_operandsByGroup", operands, true},
		{"__builtin_operandsByPosition", operands, false},
		{"__builtin_resultsByGroup", results, true},
		{"__builtin_resultsByPosition", results, false},
		{"__builtin_mayHaveNoResults", func(op *pattern.Node) *bool { return &op.MayHaveNoResults }, true},
	}
}

// assumeFlags sets the flags that a pdl.operation has with no marker.
func assumeFlags(op *pattern.Node, defs *ods.Registry, inMatch bool) {
	def := defs.Op(op.OpName)
	op.OperandsByGroup = inMatch && impliesGroups(op.OperandList(), def)
	op.ResultsByGroup = inMatch && impliesGroups(op.ResultList(), def)
	op.MayHaveNoResults = false
}

// impliesGroups reports whether upstream cuts a list by the op's segments and loses no value. PDL has no includes,
// so such a list keeps that meaning.
func impliesGroups(list pattern.List, def *ods.Op) bool {
	rangeAt := slices.IndexFunc(list.Entries, func(n *pattern.Node) bool { return n.Kind.IsRange() })
	return rangeAt >= 0 && list.HasSegments(def) && list.GroupsMatter(def) && ods.AllSingle(list.Groups(def)[:rangeAt])
}

// markersOf returns the names of the markers that an op needs.
func markersOf(op *pattern.Node, v *pattern.Variant, defs *ods.Registry) (names []string) {
	assumed := *op
	assumeFlags(&assumed, defs, op.InMatch)
	takesResults := func(n *pattern.Node) bool { return n.Parent == op && n.Kind == pattern.ValueRange }
	if op.MayHaveNoResults && (pattern.Infers(defs, op.OpName) || !slices.ContainsFunc(v.Rewrite, takesResults)) {
		assumed.MayHaveNoResults = true // nothing depends on it
	}
	for _, m := range markers() {
		if *m.flag(op) == m.value && *m.flag(&assumed) != m.value {
			names = append(names, m.name)
		}
	}
	return names
}

// applyMarker sets the flag that a call stands for, and reports whether it is a marker.
func applyMarker(name string, args []*pattern.Node) bool {
	for _, m := range markers() {
		if m.name == name && len(args) == 1 && args[0].Form == pattern.FormOperation {
			*m.flag(args[0]) = m.value
			return true
		}
	}
	return false
}
