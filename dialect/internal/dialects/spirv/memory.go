package spirv

import (
	"cmp"
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	storageClass     = "storage_class"
	storageClassAttr = "spirv.storage_class"
	wantedPointer    = "expected a '!spirv.ptr', but found '%s'"
)

func readPointerType(r *syntax.Reader) *store.Type {
	r.Expect(":")
	at := r.Pos()
	t := r.Type()
	if !t.Is(pointerType) {
		r.FailAtf(at, wantedPointer, t)
	}
	return t
}

func pointeeOf(pointer *store.Type) *store.Type { return pointer.Param("pointeeType").Value }

func classOf(pointer *store.Type) *store.Attr { return pointer.Param("storageClass") }

// A pointerUse is `"Class" %name`. The type that it points to comes later.
type pointerUse struct {
	class   *store.Attr
	operand syntax.Operand
}

func readPointer(r *syntax.Reader) pointerUse {
	return pointerUse{readCase(r, storageClassAttr), r.Operand()}
}

func (p pointerUse) to(pointee *store.Type) syntax.Operand {
	ctx := pointee.Context()
	p.operand.Type = ctx.DialectType(pointerType, ctx.TypeAttr(pointee), p.class)
	return p.operand
}

func writePointer(w *syntax.Writer, pointer store.Value) {
	w.Text(` "`, caseText(storageClassAttr, classOf(pointer.Type())), `" `)
	w.Value(pointer)
}

// checkPointee checks the type that a pointer leads to.
func checkPointee(what string, found *store.Type, pointer store.Value) error {
	if !pointer.Type().Is(pointerType) {
		return fmt.Errorf(wantedPointer, pointer.Type())
	}
	return common.CheckType(what, found, pointeeOf(pointer.Type()))
}

// An access names the two attributes behind ["Aligned", 4].
type access struct{ flags, alignment string }

func targetAccess() access { return access{"memory_access", "alignment"} }
func sourceAccess() access { return access{"source_memory_access", "source_alignment"} }

func isAligned(flags *store.Attr) bool {
	const aligned = 2
	return flags != nil && flags.Elems[0].Int&aligned != 0
}

func (a access) read(r *syntax.Reader, s *syntax.State) {
	if !r.AcceptByte('[') {
		return
	}
	readNamedCase(r, s, a.flags)
	if isAligned(s.Get(a.flags)) {
		r.Expect(",")
		s.Set(a.alignment, builtin.ReadInteger(r, r.Ctx.I32))
	}
	r.Expect("]")
}

func (a access) write(w *syntax.Writer, op store.Op) {
	flags := op.Attr(a.flags)
	if flags == nil {
		return
	}
	w.Text(` ["`, common.EnumText(flags), `"`)
	if isAligned(flags) {
		w.Text(", ")
		w.Int(op.Attr(a.alignment).Int)
	}
	w.Byte(']')
}

// fits reports false for an alignment that write would leave out.
func (a access) fits(op store.Op) bool {
	return op.Attr(a.alignment) == nil || isAligned(op.Attr(a.flags))
}

// needsNoDict is the Fits of a store or a copy, whose dictionary upstream cannot read where it writes it.
func needsNoDict(op store.Op) bool {
	return common.HasOnlyInherent(op) && targetAccess().fits(op) && sourceAccess().fits(op)
}

// fitsMatrixAccess reports false for an alignment that would be read as the memory operand.
func fitsMatrixAccess(op store.Op) bool {
	return op.Attr("alignment") == nil || op.Attr("memory_operand") != nil
}

func (a access) check(op store.Op) error {
	if isAligned(op.Attr(a.flags)) && op.Attr(a.alignment) == nil {
		return fmt.Errorf("expected '%s' with an aligned access", a.alignment)
	}
	return nil
}

func parseLoad(r *syntax.Reader, s *syntax.State) {
	pointer := readPointer(r)
	targetAccess().read(r, s)
	r.AttrDict(s)
	t := r.ColonType()
	s.Add(pointer.to(t))
	s.AddResults(t)
}

func printLoad(w *syntax.Writer, op store.Op) {
	writePointer(w, op.Operand(0))
	flagged := targetAccess()
	flagged.write(w, op)
	w.AttrDict(op, flagged.flags, flagged.alignment)
	w.ColonType(op.Result(0).Type())
}

