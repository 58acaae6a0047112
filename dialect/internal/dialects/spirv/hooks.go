// Package spirv holds what the spirv dialect keeps in code and not in its definitions.
package spirv

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	return &syntax.Dialect{
		Ops: opHooks(),
		Types: map[string]syntax.Type{
			arrayType:        {Parse: parseArrayType, Print: printArrayType},
			runtimeArrayType: {Parse: parseRuntimeArrayType, Print: printArrayType},
			matrixType:       {Parse: parseMatrixType, Print: printMatrixType},
			cooperativeType:  {Parse: parseCooperativeType, Print: printCooperativeType},
			tensorType:       {Parse: parseTensorType, Print: printTensorType},
			structType:       {Parse: parseStructType, Print: printStructType},
		},
		Attrs: map[string]syntax.Attr{targetEnvAttr: {Parse: parseTargetEnv, Print: printTargetEnv}},
		Directives: map[string]syntax.Directive{
			"ExecutionMode":  quotedCase("spirv.execution_mode"),
			"ExecutionModel": quotedCase("spirv.execution_model"),
			"ImageOperands":  {Parse: parseImageOperands, Print: printImageOperands},
			"MoreIntegers":   {Parse: parseMoreIntegers, Print: printMore},
			"MoreSymbols":    {Parse: parseMoreSymbols, Print: printMore},
			"SwitchOpCases":  {Parse: parseCases, Print: printCases},
			"Symbol":         {Parse: parseSymbol, Print: printSymbol},
			"Symbols":        {Parse: parseSymbols, Print: printSymbols},
		},
	}
}

func opHooks() map[string]syntax.Op {
	// The formats that go through here have an attr-dict only because every format must.
	plain := func(format string) syntax.Op {
		return syntax.Op{Format: format + " attr-dict", Fits: common.HasOnlyInherent}
	}
	extract := plain("$composite `` $indices `:` type($composite)")
	extract.Infer, extract.Verify = inferExtracted, common.Inferred(inferExtracted)
	insert := plain("$object `,` $composite `` $indices `:` type($object) `into` same($composite, $result)")
	insert.Verify = verifyInsert
	extended := syntax.Op{Parse: parseExtended, Print: printExtended, Verify: verifyExtended}

	return map[string]syntax.Op{
		"spirv.module":              {Parse: parseModule, Print: printModule},
		"spirv.func":                {Parse: parseFunc, Print: printFunc, Verify: common.VerifyFunction},
		"spirv.ARM.Graph":           {Parse: parseFunc, Print: printFunc, Verify: common.VerifyFunction},
		"spirv.EntryPoint":          plain("custom<ExecutionModel>($execution_model) $fn `` custom<MoreSymbols>($interface)"),
		"spirv.ARM.GraphEntryPoint": plain("$fn `` custom<MoreSymbols>($interface)"),
		"spirv.ExecutionMode":       plain("$fn custom<ExecutionMode>($execution_mode) `` custom<MoreIntegers>($values)"),
		"spirv.GlobalVariable":      {Parse: parseGlobal, Print: printGlobal, Verify: verifyGlobal},
		"spirv.mlir.addressof":      {Names: nameAddress},

		"spirv.Constant":                           {Parse: parseConstant, Print: printConstant, Fits: fitsConstant, Names: nameConstant},
		"spirv.SpecConstant":                       {Parse: parseSpecConstant, Print: printSpecConstant, Fits: fitsSpecConstant},
		"spirv.SpecConstantOperation":              {Parse: parseWrapper, Print: printWrapper, Fits: fitsWrapper},
		"spirv.SpecConstantComposite":              plain("custom<Symbol>($sym_name) ` ` `(` custom<Symbols>($constituents) `)` `:` $type"),
		"spirv.EXT.SpecConstantCompositeReplicate": plain("custom<Symbol>($sym_name) ` ` `(` $constituent `)` `:` $type"),

		"spirv.Variable":                 {Parse: parseVariable, Print: printVariable, Verify: verifyVariable, Fits: fitsVariable},
		"spirv.Load":                     {Parse: parseLoad, Print: printLoad, Verify: verifyLoad, Fits: targetAccess().fits},
		"spirv.Store":                    {Parse: parseStore, Print: printStore, Verify: verifyStore, Fits: needsNoDict},
		"spirv.CopyMemory":               {Parse: parseCopy, Print: printCopy, Verify: verifyCopy, Fits: needsNoDict},
		"spirv.INTEL.SubgroupBlockWrite": {Parse: parseBlockWrite, Print: printStore, Fits: fitsBlockWrite},

		"spirv.KHR.CooperativeMatrixLoad":  {Fits: fitsMatrixAccess},
		"spirv.KHR.CooperativeMatrixStore": {Fits: fitsMatrixAccess},

		"spirv.CompositeExtract": extract,
		"spirv.CompositeInsert":  insert,
		"spirv.IAddCarry":        extended,
		"spirv.ISubBorrow":       extended,
		"spirv.SMulExtended":     extended,
		"spirv.UMulExtended":     extended,

		"spirv.Branch": {SuccessorOperands: func(op store.Op, _ int) store.Range { return op.Operands() }},
		"spirv.BranchConditional": {
			Parse: parseConditional, Print: printConditional, Fits: common.HasOnlyInherent, Verify: verifyConditional,
			SuccessorOperands: func(op store.Op, i int) store.Range { return op.OperandGroup(1 + i) },
		},
		"spirv.Switch":         {Verify: verifySwitch, SuccessorOperands: common.SwitchOperands},
		"spirv.mlir.loop":      structured("loop_control"),
		"spirv.mlir.selection": structured("selection_control"),
	}
}
