package builtin

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// maxAffineOperators caps one expression. A chain needs no parentheses to make a deep tree, and simplifying walks it.
const maxAffineOperators = 10_000

// An affineReader reads expressions over names that were declared ahead of them, or else over values.
type affineReader struct {
	*syntax.Reader
	inputs    map[inputName]*affine.Expr
	operators int

	overValues    bool
	dims, symbols []syntax.Operand
}

type inputName struct {
	name   string
	result int
}

func readAffineAttr(r *syntax.Reader, kind store.AttrKind) *store.Attr {
	r.Expect("<")
	m := ReadAffineMap(r, kind == store.IntegerSetAttr)
	r.Expect(">")
	return r.Ctx.Attr(&store.Attr{Kind: kind, Map: m})
}

// ReadAffineMap reads what stands inside affine_map<...>, or with isSet inside affine_set<...>.
func ReadAffineMap(r *syntax.Reader, isSet bool) *affine.Map {
	a := affineReader{Reader: r, inputs: map[inputName]*affine.Expr{}}
	m := new(affine.Map)
	r.Delimited("()", func() {
		a.declare(affine.DimAt(m.Dims))
		m.Dims++
	})
	r.OptionalDelimited("[]", func() {
		a.declare(affine.SymbolAt(m.Symbols))
		m.Symbols++
	})
	if !isSet {
		r.Expect("->")
		r.Delimited("()", func() { m.Results = append(m.Results, a.result()) })
		return m
	}
	r.Expect(":")
	r.Delimited("()", func() {
		constraint, isEquality := a.constraint()
		m.Results = append(m.Results, constraint)
		m.Equalities = append(m.Equalities, isEquality)
	})
	if m.Results == nil {
		m.Results, m.Equalities = []*affine.Expr{affine.Const(0)}, []bool{true}
	}
	return m
}

// ReadAffineExpr reads an expression in which each of names stands for the input at the same index.
func ReadAffineExpr(r *syntax.Reader, names []string, inputs []*affine.Expr) *affine.Expr {
	a := affineReader{Reader: r, inputs: map[inputName]*affine.Expr{}}
	for i, name := range names {
		a.inputs[inputName{name: name}] = inputs[i]
	}
	return a.result()
}

// OneExpression stands in for the brackets of ReadAffineOperands, to read just one expression.
const OneExpression = "1"

// ReadAffineOperands reads expressions over values between two brackets, as in [%i + 3, symbol(%n)], or with no brackets
// a bare list. It returns their map and its operands, which are of type index: the dimensions, then the symbols.
func ReadAffineOperands(r *syntax.Reader, brackets string) (*affine.Map, []syntax.Operand) {
	a := affineReader{Reader: r, inputs: map[inputName]*affine.Expr{}, overValues: true}
	m := new(affine.Map)
	result := func() { m.Results = append(m.Results, a.result()) }
	switch {
	case brackets == OneExpression:
		result()
	case brackets != "":
		r.Delimited(brackets, result)
	case r.Peek() != ']' && r.Peek() != ')':
		r.List(result)
	}
	m.Dims, m.Symbols = len(a.dims), len(a.symbols)
	return m, append(a.dims, a.symbols...)
}

// WriteAffineOperands writes the results of m, separated by commas, with the names of its operands in them.
func WriteAffineOperands(w *syntax.Writer, m *affine.Map, operands store.Range) {
	affine.Printer{Buf: &w.Buf, Input: func(input *affine.Expr) {
		if input.Kind == affine.Dim {
			w.Value(operands.At(int(input.Value)))
			return
		}
		w.Text("symbol(")
		w.Value(operands.At(m.Dims + int(input.Value)))
		w.Byte(')')
	}}.Results(m)
}

func (a *affineReader) declare(input *affine.Expr) {
	at := a.Pos()
	name := inputName{name: a.OptionalKeyword()}
	switch {
	case name.name == "":
		a.Expected("a name for the dimension or symbol")
	case a.inputs[name] != nil:
		a.FailAtf(at, "'%s' is declared twice", name.name)
	}
	a.inputs[name] = input
}

func (a *affineReader) constraint() (difference *affine.Expr, isEquality bool) {
	left := a.result()
	relation := a.AcceptOneOf(">", "<", "=")
	if relation < 0 || !a.AcceptByte('=') {
		a.Expected("'>=', '<=' or '=='")
	}
	right := a.result()
	if relation == 1 {
		left, right = right, left
	}
	return left.Minus(right), relation == 2
}

func (a *affineReader) result() *affine.Expr {
	a.operators = 0
	return a.sum()
}

func (a *affineReader) countOperator() {
	a.operators++
	if a.operators > maxAffineOperators {
		a.Failf("this affine expression has more than %d operators, which is the limit", maxAffineOperators)
	}
}

func (a *affineReader) sum() *affine.Expr {
	for left := a.product(); ; a.countOperator() {
		switch {
		case a.AcceptByte('+'):
			left = affine.Binary(affine.Add, left, a.product())
		case a.Accept("-"):
			left = left.Minus(a.product())
		default:
			return left
		}
	}
}

func (a *affineReader) product() *affine.Expr {
	for left := a.operand(); ; a.countOperator() {
		at := a.Pos()
		operator := a.AcceptOneOf("*", "mod", "floordiv", "ceildiv")
		if operator < 0 {
			return left
		}
		kind := [...]affine.Kind{affine.Mul, affine.Mod, affine.FloorDiv, affine.CeilDiv}[operator]
		right := a.operand()
		switch {
		case right.IsSymbolic():
		case kind != affine.Mul:
			a.FailAtf(at, "this is not affine: expected constants and symbols in the divisor, but found a dimension")
		case !left.IsSymbolic():
			a.FailAtf(at, "this is not affine: both sides of the product have a dimension in them")
		}
		left = affine.Binary(kind, left, right)
	}
}

func (a *affineReader) operand() *affine.Expr {
	a.Nest()
	defer a.Unnest()
	switch at := a.Pos(); {
	case a.AcceptByte('('):
		inner := a.sum()
		a.Expect(")")
		return inner
	case a.Accept("-"):
		return a.operand().Negated()
	case ascii.IsDigit(a.Peek()):
		return affine.Const(a.Int())
	case a.overValues && a.AtOperand():
		return a.value(affine.Dim, &a.dims)
	case a.overValues && a.Accept("symbol"):
		a.Expect("(")
		symbol := a.value(affine.Symbol, &a.symbols)
		a.Expect(")")
		return symbol
	case a.overValues || !syntax.IsIdentifierStart(a.Peek()):
		a.Expected("an affine expression")
		return nil
	default:
		name := a.Keyword()
		input := a.inputs[inputName{name: name}]
		if input == nil {
			a.FailAtf(at, "'%s' is not declared as a dimension or symbol", name)
		}
		return input
	}
}

// value reads a value, whose first use decides whether it is a dimension or a symbol.
func (a *affineReader) value(kind affine.Kind, operands *[]syntax.Operand) *affine.Expr {
	operand := a.Operand()
	operand.Type = a.Ctx.Index
	name := inputName{operand.Name, operand.Index}
	if a.inputs[name] == nil {
		a.inputs[name] = &affine.Expr{Kind: kind, Value: int64(len(*operands))}
		*operands = append(*operands, operand)
	}
	return a.inputs[name]
}
