package stddirective

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// indirectSubscripts is for an access over index variables of its own, in which a subscript may be looked up in a table:
//
//	(%i, %j) %base[(%i + %offset), ind(%table[%j])]
func indirectSubscripts() format.Directive {
	return format.Directive{
		Directive: syntax.Directive{
			Parse: func(r *syntax.Reader, args []*syntax.Slot) { accessOf(args).read(r) },
			Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) { accessOf(args).write(w) },
		},
		Takes: []string{"roooaa"},
		Fits:  func(args []*syntax.Slot) bool { return accessOf(args).fits() },
	}
}

// An access holds the arguments of the directive.
type access struct {
	// body is a hidden region, whose arguments are the variables.
	body *syntax.Slot
	// captured holds the other values in the subscripts, in the order of their first use.
	base, tables, captured *syntax.Slot
	// Each subscript has a flag and a map. The dimensions of a map are the captured values and then the variables.
	isIndirect, maps *syntax.Slot
	// keyword marks an indirect subscript. terminator, if it is set, names the only op in body.
	keyword, terminator string
}

func accessOf(args []*syntax.Slot) access {
	args, texts := split(args)
	a := access{args[0], args[1], args[2], args[3], args[4], args[5], "ind", ""}
	if len(texts) > 0 {
		a.keyword = texts[0]
	}
	if len(texts) > 1 {
		a.terminator = texts[1]
	}
	return a
}

type valueName struct {
	name   string
	result int
}

func nameOf(operand syntax.Operand) valueName { return valueName{operand.Name, operand.Index} }

func (a access) read(r *syntax.Reader) {
	start := r.Pos()
	variables := map[valueName]int{}
	r.Delimited("()", func() {
		variable := r.Operand()
		if _, twice := variables[nameOf(variable)]; twice {
			r.FailAtf(variable.At, "the variable '%s' is declared twice", variable.Name)
		}
		variables[nameOf(variable)] = len(variables)
	})
	a.body.Regions = []store.Region{a.newBody(r, len(variables), start)}
	a.base.Operands = r.OneOperand()

	var flags []*store.Attr
	var maps []*affine.Map
	var inputs [][]syntax.Operand
	r.Delimited("[]", func() {
		at := r.Pos()
		m, operands, isIndirect := a.readSubscript(r)
		if slices.ContainsFunc(m.Results, scalesBySymbol) {
			r.FailAtf(at, "expected a subscript that multiplies and divides only by constants, but found a symbol in their place")
		}
		flags, maps, inputs = append(flags, r.Ctx.Bool(isIndirect)), append(maps, m), append(inputs, operands)
	})

	positions := a.capture(slices.Concat(inputs...), variables)
	unified := make([]*store.Attr, len(maps))
	for i, m := range maps {
		unified[i] = r.Ctx.AffineMap(overAll(m, inputs[i], positions))
	}
	a.isIndirect.Attr, a.maps.Attr = r.Ctx.Array(flags...), r.Ctx.Array(unified...)
}

func (a access) readSubscript(r *syntax.Reader) (m *affine.Map, inputs []syntax.Operand, isIndirect bool) {
	isIndirect = r.Accept(a.keyword)
	if !isIndirect {
		if r.Peek() != '(' {
			r.Expected("a subscript, which starts with '(' or '" + a.keyword + "'")
		}
		m, inputs = builtin.ReadAffineOperands(r, "()")
		return m, inputs, false
	}
	r.Expect("(")
	a.tables.Operands = append(a.tables.Operands, r.Operand())
	m, inputs = builtin.ReadAffineOperands(r, "[]")
	r.Expect(")")
	return m, inputs, true
}

// scalesBySymbol reports whether an expression would no longer be affine with dimensions in place of its symbols.
func scalesBySymbol(e *affine.Expr) bool {
	if e.Left == nil {
		return false
	}
	return e.Kind != affine.Add && e.Right.Kind != affine.Constant || scalesBySymbol(e.Left) || scalesBySymbol(e.Right)
}

