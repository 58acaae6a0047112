package dialect

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/arith"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/chlo"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/index"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/math"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/scf"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/stablehlo"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/tensor"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/ub"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// An Evaluator computes the results of an op that has no effects and no regions, for `evaluate`, folding and validation.
// It returns a number or dense elements for each, or [ErrUndefined]. Any other error stops the run.
// Several goroutines may call it at once.
type Evaluator func(Evaluation) ([]ir.Attr, error)

// An Evaluation describes an op whose operands are known.
type Evaluation struct {
	// Module makes new attributes. It must not be read or changed otherwise, since it may be in the middle of a rewrite.
	Module *ir.Module
	// Attrs is the dictionary of the op's attributes and properties.
	Attrs ir.Attr
	// Operands holds a number or dense elements for each operand.
	Operands    []ir.Attr
	ResultTypes []ir.Type
}

// ErrUndefined is what an [Evaluator] returns for operands on which its op has no value.
var ErrUndefined = eval.ErrUndefined

// WithEvaluator returns a set in which the op with that full name has the evaluator. It serves the modules that are parsed with that set.
func (s *Set) WithEvaluator(op string, evaluator Evaluator) *Set {
	extended := s.inside().extend(&ods.Definitions{})
	extended.foreign = map[string]Evaluator{}
	maps.Copy(extended.foreign, s.inside().foreign)
	extended.foreign[op] = evaluator
	return (*Set)(syntax.HandleOf(extended))
}

// Evaluator implements eval.Dialects.
func (s *set) Evaluator(op string) eval.Evaluator {
	if foreign := s.foreign[op]; foreign != nil {
		return eval.Evaluator{IsForeign: true, Run: func(c *eval.Call) []eval.Value { return foreign.run(c, op) }}
	}
	dialect, name, _ := strings.Cut(op, ".")
	return s.evaluators.get(dialect, buildEvaluators)[name]
}

func buildEvaluators(dialect string) common.Evaluators {
	switch dialect {
	case "arith":
		return arith.Evaluators()
	case "chlo":
		return chlo.Evaluators()
	case "index":
		return index.Evaluators()
	case "math":
		return math.Evaluators()
	case "scf":
		return scf.Evaluators()
	case "stablehlo":
		return stablehlo.Evaluators()
	case "tensor":
		return tensor.Evaluators()
	case "ub":
		return ub.Evaluators()
	}
	return nil
}

func (e Evaluator) run(c *eval.Call, op string) []eval.Value {
	given := Evaluation{Module: (*ir.Module)(c.Module().Handle()), Attrs: ir.Attr(c.Attrs().Handle())}
	for i, v := range c.Args {
		c.Support(!v.HasPoison())
		c.SpendOnAttrs(v)
		given.Operands = append(given.Operands, ir.Attr(v.AsAttr(c.ArgType(i)).Handle()))
	}
	for i := range c.NumResults() {
		given.ResultTypes = append(given.ResultTypes, ir.Type(c.Type(i).Handle()))
	}
	results, err := e(given)
	c.Require(!errors.Is(err, ErrUndefined))
	if err == nil && len(results) != c.NumResults() {
		err = fmt.Errorf("expected a value for each of %d results, but found %d", c.NumResults(), len(results))
	}
	values := make([]eval.Value, len(results))
	for i := 0; err == nil && i < len(results); i++ {
		a := store.AttrHandle(results[i]).Attr()
		value, ok := eval.ValueOf(a, c.Type(i))
		if !ok {
			err = fmt.Errorf("expected a value of the type '%s', but found %s", c.Type(i), a.Brief())
		}
		values[i] = value
	}
	if err != nil {
		c.Stop(fmt.Errorf("the evaluator of '%s' failed: %w", op, err))
	}
	return values
}

// ConstantOp implements eval.Dialects. A dialect with no constant op of its own, or none for the type, takes that of arith.
func (s *set) ConstantOp(op *store.OpName, t *store.Type) string {
	own := op.Dialect + ".constant"
	switch def := s.defs.Op(own); {
	case !eval.IsNumeric(t) || t.IsShaped() && (!t.HasStaticShape() || t.Encoding != nil):
		return ""
	case op.Dialect == "index" && t == t.Context().I1:
		return "index.bool.constant"
	case op.Dialect == "index" && t.Kind != store.IndexType, op.Dialect == "arith":
	case def != nil && def.Traits.Has(ods.ConstantLike) && def.Attr("value") != nil:
		return own
	}
	switch {
	case t.Kind == store.ComplexType && t.Elem.Kind == store.FloatType:
		return "complex.constant"
	case t.Kind == store.ComplexType || t.Kind == store.IntegerType && t.Sign != store.Signless:
		return ""
	}
	return "arith.constant"
}
