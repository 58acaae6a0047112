// What the spirv dialect keeps in C++.

include "mlir-rewrite/Syntax.td"

class SpirvType<string name, string class_, list<string> params, list<string> formats = []>
    : DeclareType<"spirv." # name, params, formats> {
  let cppName = "::mlir::spirv::" # class_;
}

def : SpirvType<"array", "ArrayType", ["numElements: unsigned", "elementType: Type", "arrayStride: unsigned"]>;
def : SpirvType<"rtarray", "RuntimeArrayType", ["elementType: Type", "arrayStride: unsigned"]>;
def : SpirvType<"ptr", "PointerType", ["pointeeType: Type", "storageClass: Enum<spirv.StorageClass>"], ["`<` params `>`"]>;
def : SpirvType<"matrix", "MatrixType", ["numColumns: unsigned", "columnType: Type"]>;
def : SpirvType<"sampled_image", "SampledImageType", ["imageType: Type"], ["`<` params `>`"]>;
def : SpirvType<"struct", "StructType", [
  "elementTypes: List<Type>", "offsets: List<unsigned>", "memberDecorations: List<Attribute>", "decorations: List<Attribute>"]>;
def : SpirvType<"image", "ImageType", [
  "elementType: Type", "dim: Enum<spirv.Dim>", "depthInfo: Enum<spirv.ImageDepthInfo>",
  "arrayedInfo: Enum<spirv.ImageArrayedInfo>", "samplingInfo: Enum<spirv.ImageSamplingInfo>",
  "samplerUseInfo: Enum<spirv.ImageSamplerUseInfo>", "imageFormat: Enum<spirv.ImageFormat>"], ["`<` params `>`"]>;

let traits = ["ShapedType"] in {
  def : SpirvType<"coopmatrix", "CooperativeMatrixType", [
    "rows: unsigned", "columns: unsigned", "elementType: Type", "scope: Enum<spirv.Scope>",
    "use: Enum<spirv.CooperativeMatrixUseKHR>"]>;
  def : SpirvType<"arm.tensor", "TensorArmType", ["shape: List<int64_t>", "elementType: Type"]>;
}

class SpirvAttr<string name, string class_, list<string> params, list<string> formats = []>
    : DeclareAttr<"spirv." # name, params, formats> {
  let cppName = "::mlir::spirv::" # class_;
}

def : SpirvAttr<"vce", "VerCapExtAttr", [
  "version: Enum<spirv.Version>", "capabilities: List<Enum<spirv.Capability>>", "extensions: List<Enum<spirv.Extension>>"],
  ["`<` $version `,` `[` $capabilities `]` `,` `[` $extensions `]` `>`"]>;
def : SpirvAttr<"interface_var_abi", "InterfaceVarABIAttr", [
  "descriptorSet: unsigned", "binding: unsigned", "storageClass: Optional<Enum<spirv.StorageClass>>"],
  ["`<` `(` $descriptorSet `,` $binding `)` (`,` $storageClass^)? `>`"]>;
def : SpirvAttr<"target_env", "TargetEnvAttr", [
  "triple: Attribute", "clientAPI: Enum<spirv.ClientAPI>", "vendor: Enum<spirv.Vendor>", "deviceType: Enum<spirv.DeviceType>",
  "deviceID: unsigned", "limits: Attribute"]>;

def : OpSyntax<["spirv.GL.FClamp", "spirv.GL.SClamp", "spirv.GL.UClamp", "spirv.GL.Fma"], [
  "$x `,` $y `,` $z attr-dict `:` same($x, $y, $z, $result)",
  "`(` operands `)` attr-dict `:` functional-type(operands, results)"]>;

def : CppFunction<"::mlir::spirv::getUnaryOpResultType", [{
  isa<VectorType>($0) ? VectorType::get({$0.getNumElements()}, $_builder.getI1Type()) : $_builder.getI1Type()
}]>;
