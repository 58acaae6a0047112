package convert

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A policy is what the user says about a conversion, bound to one module. It serves one goroutine.
type policy struct {
	*pattern.Step
	machine compiled.Machine // nil if the step has only TypePairs
	builder edit.Builder
	pairs   map[*store.Type]*store.Type // from TypePairs
}

func newPolicy(ctx context.Context, p *compiled.Program, m *store.Module, functions *edit.Functions) (*policy, error) {
	pairs, err := readPairs(p.Step, m)
	result := &policy{Step: p.Step, pairs: pairs}
	if p.NewMachine != nil {
		result.machine = p.NewMachine(ctx, m)
		result.machine.Call().SetFunctions(functions)
	}
	return result, err
}

// CheckPairs returns an error if one of the step's TypePairs is not two types.
func CheckPairs(step *pattern.Step, dialects syntax.Dialects) error {
	_, err := readPairs(step, literal.Scratch(dialects))
	return err
}

func readPairs(step *pattern.Step, m *store.Module) (map[*store.Type]*store.Type, error) {
	pairs := map[*store.Type]*store.Type{}
	for _, pair := range step.TypePairs {
		var types [2]*store.Type
		for i, text := range pair {
			value, fault := literal.Parse(m, pattern.Type, text, diag.Span{})
			if fault != nil {
				return nil, fmt.Errorf("cannot convert '%s' to '%s': '%s' is not a valid type", pair[0], pair[1], text)
			}
			types[i] = value.Type
		}
		pairs[types[0]] = cmp.Or(pairs[types[0]], types[1])
	}
	return pairs, nil
}

// newForm returns what the first rule that holds makes of t, or nil. Messages point to an op that has the type.
func (p *policy) newForm(t *store.Type, at store.Op) (*store.Type, error) {
	for _, rule := range p.Rules {
		result, holds, err := p.machine.Evaluate(rule, at, nil, native.Handle{Kind: pattern.Type, Type: t})
		if holds || err != nil {
			return result.Type, err
		}
	}
	return p.pairs[t], nil
}

func (p *policy) keeps(op store.Op) (bool, error) {
	_, holds, err := p.machine.Evaluate(p.Keep, op, nil, native.Handle{Kind: pattern.Op, Op: op})
	return holds, err
}

// cast creates ops at a point that make a value of another type from v. They get the location of owner.
func (p *policy) cast(editor *store.Editor, owner store.Op, at store.Point, v store.Value, to *store.Type) (store.Value, error) {
	p.builder.Begin(editor, owner)
	p.builder.Enter(at)
	args := []native.Handle{{Kind: pattern.Value, Value: v}, {Kind: pattern.Type, Type: to}}
	result, _, err := p.machine.Evaluate(p.Cast, owner, &p.builder, args...)
	if err != nil {
		return store.Value{}, err
	}
	if err := p.builder.CheckValue(result.Value); err != nil {
		return store.Value{}, diag.Errorf(p.Cast.Span, "the result of %s cannot be used: %v", p.Cast, err)
	}
	if got := result.Value.Type(); got != to {
		return store.Value{}, diag.Errorf(p.Cast.Span, "%s was asked to make '%s' from '%s', but returned '%s'", p.Cast, to.Brief(), v.Type().Brief(), got.Brief()).
			Note(owner.Place(), "the value to cast is from this '%s'", owner.Name().Text)
	}
	p.builder.End()
	editor.Origin.Statement = 0 // the edits that follow are the step's own
	return result.Value, nil
}
