include "mlir-rewrite/Syntax.td"

def : DeclareType<"toy.int">;
def : DeclareType<"toy.list", ["element: Type"], ["`<` custom<std::BareType>($element) `>`"]>;
def : DeclareType<"toy.tuple", ["elements: List<Type>"], ["`<` custom<std::BareTypes>($elements) `>`"]>;
def : DeclareType<"toy.array", ["sizes: Optional<ArrayAttr>"], ["`<` (custom<std::Sizes>($sizes)^):(`*`)? `>`"]>;

def : DeclareOp<"toy.bind"> {
  let operands = ["values: Variadic"];
  let attributes = ["names"];
  let syntax = ["attr-dict custom<std::SymbolBindings>($names, $values, type($values))"];
}

def : DeclareOp<"toy.describe"> {
  let attributes = ["type", "sizes"];
  let syntax = ["custom<std::BareType>($type) `of` custom<std::Sizes>($sizes) attr-dict"];
}
