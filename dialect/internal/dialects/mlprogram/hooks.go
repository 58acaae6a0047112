// Package mlprogram holds what the ml_program dialect keeps in code and not in its definitions.
package mlprogram

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const extern = "ml_program.extern"

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"ml_program.func":               common.DeclarableFunction(),
			"ml_program.subgraph":           common.DeclarableFunction(),
			"ml_program.return":             {Verify: common.VerifyReturn},
			"ml_program.output":             {Verify: common.VerifyReturn},
			"ml_program.global":             {Verify: verifyGlobal},
			"ml_program.global_load":        {Verify: verifyLoad, Names: nameAfterGlobal},
			"ml_program.global_load_const":  {Verify: verifyLoad, Names: nameAfterGlobal},
			"ml_program.global_load_graph":  {Verify: verifyLoad},
			"ml_program.global_store":       {Verify: verifyStore},
			"ml_program.global_store_graph": {Verify: verifyStore},
		},
		Attrs: map[string]syntax.Attr{extern: {Parse: parseExtern, Print: func(*syntax.Writer, *store.Attr) {}}},
		Directives: map[string]syntax.Directive{
			"SymbolVisibility":  {Parse: parseVisibility, Print: printVisibility},
			"TokenOrdering":     {Parse: parseOrdering, Print: printOrdering},
			"TypedInitialValue": {Parse: parseInitialValue, Print: printInitialValue},
		},
	}
}

// parseExtern takes the older spelling extern<type>, to which upstream gives no meaning.
func parseExtern(r *syntax.Reader, t *store.Type) *store.Attr {
	if r.AcceptByte('<') {
		r.Type()
		r.Expect(">")
	}
	t = cmp.Or(t, r.Ctx.None)
	return r.Ctx.Attr(&store.Attr{Kind: store.DialectAttr, Name: extern, Type: t, Elems: []*store.Attr{r.Ctx.TypeAttr(t)}})
}

func nameAfterGlobal(op store.Op, name func(store.Value, string)) {
	ref := op.Attr("global")
	if len(ref.Elems) > 0 {
		ref = ref.Elems[len(ref.Elems)-1]
	}
	name(op.Result(0), ref.Text)
}

func verifyGlobal(op store.Op) error {
	if op.Attr("is_mutable") == nil && op.Attr("value") == nil {
		return errors.New("expected an initial value, since the global is not mutable")
	}
	return nil
}

func verifyLoad(op store.Op) error {
	global, err := checkGlobal(op, op.Result(0))
	if global.Exists() && op.Is("ml_program.global_load_const") && global.Attr("is_mutable") != nil {
		return fmt.Errorf("cannot load the mutable %s as a constant", op.Attr("global"))
	}
	return err
}

func verifyStore(op store.Op) error {
	global, err := checkGlobal(op, op.Operand(0))
	if global.Exists() && global.Attr("is_mutable") == nil {
		return fmt.Errorf("cannot store to %s, which is not mutable", op.Attr("global"))
	}
	return err
}

// checkGlobal returns the global that op refers to, in the innermost table that has it, and checks its type against value.
func checkGlobal(op store.Op, value store.Value) (store.Op, error) {
	global, err := common.Resolve(op, op.Attr("global"), "ml_program.global")
	for outer := op.Parent(); err != nil && outer.Exists() && outer.Parent().Exists(); outer = outer.Parent() {
		if outer.HasTrait(ods.SymbolTable) {
			global, err = common.Resolve(outer, op.Attr("global"), "ml_program.global")
		}
	}
	if global.Exists() && global.Attr("type").IsKind(store.TypeAttr) {
		err = common.CheckType("the value", value.Type(), global.Attr("type").Value)
	}
	return global, err
}

func parseVisibility(r *syntax.Reader, args []*syntax.Slot) {
	words := []string{"public", "private", "nested"}
	args[0].Attr = r.Ctx.String(words[r.OneOf(words...)])
}

func printVisibility(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr == nil {
		w.Text("public")
	} else {
		w.Text(args[0].Attr.Text)
	}
}

func parseOrdering(r *syntax.Reader, args []*syntax.Slot) {
	r.Expect("ordering", "(")
	if r.AcceptByte('(') {
		r.Expect(")")
	} else {
		args[0].Operands = r.Operands()
	}
	r.Expect("->")
	args[1].Types = []*store.Type{r.Type()}
	r.Expect(")")
}

func printOrdering(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Text(" ordering(")
	w.Values(args[0].Values)
	if args[0].Values.Len() == 0 {
		w.Text("()")
	}
	w.Text(" -> ")
	w.Types(args[1].Types)
	w.Byte(')')
}

func parseInitialValue(r *syntax.Reader, args []*syntax.Slot) {
	if r.AcceptByte('(') {
		args[1].Attr = r.Attr()
		r.Expect(")")
	}
	args[0].Attr = r.Ctx.TypeAttr(r.ColonType())
}

func printInitialValue(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if value := args[1].Attr; value != nil {
		w.Byte('(')
		w.Attr(value)
		w.Byte(')')
	}
	w.ColonType(args[0].Attr.Value)
}
