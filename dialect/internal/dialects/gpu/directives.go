package gpu

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	matrixType = "gpu.mma_matrix"
	tokenType  = "gpu.async.token"
)

// readAsync reads "async [%a, %b]", where either part may be left out. It returns the type of the op's token, if it has one.
func readAsync(r *syntax.Reader) (token []*store.Type, dependencies []syntax.Operand) {
	if r.Accept("async") {
		token = []*store.Type{r.Ctx.DialectType(tokenType)}
	}
	if r.Peek() == '[' {
		dependencies = r.OperandsIn("[]")
	}
	return token, dependencies
}

func writeAsync(w *syntax.Writer, hasToken bool, dependencies store.Range) {
	if hasToken {
		w.Text("async")
	}
	if dependencies.Len() == 0 {
		return
	}
	if hasToken {
		w.Byte(' ')
	}
	w.ValuesIn("[]", dependencies)
}

func parseAsync(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Types, args[1].Operands = readAsync(r)
}

func printAsync(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeAsync(w, len(args[0].Types) > 0, args[1].Values)
}

func parseReduction(r *syntax.Reader, args []*syntax.Slot) {
	if r.PeekKeyword() != "" {
		args[0].Attr = r.AttrBody("gpu.all_reduce_op", nil)
	}
}

func printReduction(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr != nil {
		w.AttrBody(args[0].Attr)
	}
}

func parseResultTypes(r *syntax.Reader, args []*syntax.Slot) { args[0].Types = r.ResultTypes() }

func printResultTypes(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Byte('(')
	w.Types(args[0].Types)
	w.Byte(')')
}

// defaultHandler returns the offloading handler that takes a binary's first object.
func defaultHandler(ctx *store.Context) *store.Attr { return ctx.DialectAttr("gpu.select_object", nil) }

func parseHandler(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = defaultHandler(r.Ctx)
	if r.AcceptByte('<') {
		args[0].Attr = r.Attr()
		r.Expect(">")
	}
}

func printHandler(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr != defaultHandler(w.Ctx) {
		w.Byte('<')
		w.Attr(args[0].Attr)
		w.Byte('>')
	}
}

const objectFormat = "gpu.CompilationTarget"

// parseObject reads `assembly = "..."`, or just the string for the default format.
func parseObject(r *syntax.Reader, args []*syntax.Slot) {
	if r.PeekKeyword() != "" {
		args[0].Attr = r.Ctx.Int(r.Ctx.I64, int64(format.ReadEnum(r, r.Ctx.Defs().Enum(objectFormat))))
		r.Expect("=")
	}
	at := r.Pos()
	args[1].Attr = r.Attr()
	if args[1].Attr.Kind != store.StringAttr {
		r.FailAtf(at, "expected the object as a string, but found '%s'", args[1].Attr)
	}
}

func printObject(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if text, _ := w.Ctx.Defs().Enum(objectFormat).Text(uint64(args[0].Attr.Int)); text != "fatbin" {
		w.Text(text, " = ")
	}
	w.Attr(args[1].Attr)
}

// parseMatrixType reads `<16x16xf32, "COp">`.
func parseMatrixType(r *syntax.Reader) *store.Type {
	r.Expect("<")
	at := r.Pos()
	shape := builtin.ReadDimensions(r, false, true)
	if len(shape) != 2 {
		r.FailAtf(at, "expected 2 dimensions for a matrix, but found %d", len(shape))
	}
	elem := r.Type()
	r.Expect(",")
	at = r.Pos()
	operand := r.Quoted()
	if operand != "AOp" && operand != "BOp" && operand != "COp" {
		r.FailAtf(at, `expected "AOp", "BOp" or "COp", but found %q`, operand)
	}
	r.Expect(">")
	return r.Ctx.DialectType(matrixType, common.IntList(r.Ctx.I64, shape...), r.Ctx.TypeAttr(elem), r.Ctx.String(operand))
}

func printMatrixType(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	builtin.WriteDimensions(w, common.Ints(t.Params[0]))
	w.Byte('x')
	w.Type(t.Params[1].Value)
	w.Text(", ")
	w.Quoted(t.Params[2].Text)
	w.Byte('>')
}
