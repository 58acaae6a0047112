package pdlmlir

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

// maxRegions limits numRegions, since a created op gets that many.
const maxRegions = 1 << 16

// Read returns the patterns anywhere in a module that has been verified, with errors and warnings.
func Read(m *store.Module) ([]*pattern.Pattern, diag.List) {
	r := reader{defs: m.Defs()}
	var patterns []*pattern.Pattern
	for op := range m.Top.Walk() {
		if !op.Is("pdl.pattern") {
			continue
		}
		p := &pattern.Pattern{Span: op.Place(), Benefit: int(op.Attr("benefit").Int)}
		if name := op.Attr("sym_name"); name != nil {
			p.Name = name.Text
		}
		if last := len(patterns) - 1; last >= 0 && continues(p, patterns[last]) {
			p = patterns[last]
		} else {
			patterns = append(patterns, p)
		}
		r.variant(p, op)
	}
	if patterns == nil {
		r.messages = append(r.messages, diag.Warningf(m.Text, "this file holds no pdl.pattern"))
	}
	return patterns, r.messages
}

// continues reports whether p is the next alternative of previous, as Write names them.
func continues(p, previous *pattern.Pattern) bool {
	return previous.Name != "" && p.Name == variantName(previous.Name, len(previous.Variants)) && p.Benefit == previous.Benefit
}

type reader struct {
	defs     *ods.Registry
	verifier pattern.Verifier
	messages diag.List
	// These belong to the current pdl.pattern.
	nodes  []*pattern.Node
	values map[store.Value]*pattern.Node
}

func (r *reader) errorf(op store.Op, format string, args ...any) {
	r.messages = append(r.messages, diag.Errorf(op.Place(), format, args...))
}

func (r *reader) variant(p *pattern.Pattern, patternOp store.Op) {
	r.nodes, r.values = nil, map[store.Value]*pattern.Node{}
	v, reported := &pattern.Variant{Pattern: p}, len(r.messages)
	body := patternOp.Region(0).Entry()
	rewrite := body.Last()
	for op := range body.Ops() {
		if op != rewrite {
			r.op(op)
		}
	}
	matched := len(r.nodes)
	r.rewrite(v, rewrite)
	if len(r.messages) > reported {
		return
	}
	v.Match, v.Rewrite = r.nodes[:matched:matched], r.nodes[matched:]
	v.Number()
	for _, n := range v.Match {
		if n.Name != "" {
			v.Variables = append(v.Variables, pattern.Variable{Name: n.Name, Node: n})
		}
	}
	if v.RootIsImplied {
		v.Root = bestRoot(v.Match)
	}
	if v.Root == nil || v.Root.Form != pattern.FormOperation {
		r.errorf(rewrite, "the root must be a pdl.operation")
		return
	}
	invalid, fault := r.verifier.Verify(v, r.defs)
	r.messages, p.Variants = append(r.messages, invalid...), append(p.Variants, v)
	if p.Fault == nil {
		p.Fault = fault
	}
}

func (r *reader) rewrite(v *pattern.Variant, op store.Op) {
	root := r.inputs(op, op.Group("root"))
	v.RootIsImplied = len(root) == 0
	if !v.RootIsImplied {
		v.Root = root[0]
	}
	v.IsExternal = op.Attr("name") != nil
	if v.IsExternal {
		r.call(op)
		return
	}
	for inner := range op.Region(0).Entry().Ops() {
		r.op(inner)
	}
}

func (r *reader) add(op store.Op, form pattern.Form) *pattern.Node {
	n := &pattern.Node{ID: len(r.nodes), Form: form, Span: op.Place(), NumRegions: pattern.AnyRegions}
	r.nodes = append(r.nodes, n)
	if form != pattern.FormCall && form != pattern.FormCallResult && op.NumResults() == 1 {
		r.define(op.Result(0), n)
	}
	return n
}

func (r *reader) define(v store.Value, n *pattern.Node) {
	r.values[v], n.Kind = n, pattern.Kind(max(0, slices.Index(typeNames[:], v.Type().String())))
	if name := strings.TrimPrefix(render.ValueName(v), "%"); ascii.IsWord(name) {
		n.Name = name
	}
}

func (r *reader) inputs(op store.Op, values store.Range) (nodes []*pattern.Node) {
	for _, v := range values.All() {
		if r.values[v] == nil {
			r.errorf(op, "an operand of this op is not defined above it by a PDL op")
			return nil
		}
		nodes = append(nodes, r.values[v])
	}
	return nodes
}

