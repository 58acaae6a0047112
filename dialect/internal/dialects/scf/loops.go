package scf

import (
	"cmp"
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// numBounds is how many operands of scf.for come ahead of its initial values.
const numBounds = 3

func parseFor(r *syntax.Reader, s *syntax.State) {
	unsigned := r.Accept("unsigned")
	args := append(make([]syntax.Argument, 0, 4), r.ArgumentName())
	var bounds [numBounds]syntax.Operand
	for i, lead := range [...]string{"=", "to", "step"} {
		r.Expect(lead)
		bounds[i] = r.Operand()
	}
	var carried []syntax.Argument
	var initial []syntax.Operand
	if r.Accept("iter_args") {
		carried, initial = readCarried(r, s)
	}
	args[0].Type = r.Ctx.Index
	if r.AcceptByte(':') {
		args[0].Type = r.Type()
	}
	s.AddAs(args[0].Type, bounds[:]...)
	s.Add(initial...)
	s.AddRegion(r.Region(append(args, carried...)))
	r.AttrDict(s)
	if unsigned {
		s.Set("unsignedCmp", r.Ctx.Unit)
	}
}

func printFor(w *syntax.Writer, op store.Op) {
	if op.Attr("unsignedCmp") != nil {
		w.Text(" unsigned")
	}
	args := op.Region(0).Entry().Args()
	w.Byte(' ')
	w.Value(args.At(0))
	for i, lead := range [...]string{" = ", " to ", " step "} {
		w.Text(lead)
		w.Value(op.Operand(i))
	}
	writeCarried(w, op, "iter_args", args.From(1), op.Operands().From(numBounds))
	if t := args.At(0).Type(); t.Kind != store.IndexType {
		w.Byte(' ')
		w.ColonType(t)
	}
	common.WriteImplicitBody(w, op.Region(0))
	w.AttrDict(op, "unsignedCmp")
}

func verifyFor(op store.Op) error {
	initial, body := op.Operands().From(numBounds), op.Region(0)
	if err := cmp.Or(common.CheckLike("result", op.Results(), initial, "the initial values"), common.CheckYield(op, body, yield, "the body")); err != nil {
		return err
	}
	args := body.Entry().Args()
	if args.Len() == 0 {
		return errors.New("expected the induction variable as the first argument of the body, but found no arguments")
	}
	return cmp.Or(
		common.CheckType("the induction variable", args.At(0).Type(), op.Operand(0).Type()),
		common.CheckLike("loop-carried argument", args.From(1), initial, "the initial values"))
}

func verifyWhile(op store.Op) error {
	condition, err := common.Ending(op.Region(0), "scf.condition", "the 'before' region")
	if err != nil {
		return err
	}
	next, err := common.Ending(op.Region(1), yield, "the 'after' region")
	if err != nil {
		return err
	}
	return cmp.Or(
		common.CheckLike("'before' argument", condition.Block().Args(), op.Operands(), "the initial values"),
		common.CheckLike("forwarded value", condition.Operands().From(1), op.Results(), "the results"),
		common.CheckLike("'after' argument", next.Block().Args(), op.Results(), "the results"),
		common.CheckLike("yielded value", next.Operands(), op.Operands(), "the initial values"))
}
