package llvm

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	callee      = "callee"
	calleeType  = "var_callee_type"
	intrinsic   = "intrin"
	fastmath    = "fastmathFlags"
	bundleSizes = "op_bundle_sizes"
	bundleTags  = "op_bundle_tags"
)

// A callSite holds the operands of a call while it is read.
type callSite struct {
	pointer []syntax.Operand // of an indirect call
	args    []syntax.Operand
	bundles
}

// readCallee reads "@name(%a)" or "%pointer(%a)".
func readCallee(r *syntax.Reader, s *syntax.State) (site callSite) {
	if r.AtOperand() {
		site.pointer = r.OneOperand()
	} else {
		s.Set(callee, r.Ctx.SymbolRef(r.SymbolName()))
	}
	site.args = r.OperandsIn("()")
	return site
}

// readRest reads all from the variadic type to the signature, and adds the operands. passed holds those of each successor.
func (site *callSite) readRest(r *syntax.Reader, s *syntax.State, passed ...[]syntax.Operand) {
	if s.Name.Def.Attr(calleeType) != nil && r.Accept("vararg") {
		r.Expect("(")
		s.Set(calleeType, r.Ctx.TypeAttr(r.Type()))
		r.Expect(")")
	}
	site.bundles = readBundles(r)
	r.AttrDict(s)
	r.Expect(":")
	if site.pointer != nil {
		s.AddAs(r.Type(), site.pointer...)
		r.Expect(",")
	}
	sig := common.ReadCallSignature(r)
	if result := onlyResult(r, sig); result.Is(voidType) {
		r.FailAtf(sig.Results[0].At, "expected () for a call with no result, but found '%s'", result)
	} else if result != nil {
		s.AddResults(result)
	}
	sig.SetAttrs(r.Ctx, s)

	s.Add(r.SetTypes(site.args, common.TypesOf(sig.Args))...)
	segments := append(make([]int, 0, 4), len(s.Operands))
	for _, operands := range passed {
		s.Add(operands...)
		segments = append(segments, len(operands))
	}
	s.Add(site.operands...)
	r.SetSegments(s, append(segments, len(site.operands))...)
	site.setAttrs(r.Ctx, s)
}

func isIndirect(op store.Op) bool { return op.Attr(callee) == nil && !op.Is("llvm.call_intrinsic") }

// argsOf returns the arguments of a call, without the pointer to its callee.
func argsOf(op store.Op) store.Range {
	if isIndirect(op) {
		return op.OperandGroup(0).From(1)
	}
	return op.OperandGroup(0)
}

func writeCallee(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	if isIndirect(op) {
		w.Value(op.Operand(0))
	} else {
		w.SymbolName(op.Attr(callee).Text)
	}
	w.ValuesIn("()", argsOf(op))
}

// writeRest writes what readRest reads. shown names the attributes that the op has written.
func writeRest(w *syntax.Writer, op store.Op, shown ...string) {
	elided := append(make([]string, 0, 12), ods.OperandSegmentSizes, bundleSizes, bundleTags, common.ArgAttrs, common.ResultAttrs)
	if op.Def().Attr(calleeType) != nil {
		writeClause(w, "vararg", op.Attr(calleeType))
		elided = append(elided, calleeType)
	}
	if op.Attr(bundleSizes).Len() > 0 {
		w.Byte(' ')
		printBundles(w, op, nil)
	}
	if flags := op.Attr(fastmath); flags.Is("llvm.fastmath") && flags.Elems[0].Int == 0 && op.Def().IsInherent(fastmath) {
		elided = append(elided, fastmath)
	}
	w.AttrDict(op, append(elided, shown...)...)
	w.Text(" : ")
	if isIndirect(op) {
		w.Type(op.Operand(0).Type())
		w.Text(", ")
	}
	common.WriteCallSignature(w, op, argsOf(op).Types(), op.Results().Types())
}

func parseCall(r *syntax.Reader, s *syntax.State) {
	readKeyword(r, s, convention)
	readKeyword(r, s, tailCall)
	site := readCallee(r, s)
	site.readRest(r, s)
}

