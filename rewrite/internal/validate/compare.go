package validate

import (
	"bytes"
	"math"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// An allowance says how two floats may differ. The flags nnan and ninf need none, since they make poison.
type allowance struct {
	relative      float64
	anySignOfZero bool
	// anyForNonFinite is set where a flag allows other roundings, which decide what overflows or cancels.
	anyForNonFinite bool
}

func (a allowance) isInexact() bool { return a.relative > 0 }

// allowanceOf adds what the fastmath flags of the matched ops allow to the user's tolerance.
// A flag that allows other roundings may cost half the digits of the op's type.
func allowanceOf(ops []store.Op, tolerance float64) allowance {
	a := allowance{relative: tolerance}
	contractible, computing := 0, 0
	for _, op := range ops {
		if op.Constant() == nil {
			computing++
		}
	}
	for _, op := range ops {
		flags, name := eval.FastMathOf(op.AllAttrs()), op.Name()
		if flags&eval.Contract != 0 {
			contractible++
		}
		if computing == 1 && name.Dialect != "math" { // one basic operation has no other association
			flags &^= eval.Reassociate
		}
		a.anySignOfZero = a.anySignOfZero || flags&(eval.NoSignedZeros|eval.Reassociate) != 0
		isInexact := flags&eval.Reassociate != 0 ||
			flags&eval.Contract != 0 && (contractible > 1 || name.Text == "math.fma") ||
			flags&eval.Reciprocal != 0 && name.Text == "arith.divf" ||
			flags&eval.Approximate != 0 && name.Dialect == "math"
		if !isInexact {
			continue
		}
		a.anyForNonFinite = true
		for _, t := range op.Results().AppendTypes(op.Operands().Types()) {
			if elem := t.ElemOrSelf(); elem.Kind == store.FloatType {
				_, fractionBits := packed.Tensor{Elem: elem}.Format().Fields()
				a.relative = max(a.relative, math.Exp2(-float64(fractionBits)/2))
			}
		}
	}
	return a
}

// firstDifference returns "" if there is none.
func (c *comparison) firstDifference(trials []trial) string {
	typical := make([]float64, len(c.outputs))
	for i := 0; c.isInexact() && i < len(typical); i++ {
		typical[i] = medianSize(trials, c.outputs[i])
	}
	for _, t := range trials {
		if t.isUndefined {
			return c.describeUndefined(t, 0)
		}
		for lane, isTrapped := range t.trapped {
			if isTrapped && !t.skipped[lane] {
				return c.describeUndefined(t, lane)
			}
		}
		for i, found := range t.found {
			wanted := t.wanted[c.outputs[i]]
			if t.lanes == 0 && !slices.Equal(wanted.Shape, found.Shape) {
				return c.describeShapes(t, i)
			}
			for at := range max(t.lanes, wanted.Stored(), found.Stored(), len(wanted.Poison), len(found.Poison)) {
				if wanted.IsPoison(at) || t.lanes > 0 && t.skipped[at] {
					continue
				}
				if found.IsPoison(at) || !c.accepts(scalarAt(wanted, at), scalarAt(found, at), typical[i]) {
					return c.describeElements(t, i, at)
				}
			}
		}
	}
	return ""
}

func scalarAt(v eval.Value, at int) packed.Tensor {
	return packed.Tensor{Elem: v.Elem, Data: v.Bytes(at)}
}

// medianSize returns that of the floats in one output of the matched ops, leaving out zeros.
// An error is measured against it where terms cancel, since beside what is left of them any error is large.
func medianSize(trials []trial, output int) float64 {
	const enough = 1 << 12
	var sizes []float64
	for _, t := range trials {
		parts := t.wanted[output].Parts()
		for i := 0; parts.Elem.Kind == store.FloatType && i < parts.Stored(); i += 1 + parts.Stored()/enough {
			if size := math.Abs(parts.Float(i)); size > 0 && !math.IsInf(size, 0) {
				sizes = append(sizes, size)
			}
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

func (a allowance) accepts(wanted, found packed.Tensor, typical float64) bool {
	if bytes.Equal(wanted.Data, found.Data) {
		return true
	}
	wanted, found = wanted.Parts(), found.Parts()
	for i := range wanted.Stored() {
		if !bytes.Equal(wanted.Bytes(i), found.Bytes(i)) && (wanted.Elem.Kind != store.FloatType || !a.acceptsFloat(wanted, found, i, typical)) {
			return false
		}
	}
	return true
}

func (a allowance) acceptsFloat(wanted, found packed.Tensor, i int, typical float64) bool {
	x, y := wanted.Float(i), found.Float(i)
	switch {
	case !isFinite(x) && a.isInexact(): // at a pole, two formulas for one function may each give a NaN or either infinity
		return a.anyForNonFinite || !isFinite(y)
	case !isFinite(x):
		return math.IsNaN(x) && math.IsNaN(y) || a.anySignOfZero && y == -x // as a quotient by the other zero is
	case x == 0 && y == 0 && wanted.BigFloat(i).Sign() == 0 && found.BigFloat(i).Sign() == 0:
		return a.anySignOfZero || a.isInexact()
	}
	return a.isInexact() && math.Abs(x-y) <= a.relative*max(math.Abs(x), typical)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
