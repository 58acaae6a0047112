package lint

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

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
	if slices.ContainsFunc(general.Match, hasSeveralWays) {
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

func hasSeveralWays(n *pattern.Node) bool { return n.Control != nil || n.Alternatives != nil }

// node reports whether whatever s matches, g does.
func (c *cover) node(g, s *pattern.Node) bool {
	if known := c.image[g.ID]; known != nil {
		return known == s || sameLiteral(known, s)
	}
	c.image[g.ID] = s
	if g.Kind != s.Kind {
		return false
	}
	switch g.Form {
	case pattern.FormOperation:
		return s.Form == g.Form && !hasSeveralWays(s) && c.operation(g, s)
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
	return c.list(g.OperandList(), s.OperandList()) && c.list(g.ResultList(), s.ResultList())
}

func (c *cover) list(general, specific pattern.List) bool {
	g, s := general.Entries, specific.Entries
	if len(g) == 1 && acceptsAnyList(g[0]) && c.image[g[0].ID] == nil && (len(s) != 1 || !s[0].Kind.IsRange()) {
		c.image[g[0].ID] = g[0] // no node of the specific match equals it, so a second use fails
		return true
	}
	_, generalOpen := general.Count()
	_, specificOpen := specific.Count()
	areCutAlike := general.ByGroup == specific.ByGroup && (generalOpen == specificOpen || generalOpen == 1)
	return areCutAlike && slices.EqualFunc(g, s, c.node)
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
