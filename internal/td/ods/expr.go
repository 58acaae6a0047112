package ods

import (
	"fmt"
	"strconv"
	"strings"
)

// An Expr is a predicate, or a recipe for a type or attribute, lowered from a definition's C++.
// It is a literal or a call. A method takes its receiver first. Package constraint gives the calls their meaning.
type Expr struct {
	Func string
	Args []*Expr
	Text string // of a FuncString
	Int  int64  // of a FuncInt
}

// The functions that are not calls.
const (
	FuncInt    = "#int"
	FuncString = "#string"
	// FuncSelf is the type or attribute that is being tested or transformed.
	FuncSelf = "self"
	// FuncUnknown stands for C++ that could not be lowered.
	FuncUnknown = "unknown"
)

// Call returns a call of the named function.
func Call(name string, args ...*Expr) *Expr { return &Expr{Func: name, Args: args} }

// Int returns an integer literal.
func Int(value int64) *Expr { return &Expr{Func: FuncInt, Int: value} }

// Text returns a string literal.
func Text(text string) *Expr { return &Expr{Func: FuncString, Text: text} }

// String returns the expression as the tables spell it: and(isa(self,"VectorType"),eq(getRank(self),1)).
func (e *Expr) String() string { return string(e.appendTo(nil)) }

func (e *Expr) appendTo(out []byte) []byte {
	switch e.Func {
	case FuncInt:
		return strconv.AppendInt(out, e.Int, 10)
	case FuncString:
		return strconv.AppendQuote(out, e.Text)
	}
	out = append(out, e.Func...)
	separator := byte('(')
	for _, arg := range e.Args {
		out = arg.appendTo(append(out, separator))
		separator = ','
	}
	if len(e.Args) > 0 {
		out = append(out, ')')
	}
	return out
}

// ParseExpr is the inverse of Expr.String.
func ParseExpr(text string) (*Expr, error) {
	r := exprReader{rest: text}
	e := r.expr()
	if e == nil || r.rest != "" {
		return nil, fmt.Errorf("malformed expression at %.20q", r.rest)
	}
	return e, nil
}

type exprReader struct {
	rest  string
	nodes []Expr // allocated in batches
}

func (r *exprReader) expr() *Expr {
	if len(r.nodes) == 0 {
		r.nodes = make([]Expr, min(32, 1+len(r.rest)/8))
	}
	e := &r.nodes[0]
	r.nodes = r.nodes[1:]
	if strings.HasPrefix(r.rest, `"`) {
		quoted, err := strconv.QuotedPrefix(r.rest)
		if err != nil {
			return nil
		}
		r.rest = r.rest[len(quoted):]
		e.Func = FuncString
		e.Text, _ = strconv.Unquote(quoted)
		return e
	}
	end := strings.IndexAny(r.rest, "(),")
	if end < 0 {
		end = len(r.rest)
	}
	if end == 0 {
		return nil
	}
	e.Func, r.rest = r.rest[:end], r.rest[end:]
	if e.Func[0] <= '9' {
		value, err := strconv.ParseInt(e.Func, 10, 64)
		if err != nil {
			return nil
		}
		e.Func, e.Int = FuncInt, value
		return e
	}
	for more := r.skip("("); more; more = !r.skip(")") {
		if len(e.Args) > 0 && !r.skip(",") {
			return nil
		}
		arg := r.expr()
		if arg == nil {
			return nil
		}
		e.Args = append(e.Args, arg)
	}
	return e
}

func (r *exprReader) skip(mark string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, mark)
	return found
}
