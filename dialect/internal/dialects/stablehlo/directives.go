package stablehlo

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// directives go, but for the enums, by the names that StableHLO's own .td files use.
func directives() map[string]syntax.Directive {
	oneType := shortTypes{read: readOneType, write: writeOneType}.directive()
	return map[string]syntax.Directive{
		"SameOperandsAndResultType":         oneType,
		"ComplexOpType":                     shortTypes{read: readComplexType, write: writeComplexType}.directive(),
		"SelectOpType":                      shortTypes{read: readSelectTypes, write: writeSelectTypes}.directive(),
		"VariadicSameOperandsAndResultType": {Parse: parseVariadicTypes, Print: oneType.Print},
		"TupleOpType":                       {Parse: parseTupleType, Print: printLastTypes},
		"PairwiseOpType":                    {Parse: parsePairwiseTypes, Print: printLastTypes},
		"VariadicOperandWithAttribute":      {Parse: parseLeadingOperands, Print: printLeadingOperands},
		"SliceRanges":                       {Parse: parseRanges, Print: printRanges},
		"ExponentMantissa":                  {Parse: parseFloatFormat, Print: printFloatFormat},
		"DotDimensionNumbers":               {Parse: parseDotDims, Print: printDotDims},
		"PrecisionConfig":                   {Parse: parseDotOptions, Print: printDotOptions},
		"PrecisionConfigAndAlgorithm":       {Parse: parseDotOptions, Print: printDotOptions},
		"WindowAttributes":                  {Parse: parseWindow, Print: printWindow},
		"Direction":                         bareCase("comparison_direction"),
		"Ordering":                          bareCase("comparison_type"),
		"Distribution":                      bareCase("rng_distribution"),
		"Generator":                         bareCase("rng_algorithm"),
		"Transform":                         bareCase("fft_type"),
		"ConvolutionDimensions": {
			Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = readLayouts(r) },
			Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Text(spellLayouts(args[0].Attr)) },
		},
		"CustomCallTarget": {
			Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = r.Ctx.String(r.SymbolName()) },
			Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.SymbolName(args[0].Attr.Text) },
		},
	}
}

// bareCase writes the case of an enum attribute without the space that parts it from its mnemonic elsewhere.
func bareCase(mnemonic string) syntax.Directive {
	name := prefix + mnemonic
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) { args[0].Attr = hlo.ReadAttrOf(r, name) },
		Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Text(common.EnumText(args[0].Attr)) },
	}
}

// shortTypes is a way to write all the types of an op with one result, which gives way to a function type where it cannot.
type shortTypes struct {
	// read fills in the types of the operands and then of the result.
	read func(r *syntax.Reader, types []*store.Type)
	// write reports whether it could.
	write func(w *syntax.Writer, operands store.Range, result *store.Type) bool
}

func (s shortTypes) readAll(r *syntax.Reader, operands int) []*store.Type {
	if at := r.Pos(); r.At("(") {
		inputs := r.ParenTypes()
		r.Expect("->")
		results := r.ResultTypes()
		if len(inputs) != operands || len(results) != 1 {
			r.FailAtf(at, "expected %d operand types and 1 result type, but found %d and %d", operands, len(inputs), len(results))
		}
		return append(inputs[:operands:operands], results[0])
	}
	types := make([]*store.Type, operands+1)
	s.read(r, types)
	return types
}

func (s shortTypes) directive() syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) {
			types := s.readAll(r, len(args)-1)
			for i, arg := range args {
				arg.Types = types[i : i+1]
			}
		},
		Print: func(w *syntax.Writer, op store.Op, _ []*syntax.Slot) {
			if !s.write(w, op.Operands(), op.Result(0).Type()) {
				w.FunctionalType(op.Operands(), op.Results())
			}
		},
	}
}

func fill(types []*store.Type, t *store.Type) {
	for i := range types {
		types[i] = t
	}
}

func allHaveType(values store.Range, t *store.Type) bool {
	for _, value := range values.All() {
		if value.Type() != t {
			return false
		}
	}
	return true
}

func readOneType(r *syntax.Reader, types []*store.Type) { fill(types, r.Type()) }

func writeOneType(w *syntax.Writer, operands store.Range, result *store.Type) bool {
	fits := allHaveType(operands, result)
	if fits {
		w.Type(result)
	}
	return fits
}

