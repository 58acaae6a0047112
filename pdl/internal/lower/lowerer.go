package lower

import (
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
	warnings  diag.List
	attempt
}

// An attempt is the state of one evaluation of a pattern's body.
type attempt struct {
	nodes   []*pattern.Node
	stack   []*pattern.Node
	trail   []*Variable // those that are bound, oldest first
	root    *pattern.Node
	params  []*pattern.Node
	matched int // the number of nodes in the match, once it has ended
	depth   int
	chosen  int // how many of the choices have been met

	placeholders []*pattern.Node
}

type failure struct{ list diag.List }

// Lower fills in p.Variants and p.Fault from a body that ends in a Change or is an Entry, and returns errors and warnings.
func (l *Lowerer) Lower(p *pattern.Pattern, body []Term, defs *ods.Registry) diag.List {
	earned := stepsPerByte * (p.Span.End - p.Span.Start)
	l.fileSteps -= earned
	allowed := min(stepsPerPattern+earned, stepsPerFile-l.fileSteps)
	l.pattern, l.defs, l.steps, l.choices, l.warnings = p, defs, allowed, l.choices[:0], nil
	defer func() { l.fileSteps += allowed - l.steps }()
	for more := true; more; more = l.nextChoices() {
		if len(p.Variants) == MaxVariants {
			return diag.List{diag.Errorf(p.Span, "the alternatives of this pattern have more than %d combinations", MaxVariants)}
		}
		v, errors, fault := l.variant(body)
		if errors != nil {
			return errors
		}
		if p.Variants = append(p.Variants, v); p.Fault == nil {
			p.Fault = fault
		}
	}
	return l.warnings
}

func (l *Lowerer) variant(body []Term) (v *pattern.Variant, errors diag.List, fault *diag.Error) {
	l.attempt = attempt{nodes: l.nodes[:0], stack: l.stack[:0], trail: l.trail[:0]}
	defer func() {
		l.unbind(0)
		switch r := recover().(type) {
		case nil:
		case failure:
			errors = r.list
		default:
			panic(r)
		}
	}()
	l.run(body)
	nodes := slices.Clone(l.nodes)
	v = &pattern.Variant{Pattern: l.pattern, Root: l.root, Params: l.params, Match: nodes[:l.matched:l.matched], Rewrite: nodes[l.matched:]}
	errors, fault = l.verifier.Verify(v, l.defs)
	if fault == nil {
		l.warnOfUntypedOps(v)
	}
	return v, errors, fault
}

func (l *Lowerer) fail(err *diag.Error) { panic(failure{diag.List{err}}) }

func (l *Lowerer) inRewrite() bool { return l.matched > 0 }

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
	l.settle()
	l.matched = len(l.nodes)
}

// warnOfUntypedOps warns of each new op that gets no results, though it may need some.
func (l *Lowerer) warnOfUntypedOps(v *pattern.Variant) {
	var untyped []*pattern.Node
	for _, n := range v.Rewrite {
		switch {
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
