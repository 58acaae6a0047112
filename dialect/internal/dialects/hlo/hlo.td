// What the definitions of StableHLO, CHLO and Shardy share.

include "mlir/IR/OpBase.td"
include "mlir-rewrite/Syntax.td"

// Element types are told apart only as far as every revision agrees.
def IntegerTensor : TensorOf<[AnyInteger]>;
def NonIntegerTensor : TensorOf<[Type<Neg<AnyInteger.predicate>>]>;
def BooleanTensor : TensorOf<[I1]>;

// A hook computes the result types of an op with this trait.
defvar Inferred = ["InferTypeOpInterface"];

// No attribute has a default here: one that is left out stays out, and one that is written stays written.
class HloOp<string name, list<string> ins, list<string> attrs, list<string> extra, list<string> outs> : DeclareOp<name> {
  let operands = ins;
  let attributes = attrs;
  let results = outs;
  let traits = extra;

  // The usual ends of a format.
  string Signature = " attr-dict `:` functional-type(operands, results)";
  string OneType = " attr-dict `:` custom<SameOperandsAndResultType>";
}

class PureHloOp<string name, list<string> ins, list<string> attrs = [], list<string> extra = []>
    : HloOp<name, ins, attrs, ["Pure"] # extra, ["result: AnyTensor"]>;

// An enum, and the attribute that holds it: #stablehlo<precision HIGH>.
class HloEnum<string name, list<string> texts>
    : DeclareEnum<name, texts>, DeclareAttr<name, ["value: Enum<" # name # ">"], ["$value"]>;

class PrecisionEnum<string dialect> : HloEnum<dialect # ".precision", ["DEFAULT", "HIGH", "HIGHEST"]>;
class DirectionEnum<string dialect> : HloEnum<dialect # ".comparison_direction", ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
class OrderingEnum<string dialect> : HloEnum<dialect # ".comparison_type", ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;

// Parameters that each hold a list of dimensions.
class DimensionLists<list<string> names> {
  list<string> params = !foreach(name, names, name # ": DenseI64ArrayAttr");
}
