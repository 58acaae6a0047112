package parser

import (
	"fmt"
	"math"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A forwardKey names a value that is used above its definition.
type forwardKey struct {
	name  string
	index int
}

type forwardUse struct {
	placeholder store.Value
	at          int
}

// member returns value number index of the group that starts with first, or none.
func member(first store.Value, index int) store.Value {
	if index == 0 {
		return first
	}
	if op := first.Definer(); op.Exists() && first.Index()+index < op.NumResults() {
		if v := op.Result(first.Index() + index); v.NameAt() == first.NameAt() {
			return v
		}
	}
	return store.Value{}
}

// checkResolved fails at the first use of a value that was never defined.
func (t *nameTable) checkResolved(p *parser) {
	first, firstAt := forwardKey{}, math.MaxInt
	for key, use := range t.forward {
		if use.at < firstAt {
			first, firstAt = key, use.at
		}
	}
	if len(t.forward) > 0 {
		p.FailAtf(firstAt, "the value '%s' is not defined in any region around this use", first)
	}
}

func (k forwardKey) String() string {
	if k.index == 0 {
		return k.name
	}
	return k.name + "#" + strconv.Itoa(k.index)
}

// Operand implements syntax.Grammar.
func (p *parser) Operand() syntax.Operand {
	operand := syntax.Operand{At: p.Pos()}
	operand.Name = p.Sigiled('%', "a value")
	if rest := p.Rest(); len(rest) > 1 && rest[0] == '#' && ascii.IsDigit(rest[1]) {
		index, err := strconv.ParseInt(p.Sigiled('#', "a result number")[1:], 10, 32)
		if err != nil {
			p.FailAtf(operand.At, "the result number of '%s' is too large", operand.Name)
		}
		operand.Index = int(index)
	}
	if f := p.frame(); f != nil && operand.At > f.lastOperandAt { // backtracking reads an operand twice
		f.operandTokens, f.lastOperandAt = f.operandTokens+1, operand.At
	}
	return operand
}

// TypeOf implements syntax.Grammar.
func (p *parser) TypeOf(operand syntax.Operand) *store.Type {
	p.frame().dependsOnValues = true
	if first, _ := p.names.find(operand.At, len(operand.Name)); first.Exists() {
		if v := member(first, operand.Index); v.Exists() && v.Type() != p.Ctx.Unknown {
			return v.Type()
		}
	}
	if p.ties != nil {
		p.ties.lacksType = true
	}
	return nil
}

// resolve returns the value that an operand names, or a placeholder if that is not defined yet.
func (p *parser) resolve(operand *syntax.Operand) store.Value {
	v, _ := p.names.find(operand.At, len(operand.Name))
	if v.Exists() && (operand.Index == 0 || !v.IsPlaceholder()) {
		v = member(v, operand.Index)
	} else {
		v = p.placeholder(operand)
	}
	if !v.Exists() {
		p.failCertainly(diag.Errorf(p.Span(operand.At), "'%s' has no result number %d", operand.Name, operand.Index))
	}
	if operand.Type != nil && v.TypeID() != operand.Type.ID() {
		p.settleType(v, operand)
	}
	return v
}

func (p *parser) placeholder(operand *syntax.Operand) store.Value {
	key := forwardKey{operand.Name, operand.Index}
	use, ok := p.names.forward[key]
	if !ok {
		use = forwardUse{p.Editor.NewPlaceholder(p.Ctx.Unknown), operand.At}
		use.placeholder.SetNameAt(uint32(operand.At + 1))
		p.names.addForward(key, use)
	}
	return use.placeholder
}

// settleType gives a value of unknown type the one that a use says it has.
func (p *parser) settleType(v store.Value, use *syntax.Operand) {
	if v.Type() == p.Ctx.Unknown {
		v.SetType(use.Type)
	} else if use.Type != p.Ctx.Unknown && !p.overrulesDefinition(v, use.Type) {
		fault := diag.Errorf(p.place(use.At), "'%s' is used as '%s' here, but its type is '%s'", use.Name, use.Type, v.Type()).
			Note(p.place(int(v.NameAt())-1), "it first appears here")
		if p.mayFitElsewhere(v.Type(), use.Type) {
			panic(fault)
		}
		p.failCertainly(fault)
	}
}

// define gives the name, which is written at an offset, to a group of values in the innermost region.
func (p *parser) define(name string, at int, values store.Range) {
	for i := range values.Len() {
		values.At(i).SetNameAt(uint32(at + 1))
	}
	s := p.scope()
	s.definesValues = true
	if p.ties != nil && len(p.scopes) > 1 && p.names == p.ties.names {
		p.ties.inner = append(p.ties.inner, values.At(0).ID())
	}
	if earlier := p.names.add(at, len(name), values.At(0), s.number); earlier.Exists() {
		p.hideOuter(name, at, values, earlier)
	}
	if len(p.names.forward) > 0 {
		for i, v := range values.All() {
			p.resolveForward(forwardKey{name, i}, at, v)
		}
	}
}

// hideOuter gives values a name that an earlier one has. Only a value outside an opaque op can be hidden, from those in it.
func (p *parser) hideOuter(name string, at int, values store.Range, earlier store.Value) {
	s := p.scope()
	if _, region := p.names.find(at, len(name)); region >= s.hidesBelow {
		p.failTwice(at, int(earlier.NameAt())-1, "the value '"+name+"'")
	}
	p.names.hide(at, len(name), values.At(0), s.number)
	// The region may be a graph, so that the uses so far in it were meant for these values too. The newest come first.
	for i, v := range values.All() {
		outer := member(earlier, i)
		for outer.Exists() && outer.IsUsed() && int(outer.FirstUse().User().Span().Start) > s.start {
			if v.Type() == p.Ctx.Unknown {
				v.SetType(outer.Type())
			} else if v.Type() != outer.Type() && !outer.FirstUse().User().Has(store.Opaque) {
				p.FailAtf(at, "'%s' has another type than the outer value that it hides, and is used above", name)
			}
			p.Editor.SetUse(outer.FirstUse(), v)
		}
	}
}

// overrulesDefinition gives an unused result the type of its first use, if its own comes from a loaded definition.
// C++ may infer another type than the definition tells, and more definitions must not make a file fail.
func (p *parser) overrulesDefinition(v store.Value, t *store.Type) bool {
	op := v.Definer()
	if p.refusesMisfits || v.IsUsed() || !op.Exists() || op.Has(store.Opaque|store.WrittenGeneric) || op.NumRegions() > 0 ||
		!p.kindOf(op.Name().Text).isLoaded() {
		return false
	}
	at := syntax.NameOffset(p.Text(), int(op.Span().Start))
	p.warnOfMisfit(op.Name().Text, at, "an opaque op", fmt.Sprintf("it gives '%s', but its result is used as '%s'", v.Type(), t))
	p.makeOpaque(op)
	v.SetType(t)
	return true
}

func (p *parser) resolveForward(key forwardKey, at int, v store.Value) {
	use, ok := p.names.forward[key]
	if !ok || use.at < p.scope().hidesFrom { // a use ahead of an opaque op never means a value in it
		return
	}
	if used := use.placeholder.Type(); v.Type() == p.Ctx.Unknown {
		v.SetType(used)
	} else if used != v.Type() && used != p.Ctx.Unknown && !p.overrulesDefinition(v, used) {
		p.failCertainly(diag.Errorf(p.place(at), "'%s' is defined as '%s', but was used as '%s'", key, v.Type(), used).
			Note(p.place(use.at), "it is used here"))
	}
	p.Editor.ReplaceUses(use.placeholder, v)
	delete(p.names.forward, key)
}

func (p *parser) failTwice(at, firstAt int, what string) {
	p.failCertainly(diag.Errorf(p.place(at), "%s is defined twice", what).Note(p.place(firstAt), "it is first defined here"))
}
