package linalg

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const dimensions = "dimensions"

// A combiner is linalg.map or linalg.reduce. A body of one op on the arguments has a short form, as in { arith.addf }.
type combiner struct{ reduces bool }

func (c combiner) hooks(verify func(store.Op) error, result string) syntax.Op {
	return syntax.Op{Parse: c.parse, Print: c.print, Verify: verify, Effects: effects, Names: names(result, "init")}
}

// shortBody returns the body that a short form stands for. A map leaves out the output, and a reduction takes it first.
func (c combiner) shortBody(ctx *store.Context, args []*store.Type, name string, attrs *store.Attr) *body {
	b := &body{ctx: ctx, args: args}
	if len(args) == 0 {
		b.failf("expected an output, but found no operands")
		return b
	}
	var operands []scalar
	if c.reduces {
		operands = append(operands, b.output())
	}
	for input := range b.output() {
		operands = append(operands, input)
	}
	b.yielded = b.add(name, b.typeOf(b.output()), operands...)
	b.steps[0].attrs = attrs
	return b
}

func (c combiner) parse(r *syntax.Reader, s *syntax.State) {
	var payload string
	var payloadAttrs *store.Attr
	if r.AcceptByte('{') {
		payload, payloadAttrs = r.Keyword(), r.OptionalDict()
		r.Expect("}")
	}
	inputs, outputs := readOperands(r, s)
	switch {
	case c.reduces && inputs != outputs:
		r.FailAtf(s.At, "expected an output for each of the %d inputs, but found %d", inputs, outputs)
	case c.reduces:
		readIntList(r, s, dimensions)
	case outputs != 1:
		r.FailAtf(s.At, "expected one output, but found %d", outputs)
	}
	addTensorResults(s, outputs)
	r.AttrDict(s)
	if payload != "" {
		c.shortBody(r.Ctx, writtenArguments(s), payload, payloadAttrs).imply(r, s)
		return
	}
	var args []syntax.Argument
	r.Delimited("()", func() { args = append(args, r.Argument(true)) })
	s.AddRegion(r.Region(args))
}

func (c combiner) print(w *syntax.Writer, op store.Op) {
	region := op.Region(0)
	args, payload := region.Entry().Args(), region.Entry().First()
	isShort := payload.NumOperands() > 0 && syntax.IsIdentifier(payload.Name().Text) &&
		c.shortBody(op.Context(), args.Types(), payload.Name().Text, payload.Attrs()).matches(region)
	if isShort {
		w.Text(" { ", payload.Name().Text)
		w.AttrDict(payload, defaultFastMath(payload)...)
		w.Text(" }")
	}
	writeOperands(w, op)
	if c.reduces {
		writeIntList(w, op, dimensions)
		w.AttrDict(op, dimensions)
	} else {
		w.AttrDict(op)
	}
	if isShort {
		return
	}
	w.Indent(1)
	w.Newline()
	w.Byte('(')
	w.List(args.Len(), func(i int) { w.Argument(args.At(i), nil) })
	w.Text(") ")
	w.Region(region, syntax.HideEntryArgs)
	w.Indent(-1)
}

// defaultFastMath names the op's fast-math flags if reading would fill them in.
func defaultFastMath(op store.Op) []string {
	if op.Def() == nil {
		return nil
	}
	for _, entry := range constraint.WithDefaults(op.Context(), op.Def(), nil).Entries {
		if entry.Value.Is("arith.fastmath") && op.Attr(entry.Name) == entry.Value {
			return []string{entry.Name}
		}
	}
	return nil
}

func verifyMap(op store.Op) error {
	output := op.Operand(op.NumOperands() - 1)
	for _, input := range op.Operands().All() {
		if err := checkShape("the input", input, shapeOf(output)); err != nil {
			return err
		}
	}
	return checkStructured(op)
}

func verifyReduce(op store.Op) error {
	inputs, outputs := operandsOf(op)
	if inputs.Len() == 0 || inputs.Len()*2 != op.NumOperands() {
		return fmt.Errorf("expected as many outputs as inputs, and at least one, but found %d operands", op.NumOperands())
	}
	shape := shapeOf(inputs.At(0))
	kept, err := withoutDimensions(shape, op.Attr(dimensions))
	for i := 0; err == nil && i < inputs.Len(); i++ {
		err = cmp.Or(checkShape("the input", inputs.At(i), shape), checkShape("the output", outputs.At(i), kept))
	}
	return cmp.Or(err, checkStructured(op))
}

func withoutDimensions(shape []int64, list *store.Attr) (kept []int64, err error) {
	dropped, err := dimensionSet(dimensions, common.Ints(list), len(shape))
	if err != nil {
		return nil, err
	}
	for i, size := range shape {
		if !dropped[i] {
			kept = append(kept, size)
		}
	}
	return kept, nil
}
