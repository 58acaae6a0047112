package common

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The attributes of function-like and call-like ops.
const (
	SymbolName       = "sym_name"
	SymbolVisibility = "sym_visibility"
	FunctionType     = "function_type"
	ArgAttrs         = "arg_attrs"
	ResultAttrs      = "res_attrs"
)

// A Signature is "(%a: t {attributes}, ...) -> (u {attributes})", with or without the names.
type Signature struct {
	Args, Results []syntax.Argument
	Variadic      bool
}

// ReadSignature reads the signature of a function. With variadic, its arguments may end in "...".
func ReadSignature(r *syntax.Reader, variadic bool) Signature {
	var sig Signature
	r.Delimited("()", func() {
		switch {
		case sig.Variadic:
			r.Failf("expected no more arguments after '...'")
		case variadic && r.Accept("..."):
			sig.Variadic = true
		case len(sig.Args) > 0 && sig.isNamed() && !r.AtOperand():
			r.Expected("a name for the argument, as the others have")
		case len(sig.Args) > 0 && !sig.isNamed() && r.AtOperand():
			r.Expected("a type with no name, as the other arguments have none")
		case r.AtOperand():
			sig.Args = r.AppendArgument(sig.Args, r.Argument(true))
		default:
			arg := readAttributedType(r)
			arg.Loc = r.OptionalLoc()
			sig.Args = r.AppendArgument(sig.Args, arg)
		}
	})
	if r.Accept("->") {
		sig.Results = ReadResults(r)
	}
	return sig
}

// ReadCallSignature reads "(t {attributes}) -> (u {attributes})".
func ReadCallSignature(r *syntax.Reader) Signature {
	sig := Signature{Args: readAttributedTypes(r)}
	if r.Accept("->") {
		sig.Results = ReadResults(r)
	}
	return sig
}

// ReadResults reads what follows the arrow of a signature.
func ReadResults(r *syntax.Reader) []syntax.Argument {
	if r.Peek() == '(' {
		return readAttributedTypes(r)
	}
	return r.AppendArgument(nil, syntax.Argument{At: r.Pos(), Type: r.Type()})
}

func readAttributedTypes(r *syntax.Reader) []syntax.Argument {
	var args []syntax.Argument
	r.Delimited("()", func() { args = r.AppendArgument(args, readAttributedType(r)) })
	return args
}

func readAttributedType(r *syntax.Reader) syntax.Argument {
	return syntax.Argument{At: r.Pos(), Type: r.Type(), Attrs: r.OptionalDict()}
}

func (sig Signature) isNamed() bool { return len(sig.Args) > 0 && sig.Args[0].Name != "" }

// EntryArgs returns the arguments to read the body with: none if they have no names, for then its label declares them.
func (sig Signature) EntryArgs() []syntax.Argument {
	if sig.isNamed() {
		return sig.Args
	}
	return nil
}

// Type returns the signature as a builtin function type.
func (sig Signature) Type(ctx *store.Context) *store.Type {
	return ctx.FunctionType(TypesOf(sig.Args), TypesOf(sig.Results))
}

// SetAttrs gives the op arg_attrs and res_attrs, each only if it would hold something.
func (sig Signature) SetAttrs(ctx *store.Context, s *syntax.State) {
	if attrs := AttrsOf(ctx, sig.Args); attrs != nil {
		s.Set(ArgAttrs, attrs)
	}
	if attrs := AttrsOf(ctx, sig.Results); attrs != nil {
		s.Set(ResultAttrs, attrs)
	}
}

// TypesOf returns the arguments' types.
func TypesOf(args []syntax.Argument) []*store.Type {
	types := make([]*store.Type, len(args))
	for i := range args {
		types[i] = args[i].Type
	}
	return types
}

// AttrsOf returns an array of the arguments' dictionaries, or nil if all are empty.
func AttrsOf(ctx *store.Context, args []syntax.Argument) *store.Attr {
	hasAttrs := func(arg syntax.Argument) bool { return arg.Attrs != nil && len(arg.Attrs.Entries) > 0 }
	if !slices.ContainsFunc(args, hasAttrs) {
		return nil
	}
	dicts := make([]*store.Attr, len(args))
	for i, arg := range args {
		dicts[i] = ctx.EmptyDict
		if hasAttrs(arg) {
			dicts[i] = arg.Attrs
		}
	}
	return ctx.Array(dicts...)
}

// WriteSignature writes a function's signature, with the names of the entry arguments if its first region has blocks.
func WriteSignature(w *syntax.Writer, op store.Op, inputs, results []*store.Type, variadic bool) {
	attrs := op.Attr(ArgAttrs)
	w.Byte('(')
	if entry := op.Region(0).Entry(); entry.Exists() {
		w.List(min(len(inputs), entry.NumArgs()), func(i int) { w.Argument(entry.Arg(i), dictAt(attrs, i)) })
	} else if len(w.DeclaredNames) == len(inputs) {
		w.List(len(inputs), func(i int) {
			w.Text(w.DeclaredNames[i], ": ")
			writeAttributedType(w, inputs[i], dictAt(attrs, i))
		})
	} else {
		writeAttributedTypes(w, inputs, attrs)
	}
	if variadic {
		if len(inputs) > 0 {
			w.Text(", ")
		}
		w.Text("...")
	}
	w.Byte(')')
	if len(results) > 0 {
		w.Text(" -> ")
		WriteResults(w, results, op.Attr(ResultAttrs))
	}
}

// WriteCallSignature writes what ReadCallSignature reads, with the op's arg_attrs and res_attrs.
func WriteCallSignature(w *syntax.Writer, op store.Op, inputs, results []*store.Type) {
	w.Byte('(')
	writeAttributedTypes(w, inputs, op.Attr(ArgAttrs))
	w.Text(") -> ")
	WriteResults(w, results, op.Attr(ResultAttrs))
}

// WriteResults writes what follows the arrow of a signature. attrs is an array of dictionaries, or nil.
func WriteResults(w *syntax.Writer, results []*store.Type, attrs *store.Attr) {
	if first := dictAt(attrs, 0); len(results) == 1 && (first == nil || len(first.Entries) == 0) {
		w.ResultTypes(results)
		return
	}
	w.Byte('(')
	writeAttributedTypes(w, results, attrs)
	w.Byte(')')
}

func writeAttributedTypes(w *syntax.Writer, types []*store.Type, attrs *store.Attr) {
	w.List(len(types), func(i int) { writeAttributedType(w, types[i], dictAt(attrs, i)) })
}

func writeAttributedType(w *syntax.Writer, t *store.Type, dict *store.Attr) {
	w.Type(t)
	if dict != nil {
		w.OptionalEntries(" ", dict.Entries)
	}
}

func dictAt(array *store.Attr, i int) *store.Attr {
	if array == nil || i >= len(array.Elems) {
		return nil
	}
	return array.Elems[i]
}
