// Package async holds what the async dialect keeps in code and not in its definitions.
package async

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	tokenType = "async.token"
	valueType = "async.value"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	function := common.Function()
	function.Verify = verifyFunction
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"async.await":   {Verify: verifyAwait},
			"async.call":    {Verify: verifyCall},
			"async.execute": {Parse: parseExecute, Print: printExecute, Verify: verifyExecute},
			"async.func":    function,
			"async.return":  {Verify: verifyReturn},
		},
		Types:      map[string]syntax.Type{valueType: {Format: "`<` $valueType `>`"}},
		Directives: map[string]syntax.Directive{"AwaitResultType": {Parse: parseAwaited, Print: printAwaited}},
	}
}

// payloads returns the types that the values among types hold.
func payloads(types []*store.Type) []*store.Type {
	var held []*store.Type
	for _, t := range types {
		if t.Is(valueType) {
			held = append(held, t.Params[0].Value)
		}
	}
	return held
}

func parseAwaited(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Types = []*store.Type{r.Type()}
	args[1].Types = payloads(args[0].Types)
}

func printAwaited(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Types(args[0].Types) }

func verifyAwait(op store.Op) error {
	return common.CheckTypes("result", op.Results(), payloads(op.Operands().Types()), "what is awaited")
}

func verifyFunction(op store.Op) error {
	if err := common.VerifyDeclarable(op); err != nil {
		return err
	}
	results := common.FunctionTypeOf(op).Results
	if len(results) == 0 {
		return errors.New("expected at least one result, but found none")
	}
	for i, t := range results {
		if !t.Is(valueType) && (i > 0 || !t.Is(tokenType)) {
			return fmt.Errorf("expected results that are async values, perhaps after one token, but found '%s'", t)
		}
	}
	return nil
}

func verifyReturn(op store.Op) error {
	if t := common.FunctionTypeOf(op.Parent()); t != nil {
		return common.CheckTypes("operand", op.Operands(), payloads(t.Results), "the results of the function")
	}
	return nil
}

func verifyCall(op store.Op) error {
	callee, err := common.Resolve(op, op.Attr("callee"), "async.func")
	return cmp.Or(err, common.CheckCall(op.Operands(), op.Results(), common.FunctionTypeOf(callee)))
}

func parseExecute(r *syntax.Reader, s *syntax.State) {
	token := r.Ctx.DialectType(tokenType)
	if r.Peek() == '[' {
		s.AddAs(token, r.OperandsIn("[]")...)
	}
	var args []syntax.Argument
	r.OptionalDelimited("()", func() {
		operand := r.Operand()
		r.Expect("as")
		arg := r.Argument(false)
		if !arg.Type.Is(valueType) {
			r.FailAtf(arg.At, "expected an '!async.value', but found '%s'", arg.Type)
		}
		s.AddAs(arg.Type, operand)
		arg.Type = arg.Type.Params[0].Value
		args = append(args, arg)
	})
	s.AddResults(token)
	s.AddResults(r.OptionalArrowTypes()...)
	r.AttrDictWithKeyword(s)
	r.SetSegments(s, len(s.Operands)-len(args), len(args))
	s.AddRegion(r.Region(args))
}

func printExecute(w *syntax.Writer, op store.Op) {
	if dependencies := op.OperandGroup(0); dependencies.Len() > 0 {
		w.Byte(' ')
		w.ValuesIn("[]", dependencies)
	}
	if operands := op.OperandGroup(1); operands.Len() > 0 {
		w.Text(" (")
		w.List(operands.Len(), func(i int) {
			w.Value(operands.At(i))
			w.Text(" as ")
			w.Value(op.Region(0).Entry().Arg(i))
			w.Text(": ")
			w.Type(operands.At(i).Type())
		})
		w.Byte(')')
	}
	w.OptionalArrowTypes(op.Results().From(1).Types())
	w.AttrDictWithKeyword(op, ods.OperandSegmentSizes)
	w.Byte(' ')
	w.Region(op.Region(0), syntax.HideEntryArgs)
}

func verifyExecute(op store.Op) error {
	yield, err := common.Ending(op.Region(0), "async.yield", "the body")
	if err != nil {
		return err
	}
	operands := op.OperandGroup(1)
	return cmp.Or(
		common.CheckCount("block arguments, one for each operand", yield.Block().NumArgs(), operands.Len()),
		common.CheckTypes("block argument", yield.Block().Args(), payloads(operands.Types()), "the operands"),
		common.CheckTypes("yielded value", yield.Operands(), payloads(op.Results().Types()), "the results"))
}
