package common

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// CheckCount checks the number of something. what is plural, as in "indices".
func CheckCount(what string, found, wanted int) error {
	if found != wanted {
		return fmt.Errorf("expected %d %s, but found %d", wanted, what, found)
	}
	return nil
}

// CheckType checks one type. what names its holder, as in "the result".
func CheckType(what string, found, wanted *store.Type) error {
	if !SameType(found, wanted) {
		return fmt.Errorf("expected %s to have type '%s', but found '%s'", what, wanted, found)
	}
	return nil
}

// SameType reports whether two types are equal, or may be because one is that of an opaque op's result
// or both are kept as text.
func SameType(a, b *store.Type) bool {
	return a == b || a.Kind == store.UnknownType || b.Kind == store.UnknownType
}

// CheckTypes checks that the values have the types. what is singular, as in "operand", and source is where the types are from.
func CheckTypes(what string, values store.Range, wanted []*store.Type, source string) error {
	return checkEach(what, values, len(wanted), func(i int) *store.Type { return wanted[i] }, source)
}

// CheckLike is like CheckTypes, with the types of other values.
func CheckLike(what string, values, wanted store.Range, source string) error {
	return checkEach(what, values, wanted.Len(), func(i int) *store.Type { return wanted.At(i).Type() }, source)
}

func checkEach(what string, values store.Range, count int, wanted func(int) *store.Type, source string) error {
	if values.Len() != count {
		return fmt.Errorf("expected %s to match %s, but found %d", phrase.Count(count, what), source, values.Len())
	}
	for i := range count {
		if found := values.At(i).Type(); !SameType(found, wanted(i)) {
			return fmt.Errorf("expected %s #%d to have type '%s' to match %s, but found '%s'", what, i, wanted(i), source, found)
		}
	}
	return nil
}

// CheckIndexArgs checks that a block has count arguments, all of type index.
func CheckIndexArgs(args store.Range, count int) error {
	for i, arg := range args.All() {
		if arg.Type().Kind != store.IndexType {
			return fmt.Errorf("expected block argument #%d to have type 'index', but found '%s'", i, arg.Type())
		}
	}
	return CheckCount("block arguments of type 'index'", args.Len(), count)
}

// CheckIndices checks that there is one index for each dimension of t, if it has a rank.
func CheckIndices(t *store.Type, count int) error {
	if t.HasRank() && len(t.Shape) != count {
		return fmt.Errorf("expected %d indices for '%s', but found %d", len(t.Shape), t, count)
	}
	return nil
}

// CheckDynamicSizes checks that there is one size for each dynamic dimension of t.
func CheckDynamicSizes(t *store.Type, count int) error {
	if dynamic := CountDynamic(t.Shape); dynamic != count {
		return fmt.Errorf("expected %s for '%s', but found %d", phrase.Count(dynamic, "dynamic size"), t, count)
	}
	return nil
}

// Inferred returns the check that an op's results have the types that infer gives.
func Inferred(infer func(*store.Context, []*store.Type, *store.Attr) ([]*store.Type, error)) func(store.Op) error {
	return func(op store.Op) error {
		types, err := infer(op.Context(), op.Operands().Types(), op.Attrs())
		if err != nil {
			return err
		}
		return CheckTypes("result", op.Results(), types, "the operands")
	}
}

// CompatibleSizes reports whether two sizes, strides or offsets may be equal at run time.
func CompatibleSizes(a, b int64) bool { return a == b || a == store.Dynamic || b == store.Dynamic }

// CompatibleShapes reports whether two types are both unshaped, or may have the same shape at run time.
func CompatibleShapes(a, b *store.Type) bool {
	if a.IsShaped() != b.IsShaped() {
		return false
	}
	return a.Unranked || b.Unranked || slices.EqualFunc(a.Shape, b.Shape, CompatibleSizes)
}

// IsPermutation reports whether values holds each of 0 to len(values)-1.
func IsPermutation(values []int64) bool {
	seen := make([]bool, len(values))
	for _, value := range values {
		if value < 0 || value >= int64(len(values)) || seen[value] {
			return false
		}
		seen[value] = true
	}
	return true
}

// Terminator returns the last op of a region's first block, or none.
func Terminator(region store.Region) store.Op {
	if entry := region.Entry(); entry.Exists() {
		return entry.Last()
	}
	return store.Op{}
}

// Ending returns the last op of a region's first block, which must have that name. what names the region, as in "the body".
func Ending(region store.Region, name, what string) (store.Op, error) {
	switch last := Terminator(region); {
	case last.Is(name):
		return last, nil
	case last.Exists():
		return store.Op{}, fmt.Errorf("expected %s to end with '%s', but found '%s'", what, name, last.Name().Text)
	default:
		return store.Op{}, fmt.Errorf("expected %s to end with '%s', but it is empty", what, name)
	}
}

// CannotCast returns the error of a cast between those types. rule says what the op needs.
func CannotCast(from, to *store.Type, rule string) error {
	return fmt.Errorf("cannot cast '%s' to '%s': %s", from, to, rule)
}

// Verified returns the hooks of an op that has nothing but a check.
func Verified(verify func(store.Op) error) syntax.Op { return syntax.Op{Verify: verify} }

// CheckCombines checks that a kind of reduction, such as "minsi" or "maximumf", applies to the elements of t.
func CheckCombines(kind string, t *store.Type) error {
	elem := t.ElemOrSelf()
	if kind != "" && kind != "add" && kind != "mul" && strings.HasSuffix(kind, "f") != (elem.Kind == store.FloatType) {
		return fmt.Errorf("cannot combine elements of type '%s' with '%s'", elem, kind)
	}
	return nil
}