// newBody gives the arguments no names: the subscripts are not uses of them, so renaming one in place would part the two.
func (a access) newBody(r *syntax.Reader, variables, at int) store.Region {
	region, block := r.Editor.NewRegion(), r.Editor.NewBlock(slices.Repeat([]*store.Type{r.Ctx.Index}, variables))
	r.Editor.AppendBlock(region, block)
	if a.terminator != "" {
		common.AppendImplicit(r, &syntax.State{At: at}, block, store.OpState{Name: r.Ctx.OpName(a.terminator), Attrs: r.Ctx.EmptyDict})
	}
	return region
}

// capture takes the inputs that are not variables as operands, and returns the dimension that each name stands for.
func (a access) capture(inputs []syntax.Operand, variables map[valueName]int) map[valueName]int {
	positions := map[valueName]int{}
	for _, input := range inputs {
		_, isVariable := variables[nameOf(input)]
		if _, isKnown := positions[nameOf(input)]; !isVariable && !isKnown {
			positions[nameOf(input)] = len(positions)
			a.captured.Operands = append(a.captured.Operands, input)
		}
	}
	for name, i := range variables {
		positions[name] = len(a.captured.Operands) + i
	}
	return positions
}

// overAll returns a map of the inputs as one of all the dimensions.
func overAll(m *affine.Map, inputs []syntax.Operand, positions map[valueName]int) *affine.Map {
	dimension := func(input *affine.Expr) *affine.Expr {
		i := int(input.Value)
		if input.Kind != affine.Dim {
			i += m.Dims
		}
		return affine.DimAt(positions[nameOf(inputs[i])])
	}
	unified := &affine.Map{Dims: len(positions)}
	for _, result := range m.Results {
		unified.Results = append(unified.Results, result.Replace(dimension))
	}
	return unified
}

func (a access) fits() bool {
	if len(a.body.Regions) != 1 || !a.fitsBody(a.body.Regions[0]) || a.base.Values.Len() != 1 {
		return false
	}
	ctx, dims, tables := a.base.Values.At(0).Type().Context(), a.captured.Values.Len()+a.variables().Len(), 0
	isFlag := func(flag *store.Attr) bool {
		if flag == ctx.Bool(true) {
			tables++
		}
		return flag == ctx.Bool(true) || flag == ctx.Bool(false)
	}
	isMap := func(m *store.Attr) bool {
		return m.IsKind(store.AffineMapAttr) && m.Map.Dims == dims && m.Map.Symbols == 0
	}
	return isArrayOf(a.isIndirect.Attr, isFlag) && isArrayOf(a.maps.Attr, isMap) &&
		len(a.isIndirect.Attr.Elems) == len(a.maps.Attr.Elems) && tables == a.tables.Values.Len()
}

func (a access) fitsBody(region store.Region) bool {
	if !region.HasOneBlock() {
		return false
	}
	block := region.Entry()
	if slices.ContainsFunc(block.Args().Types(), func(t *store.Type) bool { return t.Kind != store.IndexType }) {
		return false
	}
	last := block.Last()
	if a.terminator == "" || !last.Exists() {
		return a.terminator == "" && !last.Exists()
	}
	return last == block.First() && last.Is(a.terminator) && last.NumOperands()+last.NumResults()+len(last.Attrs().Entries) == 0
}

func (a access) variables() store.Range { return a.body.Regions[0].Entry().Args() }

func (a access) write(w *syntax.Writer) {
	captured, variables, tables := a.captured.Values, a.variables(), a.tables.Values
	subscripts := affine.Printer{Buf: &w.Buf, Input: func(input *affine.Expr) {
		if i := int(input.Value); i < captured.Len() {
			w.Value(captured.At(i))
		} else {
			w.Value(variables.At(i - captured.Len()))
		}
	}}
	w.ValuesIn("()", variables)
	w.Byte(' ')
	w.Value(a.base.Values.At(0))
	w.Byte('[')
	w.List(len(a.maps.Attr.Elems), func(i int) {
		closing := ")"
		if a.isIndirect.Attr.Elems[i] == w.Ctx.Bool(true) {
			w.Text(a.keyword, "(")
			w.Value(tables.At(0))
			w.Byte('[')
			tables, closing = tables.From(1), "])"
		} else {
			w.Byte('(')
		}
		subscripts.Results(a.maps.Attr.Elems[i].Map)
		w.Text(closing)
	})
	w.Byte(']')
}
