package pattern

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

// A Verifier checks variants one after another, reusing its memory.
type Verifier struct {
	variant *Variant
	users   [][]*Node // by ID
	known   []bool    // by ID: the node has a value by the time that it is needed
	pending []*Node
}

// Verify returns what makes v invalid PDL, and for a valid variant what keeps it from running, if anything does.
func (c *Verifier) Verify(v *Variant, defs *ods.Registry) (invalid diag.List, fault *diag.Error) {
	c.index(v)
	for _, n := range v.Nodes() {
		if n.InMatch && n.isDeclaration() && n.Form != FormResult && n.Form != FormResults && !c.isUsed(n) {
			invalid = append(invalid, unusedError(n))
		}
	}
	for _, n := range v.Nodes() {
		if err := misplaced(n, v); err != nil {
			invalid = append(invalid, err)
		}
	}
	if invalid != nil {
		return invalid, nil
	}
	c.reachAll(v.Match)
	for _, n := range v.Match {
		if !c.known[n.ID] && n.Form != FormCallResult && (n.Kind == Op || n.Kind.Element() == Value) && c.isUsedByRewrite(n) {
			err := diag.Errorf(v.Pattern.Span, "every op and value that the rewrite uses must be linked to the root through values")
			return diag.List{c.noteControl(err.Note(n.Span, "nothing links %s to it", n), n)}, nil
		}
	}
	fault = c.matchFault(v.Match)
	for _, n := range v.Nodes() {
		if !n.InMatch {
			err := c.rewriteFault(n, defs)
			// Upstream's verifier knows only the builtin dialect, and leaves the other ops to the moment that they are compiled.
			if err != nil && ods.DialectOf(n.OpName) == "builtin" && len(n.ResultTypes) > 0 {
				return diag.List{err}, nil
			}
			fault = cmp.Or(fault, err)
		}
		if n.Control != nil && fault == nil {
			fault = c.controlFault(n)
		}
	}
	if fault != nil {
		fault.Message = v.Pattern.String() + " cannot run: " + fault.Message
	}
	return nil, fault
}

func (c *Verifier) index(v *Variant) {
	c.variant = v
	c.known = append(c.known[:0], make([]bool, v.Len())...)
	for len(c.users) < v.Len() {
		c.users = append(c.users, nil)
	}
	for _, n := range v.Nodes() {
		c.users[n.ID] = c.users[n.ID][:0]
		for input := range n.Inputs() {
			if users := c.users[input.ID]; len(users) == 0 || users[len(users)-1] != n {
				c.users[input.ID] = append(users, n)
			}
		}
	}
}

// isDeclaration reports whether a node of the match takes its value from elsewhere.
func (n *Node) isDeclaration() bool {
	return !n.IsLiteral && !n.IsComputed() && n.Form != FormCallResult && n.Form != FormVariable && n.Form != FormCopy
}

// isUsed does not count a result that is itself unused. A query reports its variables, which is a use.
func (c *Verifier) isUsed(n *Node) bool {
	return n == c.variant.Root || c.variant.Pattern.IsQuery && n.Name != "" || slices.ContainsFunc(c.users[n.ID], func(user *Node) bool {
		return user.Form != FormResult && user.Form != FormResults || c.isUsed(user)
	})
}

func (c *Verifier) isUsedByRewrite(n *Node) bool {
	users := c.users[n.ID]
	return len(users) > 0 && !c.variant.IsMatched(users[len(users)-1])
}

func unusedError(n *Node) *diag.Error {
	if n.Form == FormOperation {
		return diag.Errorf(n.Span, "%s is never used; an op must feed another op, be passed to a native, or be used by the rewrite", n)
	}
	return diag.Errorf(n.Span, "%s is never used, so nothing gives it a value", n)
}

// misplaced returns an error if n may not stand in its section.
func misplaced(n *Node, v *Variant) *diag.Error {
	switch inMatch := n.InMatch; {
	case n.Type != nil && n.Type.Kind.IsRange() != n.Kind.IsRange():
		return diag.Errorf(n.Span, "a %s cannot be constrained by %s, which is a %s", n.Kind, n.Type, n.Type.Kind)
	case inMatch && n.Form == FormCall && len(n.Args) == 0:
		return diag.Errorf(n.Span, "a native constraint needs at least one argument, but '%s' has none", n.Native.Name)
	case inMatch && (n.Form == FormRange && n.Depth == 0 || n.Form == FormReplace || n.Form == FormErase):
		return diag.Errorf(n.Span, "this belongs in the rewrite, but stands in the match")
	case inMatch || v.IsExternal:
	case n.Form == FormCall && len(n.Args)+len(n.Results) == 0 && n.Native.Name != LeaveBlock:
		return diag.Errorf(n.Span, "a native rewrite needs at least one argument or result, but '%s' has none", n.Native.Name)
	case n.Form == FormOperand || n.Form == FormOperands || n.Form == FormAttribute && !n.IsLiteral:
		return diag.Errorf(n.Span, "%s needs a value, since a rewrite matches nothing", n)
	case n.Form == FormOperation && n.OpName == "":
		return diag.Errorf(n.Span, "an op that is created needs a name")
	}
	return nil
}

