package pattern

// A Control holds the bodies of a loop, a branch or a choice.
//
// The Args of such a node are every node from outside that the bodies use, which must all have their values first:
// a body in a match binds only its own nodes. Its Results are what the bodies yield.
type Control struct {
	// Elements are the variables of a loop. They run in step over the first Args, which are arrays or ranges of one size.
	Elements []*Node
	// Condition is a match, even in a rewrite. It picks the side of a branch, or the turns of a loop, where it may be nil.
	Condition Body
	// Bodies holds the turn of a loop, the two sides of a branch, or the options of a choice.
	// The results of a loop gather the yields of its turns: Attrs in an array, and anything else in a range.
	Bodies []Body
	// GathersOps is set if the last result is not the pattern's own, but holds the ops that the bodies matched.
	GathersOps bool
}

// A Body is a match or a rewrite of its own. Its last node is a Return.
type Body []*Node

// Yields returns what the body gives.
func (b Body) Yields() []*Node { return b[len(b)-1].Args }

// Sequences returns what a loop runs over.
func (n *Node) Sequences() []*Node { return n.Args[:len(n.Control.Elements)] }

// CanRetry reports whether a later failure of the match makes a branch or a choice try another way to hold.
// Only one with results is worth trying again.
func (n *Node) CanRetry() bool {
	own := len(n.Results)
	if n.Control.GathersOps {
		own--
	}
	return n.InMatch && n.Form != FormLoop && own > 0
}

// IsGatheredOps reports whether n is the result that holds the ops which a Control's bodies matched.
func (n *Node) IsGatheredOps() bool {
	return n.Form == FormCallResult && n.Parent.Control != nil && n.Parent.Control.GathersOps && n.Index == len(n.Parent.Results)-1
}

// MatchedOps returns those nodes of a match that hold the ops which it has matched: each is an Op or an OpRange.
func MatchedOps(match []*Node) (ops []*Node) {
	for _, n := range match {
		if n.Form == FormOperation || n.IsGatheredOps() {
			ops = append(ops, n)
		}
	}
	return ops
}

// Number lists the nodes for Nodes, and sets their ID and InMatch. Whoever builds or changes a variant calls it.
func (v *Variant) Number() {
	v.nodes = make([]*Node, 0, len(v.Match)+len(v.Rewrite))
	v.number(v.Match, true)
	v.numMatched = len(v.nodes)
	v.number(v.Rewrite, false)
}

func (v *Variant) number(nodes []*Node, inMatch bool) {
	for _, n := range nodes {
		n.ID, n.InMatch = len(v.nodes), inMatch
		v.nodes = append(v.nodes, n)
		if n.Control == nil {
			continue
		}
		v.number(n.Control.Elements, inMatch)
		v.number(n.Control.Condition, true)
		for _, body := range n.Control.Bodies {
			v.number(body, inMatch)
		}
	}
}
