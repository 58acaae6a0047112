package lower

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// The limits on expansion. A step is the evaluation of one term, and makes at most a few nodes.
const (
	MaxVariants     = 256
	maxDepth        = 10_000  // of terms, through inlined calls
	stepsPerPattern = 200_000 // over all its variants
	stepsPerFile    = 500_000
	stepsPerByte    = 4 // of source, on top of either
)

// A Lowerer lowers the patterns of one file.
type Lowerer struct {
	// CheckLiteral returns an error if MLIR refuses the literal's text.
	CheckLiteral func(*Literal) *diag.Error

	verifier  pattern.Verifier
	defs      *ods.Registry
	pattern   *pattern.Pattern
	fileSteps int // spent, less those that the source has earned
	steps     int // left for the pattern
	slab      []pattern.Node
	choices   []choice
	// expandsCalls is cleared if the alternatives inside the pattern's calls have too many combinations to be expanded.
	// expandedCall tells whether there are any.
	expandsCalls, expandedCall bool
	warnings                   diag.List
	attempt
}

// An attempt is the state of one evaluation of a pattern's body.
type attempt struct {
	scope
	stack     []*pattern.Node
	bound     []*Variable // those that have nodes, oldest first
	root      *pattern.Node
	params    []*pattern.Node
	match     []*pattern.Node // once it has ended
	variables []pattern.Variable

	depth   int // of terms
	calls   int // how many inlined calls are open
	options int // how many options of expanded choices are open
	chosen  int // how many of the choices have been met
	// leastVariants multiplies the options of the choices that every variant meets.
	leastVariants int
}

// A scope is the section of the pattern, or the body in it, that new nodes go to.
type scope struct {
	nodes        []*pattern.Node
	placeholders []*pattern.Node
	bodies       int32 // how many are open
	rewrites     bool
}

type failure struct{ err *diag.Error }

// Lower fills in p.Variants and p.Fault from a body that ends in a Change or is an Entry, and returns errors and warnings.
func (l *Lowerer) Lower(p *pattern.Pattern, body []Term, defs *ods.Registry) diag.List {
	l.pattern, l.defs = p, defs
	l.fileSteps -= l.earnedSteps()
	l.expandsCalls, l.expandedCall = true, false
	messages, isTooLarge := l.variants(body)
	if isTooLarge && l.expandedCall {
		l.expandsCalls = false
		messages, _ = l.variants(body)
	}
	return messages
}

func (l *Lowerer) earnedSteps() int {
	return stepsPerByte * (l.pattern.Span.End - l.pattern.Span.Start)
}

func (l *Lowerer) variants(body []Term) (messages diag.List, isTooLarge bool) {
	p := l.pattern
	p.Variants, p.Fault = nil, nil
	l.choices, l.warnings = l.choices[:0], nil
	allowed := min(stepsPerPattern+l.earnedSteps(), stepsPerFile-l.fileSteps)
	l.steps = allowed
	defer func() { l.fileSteps += allowed - l.steps }()
	for more := true; more; more = l.nextChoices() {
		v, err := l.variant(body)
		if err != nil {
			return diag.List{err}, l.steps < 0
		}
		if len(p.Variants) == MaxVariants || l.leastVariants > MaxVariants {
			return diag.List{diag.Errorf(p.Span, "the alternatives of this pattern have more than %d combinations; "+
				"those inside a Constraint do not count", MaxVariants)}, true
		}
		invalid, fault := l.verifier.Verify(v, l.defs)
		if invalid != nil {
			return invalid, false
		}
		if fault == nil {
			l.warnOfUntypedOps(v)
		}
		p.Variants, p.Fault = append(p.Variants, v), cmp.Or(p.Fault, fault)
	}
	return l.warnings, false
}

