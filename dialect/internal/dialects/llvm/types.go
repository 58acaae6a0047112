package llvm

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	typePrefix = "llvm."

	arrayType    = "llvm.array"  // the element, the count
	functionType = "llvm.func"   // the result, the inputs, whether it is variadic
	structType   = "llvm.struct" // the members, whether it is packed; an opaque struct has a body with neither
	targetType   = "llvm.target" // the name, the types, the integers
	pointerType  = "llvm.ptr"    // the address space
	voidType     = "llvm.void"
)

// readNested reads a type inside another, where the dialect's own may leave out "!llvm.".
func readNested(r *syntax.Reader) *store.Type {
	if t := r.OptionalType(); t != nil {
		return t
	}
	name := typePrefix + r.PeekKeyword()
	if r.Ctx.Defs().Type(name) == nil {
		r.Expected("a type")
	}
	r.Keyword()
	return r.TypeBody(name)
}

// readNestedExcept is readNested for a place that the named types may not take.
func readNestedExcept(r *syntax.Reader, place string, refused ...string) *store.Attr {
	at := r.Pos()
	t := readNested(r)
	if slices.ContainsFunc(refused, t.Is) {
		r.FailAtf(at, "expected a type that can be %s, but found '%s'", place, t)
	}
	return r.Ctx.TypeAttr(t)
}

func readMember(r *syntax.Reader) *store.Attr {
	return readNestedExcept(r, "an element", voidType, functionType, "llvm.label", "llvm.metadata", "llvm.token")
}

func isOwn(t *store.Type) bool {
	return t.Kind == store.DialectType && strings.HasPrefix(t.Name, typePrefix)
}

func writeNested(w *syntax.Writer, t *store.Type) {
	var seen map[*store.Type]bool
	if !isOwn(t) || t.KeptAlias() != "" || t.Is("llvm.ppc_fp128") || !isCompatible(t, &seen) {
		w.Type(t)
		return
	}
	w.Text(t.Name[len(typePrefix):])
	w.TypeBody(t)
}

func writeNestedList(w *syntax.Writer, types *store.Attr) {
	w.List(types.Len(), func(i int) { writeNested(w, types.Elems[i].Value) })
}

// isCompatible reports whether LLVM IR has t and every type in it. seen holds the aggregates that have been looked into.
func isCompatible(t *store.Type, seen *map[*store.Type]bool) bool {
	switch t.Kind {
	case store.IntegerType:
		return t.Sign == store.Signless
	case store.FloatType:
		return slices.Contains([]string{"bf16", "f16", "f32", "f64", "f80", "f128"}, t.Name)
	case store.VectorType:
		return len(t.Shape) == 1 && isCompatible(t.Elem, seen)
	case store.DialectType:
		return isOwn(t) && holdsCompatible(t, seen) || t.Is("ptr.ptr") && t.Param("memorySpace").Is("llvm.address_space")
	}
	return false
}

func holdsCompatible(t *store.Type, seen *map[*store.Type]bool) bool {
	switch t.Name {
	case arrayType:
		return isCompatible(t.Params[0].Value, seen)
	case functionType:
		return isCompatible(t.Params[0].Value, seen) && areCompatible(t.Params[1], seen)
	case targetType:
		return areCompatible(t.Params[1], seen)
	case structType:
		if (*seen)[t] {
			return true
		}
		if *seen == nil {
			*seen = map[*store.Type]bool{}
		}
		(*seen)[t] = true
		return areCompatible(membersOf(t), seen)
	}
	return true
}

func areCompatible(types *store.Attr, seen *map[*store.Type]bool) bool {
	return types == nil || !slices.ContainsFunc(types.Elems, func(a *store.Attr) bool { return !isCompatible(a.Value, seen) })
}

// membersOf returns the array of a struct's member types, or nil if it is opaque.
func membersOf(t *store.Type) *store.Attr {
	params := t.Params
	if t.Identified {
		body, _ := t.Body()
		params = body.Params
	}
	if len(params) == 0 {
		return nil
	}
	return params[0]
}

func arrayOf(ctx *store.Context, elem *store.Attr, count uint64) *store.Type {
	return ctx.DialectType(arrayType, elem, ctx.Int(ctx.I64, int64(count)))
}

