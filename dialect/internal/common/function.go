package common

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Function returns the hooks of an op that is written as func.func is and has a builtin function type.
func Function() syntax.Op {
	return syntax.Op{Parse: ParseFunction, Print: PrintFunction, Verify: VerifyFunction}
}

// DeclarableFunction is like Function, for an op that upstream takes as a declaration when it has no body.
func DeclarableFunction() syntax.Op {
	return syntax.Op{Parse: ParseFunction, Print: PrintFunction, Verify: VerifyDeclarable}
}

// VerifyDeclarable is like VerifyFunction, and also refuses a declaration that is public.
func VerifyDeclarable(op store.Op) error {
	if visibility := op.Attr(SymbolVisibility); op.Region(0).IsEmpty() && (visibility == nil || visibility.Text == "public") {
		return errors.New("expected 'private' or 'nested' on a function with no body")
	}
	return VerifyFunction(op)
}

// ParseFunction reads "private @name(arguments) -> results attributes {...} { body }".
func ParseFunction(r *syntax.Reader, s *syntax.State) {
	ReadVisibility(r, s)
	s.Set(SymbolName, r.Ctx.String(r.SymbolName()))
	sig := ReadSignature(r, false)
	s.Set(FunctionType, r.Ctx.TypeAttr(sig.Type(r.Ctx)))
	r.AttrDictWithKeyword(s)
	sig.SetAttrs(r.Ctx, s)
	s.AddRegion(ReadBody(r, sig))
}

// ReadVisibility reads public, private or nested, if one is next.
func ReadVisibility(r *syntax.Reader, s *syntax.State) {
	if word := r.PeekKeyword(); word == "public" || word == "private" || word == "nested" {
		s.Set(SymbolVisibility, r.Ctx.String(r.Keyword()))
	}
}

// ReadBody reads a function's body, or returns a region with no blocks if it has none.
func ReadBody(r *syntax.Reader, sig Signature) store.Region {
	at, written := r.Pos(), r.AtBrace()
	body := r.OptionalRegion(sig.EntryArgs())
	if written && body.IsEmpty() {
		r.FailAtf(at, "expected ops in the function's body; a declaration has no braces")
	}
	return body
}

// PrintFunction writes what ParseFunction reads.
func PrintFunction(w *syntax.Writer, op store.Op) {
	WriteVisibility(w, op)
	w.Byte(' ')
	w.SymbolName(op.Attr(SymbolName).Text)
	t := FunctionTypeOf(op)
	WriteSignature(w, op, t.Inputs, t.Results, false)
	WriteFunctionAttrs(w, op, SymbolVisibility)
	WriteBody(w, op)
}

// WriteVisibility writes a space and the op's visibility, if it has one.
func WriteVisibility(w *syntax.Writer, op store.Op) {
	if visibility := op.Attr(SymbolVisibility); visibility != nil {
		w.Text(" ", visibility.Text)
	}
}

// WriteFunctionAttrs writes " attributes {...}" without the name, what the signature shows, and those elided.
func WriteFunctionAttrs(w *syntax.Writer, op store.Op, elided ...string) {
	shown := append(make([]string, 0, 16), SymbolName, FunctionType, ArgAttrs, ResultAttrs)
	w.AttrDictWithKeyword(op, append(shown, elided...)...)
}

// WriteBody writes a space and the op's first region without its entry arguments, unless it has no blocks.
func WriteBody(w *syntax.Writer, op store.Op) {
	if body := op.Region(0); !body.IsEmpty() {
		w.Byte(' ')
		w.Region(body, syntax.HideEntryArgs)
	}
}

// FunctionTypeOf returns the builtin function type of a function-like op, or nil. op may be none.
func FunctionTypeOf(op store.Op) *store.Type {
	if !op.Exists() {
		return nil
	}
	if a := op.Attr(FunctionType); a.IsKind(store.TypeAttr) && a.Value.Kind == store.FunctionType {
		return a.Value
	}
	return nil
}

// VerifyFunction is CheckSignature for an op with a builtin function type.
func VerifyFunction(op store.Op) error {
	t := FunctionTypeOf(op)
	if t == nil {
		return errors.New("expected a function type in 'function_type'")
	}
	return CheckSignature(op, t.Inputs, t.Results)
}

// CheckSignature checks a function's entry arguments, arg_attrs and res_attrs against its types.
func CheckSignature(op store.Op, inputs, results []*store.Type) error {
	err := cmp.Or(checkDicts(op, ArgAttrs, len(inputs)), checkDicts(op, ResultAttrs, len(results)))
	if entry := op.Region(0).Entry(); err == nil && entry.Exists() {
		return CheckTypes("entry argument", entry.Args(), inputs, "the signature")
	}
	return err
}

func checkDicts(op store.Op, name string, count int) error {
	dicts := op.Attr(name)
	if dicts == nil {
		return nil
	}
	if len(dicts.Elems) != count {
		return fmt.Errorf("expected %d dictionaries in '%s' to match the signature, but found %d", count, name, len(dicts.Elems))
	}
	for _, dict := range dicts.Elems {
		for _, entry := range dict.Entries {
			if !strings.Contains(entry.Name, ".") {
				return fmt.Errorf("expected a dialect prefix on each attribute of an argument or result, but found '%s'", entry.Name)
			}
		}
	}
	return nil
}

// VerifyReturn checks the operands of a terminator against the results of the function around it.
func VerifyReturn(op store.Op) error {
	if t := FunctionTypeOf(op.Parent()); t != nil {
		return CheckTypes("operand", op.Operands(), t.Results, "the results of the function")
	}
	return nil
}

// CheckCall checks the arguments and the results of a call against the builtin function type of its callee.
func CheckCall(args, results store.Range, callee *store.Type) error {
	if callee == nil {
		return nil
	}
	return cmp.Or(CheckTypes("operand", args, callee.Inputs, "the callee"), CheckTypes("result", results, callee.Results, "the callee"))
}