func printCall(w *syntax.Writer, op store.Op) {
	writeKeyword(w, op, convention, "ccc")
	writeKeyword(w, op, tailCall, "none")
	writeCallee(w, op)
	writeRest(w, op, convention, tailCall, callee)
}

func parseInvoke(r *syntax.Reader, s *syntax.State) {
	readKeyword(r, s, convention)
	site := readCallee(r, s)
	r.Expect("to")
	normal, normalOperands := r.SuccessorWithOperands()
	r.Expect("unwind")
	unwind, unwindOperands := r.SuccessorWithOperands()
	s.Successors = append(s.Successors, normal, unwind)
	site.readRest(r, s, normalOperands, unwindOperands)
}

func printInvoke(w *syntax.Writer, op store.Op) {
	writeKeyword(w, op, convention, "ccc")
	writeCallee(w, op)
	for i, keyword := range [...]string{" to ", " unwind "} {
		w.Text(keyword)
		w.SuccessorWithOperands(op.Successor(i), groupAfterFirst(op, i))
	}
	writeRest(w, op, convention, callee)
}

func parseIntrinsicCall(r *syntax.Reader, s *syntax.State) {
	s.Set(intrinsic, r.Ctx.String(r.Quoted()))
	site := callSite{args: r.OperandsIn("()")}
	site.readRest(r, s)
}

func printIntrinsicCall(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	w.Quoted(op.Attr(intrinsic).Text)
	w.ValuesIn("()", argsOf(op))
	writeRest(w, op, intrinsic)
}

// fitsCall reports whether each dictionary in arg_attrs and res_attrs has a type in the signature to be written after.
func fitsCall(op store.Op) bool {
	fits := func(name string, count int) bool { return op.Attr(name).Len() == 0 || op.Attr(name).Len() == count }
	return fits(common.ArgAttrs, argsOf(op).Len()) && fits(common.ResultAttrs, op.NumResults())
}

func verifyIntrinsicCall(op store.Op) error {
	if name := op.Attr(intrinsic).Text; !strings.HasPrefix(name, "llvm.") {
		return fmt.Errorf("expected the name of an intrinsic, which starts with 'llvm.', but found %q", name)
	}
	return verifyBundles(op)
}

func verifyCallSite(op store.Op) error {
	if isIndirect(op) && (op.OperandGroup(0).Len() == 0 || !mayBePointer(op.Operand(0).Type())) {
		return errors.New("expected a 'callee' or a pointer to call, but found neither")
	}
	return verifyBundles(op)
}

// mayBePointer also holds for a type that is unknown or kept as text.
func mayBePointer(t *store.Type) bool {
	return t.Is(pointerType) || t.Kind == store.UnknownType || t.Kind == store.OpaqueType
}

func verifyCall(op store.Op) error {
	if err := verifyCallSite(op); err != nil || isIndirect(op) {
		return err
	}
	target, err := common.Resolve(op, op.Attr(callee), funcOp, "llvm.mlir.ifunc", "llvm.mlir.alias")
	t := typeOfFunc(target)
	if t == nil {
		return err
	}
	var few [8]*store.Type
	args, inputs := argsOf(op), appendInputs(few[:0], t)
	if isVariadic(t) {
		if op.Attr(calleeType) == nil {
			return fmt.Errorf("expected 'vararg(%s)', since the callee is variadic", t)
		}
		args = args.Slice(0, len(inputs))
	}
	return cmp.Or(
		common.CheckTypes("operand", args, inputs, "the callee"),
		common.CheckTypes("result", op.Results(), resultsOf(t), "the callee"))
}

func verifyInvoke(op store.Op) error {
	if err := verifyCallSite(op); err != nil {
		return err
	}
	if first := op.Successor(1).First(); first.Exists() && first.Def() != nil && !first.Is("llvm.landingpad") {
		return fmt.Errorf("expected the block to unwind to to start with 'llvm.landingpad', but found '%s'", first.Name().Text)
	}
	return verifyWeights(op)
}