func (r *reader) op(op store.Op) {
	operands := r.inputs(op, op.Operands())
	var first *pattern.Node
	if len(operands) > 0 {
		first = operands[0]
	}
	switch op.Name().Text {
	case "pdl.type":
		n := r.add(op, pattern.FormType)
		if t := op.Attr("constantType"); t != nil {
			n.IsLiteral, n.Literals = true, []string{t.Value.String()}
		}
	case "pdl.types":
		n := r.add(op, pattern.FormTypes)
		if list := op.Attr("constantTypes"); list != nil {
			n.IsLiteral = true
			for _, t := range list.Elems {
				n.Literals = append(n.Literals, t.Value.String())
			}
		}
	case "pdl.attribute":
		n := r.add(op, pattern.FormAttribute)
		n.Type = first
		if a := op.Attr("value"); a != nil {
			n.IsLiteral, n.Literals = true, []string{a.String()}
		}
	case "pdl.operand":
		r.add(op, pattern.FormOperand).Type = first
	case "pdl.operands":
		r.add(op, pattern.FormOperands).Type = first
	case "pdl.operation":
		r.operation(op)
	case "pdl.result":
		r.result(op, pattern.FormResult).Parent = first
	case "pdl.results":
		r.result(op, pattern.FormResults).Parent = first
	case "pdl.range":
		r.add(op, pattern.FormRange).Args = operands
	case "pdl.apply_native_constraint", "pdl.apply_native_rewrite":
		if op.NumResults() > 0 || !applyMarker(op.Attr("name").Text, operands) {
			r.call(op)
		}
	case "pdl.erase":
		r.add(op, pattern.FormErase).Parent = first
	case "pdl.replace":
		n := r.add(op, pattern.FormReplace)
		n.Parent, n.Args = first, operands[min(1, len(operands)):]
	default:
		r.errorf(op, "expected a PDL op that may stand in a pattern, but found '%s'", op.Name().Text)
	}
}

func (r *reader) result(op store.Op, form pattern.Form) *pattern.Node {
	n := r.add(op, form)
	n.Index = pattern.AllResults
	if index := op.Attr("index"); index != nil {
		n.Index = int(index.Int)
		if n.Index < 0 {
			r.errorf(op, "expected a result number from 0 to %d, but found %d", math.MaxInt32, n.Index)
		}
	}
	return n
}

func (r *reader) operation(op store.Op) {
	n := r.add(op, pattern.FormOperation)
	n.Args, n.ResultTypes = r.inputs(op, op.Group("operandValues")), r.inputs(op, op.Group("typeValues"))
	if name := op.Attr("opName"); name != nil {
		n.OpName = name.Text
		if n.OpName == "" {
			r.errorf(op, "an op's name cannot be empty")
		}
	}
	assumeFlags(n, r.defs, op.Parent().Is("pdl.pattern"))
	for i, value := range r.inputs(op, op.Group("attributeValues")) {
		n.Attrs = append(n.Attrs, pattern.NamedAttr{Name: op.Attr("attributeValueNames").Elems[i].Text, Span: n.Span, Value: value})
	}
	if count := op.Attr("numRegions"); count != nil {
		n.NumRegions = int(count.Int)
		if count.Kind != store.IntegerAttr || count.Big != nil || count.Int < 0 || count.Int > maxRegions {
			r.errorf(op, "expected an integer from 0 to %d as numRegions, but found %s", maxRegions, count)
		}
	}
}

func (r *reader) call(op store.Op) {
	call := r.add(op, pattern.FormCall)
	call.Args, call.Native = r.inputs(op, op.Operands()), &pattern.Native{Name: op.Attr("name").Text, Span: call.Span}
	if negated := op.Attr("isNegated"); negated != nil && op.Is("pdl.apply_native_constraint") {
		call.Negated = negated.Int != 0
	}
	for _, arg := range call.Args {
		call.Native.Params = append(call.Native.Params, arg.Kind)
	}
	for i, v := range op.Results().All() {
		result := r.add(op, pattern.FormCallResult)
		r.define(v, result)
		result.Parent, result.Index = call, i
		call.Results, call.Native.Results = append(call.Results, result), append(call.Native.Results, result.Kind)
	}
	if constraint := r.defs.Constraint(call.Native.Name); constraint != nil && op.Is("pdl.apply_native_constraint") && call.Results == nil {
		if native := pattern.NativeOf(constraint, call.Span); slices.Equal(native.Params, call.Native.Params) {
			call.Native = native
		}
	}
}
