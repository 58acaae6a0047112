package transform

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// paramOperand stands, among the options of a pass, for the operand whose position it holds.
const paramOperand = "transform.param_operand"

// parseOptions reads {"name" = value, ...}, where a value is an attribute, an operand or an array of values.
func parseOptions(r *syntax.Reader, args []*syntax.Slot) {
	var options []store.NamedAttr
	given := map[string]bool{}
	r.Delimited("{}", func() {
		at, name := r.Pos(), r.KeywordOrQuoted()
		if name == "" {
			r.FailAtf(at, "expected the name of an option, but found an empty string")
		} else if given[name] {
			r.FailAtf(at, "the option '%s' is given twice", name)
		}
		given[name] = true
		r.Expect("=")
		options = append(options, store.NamedAttr{Name: name, Value: readOption(r, args[1])})
	})
	args[0].Attr = r.Ctx.Dict(options)
}

func readOption(r *syntax.Reader, params *syntax.Slot) *store.Attr {
	if r.AtOperand() {
		params.Operands = append(params.Operands, r.Operand())
		return r.Ctx.DialectAttr(paramOperand, r.Ctx.Int(r.Ctx.I64, int64(len(params.Operands)-1)))
	}
	if r.Peek() == '[' {
		var values []*store.Attr
		r.Nest()
		r.Delimited("[]", func() { values = append(values, readOption(r, params)) })
		r.Unnest()
		return r.Ctx.Array(values...)
	}
	at, value := r.Pos(), r.Attr()
	if value.Is(paramOperand) {
		r.FailAtf(at, "expected a value's name, but found '%s', which is for generic syntax", value)
	}
	return value
}

func printOptions(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	options := args[0].Attr.Entries
	w.Byte('{')
	w.List(len(options), func(i int) {
		w.Quoted(options[i].Name)
		w.Text(" = ")
		writeOption(w, options[i].Value, args[1].Values)
	})
	w.Byte('}')
}

func writeOption(w *syntax.Writer, value *store.Attr, params store.Range) {
	switch {
	case value.Is(paramOperand):
		w.Value(params.At(int(value.Elems[0].Int)))
	case value.Kind == store.ArrayAttr:
		w.Byte('[')
		w.List(len(value.Elems), func(i int) { writeOption(w, value.Elems[i], params) })
		w.Byte(']')
	default:
		w.Attr(value)
	}
}

// fitsOptions reports whether the options name each operand once. Upstream also cannot read an empty array.
func fitsOptions(args []*syntax.Slot) bool {
	named := make([]bool, args[1].Values.Len())
	var misfits func(*store.Attr) bool
	misfits = func(value *store.Attr) bool {
		if value.Kind == store.ArrayAttr {
			return len(value.Elems) == 0 || slices.ContainsFunc(value.Elems, misfits)
		}
		if !value.Is(paramOperand) {
			return false
		}
		index := value.Elems[0]
		if !index.IsIntOf(value.Context().I64) || index.Int < 0 || index.Int >= int64(len(named)) || named[index.Int] {
			return true
		}
		named[index.Int] = true
		return false
	}
	return args[0].Attr != nil &&
		!slices.ContainsFunc(args[0].Attr.Entries, func(option store.NamedAttr) bool { return misfits(option.Value) }) &&
		!slices.Contains(named, false)
}
