package lint

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// rivals is how many earlier variants with its root a variant is compared with, which keeps the work linear. The smallest are
// kept, as the likeliest to match more. An exact copy is found whatever their number.
const rivals = 16

// shadowed warns of each pattern whose every match is taken by patterns that are tried first.
func shadowed(patterns []*pattern.Pattern) (warnings diag.List) {
	order := slices.Clone(patterns)
	slices.SortStableFunc(order, func(a, b *pattern.Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
	s := shadows{byRoot: map[string][]*pattern.Variant{}, byShape: make(map[uint64]*pattern.Variant, len(patterns)), seed: maphash.MakeSeed()}
	for _, p := range order {
		var winner *pattern.Variant
		for _, v := range p.Variants {
			if winner = s.winnerOver(v); winner == nil {
				break
			}
		}
		if winner == nil {
			for _, v := range p.Variants {
				s.add(v)
			}
			continue
		}
		why := "comes first with the same benefit"
		if winner.Pattern.Benefit > p.Benefit {
			why = "has a higher benefit"
		}
		warnings = append(warnings, diag.Warningf(p.Span, "%s is never applied: %s matches whenever it does, and %s", subject(p), winner.Pattern, why).
			Note(winner.Pattern.Span, "that pattern is here"))
	}
	return warnings
}

type shadows struct {
	byRoot  map[string][]*pattern.Variant
	byShape map[uint64]*pattern.Variant
	seed    maphash.Seed
	cover   cover
}

func (s *shadows) add(v *pattern.Variant) {
	if v.Pattern.Fault != nil {
		return
	}
	s.byShape[s.shape(v)] = v
	list := s.byRoot[v.Root.OpName]
	if len(list) < rivals {
		s.byRoot[v.Root.OpName] = append(list, v)
		return
	}
	largest := slices.MaxFunc(list, func(a, b *pattern.Variant) int { return cmp.Compare(len(a.Match), len(b.Match)) })
	if len(v.Match) < len(largest.Match) {
		list[slices.Index(list, largest)] = v
	}
}

func (s *shadows) shape(v *pattern.Variant) uint64 {
	var h maphash.Hash
	h.SetSeed(s.seed)
	for _, n := range v.Match {
		_ = h.WriteByte(byte(n.Form)) // a Hash never fails
		_, _ = h.WriteString(n.OpName)
		for _, text := range n.Literals {
			_, _ = h.WriteString(text)
		}
		for _, attr := range n.Attrs {
			_, _ = h.WriteString(attr.Name)
		}
	}
	return h.Sum64()
}

func (s *shadows) winnerOver(v *pattern.Variant) *pattern.Variant {
	for _, list := range [...][]*pattern.Variant{s.byRoot[v.Root.OpName], s.byRoot[""], {s.byShape[s.shape(v)]}} {
		for _, rival := range list {
			if rival != nil && s.cover.covers(rival, v) {
				return rival
			}
		}
	}
	return nil
}

// A cover maps each node of a general match to the node of a specific one that has the same value whenever that one matches.
// It errs towards finding none.
type cover struct {
	image []*pattern.Node // by the general node's ID
}

// largestCompared bounds the quadratic search for equal calls.
const largestCompared = 500

func (c *cover) covers(general, specific *pattern.Variant) bool {
	if len(general.Match) > largestCompared || len(specific.Match) > largestCompared {
		return false
	}
	c.image = append(c.image[:0], make([]*pattern.Node, len(general.Match))...)
	if !c.node(general.Root, specific.Root) {
		return false
	}
	for _, n := range general.Match {
		switch {
		case n.Form == pattern.FormCall:
			if !c.call(n, specific) {
				return false
			}
		case n.Form == pattern.FormResult || n.Form == pattern.FormResults:
			if c.image[n.ID] == nil && n.Index != pattern.AllResults && !c.result(n, specific) {
				return false
			}
		case n.Form == pattern.FormOperation && c.image[n.ID] == nil:
			return false
		}
	}
	return true
}

// node reports whether whatever s matches, g does.
func (c *cover) node(g, s *pattern.Node) bool {
	if known := c.image[g.ID]; known != nil {
		return known == s && g.Form != pattern.FormTypes || sameLiteral(known, s)
	}
	if c.image[g.ID] = s; g.Kind != s.Kind {
		return false
	}
	switch g.Form {
	case pattern.FormOperation:
		return s.Form == g.Form && c.operation(g, s)
	case pattern.FormResult, pattern.FormResults:
		return s.Form == g.Form && s.Index == g.Index && c.node(g.Parent, s.Parent)
	case pattern.FormCallResult:
		return s.Form == g.Form // call checks which result it is
	}
	if g.IsLiteral {
		return sameLiteral(g, s)
	}
	return g.Type == nil || s.Type != nil && c.node(g.Type, s.Type)
}

func sameLiteral(a, b *pattern.Node) bool {
	return a.IsLiteral && b.IsLiteral && a.Kind == b.Kind && slices.Equal(a.Literals, b.Literals)
}

func (c *cover) operation(g, s *pattern.Node) bool {
	if g.OpName != "" && g.OpName != s.OpName || g.NumRegions != pattern.AnyRegions && g.NumRegions != s.NumRegions {
		return false
	}
	for _, attr := range g.Attrs {
		at := slices.IndexFunc(s.Attrs, func(a pattern.NamedAttr) bool { return a.Name == attr.Name })
		if at < 0 || !c.node(attr.Value, s.Attrs[at].Value) {
			return false
		}
	}
	return c.list(g.Args, s.Args) && c.list(g.ResultTypes, s.ResultTypes)
}

func (c *cover) list(g, s []*pattern.Node) bool {
	if len(g) == 1 && acceptsAnyList(g[0]) && c.image[g[0].ID] == nil && (len(s) != 1 || !s[0].Kind.IsRange()) {
		c.image[g[0].ID] = g[0] // no node of the specific match equals it, so a second use fails
		return true
	}
	return slices.EqualFunc(g, s, c.node)
}

func acceptsAnyList(n *pattern.Node) bool {
	return n.Form == pattern.FormOperands && n.Type == nil || n.Form == pattern.FormTypes && !n.IsLiteral
}

// result finds a result that the general match demands outside any operand list.
func (c *cover) result(g *pattern.Node, specific *pattern.Variant) bool {
	for _, s := range specific.Match {
		if s.Form == g.Form && s.Kind == g.Kind && s.Index == g.Index && s.Parent == c.image[g.Parent.ID] {
			c.image[g.ID] = s
			return true
		}
	}
	return false
}

// call finds the same call, with the same arguments, in the specific match.
func (c *cover) call(g *pattern.Node, specific *pattern.Variant) bool {
	sameArg := func(g, s *pattern.Node) bool { return c.image[g.ID] == s || sameLiteral(g, s) }
	for _, s := range specific.Match {
		if s.Form == pattern.FormCall && s.Native.Name == g.Native.Name && s.Negated == g.Negated && slices.EqualFunc(g.Args, s.Args, sameArg) {
			return slices.EqualFunc(g.Results, s.Results, c.node)
		}
	}
	return false
}
