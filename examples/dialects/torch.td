// torch-mlir's torch and torch_c dialects: the project's own definitions, and what it keeps in C++.
//
//   mlir-rewrite --dialect torch.td -I TORCH_MLIR/include -I "$(llvm-config-22 --includedir)" -p patterns.pdll model.mlir

include "torch-mlir/Dialect/Torch/IR/TorchOps.td"
include "torch-mlir/Dialect/TorchConversion/IR/TorchConversionOps.td"
include "mlir-rewrite/Syntax.td"

// Types

// !torch.vtensor<[2,?],f32>. Unknown sizes are *, an unknown dtype is unk, and with neither there are no brackets.
foreach name = ["torch.tensor", "torch.vtensor"] in
def : TypeSyntax<name, ["", [{
  `<` (custom<std::Sizes>($optionalSizes)^):(`*`)?
  `,` `` (`unk`):($optionalDtype^)?
  (`,` `` $optionalSparsity^)? `>`
}]]> {
  let parameters = ["optionalSizes: Optional<ArrayAttr>", "optionalDtype: Optional<Type>",
                    "optionalSparsity: Optional<Attribute>"];
}

// Containers leave out the prefix of what they hold: !torch.list<optional<int>>.
foreach name = ["torch.list", "torch.optional"] in
def : TypeSyntax<name, ["`<` custom<std::BareType>($containedType) `>`"]>;

foreach name = ["torch.tuple", "torch.union"] in
def : TypeSyntax<name, ["`<` custom<std::BareTypes>($containedTypes) `>`"]>;

def : TypeSyntax<"torch.dict", ["`<` custom<std::BareType>($keyType) `,` custom<std::BareType>($valueType) `>`"]>;

def : TypeSyntax<"torch.nn.Module", ["`<` $className `>`"]>;

// Ops

// The ops that are generated from PyTorch's registry, some 770, share one parser:
//   %0 = torch.aten.add.int %a, %b : !torch.int, !torch.int -> !torch.int
defvar plainSyntax = "operands attr-dict `:` type(operands) (`->` type(results)^)?";
def : OpSyntaxWhere<"parseDefaultTorchOp", plainSyntax>;
def : OpSyntax<["torch.onnx.rotary_embedding"], [plainSyntax]>;
def : OpSyntax<["torch.prim.Uninitialized"], ["attr-dict `:` type(results)"]>;

def : OpSyntax<["torch.constant.int"], ["$value attr-dict"]>;

def : OpSyntax<["torch.prim.If"], [
  "$condition `->` `(` (type($results)^)? `)` $thenRegion `else` $elseRegion attr-dict",
  "$condition `->` type($results) $thenRegion `else` $elseRegion attr-dict",
]>;

def : OpSyntax<["torch.bind_symbolic_shape"],
               ["$operand `,` `[` $shape_symbols `]` `,` $shape_expressions attr-dict `:` qualified(type($operand))"]>;

def : OpSyntax<["torch.initialize.global_slots"],
               ["attr-dict custom<std::SymbolBindings>($slotSymNames, $initialValues, type($initialValues))"]>;

// The C++ that constraints and type rules call

def : CppClass<"::mlir::torch::Torch::BaseTensorType", ["torch.tensor", "torch.vtensor"]>;

// A tensor of the other kind, with the same sizes and dtype.
class SameTensorAs<string method, string from, string to> : CppFunction<method,
  to # "::get(cast<" # from # ">($0).getOptionalSizes(), cast<" # from # ">($0).getOptionalDtype())">;
def : SameTensorAs<".getWithValueSemantics", "NonValueTensorType", "ValueTensorType">;
def : SameTensorAs<".getWithoutValueSemantics", "ValueTensorType", "NonValueTensorType">;

// The definitions ask only whether a type is a subtype of number.
def : CppClass<"::mlir::torch::Torch::AnyNumberType", ["torch.int", "torch.float", "torch.number"]>;
def : CppFunction<"isValidSubtype", [{
  isa<torch::Torch::AnyNumberType>($0) ||
  (isa<torch::Torch::UnionType>($0) && all_of(cast<torch::Torch::UnionType>($0).getContainedTypes(),
                                              [](Type t) { return isa<torch::Torch::AnyNumberType>(t); }))
}]>;
