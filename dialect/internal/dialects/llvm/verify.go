package llvm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// verifier returns the check of an op that has no other hooks, or nil.
func verifier(name string) func(store.Op) error {
	switch strings.TrimPrefix(name, "llvm.") {
	case "sext", "zext":
		return verifyExtension
	case "bitcast":
		return verifyBitcast
	case "mlir.constant":
		return verifyConstant
	case "atomicrmw":
		return verifyAtomicUpdate
	case "cmpxchg":
		return verifyCompareExchange
	case "fence":
		return func(op store.Op) error { return checkOrdering(op, "ordering", notAtomic, unordered, monotonic) }
	case "intr.masked.gather":
		return func(op store.Op) error { return checkPointers(op.Operand(0).Type(), op.Result(0).Type()) }
	case "intr.masked.scatter":
		return func(op store.Op) error { return checkPointers(op.Operand(1).Type(), op.Operand(0).Type()) }
	case "intr.vector.insert":
		return func(op store.Op) error { return checkVectorBits(op.Operand(0).Type(), op.Operand(1).Type()) }
	case "intr.vector.extract":
		return func(op store.Op) error { return checkVectorBits(op.Operand(0).Type(), op.Result(0).Type()) }
	case "dso_local_equivalent":
		return func(op store.Op) error { return checkFunctions(op, op.Attr("function_name")) }
	case "blockaddress":
		return func(op store.Op) error { return checkFunctions(op, op.Attr("block_addr").Param("function")) }
	case "mlir.global_ctors":
		return func(op store.Op) error { return checkFunctionTable(op, op.Attr("ctors")) }
	case "mlir.global_dtors":
		return func(op store.Op) error { return checkFunctionTable(op, op.Attr("dtors")) }
	}
	return nil
}

func verifyExtension(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch {
	case from.WithElem(to.ElemOrSelf()) != to:
		return common.CannotCast(from, to, "both must have the same shape")
	case from.ElemOrSelf().Width >= to.ElemOrSelf().Width:
		return common.CannotCast(from, to, "the result must be wider")
	}
	return nil
}

func verifyBitcast(op store.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch isPointer := from.ElemOrSelf().Is(pointerType); {
	case isPointer != to.ElemOrSelf().Is(pointerType):
		return common.CannotCast(from, to, "both or neither must be pointers")
	case isPointer && from.Kind != to.Kind:
		return common.CannotCast(from, to, "both or neither must be vectors")
	case isPointer && from.ElemOrSelf() != to.ElemOrSelf():
		return common.CannotCast(from, to, "both must have the same address space")
	}
	return nil
}

func checkPointers(pointers, values *store.Type) error {
	return common.CheckType("the pointers", pointers, values.WithElem(pointers.ElemOrSelf()))
}

func checkVectorBits(vectors ...*store.Type) error {
	const mostBits = 1 << 17
	for _, t := range vectors {
		if width := int64(t.ElemOrSelf().Width); width > 0 && t.NumElements() > mostBits/width {
			return fmt.Errorf("expected a vector of at most %d bits, but found '%s'", mostBits, t)
		}
	}
	return nil
}

func checkFunctions(op store.Op, refs ...*store.Attr) error {
	for _, ref := range refs {
		if !ref.IsKind(store.SymbolRefAttr) {
			continue
		}
		if _, err := common.Resolve(op, ref, funcOp, "llvm.mlir.alias"); err != nil {
			return err
		}
	}
	return nil
}

func checkFunctionTable(op store.Op, functions *store.Attr) error {
	return cmp.Or(
		common.CheckCount("priorities, one for each function", op.Attr("priorities").Len(), functions.Len()),
		common.CheckCount("entries in 'data', one for each function", op.Attr("data").Len(), functions.Len()),
		checkFunctions(op, functions.Elems...))
}

func verifyModuleLevel(op store.Op) error {
	if parent := op.Parent(); parent.Exists() && parent.Def() != nil && !parent.HasTrait(ods.SymbolTable) {
		return fmt.Errorf("expected to be directly in a module, but found '%s' around it", parent.Name().Text)
	}
	return nil
}

func verifyWeights(op store.Op) error {
	if weights := op.Attr("branch_weights"); weights.Len() > 0 {
		return common.CheckCount("branch weights", weights.Len(), op.NumSuccessors())
	}
	return nil
}
