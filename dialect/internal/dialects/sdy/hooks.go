// Package sdy holds what the Shardy dialect keeps in code and not in its definitions.
package sdy

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	prefix       = "sdy."
	meshName     = prefix + "mesh" // both an op and an attribute
	axisName     = prefix + "axis_ref"
	dimName      = prefix + "dimension_sharding"
	shardingName = prefix + "sharding"
	factorsName  = prefix + "dim_mapping"
	ruleName     = prefix + "op_sharding_rule"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		OpsLike: opHooks,
		Attrs: map[string]syntax.Attr{
			meshName:     {Parse: parseMesh, Print: printMesh},
			dimName:      {Parse: parseDim, Print: printDim},
			shardingName: {Parse: parseSharding, Print: printSharding},
			factorsName:  {Parse: parseFactors, Print: printFactors},
			ruleName:     {Parse: parseRule, Print: printRule},
		},
		Directives: map[string]syntax.Directive{
			"Body":      {Parse: parseBody, Print: printBody},
			"Shardings": {Parse: parseShardings, Print: printShardings},
			"Dash": {
				Parse: func(r *syntax.Reader, _ []*syntax.Slot) { r.Expect("-") },
				Print: func(w *syntax.Writer, _ store.Op, _ []*syntax.Slot) { w.Byte('-') },
			},
		},
	}
}

func opHooks(def *ods.Op) syntax.Op {
	switch strings.TrimPrefix(def.Name, prefix) {
	case "constant":
		return hlo.BareConstant()
	case "mesh":
		return common.Verified(func(op store.Op) error { return checkMesh(op.Attr("mesh")) })
	case "manual_computation", "named_computation":
		return common.Verified(verifyComputation)
	case "propagation_barrier":
		return common.Verified(verifyBarrier)
	case "sharding_constraint", "reshard", "data_flow_edge":
		return common.Verified(func(op store.Op) error { return checkSharding(op, op.Attr("sharding"), op.Result(0).Type()) })
	}
	if def.Attr("out_sharding") != nil {
		return common.Verified(verifyCollective)
	}
	return syntax.Op{}
}

// parseBody reads "(%a: type, ...) {...}".
func parseBody(r *syntax.Reader, args []*syntax.Slot) {
	var entry []syntax.Argument
	r.Delimited("()", func() { entry = append(entry, r.Argument(false)) })
	args[0].Regions = []store.Region{r.Region(entry)}
}

func printBody(w *syntax.Writer, op store.Op, _ []*syntax.Slot) {
	entry := op.Region(0).Entry()
	w.Byte('(')
	w.List(entry.NumArgs(), func(i int) { w.Argument(entry.Arg(i), nil) })
	w.Text(") ")
	w.Region(op.Region(0), syntax.HideEntryArgs)
}

func parseShardings(r *syntax.Reader, args []*syntax.Slot) {
	args[0].Attr = r.Ctx.DialectAttr(prefix+"sharding_per_value", readList(r, "[]", shardingName))
}

func printShardings(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	writeList(w, "[]", args[0].Attr.Elems[0])
}

// readList reads attributes of that name between two brackets such as "[]", as an array.
func readList(r *syntax.Reader, brackets, name string) *store.Attr {
	var items []*store.Attr
	r.Delimited(brackets, func() { items = append(items, hlo.ReadAttrOf(r, name)) })
	return r.Ctx.Array(items...)
}

func writeList(w *syntax.Writer, brackets string, items *store.Attr) {
	w.Byte(brackets[0])
	w.List(items.Len(), func(i int) { w.StrippedAttr(items.Elems[i]) })
	w.Byte(brackets[1])
}
