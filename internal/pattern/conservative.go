package pattern

import "slices"

// #conservative lowers to these builtins, in a match.
const (
	// DiscardableAttrs(op: Op) -> Attr gives a dictionary of the attributes that the op's definition lacks.
	DiscardableAttrs = "__builtin_discardableAttrs"
	// IsReplaceable(op: Op, attrs) holds if the op has a definition that knows all its properties, is on no cycle of
	// uses, and is a constant or has just those discardable attributes. It also takes an OpRange, for all its ops.
	IsReplaceable = "__builtin_isReplaceable"
)

// MakeConservative restricts the pattern to matches in which it loses nothing that it does not know about.
func (p *Pattern) MakeConservative() {
	for _, v := range p.Variants {
		if slices.ContainsFunc(v.nodes, func(n *Node) bool { return n.Form == FormReplace || n.Form == FormErase }) {
			v.makeConservative()
		}
	}
}

func (v *Variant) makeConservative() {
	attrs := v.appendCall(&Native{Name: DiscardableAttrs, Params: []Kind{Op}, Results: []Kind{Attr}}, v.Root).Results[0]
	if merged := v.mergedOp(); merged != nil {
		merged.Attrs = append(merged.Attrs, NamedAttr{Name: RestAttr, Span: merged.Span, Value: attrs})
	} else {
		none := v.appendToMatch(&Node{Form: FormAttribute, Kind: Attr, IsLiteral: true, Literals: []string{"{}"}})
		v.appendCall(&Native{Name: Equals, Params: []Kind{Attr, Attr}}, attrs, none)
	}
	for _, n := range MatchedOps(v.Match) {
		v.appendCall(&Native{Name: IsReplaceable, Params: []Kind{n.Kind, Attr}}, n, attrs).Span = n.Span
	}
	v.Number()
}

// mergedOp returns the one op that the rewrite creates, if that has the root's name and replaces it.
func (v *Variant) mergedOp() (merged *Node) {
	for _, n := range v.Rewrite {
		if n.Control != nil {
			return nil
		}
		if n.Form == FormOperation {
			if merged != nil {
				return nil
			}
			merged = n
		}
	}
	if merged == nil || merged.OpName != v.Root.OpName || slices.ContainsFunc(merged.Attrs, func(a NamedAttr) bool { return a.Name == RestAttr }) {
		return nil
	}
	if !slices.ContainsFunc(v.Rewrite, func(n *Node) bool {
		return n.Form == FormReplace && n.Parent == v.Root && slices.Contains(n.Args, merged)
	}) {
		return nil
	}
	return merged
}

func (v *Variant) appendCall(native *Native, args ...*Node) *Node {
	native.Span = v.Root.Span
	call := v.appendToMatch(&Node{Form: FormCall, Native: native, Args: args})
	for i, kind := range native.Results {
		call.Results = append(call.Results, v.appendToMatch(&Node{Form: FormCallResult, Kind: kind, Parent: call, Index: i}))
	}
	return call
}

func (v *Variant) appendToMatch(n *Node) *Node {
	n.Span, n.NumRegions = v.Root.Span, AnyRegions
	v.Match = append(v.Match, n)
	return n
}
