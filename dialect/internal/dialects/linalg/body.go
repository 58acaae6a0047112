package linalg

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A body is the plan of a region that an op's syntax hides. It can be built, or compared with a region that exists.
// After a fault it takes further steps without complaint, so formulas need no checks.
type body struct {
	ctx     *store.Context
	args    []*store.Type
	steps   []step
	yielded scalar
	fault   error
}

// A scalar is the position of a value of a body: the arguments come first, then the result of each step.
type scalar int

// A step is an op with one result.
type step struct {
	name     string
	operands []scalar
	result   *store.Type
	attrs    *store.Attr // those that differ from the defaults; may be nil
}

func (b *body) typeOf(v scalar) *store.Type {
	if int(v) < len(b.args) {
		return b.args[v]
	}
	return b.steps[int(v)-len(b.args)].result
}

// output returns the last argument.
func (b *body) output() scalar { return scalar(len(b.args) - 1) }

func (b *body) add(name string, result *store.Type, operands ...scalar) scalar {
	b.steps = append(b.steps, step{name: name, operands: operands, result: result})
	return scalar(len(b.args) + len(b.steps) - 1)
}

// addNullary adds an op that has no operands and one attribute.
func (b *body) addNullary(name string, result *store.Type, attr string, value *store.Attr) scalar {
	v := b.add(name, result)
	b.steps[len(b.steps)-1].attrs = b.ctx.EmptyDict.With(attr, value)
	return v
}

func (b *body) failf(format string, args ...any) scalar {
	if b.fault == nil {
		b.fault = fmt.Errorf(format, args...)
	}
	return 0
}

func (b *body) fullAttrs(name *store.OpName, s *step) *store.Attr {
	if s.attrs == nil || name.Def == nil {
		return cmp.Or(s.attrs, constraint.Defaults(b.ctx, name))
	}
	return constraint.WithDefaults(b.ctx, name.Def, s.attrs)
}

// build returns the region, whose ops all have that place and location.
func (b *body) build(e *store.Editor, place store.Span, locOf store.Op, flags store.Flags) store.Region {
	region, block := e.NewRegion(), e.NewBlock(b.args)
	e.AppendBlock(region, block)
	values := block.Args().AppendTo(make([]store.Value, 0, 16))
	appendOp := func(s *step, results ...*store.Type) store.Op {
		operands := make([]store.Value, 0, 4)
		for _, operand := range s.operands {
			operands = append(operands, values[operand])
		}
		name := b.ctx.OpName(s.name)
		op := e.Append(block, &store.OpState{Name: name, Operands: operands, Types: results, Attrs: b.fullAttrs(name, s), LocOf: locOf, Span: place})
		op.Set(flags)
		return op
	}
	for i := range b.steps {
		values = append(values, appendOp(&b.steps[i], b.steps[i].result).Result(0))
	}
	appendOp(&step{name: yield, operands: []scalar{b.yielded}})
	return region
}

// imply gives the op that is being read its body.
func (b *body) imply(r *syntax.Reader, s *syntax.State) {
	if b.fault != nil {
		r.FailAtf(s.At, "'%s' is not valid: %v", s.Name.Text, b.fault)
	}
	s.AddRegion(b.build(r.Editor, store.Span{Start: uint32(s.At), End: uint32(s.At)}, store.Op{}, store.Implicit))
}

// complete gives the op that is being created its body.
func (b *body) complete(e *store.Editor, s *store.OpState) error {
	if b.fault == nil {
		s.Regions = append(s.Regions, b.build(e, s.Span, s.LocOf, 0))
	}
	return b.fault
}

// matches reports whether a region, which has the right arguments, is what build would give.
func (b *body) matches(region store.Region) bool {
	if b.fault != nil {
		return false
	}
	values := region.Entry().Args().AppendTo(make([]store.Value, 0, 16))
	is := func(op store.Op, s *step, results int) bool {
		if !op.Exists() || !op.Is(s.name) || op.Has(store.Opaque) || op.Props() != nil || op.NumOperands() != len(s.operands) ||
			op.NumResults() != results || op.NumRegions()+op.NumSuccessors() > 0 {
			return false
		}
		for i, operand := range s.operands {
			if op.Operand(i) != values[operand] {
				return false
			}
		}
		return op.Attrs() == b.fullAttrs(op.Name(), s)
	}
	op := region.Entry().First()
	for i := range b.steps {
		if !is(op, &b.steps[i], 1) || op.Result(0).Type() != b.steps[i].result {
			return false
		}
		values, op = append(values, op.Result(0)), op.Next()
	}
	return is(op, &step{name: yield, operands: []scalar{b.yielded}}, 0)
}