func verifyLoad(op store.Op) error {
	return cmp.Or(checkPointee("the result", op.Result(0).Type(), op.Operand(0)), targetAccess().check(op))
}

func parseStore(r *syntax.Reader, s *syntax.State) {
	pointer := readPointer(r)
	r.Expect(",")
	value := r.Operand()
	targetAccess().read(r, s)
	value.Type = r.ColonType()
	r.AttrDict(s)
	s.Add(pointer.to(value.Type), value)
}

func printStore(w *syntax.Writer, op store.Op) {
	writePointer(w, op.Operand(0))
	w.Text(", ")
	w.Value(op.Operand(1))
	targetAccess().write(w, op)
	w.ColonType(op.Operand(1).Type())
}

func verifyStore(op store.Op) error {
	return cmp.Or(checkPointee("the value", op.Operand(1).Type(), op.Operand(0)), targetAccess().check(op))
}

func parseCopy(r *syntax.Reader, s *syntax.State) {
	target := readPointer(r)
	r.Expect(",")
	source := readPointer(r)
	targetAccess().read(r, s)
	if r.AcceptByte(',') {
		sourceAccess().read(r, s)
	}
	// Upstream writes the dictionary ahead of the type, and reads it after.
	r.AttrDict(s)
	t := r.ColonType()
	r.AttrDict(s)
	s.Add(target.to(t), source.to(t))
}

func printCopy(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	writePointer(w, op.Operand(0))
	w.Text(", ")
	writePointer(w, op.Operand(1))
	targetAccess().write(w, op)
	// Where the source has no access of its own, upstream repeats the target's, which reads back as another op.
	w.Text(", ")
	sourceAccess().write(w, op)
	w.ColonType(pointeeOf(op.Operand(0).Type()))
}

func verifyCopy(op store.Op) error {
	source := op.Operand(1).Type()
	if !source.Is(pointerType) {
		return fmt.Errorf(wantedPointer, source)
	}
	return cmp.Or(checkPointee("the source's element", pointeeOf(source), op.Operand(0)), targetAccess().check(op), sourceAccess().check(op))
}

// parseBlockWrite does without the storage class, which upstream asks for but does not write.
func parseBlockWrite(r *syntax.Reader, s *syntax.State) {
	var pointer pointerUse
	if r.AtOperand() {
		pointer.operand = r.Operand()
	} else {
		pointer = readPointer(r)
	}
	r.Expect(",")
	value := r.Operand()
	value.Type = r.ColonType()
	if pointer.class != nil {
		pointer.operand = pointer.to(value.Type.ElemOrSelf())
	}
	s.Add(pointer.operand, value)
}

func fitsBlockWrite(op store.Op) bool {
	return common.HasOnlyInherent(op) && checkPointee("the value", op.Operand(1).Type().ElemOrSelf(), op.Operand(0)) == nil
}

func parseVariable(r *syntax.Reader, s *syntax.State) {
	var initial []syntax.Operand
	if r.Accept("init") {
		initial = r.OperandsIn("()")
	}
	r.AttrDict(s)
	t := readPointerType(r)
	s.AddAs(pointeeOf(t), initial...)
	s.AddResults(t)
	s.Set(storageClass, r.Ctx.DialectAttr(storageClassAttr, classOf(t)))
}

func printVariable(w *syntax.Writer, op store.Op) {
	if op.NumOperands() > 0 {
		w.Text(" init")
		w.ValuesIn("()", op.Operands())
	}
	w.AttrDict(op, storageClass)
	w.ColonType(op.Result(0).Type())
}

func verifyVariable(op store.Op) error {
	if t := op.Result(0).Type(); !t.Is(pointerType) || classOf(t) != op.Attr(storageClass).Elems[0] {
		return fmt.Errorf("expected a pointer of the storage class %s, but found '%s'", common.CaseOf(op, storageClass), t)
	}
	return nil
}

func fitsVariable(op store.Op) bool {
	return op.NumOperands() == 0 || op.Operand(0).Type() == pointeeOf(op.Result(0).Type())
}
