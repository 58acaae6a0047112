package memref

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

func verifyAtomic(op store.Op) error {
	kind, t := common.CaseOf(op, "kind"), op.Operand(0).Type()
	if kind != "assign" && strings.HasSuffix(kind, "f") != (t.Kind == store.FloatType) {
		return fmt.Errorf("cannot apply '%s' to '%s'", kind, t)
	}
	return common.CheckIndices(op.Operand(1).Type(), op.NumOperands()-2)
}

func parseGenericAtomic(r *syntax.Reader, s *syntax.State) {
	base := common.ReadSubscripted(r, s)
	r.Expect(":")
	t := readMemRefType(r)
	s.Operands[base].Type = t
	s.AddResults(t.Elem)
	s.AddRegion(r.Region(nil))
	r.AttrDict(s)
}

func printGenericAtomic(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	common.WriteSubscripted(w, op.Operands())
	w.ColonType(op.Operand(0).Type())
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.AttrDict(op)
}

func verifyGenericAtomic(op store.Op) error {
	if err := common.CheckYield(op, op.Region(0), "memref.atomic_yield", "the body"); err != nil {
		return err
	}
	if err := common.CheckNoEffects(op, "the body"); err != nil {
		return err
	}
	return common.CheckLike("block argument", op.Region(0).Entry().Args(), op.Results(), "the result")
}

func parsePrefetch(r *syntax.Reader, s *syntax.State) {
	base := common.ReadSubscripted(r, s)
	common.ReadPrefetchHints(r, s)
	r.AttrDict(s)
	r.Expect(":")
	s.Operands[base].Type = readMemRefType(r)
}

func printPrefetch(w *syntax.Writer, op store.Op) {
	w.Byte(' ')
	common.WriteSubscripted(w, op.Operands())
	w.Text(", ", [...]string{"read", "write"}[op.Attr("isWrite").Int], ", locality<")
	w.Int(op.Attr("localityHint").Int)
	w.Text(">, ", [...]string{"instr", "data"}[op.Attr("isDataCache").Int])
	w.AttrDict(op, "isWrite", "localityHint", "isDataCache")
	w.ColonType(op.Operand(0).Type())
}

// The operands of memref.dma_start are source[indices], destination[indices], a count, tag[indices], and perhaps two strides.
func parseDMAStart(r *syntax.Reader, s *syntax.State) {
	source := common.ReadSubscripted(r, s)
	r.Expect(",")
	dest := common.ReadSubscripted(r, s)
	r.Expect(",")
	s.AddAs(r.Ctx.Index, r.Operand())
	r.Expect(",")
	tag := common.ReadSubscripted(r, s)
	if r.AcceptByte(',') {
		s.AddAs(r.Ctx.Index, r.Operands()...)
	}
	r.Expect(":")
	s.Operands[source].Type = readMemRefType(r)
	for _, base := range [...]int{dest, tag} {
		r.Expect(",")
		s.Operands[base].Type = readMemRefType(r)
	}
}

// dmaParts returns the operands of a memref.dma_start: each of the three memrefs with its indices, and the strides.
func dmaParts(op store.Op) (accesses [3]store.Range, count store.Value, strides store.Range, err error) {
	rest := op.Operands()
	for i, what := range [...]string{"source", "destination", "tag"} {
		if what == "tag" && rest.Len() > 0 {
			count, rest = rest.At(0), rest.From(1)
		}
		if rest.Len() == 0 || rest.At(0).Type().Kind != store.MemRefType || rest.Len() <= len(rest.At(0).Type().Shape) {
			return accesses, count, rest, fmt.Errorf("expected the %s memref and an index for each of its dimensions", what)
		}
		length := 1 + len(rest.At(0).Type().Shape)
		accesses[i], rest = rest.Slice(0, length), rest.From(length)
	}
	return accesses, count, rest, nil
}

func printDMAStart(w *syntax.Writer, op store.Op) {
	accesses, count, strides, _ := dmaParts(op)
	w.Byte(' ')
	w.List(2, func(i int) { common.WriteSubscripted(w, accesses[i]) })
	w.Text(", ")
	w.Value(count)
	w.Text(", ")
	common.WriteSubscripted(w, accesses[2])
	if strides.Len() > 0 {
		w.Text(", ")
		w.Values(strides)
	}
	w.Text(" : ")
	w.List(len(accesses), func(i int) { w.Type(accesses[i].At(0).Type()) })
}

func hasNoAttrs(op store.Op) bool { return len(op.Attrs().Entries) == 0 }

func verifyDMAStart(op store.Op) error {
	const numMemRefs = 3
	_, _, strides, err := dmaParts(op)
	if err != nil {
		return err
	}
	indices := 0
	for _, operand := range op.Operands().All() {
		if operand.Type().Kind == store.IndexType {
			indices++
		}
	}
	if strides.Len() > 0 {
		err = common.CheckCount("stride operands or none", strides.Len(), 2)
	}
	return cmp.Or(err, common.CheckCount("operands of type 'index'", indices, op.NumOperands()-numMemRefs))
}

func verifyDMAWait(op store.Op) error {
	return common.CheckIndices(op.Operand(0).Type(), op.NumOperands()-2)
}
