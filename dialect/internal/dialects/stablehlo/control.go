package stablehlo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseWhile reads "(%a = %x) : types attributes {...} cond {...} do {...}". Both regions have the same arguments.
func parseWhile(r *syntax.Reader, s *syntax.State) {
	args, initial := r.Assignments()
	if len(args) > 0 {
		r.Expect(":")
		s.AddResults(r.Types()...)
	}
	s.Add(r.SetTypes(initial, s.Types)...)
	for i := range args {
		args[i].Type = s.Types[i]
	}
	r.AttrDictWithKeyword(s)
	for _, keyword := range []string{"cond", "do"} {
		r.Expect(keyword)
		s.AddRegion(r.Region(args))
	}
}

func printWhile(w *syntax.Writer, op store.Op) {
	cond, body := op.Region(0), op.Region(1)
	w.Shadow(cond, body.Entry().Args())
	w.Assignments(body.Entry().Args(), op.Operands())
	if op.NumOperands() > 0 {
		w.Text(" : ")
		w.TypesOf(op.Operands())
	}
	w.AttrDictWithKeyword(op)
	w.Newline()
	w.Text("cond ")
	w.Region(cond, syntax.HideEntryArgs)
	w.Text(" do ")
	w.Region(body, syntax.HideEntryArgs)
}

func haveSameTypes(a, b store.Range) bool { return slices.Equal(a.Types(), b.Types()) }

func fitsWhile(op store.Op) bool {
	return haveSameTypes(op.Operands(), op.Results()) &&
		haveSameTypes(op.Operands(), op.Region(0).Entry().Args()) && haveSameTypes(op.Operands(), op.Region(1).Entry().Args())
}

func nameWhile(op store.Op, name func(store.Value, string)) {
	for region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args().All() {
				name(arg, "iterArg")
			}
		}
	}
}

// checkReturned checks what a region returns, if it ends in a return.
func checkReturned(what string, region store.Region, wanted []*store.Type) error {
	if end := common.Terminator(region); end.Is(returnName) {
		return hlo.CheckCompatible(what, end.Operands(), wanted)
	}
	return nil
}

func verifyWhile(op store.Op) error {
	carried, cond, body := op.Operands().Types(), op.Region(0), op.Region(1)
	return cmp.Or(
		hlo.CheckCompatible("result", op.Results(), carried),
		hlo.CheckCompatible("condition argument", cond.Entry().Args(), carried),
		hlo.CheckCompatible("body argument", body.Entry().Args(), carried),
		checkReturned("condition result", cond, []*store.Type{hlo.Tensor(nil, op.Context().I1)}),
		checkReturned("body result", body, carried),
	)
}

func verifyBranches(op store.Op) error {
	results := op.Results().Types()
	for branch := range op.Regions() {
		if err := cmp.Or(common.CheckCount("branch arguments", branch.Entry().NumArgs(), 0), checkReturned("branch result", branch, results)); err != nil {
			return err
		}
	}
	return nil
}

func verifyComposite(op store.Op) error {
	name := op.Attr("name").Text
	if !strings.Contains(name, ".") || !syntax.IsIdentifier(name) || slices.Contains(strings.Split(name, "."), "") {
		return fmt.Errorf("expected a name with a namespace, such as \"my.op\", but found %s", op.Attr("name"))
	}
	function, err := common.Resolve(op, op.Attr("decomposition"), "func.func")
	return cmp.Or(err, common.CheckCall(op.Operands(), op.Results(), common.FunctionTypeOf(function)))
}
