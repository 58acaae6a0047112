package tablegen

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A statement is run in a frame, on behalf of the defm statements that led to it, if any.
type statement interface {
	run(e *evaluator, f *frame, by *additions)
}

// additions are what a defm adds to each def that it makes, with all values evaluated.
type additions struct {
	parents   []parent
	overrides []override
	outer     *additions
}

// A block is the body of a foreach, an if or a multiclass.
type block struct {
	scope      *scope
	statements []statement
}

func (b *block) runIn(e *evaluator, f *frame, by *additions) {
	for _, s := range b.statements {
		s.run(e, f, by)
	}
}

type defStatement struct {
	place
	name expr // nil if anonymous
	body *body
}

// recordName returns the value of a def's or defm's name.
func (e *evaluator) recordName(x expr, f *frame) string {
	if x == nil {
		return e.anonymousName()
	}
	name := e.eval(x, f)
	if name.kind != String {
		fail(x.span(), "the name of a def must be a string, but this is %s", name.describe())
	}
	return name.text
}

func (s *defStatement) run(e *evaluator, f *frame, by *additions) {
	b := s.body
	for ; by != nil; by = by.outer {
		e.spend(s.at, 1+len(by.overrides), valueCost)
		if b == s.body && len(by.parents)+len(by.overrides) > 0 {
			b = b.clone()
		}
		for _, p := range by.parents {
			b.inherit(p, &e.budget)
		}
		for _, o := range by.overrides {
			b.override(o)
		}
	}
	r := e.newRecord(e.recordName(s.name, f), s.at, b, f)
	r.Anonymous = s.name == nil
	e.defining = r
	e.resolve(r)
	for i, c := range r.values {
		if c.value.isStuck() && !b.fields[i].mayBeStuck {
			fail(c.value.stuckAt.span(), "the field '%s' cannot be computed, because an operand here is unset", b.fields[i].name)
		}
	}
	e.defining = nil
	for _, set := range e.defsets {
		if !b.inherits(set.class) {
			fail(s.at, "'%s' is in a defset of '%s', but does not inherit from it", r.Name, set.class.name)
		}
		e.spend(s.at, 1, valueCost)
		set.defs = append(set.defs, defValue(r))
	}
}

type defset struct {
	class *class
	defs  []Value
}

type multiclass struct {
	block
	// nameScope holds only NAME, and encloses the block.
	nameScope *scope
}

type multiclassUse struct {
	place
	multiclass *multiclass
	args       []expr
}

type defmStatement struct {
	name expr // nil if anonymous
	// prefix is the NAME that goes before an anonymous name within a multiclass.
	prefix    expr
	uses      []multiclassUse
	parents   []parent
	overrides []override
}

func (s *defmStatement) run(e *evaluator, f *frame, by *additions) {
	name := e.recordName(s.name, f)
	if s.prefix != nil {
		name = e.concatStrings(s.prefix, []Value{e.eval(s.prefix, f), stringValue(name)}, "").text
	}
	by = s.additions(e, f, by)
	for _, use := range s.uses {
		own := use.multiclass.scope
		outer := e.newFrame(use.at, use.multiclass.nameScope, nil)
		outer.cells[0] = cell{stringValue(name), known}
		inner := e.newFrame(use.at, own, outer)
		for i, arg := range use.args {
			if arg != nil {
				inner.cells[i] = cell{e.assign(arg, e.eval(arg, f), own.variables[i].name, own.variables[i].typ), known}
			}
		}
		e.enter(&constant{place: use.place})
		use.multiclass.runIn(e, inner, by)
		e.leave()
	}
}

func (s *defmStatement) additions(e *evaluator, f *frame, outer *additions) *additions {
	freeze := func(x expr) expr {
		if x == nil {
			return nil
		}
		e.spend(x.span(), 1, valueCost)
		return &constant{place{x.span()}, e.eval(x, f)}
	}
	added := &additions{parents: slices.Clone(s.parents), overrides: slices.Clone(s.overrides), outer: outer}
	for i := range added.parents {
		p := &added.parents[i]
		p.args = slices.Clone(p.args)
		for j, arg := range p.args {
			p.args[j] = freeze(arg)
		}
	}
	for i := range added.overrides {
		o := &added.overrides[i]
		o.value = freeze(o.value)
		if o.bits != nil {
			o.bits = []piece{{first: freeze(&pieceList{o.place, o.bits})}}
		}
	}
	return added
}

type foreachStatement struct {
	list expr
	// body has the iterator as its first variable.
	body block
}

func (s *foreachStatement) run(e *evaluator, f *frame, by *additions) {
	for _, item := range e.eval(s.list, f).items {
		inner := e.newFrame(s.list.span(), s.body.scope, f)
		inner.cells[0] = cell{item, known}
		e.enter(s.list)
		s.body.runIn(e, inner, by)
		e.leave()
	}
}

type ifStatement struct {
	condition       expr
	then, otherwise block
}

func (s *ifStatement) run(e *evaluator, f *frame, by *additions) {
	taken := &s.otherwise
	if number(s.condition, e.eval(s.condition, f)) != 0 {
		taken = &s.then
	}
	if len(taken.statements) > 0 {
		e.enter(s.condition)
		taken.runIn(e, e.newFrame(s.condition.span(), taken.scope, f), by)
		e.leave()
	}
}

type assertStatement struct{ condition, message expr }

func (s *assertStatement) run(e *evaluator, f *frame, _ *additions) {
	if number(s.condition, e.eval(s.condition, f)) == 0 {
		fail(s.condition.span(), "assertion failed: %s", e.eval(s.message, f).Text())
	}
}

type dumpStatement struct{ message expr }

func (s *dumpStatement) run(e *evaluator, f *frame, _ *additions) {
	message := e.eval(s.message, f)
	if message.kind != String {
		message = e.repr(s.message, message)
	}
	e.spend(s.message.span(), 1, valueCost)
	e.records.Dumps = append(e.records.Dumps, diag.Note{Span: s.message.span(), Message: message.text})
}
