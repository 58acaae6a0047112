package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	kernelFlag     = "gpu.kernel"
	workgroupCount = "workgroup_attributions"
	workgroupAttrs = "workgroup_attrib_attrs"
	privateAttrs   = "private_attrib_attrs"
)

// readAttributions reads "keyword(%a : t, ...)", if that is next. These are buffers among the arguments of the body.
func readAttributions(r *syntax.Reader, keyword string, withAttrs bool) (args []syntax.Argument) {
	if r.Accept(keyword) {
		r.Delimited("()", func() { args = append(args, r.Argument(withAttrs)) })
	}
	return args
}

// writeAttributions writes the workgroup and private buffers, which are the arguments of the body from first on.
func writeAttributions(w *syntax.Writer, op store.Op, first int) {
	buffers := op.Region(0).Entry().Args().From(first)
	write := func(keyword string, values store.Range, attrsName string) {
		if values.Len() == 0 {
			return
		}
		attrs := op.Attr(attrsName)
		w.Text(" ", keyword, "(")
		w.List(values.Len(), func(i int) {
			w.Value(values.At(i))
			w.ColonType(values.At(i).Type())
			if op.Def().IsInherent(attrsName) && i < attrs.Len() {
				w.OptionalEntries(" ", attrs.Elems[i].Entries)
			}
		})
		w.Byte(')')
	}
	write("workgroup", buffers.Slice(0, numWorkgroup(op)), workgroupAttrs)
	write("private", buffers.From(numWorkgroup(op)), privateAttrs)
}

func numWorkgroup(op store.Op) int {
	if count := op.Attr(workgroupCount); count.IsKind(store.IntegerAttr) {
		return int(count.Int)
	}
	return 0
}

func fitsAttributions(op store.Op) bool { return op.Attr(workgroupCount).IsIntOf(op.Context().I64) }

// checkAttributions checks that the body has the workgroup buffers, after first other arguments.
func checkAttributions(op store.Op, first int) error {
	if a := op.Attr(workgroupCount); a != nil && a.Kind != store.IntegerAttr {
		return fmt.Errorf("expected an integer as '%s', but found %s", workgroupCount, a)
	}
	found, count := op.Region(0).Entry().NumArgs(), numWorkgroup(op)
	if count < 0 || found-first < count {
		return fmt.Errorf("expected %d arguments and %d workgroup buffers in the body, but found %d in all", first, count, found)
	}
	return nil
}

func parseFunc(r *syntax.Reader, s *syntax.State) {
	s.Set(common.SymbolName, r.Ctx.String(r.SymbolName()))
	sig := common.ReadSignature(r, false)
	if len(sig.EntryArgs()) < len(sig.Args) {
		r.FailAtf(sig.Args[0].At, "expected a name for each argument of a gpu.func")
	}
	s.Set(common.FunctionType, r.Ctx.TypeAttr(sig.Type(r.Ctx)))
	sig.SetAttrs(r.Ctx, s)
	workgroup := readAttributions(r, "workgroup", true)
	private := readAttributions(r, "private", true)
	s.Set(workgroupCount, r.Ctx.Int(r.Ctx.I64, int64(len(workgroup))))
	s.Set(workgroupAttrs, common.AttrsOf(r.Ctx, workgroup))
	s.Set(privateAttrs, common.AttrsOf(r.Ctx, private))
	if r.Accept("kernel") {
		s.Set(kernelFlag, r.Ctx.Unit)
	}
	r.AttrDictWithKeyword(s)
	s.AddRegion(r.Region(slices.Concat(sig.Args, workgroup, private)))
}

func printFunc(w *syntax.Writer, op store.Op) {
	t := common.FunctionTypeOf(op)
	w.Byte(' ')
	w.SymbolName(op.Attr(common.SymbolName).Text)
	common.WriteSignature(w, op, t.Inputs, t.Results, false)
	writeAttributions(w, op, len(t.Inputs))
	if op.Attr(kernelFlag) != nil {
		w.Text(" kernel")
	}
	common.WriteFunctionAttrs(w, op, kernelFlag, workgroupCount, workgroupAttrs, privateAttrs)
	common.WriteBody(w, op)
}

func fitsFunc(op store.Op) bool {
	flag := op.Attr(kernelFlag)
	return op.Attr(common.SymbolName).IsKind(store.StringAttr) && (flag == nil || flag.Kind == store.UnitAttr) && fitsAttributions(op)
}

func verifyFunc(op store.Op) error {
	t := common.FunctionTypeOf(op)
	switch {
	case t == nil:
		return errors.New("expected a function type in 'function_type'")
	case op.Region(0).IsEmpty():
		return errors.New("expected a body, but found none")
	case op.Attr(kernelFlag).IsKind(store.UnitAttr) && len(t.Results) > 0:
		return fmt.Errorf("expected no results for a kernel, but found %d", len(t.Results))
	}
	args := op.Region(0).Entry().Args().Slice(0, len(t.Inputs))
	return cmp.Or(common.CheckTypes("entry argument", args, t.Inputs, "the signature"), checkAttributions(op, len(t.Inputs)))
}
