// What the spirv dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

class SpirvType<string name, string class_, list<string> params> : DeclareType<"spirv." # name, params> {
  let cppName = "::mlir::spirv::" # class_;
}

def : SpirvType<"array", "ArrayType", ["numElements: unsigned", "elementType: Type", "arrayStride: unsigned"]>;
def : SpirvType<"rtarray", "RuntimeArrayType", ["elementType: Type", "arrayStride: unsigned"]>;
def : SpirvType<"ptr", "PointerType", ["pointeeType: Type", "storageClass: Enum<spirv.StorageClass>"]>;
def : SpirvType<"matrix", "MatrixType", ["numColumns: unsigned", "columnType: Type"]>;
def : SpirvType<"sampled_image", "SampledImageType", ["imageType: Type"]>;
def : SpirvType<"struct", "StructType", ["elementTypes: List<Type>"]>;
def : SpirvType<"image", "ImageType", [
  "elementType: Type", "dim: Enum<spirv.Dim>", "depthInfo: Enum<spirv.ImageDepthInfo>",
  "arrayedInfo: Enum<spirv.ImageArrayedInfo>", "samplingInfo: Enum<spirv.ImageSamplingInfo>",
  "samplerUseInfo: Enum<spirv.ImageSamplerUseInfo>", "imageFormat: Enum<spirv.ImageFormat>"]>;

let traits = ["ShapedType"] in {
  def : SpirvType<"coopmatrix", "CooperativeMatrixType", [
    "rows: unsigned", "columns: unsigned", "elementType: Type", "scope: Enum<spirv.Scope>",
    "use: Enum<spirv.CooperativeMatrixUseKHR>"]>;
  def : SpirvType<"arm.tensor", "TensorArmType", ["shape: List<int64_t>", "elementType: Type"]>;
}

def : CppFunction<"::mlir::spirv::getUnaryOpResultType", [{
  isa<VectorType>($0) ? VectorType::get({$0.getNumElements()}, $_builder.getI1Type()) : $_builder.getI1Type()
}]>;
