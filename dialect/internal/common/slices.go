package common

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A Slice holds the static offsets, sizes and strides of an op that takes part of a tensor or memref.
type Slice struct{ Offsets, Sizes, Strides *store.Attr }

// SliceOf returns the static part of the op's slice.
func SliceOf(op store.Op) Slice {
	return Slice{op.Attr("static_offsets"), op.Attr("static_sizes"), op.Attr("static_strides")}
}

// CheckLists checks the lengths of the op's three lists, and that no offset or size is negative.
func (s Slice) CheckLists(op store.Op, numOffsets, rank int) error {
	return cmp.Or(
		CheckCount("offsets", s.Offsets.Len(), numOffsets),
		CheckCount("sizes", s.Sizes.Len(), rank),
		CheckCount("strides", s.Strides.Len(), rank),
		CheckIndexList("offsets", op.Group("offsets"), s.Offsets),
		CheckIndexList("sizes", op.Group("sizes"), s.Sizes),
		CheckIndexList("strides", op.Group("strides"), s.Strides),
		checkNotNegative("offsets", s.Offsets), checkNotNegative("sizes", s.Sizes))
}

func checkNotNegative(what string, static *store.Attr) error {
	for i := range static.Len() {
		if value := static.IntAt(i); value < 0 && value != store.Dynamic {
			return fmt.Errorf("expected %s that are not negative, but found %d", what, value)
		}
	}
	return nil
}

// Check checks that the op's slice lies in whole, and that part has its sizes, perhaps without some that are 1.
func (s Slice) Check(op store.Op, whole, part *store.Type) error {
	if err := cmp.Or(s.CheckLists(op, len(whole.Shape), len(whole.Shape)), CheckSameElem(whole, part)); err != nil {
		return err
	}
	for i, extent := range whole.Shape {
		offset, size, stride := s.Offsets.IntAt(i), s.Sizes.IntAt(i), s.Strides.IntAt(i)
		if extent == store.Dynamic || offset == store.Dynamic || size == 0 {
			continue
		}
		if last := Sum(offset, Product(Sum(size, -1), stride)); max(offset, last) >= extent {
			return fmt.Errorf("the slice reaches index %d in dimension %d of '%s', which is out of bounds", max(offset, last), i, whole)
		}
	}
	if !s.Reduces(len(part.Shape), func(from, to int) bool { return s.Sizes.IntAt(from) == part.Shape[to] }) {
		return fmt.Errorf("expected the slice to have the shape of '%s', perhaps without sizes of 1, but found '%s'", whole.WithShape(Ints(s.Sizes)), part)
	}
	return nil
}

// Reduces reports whether dropping sizes of 1 can leave rank dimensions, each of which matches the one that it comes from.
func (s Slice) Reduces(rank int, matches func(from, to int) bool) bool {
	to := 0
	for from := range s.Sizes.Len() {
		if to < rank && matches(from, to) {
			to++
		} else if s.Sizes.IntAt(from) != 1 {
			return false
		}
	}
	return to == rank
}

// Sum adds sizes, strides or offsets that may be dynamic.
func Sum(a, b int64) int64 {
	if a == store.Dynamic || b == store.Dynamic {
		return store.Dynamic
	}
	return a + b
}

// Product multiplies sizes, strides or offsets that may be dynamic. Zero times anything is zero.
func Product(a, b int64) int64 {
	if a != 0 && b != 0 && (a == store.Dynamic || b == store.Dynamic) {
		return store.Dynamic
	}
	return a * b
}

// CheckSameElem checks that found has the element type of wanted. An unshaped type is its own element type.
func CheckSameElem(wanted, found *store.Type) error {
	if !SameType(wanted.ElemOrSelf(), found.ElemOrSelf()) {
		return fmt.Errorf("expected the element type '%s' of '%s', but found '%s'", wanted.ElemOrSelf(), wanted, found)
	}
	return nil
}
