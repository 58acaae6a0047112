package format

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file tells whether the optional parts at the end of a format would take what follows an op that lacks them.

// mayEndOpen is false for most formats, which end in something that is always written or that starts with punctuation.
func (f *opFormat) mayEndOpen() bool { return f.endsOpen(f.steps) }

func (f *opFormat) endsOpen(steps []step) bool {
	for _, s := range slices.Backward(steps) {
		switch s.kind {
		case spaceStep, newlineStep, attrDictStep, propDictStep:
		case literalStep, functionTypeStep, sameTypeStep:
			return false
		case operandsStep, typesStep:
			return f.arity(s.refs[0].index) != ods.Single
		case successorsStep:
			return f.isSuccessorList(s.refs[0].index)
		case groupStep:
			opener := s.branches[0].steps[s.branches[0].opener()]
			if opener.kind != literalStep || syntax.IsIdentifier(opener.text) || f.endsOpen(s.branches[0].steps) || f.endsOpen(s.branches[1].steps) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// swallows is the hook syntax.Op.Swallows.
func (all alternatives) swallows(op store.Op, token string) bool {
	v := all.chosen(op).view(op)
	if !v.fitsCounts() {
		return false
	}
	swallows, _ := v.endOf(v.steps, token)
	return swallows
}

// endOf looks at the steps behind the last that writes something. It reports whether one of them would read the token, and
// whether any step does write.
func (v *opView) endOf(steps []step, token string) (swallows, writes bool) {
	for i := len(steps) - 1; i >= 0 && !swallows && !writes; i-- {
		switch s := &steps[i]; s.kind {
		case spaceStep, newlineStep, flagStep, propDictStep:
		case literalStep:
			writes = true
		case groupStep:
			taken := v.taken(s)
			swallows, writes = v.endOf(taken.steps, token)
			swallows = swallows || !writes && v.opens(s, token)
		case oilistStep:
			for _, clause := range s.branches {
				if v.opens(&clause.steps[0], token) {
					return true, false
				}
			}
			swallows, writes = v.endOf(clauses(s), token)
		case attrStep:
			writes = v.attr(s.refs[0].index) != nil
			swallows = !writes && v.opens(s, token)
		case customStep:
			writes = slices.ContainsFunc(s.refs, func(r ref) bool { return v.has(&r) && !v.isEmptyList(r) })
		default:
			writes = v.hasAny(s.refs)
			swallows = !writes && v.opens(s, token)
		}
	}
	return swallows, writes
}

func (v *opView) isEmptyList(r ref) bool {
	return r.kind == attrRef && v.attr(r.index).IsKind(store.ArrayAttr) && v.attr(r.index).Len() == 0
}

func clauses(oilist *step) (groups []step) {
	for _, clause := range oilist.branches {
		groups = append(groups, clause.steps...)
	}
	return groups
}

// opens reports whether a step would start to read at the token.
func (v *opView) opens(s *step, token string) bool {
	switch s.kind {
	case literalStep, attrDictStep:
		return token == s.text
	case groupStep:
		first := &s.branches[0]
		return v.opens(&first.steps[first.opener()], token)
	case operandsStep, blockArgsStep:
		return token == "%"
	case successorsStep:
		return token == "^"
	case regionsStep:
		return token == "{"
	case typesStep:
		return token == "!"
	case attrStep:
		return attrOpens(&v.def.Attrs[s.refs[0].index], &s.class, token)
	}
	return false
}

// attrOpens follows the parsers that mlir-tblgen generates, which read any attribute before they check its kind.
func attrOpens(attr *ods.Attribute, c *class, token string) bool {
	switch {
	case attr.Keyword != "":
		return token == attr.Keyword
	case attr.Kind == ods.AttrSymbolName || c.name == "ArrayAttr" || c.name == "SymbolRefAttr":
		return false
	case isBareEnum(attr) || c.name == "StringAttr":
		return token == `"`
	}
	return slices.Contains([]string{`"`, "#", "!", "{", "loc"}, token)
}
