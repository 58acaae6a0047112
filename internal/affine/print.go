package affine

import "strconv"

// A Printer appends expressions to a buffer.
type Printer struct {
	Buf *[]byte
	// Input writes a dimension or symbol. If it is nil, they are d0 and s0.
	Input func(*Expr)
}

// String returns the map or set as it stands inside affine_map<...> or affine_set<...>.
func (m *Map) String() string {
	var buf []byte
	Printer{Buf: &buf}.Map(m)
	return string(buf)
}

// Map writes a map or set with its inputs.
func (p Printer) Map(m *Map) {
	p.inputs("()", Dim, m.Dims)
	if m.Symbols > 0 {
		p.inputs("[]", Symbol, m.Symbols)
	}
	if m.Equalities != nil {
		p.text(" : (")
	} else {
		p.text(" -> (")
	}
	p.Results(m)
	p.text(")")
}

// Results writes the results or constraints, separated by commas.
func (p Printer) Results(m *Map) {
	for i, result := range m.Results {
		if i > 0 {
			p.text(", ")
		}
		p.Expr(result)
		switch {
		case m.Equalities == nil:
		case m.Equalities[i]:
			p.text(" == 0")
		default:
			p.text(" >= 0")
		}
	}
}

func (p Printer) inputs(brackets string, kind Kind, count int) {
	p.text(brackets[:1])
	for i := range count {
		if i > 0 {
			p.text(", ")
		}
		p.numbered(kind, int64(i))
	}
	p.text(brackets[1:])
}

func (p Printer) text(text string)   { *p.Buf = append(*p.Buf, text...) }
func (p Printer) number(value int64) { *p.Buf = strconv.AppendInt(*p.Buf, value, 10) }

func (p Printer) numbered(kind Kind, position int64) {
	if kind == Dim {
		p.text("d")
	} else {
		p.text("s")
	}
	p.number(position)
}

// Expr writes an expression.
func (p Printer) Expr(e *Expr) {
	switch {
	case e.Kind == Constant:
		p.number(e.Value)
	case e.isInput() && p.Input != nil:
		p.Input(e)
	case e.isInput():
		p.numbered(e.Kind, e.Value)
	case e.Kind == Add:
		p.Expr(e.Left)
		p.addend(e.Right)
	case e.Kind == Mul && e.Right.is(-1):
		p.text("-")
		p.operand(e.Left)
	default:
		p.operand(e.Left)
		p.text([...]string{Mul: " * ", Mod: " mod ", FloorDiv: " floordiv ", CeilDiv: " ceildiv "}[e.Kind])
		p.operand(e.Right)
	}
}

// addend writes the right side of a sum with its operator, which is a minus if it can be.
func (p Printer) addend(e *Expr) {
	term, factor := e.scaledTerm()
	switch {
	case e.Kind == Constant && e.Value < 0:
		p.text(" - ")
		p.number(-e.Value)
	case factor >= 0:
		p.text(" + ")
		p.Expr(e)
	case factor == -1 && term.Kind != Add:
		p.text(" - ")
		p.Expr(term)
	default:
		p.text(" - ")
		p.operand(term)
		if factor != -1 {
			p.text(" * ")
			p.number(-factor)
		}
	}
}

func (p Printer) operand(e *Expr) {
	if e.Left == nil {
		p.Expr(e)
		return
	}
	p.text("(")
	p.Expr(e)
	p.text(")")
}