// controlFault checks the matches directly inside n, whose Args are known.
func (c *Verifier) controlFault(n *Node) *diag.Error {
	for _, element := range n.Control.Elements {
		c.known[element.ID] = true
	}
	for _, body := range append([]Body{n.Control.Condition}, n.Control.Bodies...) {
		if len(body) == 0 || !body[0].InMatch {
			continue
		}
		c.reachAll(body)
		if fault := c.matchFault(body); fault != nil {
			return fault
		}
	}
	return nil
}

// reachAll marks the nodes that matching can find, by the rules in the package comment.
func (c *Verifier) reachAll(match []*Node) {
	for _, n := range match {
		if n.IsLiteral || n == c.variant.Root || n.Form == FormVariable || n.IsComputed() && len(n.Args) == 0 {
			c.reach(n)
		}
		if n.Depth == 0 {
			continue
		}
		// In a body, the nodes from outside and the elements of a loop are known from the start.
		for input := range n.Inputs() {
			if input.Depth < n.Depth || input.Form == FormVariable {
				c.reachUser(n, input)
			}
		}
	}
	for len(c.pending) > 0 {
		n := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		for input := range n.Inputs() {
			if input.isDeclaration() {
				c.reach(input)
			}
		}
		for _, user := range c.users[n.ID] {
			if user.InMatch && user.Depth == n.Depth && !c.known[user.ID] {
				c.reachUser(user, n)
			}
		}
	}
}

func (c *Verifier) reachUser(user, of *Node) {
	switch {
	case user.Parent == of, user.Form == FormOperation && of.Kind.Element() == Value:
		c.reach(user)
	case !user.IsComputed():
	case c.firstUnknown(user.Args) == nil:
		c.reach(user)
	case user.IsBinding() && c.firstUnknown(user.Args).isDeclaration():
		c.reach(user)
	}
}

func (c *Verifier) reach(n *Node) {
	if !c.known[n.ID] {
		c.known[n.ID] = true
		c.pending = append(c.pending, n)
	}
}

func (c *Verifier) firstUnknown(nodes []*Node) *Node {
	for _, n := range nodes {
		if !c.known[n.ID] {
			return n
		}
	}
	return nil
}

func (c *Verifier) matchFault(match []*Node) *diag.Error {
	var first *Node
	for _, n := range match {
		// An op explains its unknown operands, attributes and types, which come before it.
		if !c.known[n.ID] && (first == nil || first.Form != FormOperation && n.Form == FormOperation) {
			first = n
		}
	}
	if first == nil {
		return nil
	}
	return c.noteControl(diag.Errorf(first.Span, "nothing links %s to the root", first), first)
}

// noteControl points to the loop or condition from which the author may have meant an unlinked node to get its value.
func (c *Verifier) noteControl(fault *diag.Error, unlinked *Node) *diag.Error {
	for _, user := range c.users[unlinked.ID] {
		if user.Control != nil && user.InMatch {
			return fault.Note(user.Span, "%s can test it, but cannot give it a value", user)
		}
	}
	return fault
}

// rewriteFault returns an error if n needs a type that is still unknown.
func (c *Verifier) rewriteFault(n *Node, defs *ods.Registry) *diag.Error {
	if n.Kind.Element() == Type && n.isDeclaration() {
		return nil
	}
	c.known[n.ID] = true
	unknown := c.firstUnknown(n.ResultTypes)
	switch {
	case n.Form != FormOperation:
		if unknown := c.firstUnknown(n.Args); unknown != nil {
			return diag.Errorf(n.Span, "%s has no value yet", unknown).Note(unknown.Span, "it is declared here")
		}
	case len(n.ResultTypes) == 0 && !n.MayHaveNoResults && !Infers(defs, n.OpName) && !c.takesReplacedTypes(n):
		if user := c.operandUser(n); user != nil {
			return diag.Errorf(n.Span, "'%s' is an operand of '%s', but gets no results, since nothing tells their types; "+
				"write '-> (types)', or '-> ()' if it has none", n.OpName, user.OpName)
		}
	case unknown == nil:
	case !Infers(defs, n.OpName) && !c.takesReplacedTypes(n):
		return diag.Errorf(n.Span, "a result type of '%s' is unknown; it does not infer its types, and replaces no op", n.OpName).
			Note(unknown.Span, "nothing gives %s a value", unknown)
	default:
		for _, t := range n.ResultTypes {
			c.known[t.ID] = true
		}
	}
	return nil
}

// operandUser returns an op that has all the results of n among its operands, or nil.
func (c *Verifier) operandUser(n *Node) *Node {
	for _, user := range c.users[n.ID] {
		switch {
		case user.Form == FormOperation:
			return user
		case user.Form == FormRange && user.Kind == ValueRange, user.Form == FormResults && user.Kind == ValueRange && n.Kind == Op:
			if op := c.operandUser(user); op != nil {
				return op
			}
		}
	}
	return nil
}

// Infers reports whether the op of that name works out its own result types.
func Infers(defs *ods.Registry, name string) bool {
	def := defs.Op(name)
	return def != nil && def.Traits.Has(ods.InfersResultTypes)
}

func (c *Verifier) takesReplacedTypes(op *Node) bool {
	return slices.ContainsFunc(c.users[op.ID], func(user *Node) bool { return user.TakesTypesFor(op) })
}
