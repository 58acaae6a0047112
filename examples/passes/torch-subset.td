// The few types and ops of torch-mlir that torch.mlir and torch.pdll use, so that they run without that project's files.
include "mlir-rewrite/Syntax.td"

foreach name = ["torch.int", "torch.bool", "torch.none"] in
def : DeclareType<name>;
def : DeclareType<"torch.list", ["element: Type"], ["`<` custom<std::BareType>($element) `>`"]>;
def : DeclareType<"torch.vtensor", ["sizes: ArrayAttr", "dtype: Type"], ["`<` custom<std::Sizes>($sizes) `,` `` $dtype `>`"]>;

class TorchOp<string name, string format> : DeclareOp<"torch." # name> {
  let traits = ["Pure"];
  let syntax = [format];
}

class Constant<string kind, string format> : TorchOp<"constant." # kind, format> {
  let results = ["result: !torch." # kind];
  let traits = ["Pure", "ConstantLike"];
}

def : Constant<"int", "$value attr-dict"> { let attributes = ["value: I64Attr"]; }
def : Constant<"bool", "$value attr-dict"> { let attributes = ["value: BoolAttr"]; }
def : Constant<"none", "attr-dict">;

let operands = ["inputs: Variadic<AnyType>"], results = ["result"] in {
  def : TorchOp<"prim.ListConstruct", "$inputs attr-dict `:` functional-type($inputs, $result)">;

  foreach name = ["div.Scalar", "flatten.using_ints", "mean.dim", "mul.int", "reshape", "size.int", "sum.dim_IntList", "to.dtype", "type_as"] in
  def : TorchOp<"aten." # name, "$inputs attr-dict `:` type($inputs) `->` type($result)">;
}
