package common

import (
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// SizeAt returns the size of a dimension, and store.Dynamic if t has no such dimension.
func SizeAt(t *store.Type, dim int) int64 {
	if dim < 0 || dim >= len(t.Shape) {
		return store.Dynamic
	}
	return t.Shape[dim]
}

// AllStatic reports whether none of the sizes is dynamic.
func AllStatic(sizes ...int64) bool { return !slices.Contains(sizes, store.Dynamic) }

// CheckShape checks that t may have the shape at run time. what names its holder, as in "the result".
func CheckShape(what string, t *store.Type, shape ...int64) error {
	if t.HasRank() && !slices.EqualFunc(t.Shape, shape, CompatibleSizes) {
		return fmt.Errorf("expected %s to be like '%s', but found '%s'", what, t.Context().Shaped(t.Kind, shape, t.Elem), t)
	}
	return nil
}

// CheckRank checks the number of t's dimensions, if it has a rank.
func CheckRank(what string, t *store.Type, rank int) error {
	if t.HasRank() && len(t.Shape) != rank {
		return fmt.Errorf("expected %s to have rank %d, but found '%s'", what, rank, t)
	}
	return nil
}

// CheckAtLeast checks that no value in the op's integer list of that name is below least. The list may be absent.
func CheckAtLeast(op store.Op, name string, least int64) error {
	for i, list := 0, op.Attr(name); i < list.Len(); i++ {
		if value := list.IntAt(i); value < least {
			return fmt.Errorf("expected values of at least %d in '%s', but found %d", least, name, value)
		}
	}
	return nil
}

// CheckAxes checks the shapes of the op's operands and then its results against words such as "mk", "kn" and "mn".
// A letter stands for the same size wherever it occurs, and a '.' for any size. An empty word allows any shape.
func CheckAxes(op store.Op, words ...string) error {
	types := op.Results().AppendTypes(op.Operands().Types())
	sizes := map[rune]int64{}
	for i, word := range words {
		t := types[i]
		if word == "" || !t.HasRank() {
			continue
		}
		wanted := slices.Repeat([]int64{store.Dynamic}, len(word))
		for dim, letter := range word {
			if size, ok := sizes[letter]; ok {
				wanted[dim] = size
			} else if size := SizeAt(t, dim); letter != '.' && size != store.Dynamic {
				sizes[letter] = size
			}
		}
		what := fmt.Sprintf("operand #%d", i)
		if i >= op.NumOperands() {
			what = fmt.Sprintf("result #%d", i-op.NumOperands())
		}
		if err := CheckShape(what, t, wanted...); err != nil {
			return err
		}
	}
	return nil
}

// CountDynamic returns how many of the sizes are dynamic.
func CountDynamic(sizes []int64) (count int) {
	for _, size := range sizes {
		if size == store.Dynamic {
			count++
		}
	}
	return count
}
