package pattern

import "github.com/mlirrewrite/mlir-rewrite/internal/ods"

// A List is the operands or the result types of an op. In a match, each value belongs to exactly one entry.
type List struct {
	Entries   []*Node
	OfResults bool
	// ByGroup is set if the entries stand for the groups of the op's definition.
	ByGroup bool
}

// OperandList returns the operands of an Operation.
func (n *Node) OperandList() List { return List{Entries: n.Args, ByGroup: n.OperandsByGroup} }

// ResultList returns the result types of an Operation.
func (n *Node) ResultList() List {
	return List{Entries: n.ResultTypes, OfResults: true, ByGroup: n.ResultsByGroup}
}

// IsOpenRange reports whether an entry may take any number of values. The results of an op are as many as that op has.
func (n *Node) IsOpenRange() bool { return n.Kind.IsRange() && n.Form != FormResults }

// Count returns how many of the entries are single values, and how many are open ranges.
func (l List) Count() (singles, open int) {
	for _, entry := range l.Entries {
		if entry.IsOpenRange() {
			open++
		} else if !entry.Kind.IsRange() {
			singles++
		}
	}
	return singles, open
}

// Noun returns what a message calls one value of the list.
func (l List) Noun() string {
	if l.OfResults {
		return "result"
	}
	return "operand"
}

// Groups returns the groups of the list's side of a definition, which may be nil.
func (l List) Groups(def *ods.Op) []ods.Group {
	switch {
	case def == nil:
		return nil
	case l.OfResults:
		return def.Results
	}
	return def.Operands
}

// SizesAttr returns the name of the attribute that holds the sizes of the groups.
func (l List) SizesAttr() string {
	if l.OfResults {
		return ods.ResultSegmentSizes
	}
	return ods.OperandSegmentSizes
}

// HasSegments reports whether a definition, which may be nil, demands that attribute.
func (l List) HasSegments(def *ods.Op) bool {
	return l.hasTrait(def, ods.AttrSizedOperandSegments, ods.AttrSizedResultSegments)
}

// HasEqualGroups reports whether a definition, which may be nil, gives its variadic groups one size.
func (l List) HasEqualGroups(def *ods.Op) bool {
	return l.hasTrait(def, ods.SameVariadicOperandSize, ods.SameVariadicResultSize)
}

func (l List) hasTrait(def *ods.Op, ofOperands, ofResults ods.Traits) bool {
	if l.OfResults {
		return def != nil && def.Traits.Has(ofResults)
	}
	return def != nil && def.Traits.Has(ofOperands)
}

// GroupsMatter reports whether the list has an entry for each group of a definition, which may be nil,
// and would match other values if it were cut with no regard to them.
func (l List) GroupsMatter(def *ods.Op) bool {
	groups := l.Groups(def)
	if len(groups) != len(l.Entries) || len(groups) < 2 {
		return false
	}
	hasSeveralVariadic := len(groups)-ods.CountSingle(groups) > 1
	for i, entry := range l.Entries {
		isSingle := groups[i].Arity == ods.Single
		if isSingle && entry.Kind.IsRange() || !isSingle && hasSeveralVariadic && !entry.IsOpenRange() {
			return true
		}
	}
	return false
}