func readComplexType(r *syntax.Reader, types []*store.Type) {
	at, result := r.Pos(), r.Type()
	if result.Kind != store.TensorType || result.Elem.Kind != store.ComplexType {
		r.FailAtf(at, "expected a tensor of complex numbers, but found '%s'", result)
	}
	fill(types, result.WithElem(result.Elem.Elem))
	types[len(types)-1] = result
}

func writeComplexType(w *syntax.Writer, operands store.Range, result *store.Type) bool {
	fits := result.Elem.Kind == store.ComplexType && allHaveType(operands, result.WithElem(result.Elem.Elem))
	if fits {
		w.Type(result)
	}
	return fits
}

func readSelectTypes(r *syntax.Reader, types []*store.Type) {
	types[0] = r.Type()
	r.Expect(",")
	fill(types[1:], r.Type())
}

func writeSelectTypes(w *syntax.Writer, operands store.Range, result *store.Type) bool {
	fits := allHaveType(operands.From(1), result)
	if fits {
		w.Types([]*store.Type{operands.At(0).Type(), result})
	}
	return fits
}

func parseVariadicTypes(r *syntax.Reader, args []*syntax.Slot) {
	n := len(args[0].Operands)
	types := shortTypes{read: readOneType}.readAll(r, n)
	args[1].Types, args[2].Types = types[:n], types[n:]
}

func parseTupleType(r *syntax.Reader, args []*syntax.Slot) {
	tuple := r.TypeOfKind(store.TupleType, "a tuple type")
	args[0].Types, args[1].Types = tuple.Inputs, []*store.Type{tuple}
}

func parsePairwiseTypes(r *syntax.Reader, args []*syntax.Slot) {
	types := r.Types()
	args[0].Types, args[1].Types = types, types
}

func printLastTypes(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { w.Types(args[1].Types) }

// parseLeadingOperands reads operands that are each followed by a comma.
func parseLeadingOperands(r *syntax.Reader, args []*syntax.Slot) {
	for r.AtOperand() {
		args[0].Operands = append(args[0].Operands, r.Operand())
		r.Expect(",")
	}
}

func printLeadingOperands(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if values := args[0].Values; values.Len() > 0 {
		w.Values(values)
		w.Byte(',')
	}
}

// parseRanges reads "[start:limit, start:limit:stride]".
func parseRanges(r *syntax.Reader, args []*syntax.Slot) {
	var lists [3][]int64
	r.Delimited("[]", func() {
		bounds := [3]int64{r.Int(), 0, 1}
		r.Expect(":")
		bounds[1] = r.Int()
		if r.Accept(":") {
			bounds[2] = r.Int()
		}
		for i, bound := range bounds {
			lists[i] = append(lists[i], bound)
		}
	})
	for i, list := range lists {
		args[i].Attr = r.Ctx.IntArray(r.Ctx.I64, list...)
	}
}

func printRanges(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Byte('[')
	w.List(args[0].Attr.Len(), func(dim int) {
		w.Int(args[0].Attr.IntAt(dim))
		w.Byte(':')
		w.Int(args[1].Attr.IntAt(dim))
		if stride := args[2].Attr.IntAt(dim); stride != 1 {
			w.Byte(':')
			w.Int(stride)
		}
	})
	w.Byte(']')
}

// parseFloatFormat reads the numbers of exponent and mantissa bits, as in "e5m10".
func parseFloatFormat(r *syntax.Reader, args []*syntax.Slot) {
	digits, isFormat := strings.CutPrefix(r.PeekKeyword(), "e")
	exponent, mantissa, _ := strings.Cut(digits, "m")
	for i, text := range []string{exponent, mantissa} {
		bits, err := strconv.ParseUint(text, 10, 31)
		if err != nil || !isFormat {
			r.Expected("a float format such as e5m10")
		}
		args[i].Attr = r.Ctx.Int(r.Ctx.I32, int64(bits))
	}
	r.Keyword()
}

func printFloatFormat(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Byte('e')
	w.Int(args[0].Attr.Int)
	w.Byte('m')
	w.Int(args[1].Attr.Int)
}

// readDims reads a list in square brackets.
func readDims(r *syntax.Reader) *store.Attr { return hlo.ReadDims(r, "[]") }
