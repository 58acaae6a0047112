package linalg

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A function is one of the scalar functions of a hidden body, with the op that computes it on each kind of type.
type function struct {
	arity                        int
	float, integer, bit, complex string
}

// functionNamed takes the cases of #linalg.elementwise_kind. It gives an arity of 0 for any other name.
func functionNamed(name string) function {
	switch name {
	case "exp", "log", "ceil", "floor", "round", "sqrt", "rsqrt", "tanh", "erf":
		return function{arity: 1, float: "math." + name}
	case "abs":
		return function{arity: 1, float: "math.absf"}
	case "negf":
		return function{arity: 1, float: "arith.negf"}
	case "reciprocal":
		return function{arity: 1, float: "arith.divf"}
	case "square":
		return function{arity: 1, float: "arith.mulf"}
	case "add":
		return function{2, "arith.addf", "arith.addi", "arith.ori", "complex.add"}
	case "sub":
		return function{2, "arith.subf", "arith.subi", "", "complex.sub"}
	case "mul":
		return function{2, "arith.mulf", "arith.muli", "arith.andi", "complex.mul"}
	case "div":
		return function{2, "arith.divf", "arith.divsi", "", "complex.div"}
	case "div_unsigned":
		return function{2, "", "arith.divui", "", ""}
	case "max_signed":
		return function{2, "arith.maximumf", "arith.maxsi", "arith.maxsi", ""}
	case "min_signed":
		return function{2, "arith.minimumf", "arith.minsi", "arith.minsi", ""}
	case "max_unsigned":
		return function{2, "", "arith.maxui", "arith.maxui", ""}
	case "min_unsigned":
		return function{2, "", "arith.minui", "arith.minui", ""}
	case "powf":
		return function{arity: 2, float: "math.powf"}
	case "select":
		return function{arity: 3}
	}
	return function{}
}

func (f function) opFor(t *store.Type) string {
	switch {
	case t.Kind == store.FloatType:
		return f.float
	case t.Kind == store.ComplexType:
		return f.complex
	case t.Kind != store.IntegerType:
		return ""
	case t.Width == 1:
		return f.bit
	}
	return f.integer
}

// apply adds the ops that compute a function.
func (b *body) apply(name string, operands ...scalar) scalar {
	last := operands[len(operands)-1]
	t := b.typeOf(last)
	if name == "select" {
		return b.add("arith.select", t, operands...)
	}
	op := functionNamed(name).opFor(t)
	switch {
	case b.typeOf(operands[0]) != t:
		return b.failf("expected elements of one type for '%s', but found '%s' and '%s'", name, b.typeOf(operands[0]), t)
	case op == "":
		return b.failf("'%s' cannot be computed on elements of the type '%s'", name, t)
	case name == "reciprocal":
		return b.add(op, t, b.constant(builtin.Float(t, 1)), last)
	case name == "square":
		return b.add(op, t, last, last)
	}
	return b.add(op, t, operands...)
}

func (b *body) constant(value *store.Attr) scalar {
	return b.addNullary("arith.constant", value.Type, "value", value)
}

// cast adds the ops that convert v, reading integers as signed or unsigned.
func (b *body) cast(v scalar, to *store.Type, unsigned bool) scalar {
	from := b.typeOf(v)
	if from == to {
		return v
	}
	if op := castOp(from, to, unsigned); op != "" {
		return b.add(op, to, v)
	}
	if to.Kind == store.ComplexType && to.Elem.Kind == store.FloatType {
		switch from.Kind {
		case store.ComplexType:
			re, im := b.add("complex.re", from.Elem, v), b.add("complex.im", from.Elem, v)
			return b.add("complex.create", to, b.cast(re, to.Elem, unsigned), b.cast(im, to.Elem, unsigned))
		case store.FloatType, store.IntegerType:
			return b.add("complex.create", to, b.cast(v, to.Elem, unsigned), b.constant(builtin.Float(to.Elem, 0)))
		}
	}
	return b.failf("elements of the type '%s' cannot be cast to '%s'", from, to)
}

func castOp(from, to *store.Type, unsigned bool) string {
	bySign := func(ifSigned, ifUnsigned string) string {
		if unsigned {
			return ifUnsigned
		}
		return ifSigned
	}
	type kinds [2]store.TypeKind
	byWidth := func(widening, narrowing string) string {
		return [...]string{narrowing, "", widening}[1+cmp.Compare(to.Width, from.Width)]
	}
	switch (kinds{from.Kind, to.Kind}) {
	case kinds{store.IntegerType, store.IntegerType}:
		return byWidth(bySign("arith.extsi", "arith.extui"), "arith.trunci")
	case kinds{store.FloatType, store.FloatType}:
		return byWidth("arith.extf", "arith.truncf")
	case kinds{store.IntegerType, store.FloatType}:
		return bySign("arith.sitofp", "arith.uitofp")
	case kinds{store.FloatType, store.IntegerType}:
		return bySign("arith.fptosi", "arith.fptoui")
	case kinds{store.IndexType, store.IntegerType}:
		return "arith.index_cast"
	}
	return ""
}
