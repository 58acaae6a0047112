package llvm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// The orderings that some op forbids.
const (
	notAtomic      = "not_atomic"
	unordered      = "unordered"
	monotonic      = "monotonic"
	acquire        = "acquire"
	release        = "release"
	acquireRelease = "acq_rel"
)

func checkOrdering(op store.Op, name string, forbidden ...string) error {
	if ordering := common.CaseOf(op, name); slices.Contains(forbidden, ordering) {
		return fmt.Errorf("cannot have '%s' as its '%s'", ordering, name)
	}
	return nil
}

func checkAtomicType(t *store.Type) error {
	isNumber := t.Kind == store.IntegerType || t.Kind == store.FloatType
	if t.Is(pointerType) || isNumber && t.Width >= 8 && t.Width&(t.Width-1) == 0 {
		return nil
	}
	return fmt.Errorf("expected a pointer, or a number whose width is a power of 2 from 8 up, for an atomic access, but found '%s'", t)
}

func verifyLoad(op store.Op) error { return checkAccess(op, op.Result(0), release) }

func verifyStore(op store.Op) error { return checkAccess(op, op.Operand(0), acquire) }

func checkAccess(op store.Op, value store.Value, forbidden string) error {
	if ordering := op.Attr("ordering"); ordering == nil || ordering.Int == 0 {
		if op.Attr("syncscope") != nil {
			return errors.New("expected a 'syncscope' only on an atomic access")
		}
		return nil
	}
	if op.Attr(alignment) == nil {
		return errors.New("expected an 'alignment' on an atomic access")
	}
	return cmp.Or(checkAtomicType(value.Type()), checkOrdering(op, "ordering", forbidden, acquireRelease))
}

func verifyAtomicUpdate(op store.Op) error {
	kind, t := common.CaseOf(op, "bin_op"), op.Operand(1).Type()
	var fits bool
	switch {
	case kind == "xchg":
		fits = checkAtomicType(t) == nil
	case strings.HasPrefix(kind, "f"):
		fits = t.ElemOrSelf().Kind == store.FloatType && !t.IsScalable()
	default:
		fits = t.Kind == store.IntegerType && t.Width <= 64 && checkAtomicType(t) == nil
	}
	if !fits {
		return fmt.Errorf("cannot apply '%s' to '%s'", kind, t)
	}
	return checkOrdering(op, "ordering", notAtomic, unordered)
}

func verifyCompareExchange(op store.Op) error {
	return cmp.Or(
		checkAtomicType(op.Operand(2).Type()),
		checkOrdering(op, "success_ordering", notAtomic, unordered),
		checkOrdering(op, "failure_ordering", notAtomic, unordered, release, acquireRelease))
}
