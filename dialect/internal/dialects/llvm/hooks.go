// Package llvm holds what the llvm dialect keeps in code and not in its definitions.
package llvm

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops:     opHooks(),
		OpsLike: func(def *ods.Op) syntax.Op { return common.Verified(verifier(def.Name)) },
		Types: map[string]syntax.Type{
			arrayType:    {Parse: parseArrayType, Print: printArrayType},
			functionType: {Parse: parseFunctionType, Print: printFunctionType},
			structType:   {Parse: parseStructType, Print: printStructType},
		},
		VerifiesBySignature: true,
		Attrs:               attrHooks(),
		Directives: map[string]syntax.Directive{
			"ExpressionArg":                 {Parse: parseExpressionArgs, Print: printExpressionArgs},
			"ExtTypeParams":                 {Parse: parseTargetParams, Print: printTargetParams},
			"FCmpPredicate":                 quotedPredicate("llvm.FCmpPredicate"),
			"GEPIndices":                    {Parse: parseIndices, Print: printIndices},
			"ICmpPredicate":                 quotedPredicate("llvm.ICmpPredicate"),
			"IndirectBrOpSucessors":         {Parse: parseDestinations, Print: printDestinations},
			"InsertExtractValueElementType": {Parse: deriveMemberType, Print: printNothing},
			"LLVMLinkage":                   {Parse: parseLinkage, Print: printLinkage},
			"OpBundles":                     {Parse: parseBundles, Print: printBundles},
			"ShuffleType":                   {Parse: deriveShuffledType, Print: printNothing},
			"SwitchOpCases":                 {Parse: parseCases, Print: printCases},
		},
	}
}

func opHooks() map[string]syntax.Op {
	const compared = " $lhs `,` $rhs attr-dict `:` type($lhs)"
	return map[string]syntax.Op{
		"llvm.func":           {Parse: parseFunc, Print: printFunc, Fits: fitsFunc, FitsBySignature: true, Verify: verifyFunc},
		"llvm.return":         {Verify: verifyReturn},
		"llvm.mlir.global":    {Parse: parseGlobal, Print: printGlobal, Verify: verifyGlobal, Fits: hasNoEntryArgs},
		"llvm.mlir.alias":     {Parse: parseAlias, Print: printAlias, Verify: verifyInitializer, Fits: hasNoEntryArgs},
		"llvm.mlir.addressof": {Verify: verifyAddressOf},

		"llvm.module_flags":   {Verify: verifyModuleLevel, LooksAround: true},
		"llvm.linker_options": {Verify: verifyModuleLevel, LooksAround: true},

		"llvm.call":           {Parse: parseCall, Print: printCall, Fits: fitsCall, FitsBySignature: true, Verify: verifyCall},
		"llvm.invoke":         {Parse: parseInvoke, Print: printInvoke, Fits: fitsCall, Verify: verifyInvoke, SuccessorOperands: groupAfterFirst},
		"llvm.call_intrinsic": {Parse: parseIntrinsicCall, Print: printIntrinsicCall, Fits: fitsCall, Verify: verifyIntrinsicCall},
		"llvm.intr.assume":    {Verify: verifyBundles},
		"llvm.landingpad":     {Parse: parseLandingPad, Print: printLandingPad, Fits: fitsLandingPad},

		"llvm.br":         {SuccessorOperands: func(op store.Op, _ int) store.Range { return op.Operands() }},
		"llvm.cond_br":    {Verify: verifyWeights, SuccessorOperands: groupAfterFirst},
		"llvm.switch":     {Verify: verifySwitch, SuccessorOperands: common.SwitchOperands},
		"llvm.indirectbr": {Verify: verifyIndirectBranch, SuccessorOperands: indirectOperands},

		"llvm.alloca":        {Parse: parseAlloca, Print: printAlloca},
		"llvm.getelementptr": {Verify: verifyIndices, Fits: hasIndices, FitsBySignature: true},
		"llvm.load":          {Verify: verifyLoad, Effects: common.AccessEffects(ods.Reads)},
		"llvm.store":         {Verify: verifyStore, Effects: common.AccessEffects(ods.Writes)},
		"llvm.inline_asm":    {Effects: assemblyEffects},

		"llvm.icmp":          {Format: "custom<ICmpPredicate>($predicate)" + compared},
		"llvm.fcmp":          {Format: "custom<FCmpPredicate>($predicate)" + compared},
		"llvm.extractvalue":  {Infer: inferExtracted, Verify: common.Inferred(inferExtracted)},
		"llvm.insertvalue":   {Verify: verifyInsert},
		"llvm.shufflevector": {Verify: verifyShuffle, Infer: inferShuffled, Fits: fitsShuffle},
	}
}

func printNothing(*syntax.Writer, store.Op, []*syntax.Slot) {}
