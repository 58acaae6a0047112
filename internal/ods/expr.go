package ods

import (
	"fmt"
	"slices"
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
	// Each node but the first follows one of these marks. Those in strings only make the count generous.
	most := 1 + strings.Count(text, "(") + strings.Count(text, ",")
	pointers := make([]*Expr, 2*most)
	r := exprReader{rest: text, nodes: make([]Expr, most), args: pointers[:0:most], pending: pointers[most:most]}
	e := r.expr()
	if e == nil || r.rest != "" {
		return nil, fmt.Errorf("malformed expression at %.20q", r.rest)
	}
	return e, nil
}

type exprReader struct {
	rest  string
	nodes []Expr // not yet used
	// args holds the arguments of the finished calls, and pending those of the open ones.
	args, pending []*Expr
}

func (r *exprReader) expr() *Expr {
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
	end := 0
	for end < len(r.rest) && r.rest[end] != '(' && r.rest[end] != ')' && r.rest[end] != ',' {
		end++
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
	if r.skip("(") {
		if e.Args = r.arguments(); e.Args == nil {
			return nil
		}
	}
	return e
}

// arguments reads up to the closing parenthesis, and returns nil if it cannot.
func (r *exprReader) arguments() []*Expr {
	outer := len(r.pending)
	for more := true; more; more = r.skip(",") {
		arg := r.expr()
		if arg == nil {
			return nil
		}
		r.pending = append(r.pending, arg)
	}
	if !r.skip(")") {
		return nil
	}
	first := len(r.args)
	r.args, r.pending = append(r.args, r.pending[outer:]...), r.pending[:outer]
	return slices.Clip(r.args[first:])
}

func (r *exprReader) skip(mark string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, mark)
	return found
}
