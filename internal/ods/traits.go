package ods

import (
	"fmt"
	"slices"
	"strings"
)

// A Trait is a trait or an interface that a pattern asks for by name.
type Trait struct {
	name      string
	cppNames  []string // an op has the trait if it has one of them
	noEffects bool     // and, if this is set, no effects on memory
}

// Trait returns the trait or interface with that name, as a .td file or as C++ spells it.
func (r *Registry) Trait(name string) Trait {
	name = name[strings.LastIndexByte(name, ':')+1:]
	t := Trait{name: name, cppNames: []string{name, "Is" + name, "Has" + name, name + "ImplTrait"}}
	switch name {
	case "Pure":
		t.cppNames, t.noEffects = []string{"AlwaysSpeculatableImplTrait"}, true
	case "NoMemoryEffect":
		t.cppNames, t.noEffects = []string{"MemoryEffectOpInterface"}, true
	case "ElementwiseMappable":
		t.cppNames = []string{"Tensorizable"}
	case "GraphRegion", "GraphRegionNoTerminator":
		t.cppNames = []string{"HasOnlyGraphRegion"}
	case "Symbol":
		t.cppNames = []string{"SymbolOpInterface"}
	default:
		if named := r.Constraint(name); named != nil && named.Kind == OnOp {
			t.cppNames = append(t.cppNames, named.Interface)
		}
	}
	return t
}

// attachedInCpp holds the interfaces that upstream gives to ops outside their definitions, with the starts of those ops' names.
var attachedInCpp = map[string][]string{
	"TilingInterface":             {"linalg.", "tensor.pad"},
	"PartialReductionOpInterface": {"linalg."},
	"BufferizableOpInterface": {
		"arith.constant", "arith.index_cast", "arith.select", "cf.", "func.", "linalg.", "ml_program.", "scf.", "shape.assuming",
		"sparse_tensor.", "tensor.", "vector.",
	},
	"BufferDeallocationOpInterface":     {"arith.select", "cf.cond_br", "gpu.terminator", "scf."},
	"BufferViewFlowOpInterface":         {"arith.select", "memref.realloc"},
	"AllocationOpInterface":             {"memref.alloc", "memref.realloc"},
	"ValueBoundsOpInterface":            {"affine.", "arith.", "gpu.", "linalg.", "memref.", "scf.", "tensor.", "vector."},
	"RuntimeVerifiableOpInterface":      {"linalg.", "memref.", "tensor."},
	"ShardingInterface":                 {"arith.", "func.return", "linalg.", "tensor.", "tosa."},
	"SubsetOpInterface":                 {"linalg.copy", "tensor.", "vector.transfer_"},
	"SubsetInsertionOpInterface":        {"linalg.copy", "tensor.", "vector.transfer_write"},
	"SubsetExtractionOpInterface":       {"tensor.extract_slice", "vector.transfer_read"},
	"ReifyRankedShapedTypeOpInterface":  {"tensor.collapse_shape", "tensor.expand_shape", "tensor.pad"},
	"FindPayloadReplacementOpInterface": {"tensor."},
	"ConvertToLLVMOpInterface":          {"gpu.module"},
	"CastOpInterface":                   {"builtin.unrealized_conversion_cast"},
	"DeclareTargetInterface":            {"func.func", "llvm.func", "llvm.mlir.global"},
	"OffloadModuleInterface":            {"builtin.module"},
}

// Of reports whether the op has the trait. An error means that its definition does not tell.
func (t Trait) Of(op *Op) (bool, error) {
	if slices.ContainsFunc(t.cppNames, op.HasTrait) {
		return !t.noEffects || op.Effects == 0, nil
	}
	for _, name := range t.cppNames {
		prefixes, isAttached := attachedInCpp[name]
		isLoaded := op.Span.Source != nil
		if isAttached && (isLoaded || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(op.Name, prefix) })) {
			return false, fmt.Errorf("no definition tells whether '%[2]s' has %[1]s, which C++ may attach to it; "+
				"test the op's name, or declare the interface with OpTraits in a .td file", t.name, op.Name)
		}
	}
	return false, nil
}

// HasOpWith reports whether some op may have the trait. If none does, it returns the names of the traits that ops have.
func (r *Registry) HasOpWith(t Trait) (known []string, ok bool) {
	for _, dialect := range r.Dialects() {
		for _, name := range r.OpNames(dialect) {
			if has, err := t.Of(r.Op(name)); has || err != nil {
				return nil, true
			}
			known = append(known, r.Op(name).TraitNames...)
		}
	}
	slices.Sort(known)
	return slices.Compact(known), false
}
