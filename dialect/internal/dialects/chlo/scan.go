package chlo

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// parseScan reads "(%inputs) inits (%carries) dimension = 0 attributes {...} {...} : type".
func parseScan(r *syntax.Reader, s *syntax.State) {
	operands := r.OperandsIn("()")
	inputs := len(operands)
	r.Expect("inits")
	operands = append(operands[:inputs:inputs], r.OperandsIn("()")...)
	r.Expect("dimension", "=")
	dimension := r.Ctx.Int(r.Ctx.I64, r.Int())
	r.AttrDictWithKeyword(s)
	s.Set("dimension", dimension)
	s.AddRegion(r.Region(nil))
	r.Expect(":")
	at, signature := r.Pos(), r.FunctionType()
	s.Add(r.SetTypes(operands, signature.Inputs)...)
	s.AddResults(signature.Results...)

	carries := len(operands) - inputs
	if len(s.Types) < carries {
		r.FailAtf(at, "expected a result for each of the %d initial values, but found %d", carries, len(s.Types))
	}
	r.SetSegments(s, inputs, carries)
	s.Set(ods.ResultSegmentSizes, r.Ctx.IntArray(r.Ctx.I32, int64(len(s.Types)-carries), int64(carries)))
}

func printScan(w *syntax.Writer, op store.Op) {
	w.ValuesIn("()", op.OperandGroup(0))
	w.Text(" inits ")
	w.ValuesIn("()", op.OperandGroup(1))
	w.Text(" dimension=")
	w.Int(op.Attr("dimension").Int)
	w.Byte(' ')
	w.AttrDictWithKeyword(op, "dimension", ods.OperandSegmentSizes, ods.ResultSegmentSizes)
	w.Byte(' ')
	w.Region(op.Region(0), 0)
	w.Text(" : ")
	w.FunctionalType(op.Operands(), op.Results())
}

func verifyScan(op store.Op) error {
	if err := common.CheckCount("carried results", op.ResultGroup(1).Len(), op.OperandGroup(1).Len()); err != nil {
		return err
	}
	return common.CheckCount("arguments of the body", op.Region(0).Entry().NumArgs(), op.NumOperands())
}

func nameScan(op store.Op, name func(store.Value, string)) {
	for i, arg := range op.Region(0).Entry().Args().All() {
		if i < op.OperandGroup(0).Len() {
			name(arg, "input")
		} else {
			name(arg, "carry")
		}
	}
}
