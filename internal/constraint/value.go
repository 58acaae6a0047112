package constraint

import (
	"math"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A value is the result of an expression. The zero value is unknown.
type value struct {
	kind  valueKind
	n     int64
	t     *store.Type
	a     *store.Attr
	text  string
	items []value
}

type valueKind uint8

// The kinds of value, with their fields.
const (
	isUnknown valueKind = iota
	isNull
	isInt   // n, which is 0 or 1 for a truth; a, if an attribute held it
	isFloat // the bits of a float64 in n
	isText
	isType
	isAttr
	isOperand // an operand or a result; t is its type
	isShape   // the sizes of t
	isList    // items
)

// maxList bounds the lists that are written out, since a type can claim any number of elements.
const maxList = 1 << 24

func null() value               { return value{kind: isNull} }
func ofInt(n int64) value       { return value{kind: isInt, n: n} }
func ofText(text string) value  { return value{kind: isText, text: text} }
func ofList(list []value) value { return value{kind: isList, items: list} }

func ofBool(truth bool) value {
	if truth {
		return ofInt(1)
	}
	return ofInt(0)
}

func ofType(t *store.Type) value {
	switch {
	case t == nil:
		return null()
	case t.Kind == store.UnknownType:
		return value{}
	}
	return value{kind: isType, t: t}
}

func ofAttr(a *store.Attr) value {
	if a == nil {
		return null()
	}
	return value{kind: isAttr, a: a}
}

func listOf[T any](items []T, convert func(T) value) value {
	list := make([]value, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return ofList(list)
}

func (v value) truth() Truth {
	switch v.kind {
	case isInt:
		if v.n == 0 {
			return False
		}
		return True
	case isNull:
		return False
	case isType, isAttr, isOperand:
		return True
	}
	return Unknown
}

func (v value) asType() *store.Type {
	if v.kind != isType {
		return nil
	}
	return v.t
}

func (v value) asAttr() *store.Attr {
	if v.kind != isAttr {
		return nil
	}
	return v.a
}

// isZero reports whether v is {}, which C++ takes as the zero of any type.
func (v value) isZero() bool { return v.kind == isList && len(v.items) == 0 }

func (v value) asInt() (int64, bool) { return v.n, v.kind == isInt || v.isZero() }

func (v value) asFloat() (float64, bool) {
	if v.kind == isFloat {
		return math.Float64frombits(uint64(v.n)), true
	}
	n, ok := v.asInt()
	return float64(n), ok
}

func (v value) asText() (string, bool) {
	if v.asAttr().IsKind(store.StringAttr) {
		return v.a.Text, true
	}
	return v.text, v.kind == isText || v.isZero()
}

// length returns the number of items in a sequence, and false for any other value.
func (v value) length() (int, bool) {
	switch {
	case v.kind == isList:
		return len(v.items), true
	case v.kind == isShape:
		return len(v.t.Shape), true
	case v.kind == isAttr && (v.a.Kind == store.ArrayAttr || v.a.Kind == store.DenseArrayAttr):
		return v.a.Len(), true
	}
	return 0, false
}

// item returns item i of a sequence, and is unknown out of bounds.
func (v value) item(i int) value {
	switch n, _ := v.length(); {
	case i < 0 || i >= n:
	case v.kind == isList:
		return v.items[i]
	case v.kind == isShape:
		return ofInt(v.t.Shape[i])
	case v.a.Kind == store.ArrayAttr:
		return ofAttr(v.a.Elems[i])
	case v.a.Value.Kind == store.IntegerType && v.a.Value.Width <= 64:
		return ofInt(v.a.IntAt(i))
	}
	return value{}
}

// collect converts each item of a sequence.
func collect[T any](v value, convert func(value) (T, bool)) ([]T, bool) {
	n, ok := v.length()
	if !ok {
		return nil, false
	}
	items := make([]T, n)
	for i := range items {
		items[i], ok = convert(v.item(i))
		if !ok {
			return nil, false
		}
	}
	return items, true
}

func (v value) ints() ([]int64, bool) { return collect(v, value.asInt) }

func (v value) types() ([]*store.Type, bool) {
	return collect(v, func(item value) (*store.Type, bool) { return item.t, item.kind == isType })
}

// slice returns the items from one place up to another.
func (v value) slice(from, to int) value {
	if n, ok := v.length(); !ok || from < 0 || from > to || to > n {
		return value{}
	}
	list := make([]value, to-from)
	for i := range list {
		list[i] = v.item(from + i)
	}
	return ofList(list)
}

func equal(x, y value) value {
	if n, ok := x.length(); ok && (x.kind != isAttr || y.kind != isAttr) && y.kind != isNull {
		m, ok := y.length()
		if !ok {
			return value{}
		}
		all := ofBool(n == m)
		for i := 0; i < n && all.truth() == True; i++ {
			all = equal(x.item(i), y.item(i))
		}
		return all
	}
	switch {
	case x.kind == isUnknown || y.kind == isUnknown:
	case x.kind == isNull || y.kind == isNull:
		return ofBool(x.kind == y.kind)
	case x.kind == isText || y.kind == isText:
		a, aOK := x.asText()
		if b, bOK := y.asText(); aOK && bOK {
			return ofBool(a == b)
		}
	case x.kind != y.kind:
	case x.kind == isInt:
		return ofBool(x.n == y.n)
	case x.kind == isType:
		return sameType(x.t, y.t)
	case x.kind == isAttr:
		return ofBool(x.a == y.a)
	}
	return value{}
}

// sameType is unknown where one spelling is kept as text and the other is not.
func sameType(a, b *store.Type) value {
	if a != b && (a.Kind == store.OpaqueType && b.Kind == store.DialectType || a.Kind == store.DialectType && b.Kind == store.OpaqueType) &&
		dialectOfType(a) == dialectOfType(b) {
		return value{}
	}
	return ofBool(a == b)
}