func parseArrayType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	count := r.Uint()
	r.Expect("x")
	elem := readMember(r)
	r.Expect(">")
	return arrayOf(r.Ctx, elem, count)
}

func printArrayType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	w.Uint(uint64(t.Params[1].Int))
	w.Text(" x ")
	writeNested(w, t.Params[0].Value)
	w.Byte('>')
}

func parseFunctionType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	result := readNestedExcept(r, "a result", functionType, "llvm.label", "llvm.metadata")
	var inputs []*store.Attr
	variadic := false
	r.Delimited("()", func() {
		if variadic {
			r.Failf("expected no more arguments after '...'")
		}
		variadic = r.Accept("...")
		if !variadic {
			inputs = append(inputs, readNestedExcept(r, "an argument", voidType, functionType))
		}
	})
	r.Expect(">")
	return r.Ctx.DialectType(functionType, result, r.Ctx.Array(inputs...), r.Ctx.Bool(variadic))
}

func printFunctionType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	writeNested(w, t.Params[0].Value)
	w.Text(" (")
	writeNestedList(w, t.Params[1])
	if isVariadic(t) {
		if t.Params[1].Len() > 0 {
			w.Text(", ")
		}
		w.Text("...")
	}
	w.Text(")>")
}

func isVariadic(function *store.Type) bool { return function.Params[2].Int != 0 }

// appendInputs appends the types of a function's fixed arguments.
func appendInputs(types []*store.Type, function *store.Type) []*store.Type {
	for _, input := range function.Params[1].Elems {
		types = append(types, input.Value)
	}
	return types
}

// resultsOf returns the type of a function's result, or none for void.
func resultsOf(function *store.Type) []*store.Type {
	if result := function.Params[0].Value; !result.Is(voidType) {
		return []*store.Type{result}
	}
	return nil
}

func parseStructType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at := r.Pos()
	if r.Peek() != '"' {
		t := r.Ctx.DialectType(structType, readStructBody(r)...)
		r.Expect(">")
		return t
	}
	t := r.Ctx.IdentifiedType(structType, r.Quoted())
	if r.AcceptByte(',') {
		r.IdentifiedBody(t, func() []*store.Attr {
			if r.Accept("opaque") {
				return nil
			}
			return readStructBody(r)
		})
	} else if !r.IsOpen(t) {
		r.FailAtf(at, "expected a body for the struct %q, whose bare name stands for it only inside that body", t.Text)
	}
	r.Expect(">")
	return t
}

func readStructBody(r *syntax.Reader) []*store.Attr {
	packed := r.Accept("packed")
	var members []*store.Attr
	r.Delimited("()", func() { members = append(members, readMember(r)) })
	return []*store.Attr{r.Ctx.Array(members...), r.Ctx.Bool(packed)}
}

func printStructType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	if !t.Identified {
		writeStructBody(w, t.Params)
	} else {
		w.Quoted(t.Text)
		if !w.IsOpen(t) {
			w.Text(", ")
			w.IdentifiedBody(t, func(params []*store.Attr) { writeStructBody(w, params) })
		}
	}
	w.Byte('>')
}

func writeStructBody(w *syntax.Writer, params []*store.Attr) {
	if len(params) == 0 {
		w.Text("opaque")
		return
	}
	if params[1].Int != 0 {
		w.Text("packed ")
	}
	w.Byte('(')
	writeNestedList(w, params[0])
	w.Byte(')')
}

// parseTargetParams reads types and then integers.
func parseTargetParams(r *syntax.Reader, args []*syntax.Slot) {
	var types, numbers []*store.Attr
	r.List(func() {
		if len(numbers) == 0 && !r.AtNumber() {
			types = append(types, r.Ctx.TypeAttr(readNested(r)))
		} else {
			numbers = append(numbers, r.Ctx.Int(r.Ctx.I64, int64(uint32(builtin.ReadInteger(r, r.Ctx.I32).Int))))
		}
	})
	args[0].Attr, args[1].Attr = r.Ctx.Array(types...), r.Ctx.Array(numbers...)
}

func printTargetParams(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	types, numbers := args[0].Attr, args[1].Attr
	w.List(types.Len()+numbers.Len(), func(i int) {
		if i < types.Len() {
			w.Type(types.Elems[i].Value)
		} else {
			w.Int(numbers.IntAt(i - types.Len()))
		}
	})
}
