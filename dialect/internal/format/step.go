package format

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

type stepKind uint8

const (
	literalStep stepKind = iota
	spaceStep
	newlineStep
	groupStep // branches[0] or branches[1], as anchors say
	customStep

	oilistStep // each of branches is one groupStep
	operandsStep
	typesStep
	functionTypeStep
	sameTypeStep
	attrStep
	flagStep // a unit attribute that its branch stands for
	attrDictStep
	propDictStep
	regionsStep
	successorsStep
	affineStep
	blockArgsStep

	paramStep
	paramsStep // branches[0] holds a step for each
	structStep // likewise, with their keys in text
)

// A step is a compiled element.
type step struct {
	kind stepKind
	// optional is set if the step may find nothing to read.
	optional bool
	// inverted is set for a group whose anchor is in its second branch.
	inverted bool
	// lead is what printing writes first: a space if one is due, and the text of a literal.
	lead string
	text string
	// refs holds what the step reads and writes, with all that its branches do.
	refs     []ref
	anchors  []ref
	branches []branch
	class    class
	code     Directive
}

// A branch is one way through a group, or one of several formats.
type branch struct {
	steps []step
	// hidden holds what only the other branches can express.
	hidden []ref
}

type refKind uint8

const (
	operandsRef refKind = iota // by part
	typesRef                   // by part
	attrRef
	regionsRef    // by index, or everything
	successorsRef // likewise
	attrDictRef
	paramRef
	textRef
)

const everything = -1

// A ref names a piece of an op, a type or an attribute.
type ref struct {
	kind  refKind
	index int
	// borrowed is set for ref(...), which only looks at what another step reads.
	borrowed bool
	text     string
}

// owned returns what the steps read.
func owned(steps []step) (refs []ref) {
	for i := range steps {
		for _, r := range steps[i].refs {
			if !r.borrowed && r.kind != textRef && !slices.Contains(refs, r) {
				refs = append(refs, r)
			}
		}
	}
	return refs
}

// forked returns a step with a branch for each list.
func forked(kind stepKind, lists ...[]step) step {
	s := step{kind: kind, refs: owned(slices.Concat(lists...))}
	for _, steps := range lists {
		own := owned(steps)
		hidden := slices.DeleteFunc(slices.Clone(s.refs), func(r ref) bool { return slices.Contains(own, r) })
		s.branches = append(s.branches, branch{steps, hidden})
	}
	return s
}

// opener returns the index of the step that tells whether a group is there.
func (b *branch) opener() int {
	i := 0
	for b.steps[i].kind == spaceStep || b.steps[i].kind == newlineStep {
		i++
	}
	return i
}

// spacing is what decides on the space ahead of the next element. It depends on the format alone, not on what is printed.
type spacing struct{ glued, afterPunctuation bool }

func (s *spacing) literal(text string) string {
	tight := "<>(){}[],"
	if s.afterPunctuation {
		tight = ">)}],"
	}
	lead := " " + text
	if s.glued || len(text) == 1 && strings.Contains(tight, text) {
		lead = text
	}
	s.glued, s.afterPunctuation = len(text) == 1 && strings.Contains("<({[", text), !syntax.IsIdentifierStart(text[0])
	return lead
}

func (s *spacing) value() string {
	lead := " "
	if s.glued && s.afterPunctuation {
		lead = ""
	}
	*s = spacing{}
	return lead
}

// A subject compiles the elements whose meaning differs between an op and a type or attribute.
type subject interface {
	// element compiles a variable, or a directive other than custom.
	element(*element) step
	// argument resolves an argument of a directive.
	argument(*element) ref
	// flag compiles an anchor that is not written because its group stands for it, or reports false.
	flag(*element) (step, bool)
	// shape describes an argument of a directive.
	shape(ref) shape
}

// A compiler compiles what the formats of ops, types and attributes have in common.
type compiler struct {
	*Scope
	spacing
	subject subject
	isOp    bool
	// borrowsFrom names the dialect whose Go directives a format from a user's file may call, and is "" for a format of our own.
	borrowsFrom string

	bound   []ref
	inGroup bool
}

func (c *compiler) isBound(kind refKind, index int) bool {
	return slices.Contains(c.bound, ref{kind: kind, index: index})
}

func (c *compiler) bind(e *element, r ref) ref {
	if slices.Contains(c.bound, r) {
		e.failf("%s is already in the format", e)
	}
	c.bound = append(c.bound, r)
	return r
}

func (c *compiler) list(elements []*element) []step {
	steps := make([]step, len(elements))
	for i, e := range elements {
		if e.isAnchor && !c.inGroup {
			e.failf("'^' marks the anchor of an optional group, but %s is in none", e)
		}
		if e.isAnchor && i > 0 {
			var isFlag bool
			steps[i], isFlag = c.subject.flag(e)
			if isFlag {
				continue
			}
		}
		switch {
		case e.kind == literalElement:
			steps[i] = c.literalStep(e.text)
		case e.kind == groupElement:
			steps[i] = c.group(e)
		case e.is("custom"):
			steps[i] = c.custom(e)
		default:
			steps[i] = c.subject.element(e)
		}
	}
	return steps
}

func (c *compiler) literalStep(text string) step {
	switch text {
	case `\n`:
		c.glued = c.glued || !c.isOp
		return step{kind: newlineStep}
	case "":
		c.spacing = spacing{glued: true, afterPunctuation: true}
		return step{kind: spaceStep}
	case " ":
		c.spacing = spacing{glued: true, afterPunctuation: c.afterPunctuation && !c.isOp}
		return step{kind: spaceStep, lead: " "}
	}
	return step{kind: literalStep, lead: c.literal(text), text: text}
}

func (c *compiler) group(e *element) step {
	if firstToken(e.lists[0]) < 0 {
		e.failf("an optional group must start with something to read")
	}
	wasInGroup, before := c.inGroup, c.spacing
	c.inGroup = true
	first := c.list(e.lists[0])
	if !c.isOp {
		c.spacing = before
	}
	second := c.list(e.lists[1])
	c.inGroup = wasInGroup

	s := forked(groupStep, first, second)
	for i, list := range e.lists {
		for j, inner := range list {
			if !inner.isAnchor {
				continue
			}
			anchor := &s.branches[i].steps[j]
			if len(anchor.refs) == 0 || s.anchors != nil {
				inner.failf("an optional group has one anchor, which holds a variable")
			}
			s.anchors, s.inverted = anchor.refs, i == 1
		}
	}
	if s.anchors == nil {
		e.failf("this optional group needs an anchor, marked with '^'")
	}
	first[firstToken(e.lists[0])].optional = true
	return s
}

func (c *compiler) custom(e *element) step {
	code := c.Directive(e.custom)
	if code.Fits == nil {
		code.Fits = code.Directive.Fits
	}
	s := step{kind: customStep, lead: c.value(), code: code}
	for _, arg := range e.args {
		s.refs = append(s.refs, c.directiveArgument(arg))
	}
	if code.Parse == nil || code.Print == nil {
		lackf("its directive custom<%s> is in C++", e.custom)
	}
	if !c.takes(e.custom, code, s.refs) {
		lackf("its directive custom<%s> is in C++, and takes other arguments than upstream's", e.custom)
	}
	return s
}

func (c *compiler) directiveArgument(e *element) ref {
	switch {
	case e.kind == stringElement:
		return ref{kind: textRef, text: e.text}
	case e.is("ref"):
		r := c.subject.argument(e.wantArgs(1)[0])
		r.borrowed = true
		return r
	}
	return c.bind(e, c.subject.argument(e))
}
