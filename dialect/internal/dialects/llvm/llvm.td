// What the llvm dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

def : DeclareType<"llvm.void"> { let cppName = "::mlir::LLVM::LLVMVoidType"; }
def : DeclareType<"llvm.token"> { let cppName = "::mlir::LLVM::LLVMTokenType"; }
def : DeclareType<"llvm.label"> { let cppName = "::mlir::LLVM::LLVMLabelType"; }
def : DeclareType<"llvm.metadata"> { let cppName = "::mlir::LLVM::LLVMMetadataType"; }

// These are the parameters of a literal struct. An identified one has a body instead.
def : TypeSyntax<"llvm.struct", []> { let parameters = ["body: List<Type>", "packed: bool"]; }

def : CppFunction<"::mlir::LLVM::LLVMStructType::getLiteral", "LLVM::LLVMStructType::get($0, false)">;
def : CppFunction<"getValAndBoolStructType", "LLVM::LLVMStructType::get({$0, $_builder.getI1Type()}, false)">;
def : CppFunction<"::mlir::LLVM::isCompatibleFloatingPointType", [{
  isa<BFloat16Type, Float16Type, Float32Type, Float64Type, Float80Type, Float128Type, LLVM::LLVMPPCFP128Type>($0)
}]>;
def : CppFunction<"::mlir::LLVM::isCompatibleOuterType", [{
  $0.isSignlessInteger() || getDialectName($0) == "llvm" || LLVM::isCompatibleFloatingPointType($0) ||
  isa<VectorType>($0) && $0.getRank() == 1 || getDialectName($0) == "ptr"
}]>;
def : CppFunction<"::mlir::LLVM::isCompatibleVectorType", [{
  isa<VectorType>($0) && $0.getRank() == 1 && [](Type element) {
    return element.isSignlessInteger() || isa<LLVM::LLVMPointerType>(element) || getDialectName(element) == "ptr" ||
           LLVM::isCompatibleFloatingPointType(element);
  }($0.getElementType())
}]>;
def : CppFunction<"::mlir::LLVM::isScalableVectorType", "isa<ScalableVectorType>($0)">;
def : CppFunction<"::mlir::LLVM::getVectorNumElements", "$0.getNumElements()">;
def : CppFunction<"::mlir::LLVM::isLoadableType", [{
  LLVM::isCompatibleOuterType($0) && !isa<LLVM::LLVMVoidType, LLVM::LLVMFunctionType>($0) &&
  !(isa<LLVM::LLVMStructType>($0) && $0.isOpaque()) || isa<LLVM::PointerElementTypeInterface>($0)
}]>;
