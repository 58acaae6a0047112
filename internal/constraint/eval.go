package constraint

import (
	"math"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An env is what an expression can refer to.
type env struct {
	ctx   *store.Context
	self  value
	op    store.Op
	bound [3]value // the parameters of the lambdas that are open
}

func (in *env) eval(e *ods.Expr) value {
	switch e.Func {
	case ods.FuncSelf:
		return in.self
	case ods.FuncInt:
		return ofInt(e.Int)
	case ods.FuncString:
		return ofText(e.Text)
	case "and":
		return in.join(e.Args, False)
	case "or":
		return in.join(e.Args, True)
	case "ref":
		return in.member(e.Args[0].Text)
	case "bound":
		if i := e.Args[0].Int; i < int64(len(in.bound)) {
			return in.bound[i]
		}
		return value{}
	}
	switch {
	case isChoice(e):
		switch in.eval(e.Args[0]).truth() {
		case True:
			return in.eval(e.Args[1])
		case False:
			return in.eval(e.Args[2])
		}
		return value{}
	case isQuantifier(e):
		return in.quantify(e)
	case isOpQuery(e):
		return in.queryOp(e)
	}
	return in.call(e)
}

func isChoice(e *ods.Expr) bool { return e.Func == "if" && len(e.Args) == 3 }

func isQuantifier(e *ods.Expr) bool {
	return len(e.Args) == 2 && e.Args[1].Func == "lambda" && (e.Func == "all_of" || e.Func == "any_of" || e.Func == "none_of")
}

func isOpQuery(e *ods.Expr) bool {
	if len(e.Args) == 0 || e.Args[0].Func != "op" {
		return false
	}
	switch e.Func {
	case "getNumOperands", "getNumResults", "getOperandTypes", "getResultTypes":
		return len(e.Args) == 1
	case "getOperand", "getResult":
		return len(e.Args) == 2
	}
	return false
}

// join evaluates an "and" or an "or", which the first decisive term settles.
func (in *env) join(terms []*ods.Expr, decisive Truth) value {
	result := ofBool(decisive == False)
	for _, term := range terms {
		switch in.eval(term).truth() {
		case decisive:
			return ofBool(decisive == True)
		case Unknown:
			result = value{}
		}
	}
	return result
}

func (in *env) quantify(e *ods.Expr) value {
	items := in.eval(e.Args[0])
	slot, body := e.Args[1].Args[0].Int, e.Args[1].Args[1]
	n, ok := items.length()
	if !ok || slot >= int64(len(in.bound)) {
		return value{}
	}
	decisive, settled := True, e.Func == "any_of"
	if e.Func == "all_of" {
		decisive = False
	}
	outer := in.bound[slot]
	defer func() { in.bound[slot] = outer }()
	result := ofBool(!settled)
	for i := range n {
		in.bound[slot] = items.item(i)
		switch in.eval(body).truth() {
		case decisive:
			return ofBool(settled)
		case Unknown:
			result = value{}
		}
	}
	return result
}

func ofOperand(v store.Value) value { return value{kind: isOperand, t: v.Type()} }

// member returns the op's operand, result or attribute of that name.
func (in *env) member(name string) value {
	if !in.op.Exists() || in.op.Def() == nil {
		return value{}
	}
	def := in.op.Def()
	if i := def.OperandIndex(name); i >= 0 {
		return ofGroup(in.op.OperandGroup(i), def.Operands[i].Arity)
	}
	if i := def.ResultIndex(name); i >= 0 {
		return ofGroup(in.op.ResultGroup(i), def.Results[i].Arity)
	}
	if def.AttrIndex(name) >= 0 {
		return ofAttr(in.op.Attr(name))
	}
	return value{}
}

func ofGroup(values store.Range, arity ods.Arity) value {
	switch {
	case arity >= ods.Variadic:
		return listOf(values.AppendTo(nil), ofOperand)
	case values.Len() == 1:
		return ofOperand(values.At(0))
	case arity == ods.Optional && values.Len() == 0:
		return null()
	}
	return value{}
}

func (in *env) queryOp(e *ods.Expr) value {
	if !in.op.Exists() {
		return value{}
	}
	values := in.op.Operands()
	if e.Func == "getNumResults" || e.Func == "getResultTypes" || e.Func == "getResult" {
		values = in.op.Results()
	}
	switch e.Func {
	case "getNumOperands", "getNumResults":
		return ofInt(int64(values.Len()))
	case "getOperandTypes", "getResultTypes":
		return listOf(values.Types(), ofType)
	}
	if i := in.eval(e.Args[1]); i.kind == isInt && 0 <= i.n && i.n < int64(values.Len()) {
		return ofOperand(values.At(int(i.n)))
	}
	return value{}
}

// call evaluates a function that needs all its arguments, and so is unknown if one of them is.
func (in *env) call(e *ods.Expr) value {
	switch len(e.Args) {
	case 0:
		if v := constant(e.Func); v.kind != isUnknown {
			return v
		}
	case 1:
		if f := unaryFunction(e.Func); f != nil {
			x := in.eval(e.Args[0])
			if x.kind == isUnknown {
				return x
			}
			if param := getParam(x, e.Func); param.kind != isUnknown {
				return param
			}
			return f(x)
		}
	case 2:
		if f := binaryFunction(e.Func); f != nil {
			x, y := in.eval(e.Args[0]), in.eval(e.Args[1])
			if x.kind == isUnknown || y.kind == isUnknown {
				return value{}
			}
			return f(x, y)
		}
	}
	if f := builder(e.Func); f != nil {
		args := make([]value, len(e.Args))
		for i, arg := range e.Args {
			args[i] = in.eval(arg)
			if args[i].kind == isUnknown {
				return value{}
			}
		}
		return f(in.ctx, e.Func, args)
	}
	if len(e.Args) == 1 {
		return getParam(in.eval(e.Args[0]), e.Func)
	}
	return value{}
}

func constant(name string) value {
	switch name {
	case "true", "false":
		return ofBool(name == "true")
	case "null":
		return null()
	}
	return value{}
}

func parseFloat(x value) value {
	f, err := strconv.ParseFloat(x.text, 64)
	if err != nil {
		return value{}
	}
	return value{kind: isFloat, n: int64(math.Float64bits(f))}
}

// Missing returns the name of a function in e that we do not have, or "" if all of e can be evaluated.
// C++ that could not be read at all is named ods.FuncUnknown. A nil e lacks nothing.
func Missing(defs *ods.Registry, e *ods.Expr) string {
	if e == nil {
		return ""
	}
	var tested []*ods.Def
	walk(e, func(call *ods.Expr) {
		if call.Func == "isa" || call.Func == "as" {
			tested = append(tested, defs.Type(call.Args[1].Text), defs.Attr(call.Args[1].Text))
		}
	})
	missing := ""
	walk(e, func(call *ods.Expr) {
		if missing == "" && !isKnown(call) && !isGetterOf(call, tested) {
			missing = call.Func
		}
	})
	return missing
}

func walk(e *ods.Expr, visit func(*ods.Expr)) {
	visit(e)
	for _, arg := range e.Args {
		walk(arg, visit)
	}
}

func isKnown(e *ods.Expr) bool {
	switch e.Func {
	case ods.FuncSelf, ods.FuncInt, ods.FuncString, "and", "or", "ref", "bound", "lambda", "op":
		return true
	}
	return isChoice(e) || isQuantifier(e) || isOpQuery(e) || builder(e.Func) != nil ||
		len(e.Args) == 0 && constant(e.Func).kind != isUnknown ||
		len(e.Args) == 1 && unaryFunction(e.Func) != nil ||
		len(e.Args) == 2 && binaryFunction(e.Func) != nil
}

func isGetterOf(e *ods.Expr, defs []*ods.Def) bool {
	for _, def := range defs {
		if def != nil && len(e.Args) == 1 && getterIndex(def, e.Func) >= 0 {
			return true
		}
	}
	return false
}
