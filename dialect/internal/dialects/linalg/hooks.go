// Package linalg holds what the linalg dialect keeps in code and not in its definitions.
package linalg

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const (
	yield        = "linalg.yield"
	indexingMaps = "indexing_maps"
	// cachedMaps is where upstream's verifier keeps the maps that a named op implies. Custom syntax drops it, and generic
	// syntax works it out afresh: if reading added it, a rewrite of the strides would leave it stale.
	cachedMaps = "linalg.memoized_indexing_maps"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			yield:              {Parse: parseYield, Print: printYield},
			"linalg.index":     {Verify: verifyIndex},
			"linalg.generic":   {Parse: parseGeneric, Print: printGeneric, Fits: hasOperands, Verify: verifyGeneric, Effects: effects, Names: names("", "out")},
			"linalg.map":       combiner{}.hooks(verifyMap, "mapped"),
			"linalg.reduce":    combiner{reduces: true}.hooks(verifyReduce, "reduced"),
			"linalg.transpose": mover{list: "permutation"}.hooks(verifyTranspose, "transposed"),
			"linalg.broadcast": mover{list: dimensions}.hooks(verifyBroadcast, "broadcasted"),
			"linalg.softmax":   {Verify: verifySoftmax, Effects: effects},
			"linalg.pack":      {Verify: verifyPack, Names: common.Named("pack")},
			"linalg.unpack":    {Verify: verifyUnpack, Names: common.Named("unpack")},

			"linalg.winograd_filter_transform": winogradHooks(winograd.filterShape),
			"linalg.winograd_input_transform":  winogradHooks(winograd.inputShape),
			"linalg.winograd_output_transform": winogradHooks(winograd.outputShape),
		},
		OpsLike: func(def *ods.Op) syntax.Op {
			if op := namedOpFor(def); op != nil {
				return op.hooks()
			}
			return syntax.Op{}
		},
	}
}

// effects is none on tensors.
func effects(op store.Op) (found ods.Effects) {
	inputs, _ := operandsOf(op)
	for i, operand := range op.Operands().All() {
		if operand.Type().Kind != store.MemRefType {
			continue
		}
		found |= ods.Reads
		if i >= inputs.Len() {
			found |= ods.Writes
		}
	}
	return found
}

func operandsOf(op store.Op) (inputs, outputs store.Range) {
	return op.OperandGroup(0), op.OperandGroup(1)
}

// names returns a hook that names the first result, and the arguments of the body after the operands that they stand for.
func names(result, output string) func(store.Op, func(store.Value, string)) {
	return func(op store.Op, name func(store.Value, string)) {
		if result != "" && op.NumResults() > 0 {
			name(op.Result(0), result)
		}
		if op.NumRegions() == 0 || op.Region(0).IsEmpty() {
			return
		}
		inputs, _ := operandsOf(op)
		for i, arg := range op.Region(0).Entry().Args().All() {
			if i < inputs.Len() {
				name(arg, "in")
			} else {
				name(arg, output)
			}
		}
	}
}

func parseYield(r *syntax.Reader, s *syntax.State) {
	operands := r.Operands()
	r.AttrDict(s)
	if len(operands) > 0 {
		r.Expect(":")
		s.Add(r.SetTypes(operands, r.Types())...)
	}
}

func printYield(w *syntax.Writer, op store.Op) {
	if op.NumOperands() == 0 {
		w.AttrDict(op)
		return
	}
	w.Byte(' ')
	w.Values(op.Operands())
	w.AttrDict(op)
	w.Text(" : ")
	w.TypesOf(op.Operands())
}
