package nvvm

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An mma is the syntax of a matrix multiplication: "A[...] B[...] C[...] clauses {attributes} : (a, b, c) -> result".
// Each of the three fragments is an operand group whose registers have one type.
type mma struct {
	clauses []clause
	padding string // after each fragment
}

// A clause is "keyword[operands]", where each operand is a group of its own.
type clause struct {
	keyword string
	count   int
}

const fragments = "ABC"

func (m mma) hooks() syntax.Op { return syntax.Op{Parse: m.parse, Print: m.print, Fits: fitsFragments} }

// ptxTypeNames returns the attributes that hold the element types of A and B.
func ptxTypeNames() [2]string { return [2]string{"multiplicandAPtxType", "multiplicandBPtxType"} }

// impliedPtxType returns the element type that registers of type t imply for A or B, or nil if they imply none.
func impliedPtxType(t *store.Type) *store.Attr {
	if members := t.Param("body"); t.Is("llvm.struct") && members.Len() > 0 {
		return impliedPtxType(members.Elems[0].Value)
	}
	if t.Kind == store.VectorType && slices.Equal(t.Shape, []int64{2}) && t.Elem.Name == "f16" {
		t = t.Elem
	}
	const attr = "nvvm.mma_type"
	switch t.Name {
	case "f16", "f64":
		return common.EnumAttr(t.Context(), attr, t.Name)
	case "f32":
		return common.EnumAttr(t.Context(), attr, "tf32")
	}
	return nil
}

func (m mma) parse(r *syntax.Reader, s *syntax.State) {
	var sizes []int
	var registers [len(fragments)][]syntax.Operand
	for i := range registers {
		r.Expect(fragments[i : i+1])
		registers[i] = r.OperandsIn("[]")
		sizes = append(sizes, len(registers[i]))
	}
	var scalars []syntax.Operand
	for _, c := range m.clauses {
		r.Expect(c.keyword)
		at := r.Pos()
		operands := r.OperandsIn("[]")
		if len(operands) != c.count {
			r.FailAtf(at, "expected %d in '%s', but found %d operands", c.count, c.keyword, len(operands))
		}
		for _, operand := range operands {
			operand.Type = constraint.BuildType(r.Ctx, s.Name.Def.Operands[len(sizes)].Type.Build)
			scalars, sizes = append(scalars, operand), append(sizes, 1)
		}
	}
	r.AttrDict(s)
	r.Expect(":")
	at := r.Pos()
	t := r.FunctionType()
	if len(t.Inputs) != len(fragments) {
		r.FailAtf(at, "expected 3 types, for A, B and C, but found %d", len(t.Inputs))
	}
	for i, operands := range registers {
		s.AddAs(t.Inputs[i], operands...)
	}
	s.Add(scalars...)
	s.AddResults(t.Results...)
	r.SetSegments(s, sizes...)
	for i, name := range ptxTypeNames() {
		if s.Get(name) == nil {
			s.Set(name, impliedPtxType(t.Inputs[i]))
		}
	}
}

func (m mma) print(w *syntax.Writer, op store.Op) {
	var types [len(fragments)]*store.Type
	rest := op.Operands()
	for i := range types {
		registers := op.OperandGroup(i)
		w.Text(" ", fragments[i:i+1])
		w.ValuesIn("[]", registers)
		w.Text(m.padding)
		types[i], rest = registers.At(0).Type(), rest.From(registers.Len())
	}
	for _, c := range m.clauses {
		w.Text(" ", c.keyword)
		w.ValuesIn("[]", rest.Slice(0, c.count))
		rest = rest.From(c.count)
	}
	elided := append(make([]string, 0, 3), ods.OperandSegmentSizes)
	for i, name := range ptxTypeNames() {
		if op.Attr(name) == impliedPtxType(types[i]) {
			elided = append(elided, name)
		}
	}
	w.AttrDict(op, elided...)
	w.Text(" : ")
	w.FunctionType(types[:], op.Results().Types())
}

// fitsFragments reports whether each fragment has registers, all of one type.
func fitsFragments(op store.Op) bool {
	for i := range len(fragments) {
		if types := op.OperandGroup(i).Types(); len(slices.Compact(types)) != 1 {
			return false
		}
	}
	return true
}