func (l *Lowerer) variant(body []Term) (v *pattern.Variant, err *diag.Error) {
	l.attempt = attempt{scope: scope{nodes: l.nodes[:0]}, stack: l.stack[:0], bound: l.bound[:0], leastVariants: 1}
	defer func() {
		l.unbind(0)
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	l.run(body)
	v = &pattern.Variant{Pattern: l.pattern, Root: l.root, Params: l.params, Match: l.match, Rewrite: slices.Clone(l.nodes), Variables: l.variables}
	v.Number()
	return v, nil
}

func (l *Lowerer) fail(err *diag.Error) { panic(failure{err}) }

func (l *Lowerer) inRewrite() bool { return l.rewrites }

func (l *Lowerer) spend(steps int) {
	if l.steps -= steps; l.steps < 0 || l.depth > maxDepth {
		l.fail(diag.Errorf(l.pattern.Span, "this pattern is too large once its calls are inlined and its alternatives expanded"))
	}
}

func (l *Lowerer) evaluate(t Term) {
	base := len(l.stack)
	l.depth++
	l.spend(1)
	t.lower(l)
	l.spend(max(0, len(l.stack)-base-1))
	l.depth--
}

func (l *Lowerer) evaluateAll(terms []Term) {
	for _, t := range terms {
		l.evaluate(t)
	}
}

func (l *Lowerer) push(nodes ...*pattern.Node) { l.stack = append(l.stack, nodes...) }

// run evaluates statements.
func (l *Lowerer) run(terms []Term) {
	base := len(l.stack)
	l.evaluateAll(terms)
	l.stack = l.stack[:base]
}

func (l *Lowerer) one(t Term) *pattern.Node {
	l.evaluate(t)
	n := l.stack[len(l.stack)-1]
	l.stack = l.stack[:len(l.stack)-1]
	return n
}

func (l *Lowerer) list(terms []Term) []*pattern.Node {
	base := len(l.stack)
	l.evaluateAll(terms)
	nodes := append([]*pattern.Node(nil), l.stack[base:]...)
	l.stack = l.stack[:base]
	return nodes
}

// listOrAny evaluates an op's operands or result types. In a match, a list that was left out is a range that accepts anything.
func (l *Lowerer) listOrAny(terms []Term, written bool, form pattern.Form, kind pattern.Kind, span diag.Span) []*pattern.Node {
	if written || l.inRewrite() {
		return l.list(terms)
	}
	return []*pattern.Node{l.node(form, kind, span)}
}

// node appends a node to the current section. Its inputs must already exist.
func (l *Lowerer) node(form pattern.Form, kind pattern.Kind, span diag.Span) *pattern.Node {
	if len(l.slab) == 0 {
		l.slab = make([]pattern.Node, 64)
	}
	n := &l.slab[0]
	l.slab = l.slab[1:]
	n.ID, n.Form, n.Kind, n.Span, n.NumRegions = len(l.nodes), form, kind, span, pattern.AnyRegions
	n.Depth = l.bodies
	l.nodes = append(l.nodes, n)
	return n
}

func (l *Lowerer) setRoot(root *pattern.Node, statement diag.Span) *pattern.Node {
	if root.Form != pattern.FormOperation {
		l.fail(diag.Errorf(statement, "matching starts at the op that this statement names, so that cannot be the result of a call").
			Note(root.Span, "it comes from here; name another op in 'rewrite ... with', and change this one inside the braces"))
	}
	l.root = root
	l.endMatch()
	return root
}

func (l *Lowerer) endMatch() {
	l.resolvePlaceholders()
	for i, v := range l.variables {
		l.variables[i].Node = resolve(v.Node)
	}
	l.match = slices.Clone(l.nodes)
	l.scope = scope{nodes: l.nodes[:0], rewrites: true}
}

// warnOfUntypedOps warns of each new op that gets no results, though it may need some.
func (l *Lowerer) warnOfUntypedOps(v *pattern.Variant) {
	var untyped []*pattern.Node
	for _, n := range v.Nodes() {
		switch {
		case n.InMatch:
		case n.Form == pattern.FormOperation && len(n.ResultTypes) == 0 && !n.MayHaveNoResults && !pattern.Infers(l.defs, n.OpName):
			if def := l.defs.Op(n.OpName); def == nil || ods.CountSingle(def.Results) > 0 {
				untyped = append(untyped, n)
			}
		case n.Form == pattern.FormReplace:
			untyped = slices.DeleteFunc(untyped, n.TakesTypesFor)
		}
	}
	for _, op := range untyped {
		l.warnings = append(l.warnings, diag.Warningf(op.Span,
			"'%s' gets no results, since nothing tells their types; write '-> (types)', or '-> ()' if it has none", op.OpName))
	}
}
