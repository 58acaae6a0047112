package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// A numberedTable maps names to values other than the zero one. Printers number their names, as in #loc12 and ^bb3, so
// a list for each stem finds them with no hashing, and keeps neighbours close in memory.
type numberedTable[T comparable] struct {
	lists  []numberedList[T] // at most mostStems
	others map[string]*T
	// hasOverflowed is set once a name with a number is among the others.
	hasOverflowed bool
}

type numberedList[T comparable] struct {
	stem   string
	values []T
}

const mostStems = 32

// splitNumber returns the number at the end of a name and what is ahead of it. The number is -1 if there is none.
func splitNumber(name string) (stem string, number int) {
	const mostDigits = 8
	end, scale := len(name), 1
	for ; end > 0 && len(name)-end < mostDigits && ascii.IsDigit(name[end-1]); end-- {
		number += scale * int(name[end-1]-'0')
		scale *= 10
	}
	if end == len(name) || name[end] == '0' && end < len(name)-1 {
		return name, -1
	}
	return name[:end], number
}

func (t *numberedTable[T]) listOf(stem string) *numberedList[T] {
	for i := range t.lists {
		if t.lists[i].stem == stem {
			return &t.lists[i]
		}
	}
	return nil
}

// find returns nil if the name has no value. The result is good until the next call of place.
func (t *numberedTable[T]) find(name string) *T {
	var zero T
	stem, number := splitNumber(name)
	if list := t.listOf(stem); list != nil && uint(number) < uint(len(list.values)) && list.values[number] != zero {
		return &list.values[number]
	}
	if number >= 0 && !t.hasOverflowed {
		return nil
	}
	return t.others[name]
}

// place returns the place for a name's value, which is zero if it has none. The lists may grow by room, which is reduced by that.
func (t *numberedTable[T]) place(name string, room *int) *T {
	stem, number := splitNumber(name)
	if (number < 0 || t.hasOverflowed) && t.others[name] != nil {
		return t.others[name]
	}
	list := t.listOf(stem)
	if list == nil && number >= 0 && len(t.lists) < mostStems {
		t.lists = append(t.lists, numberedList[T]{stem: stem})
		list = &t.lists[len(t.lists)-1]
	}
	if list != nil && number >= 0 {
		if size := max(2*len(list.values), number+1); number >= len(list.values) && size <= *room {
			*room -= size
			list.values = append(grow.Zeroed[T](size)[:0], list.values...)[:size]
		}
		if number < len(list.values) {
			return &list.values[number]
		}
	}
	t.hasOverflowed = t.hasOverflowed || number >= 0
	value := new(T)
	put(&t.others, name, value)
	return value
}

// all yields every value, and some zero ones.
func (t *numberedTable[T]) all(yield func(*T) bool) {
	for _, list := range t.lists {
		for i := range list.values {
			if !yield(&list.values[i]) {
				return
			}
		}
	}
	for _, value := range t.others {
		if !yield(value) {
			return
		}
	}
}
